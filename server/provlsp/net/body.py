"""Reading a body that may be compressed, without ever holding more than the cap."""

import zlib
from collections.abc import AsyncIterator

import brotli

from provlsp.net.outcome import FailureKind, FetchError

ACCEPT_ENCODING = "gzip, deflate, br"
_GZIP_MAGIC = b"\x1f\x8b"
_STEP = 256 * 1024
_MOST_LAYERS = 2


async def read_body(chunks: AsyncIterator[bytes], content_encoding: str, cap: int) -> bytes:
    # Like a browser, pass over values that name no compression: servers send "none" and "UTF-8".
    named = [name.strip() for name in content_encoding.lower().split(",")]
    layers = [name for name in named if name in ("gzip", "x-gzip", "deflate", "br")]
    if len(layers) > _MOST_LAYERS or {"zstd", "compress"} & set(named):
        raise FetchError(FailureKind.NETWORK, f"the answer is compressed in a way that was not asked for ({named[-1]})")
    chunks = _capped(chunks, cap)
    for name in reversed(layers):
        chunks = _capped(_from_brotli(chunks) if name == "br" else _inflated(chunks), cap)
    try:
        return b"".join([chunk async for chunk in chunks])
    except (zlib.error, brotli.error) as error:
        raise FetchError(FailureKind.NETWORK, "the compressed answer is damaged") from error


def too_large(cap: int) -> FetchError:
    size = f"{cap >> 20} MiB" if cap % (1 << 20) == 0 else f"{cap:,} bytes"
    return FetchError(FailureKind.TOO_LARGE, f"the answer is larger than the limit of {size}, counted uncompressed")


async def _capped(chunks: AsyncIterator[bytes], cap: int) -> AsyncIterator[bytes]:
    size = 0
    async for chunk in chunks:
        size += len(chunk)
        if size > cap:
            raise too_large(cap)
        yield chunk


async def _inflated(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    inflater = None
    pending = b""
    finished = False
    async for chunk in chunks:
        pending = b"" if finished else pending + chunk
        while pending:
            if inflater is None or inflater.eof:
                if len(pending) < 2:
                    break
                # After a stream's end comes another gzip member, or padding.
                if finished := inflater is not None and not pending.startswith(_GZIP_MAGIC):
                    break
                inflater = zlib.decompressobj(_window_bits(pending))
            while piece := inflater.decompress(pending, _STEP):
                yield piece
                if inflater.eof:
                    break
                pending = inflater.unconsumed_tail
            pending = inflater.unused_data
    if not inflater.eof if inflater else pending:
        raise _cut_short()


async def _from_brotli(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    inflater, is_empty = brotli.Decompressor(), True
    async for chunk in chunks:
        pending, is_empty = chunk, is_empty and not chunk
        while not inflater.is_finished() and (piece := inflater.process(pending, output_buffer_limit=_STEP)):
            yield piece
            pending = b""
    if not is_empty and not inflater.is_finished():
        raise _cut_short()


def _cut_short() -> FetchError:
    return FetchError(FailureKind.NETWORK, "the compressed answer was cut short", retry=True)


def _window_bits(start: bytes) -> int:
    """Servers say "deflate" for both the zlib wrapping and none."""
    if start.startswith(_GZIP_MAGIC):
        return 16 + zlib.MAX_WBITS
    wrapped = start[0] & 0x0F == zlib.DEFLATED and int.from_bytes(start[:2]) % 31 == 0
    return zlib.MAX_WBITS if wrapped else -zlib.MAX_WBITS
