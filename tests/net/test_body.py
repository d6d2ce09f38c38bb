import asyncio
import gzip
import tracemalloc
import zlib

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.net.body import read_body
from provlsp.net.outcome import FetchError

PACKINGS = [
    ("", bytes),
    ("UTF-8", bytes),
    ("gzip", gzip.compress),
    ("GZIP", lambda data: gzip.compress(data[:5]) + gzip.compress(data[5:]) + b"\0\0\0"),
    ("br", brotli.compress),
    ("br, gzip", lambda data: gzip.compress(brotli.compress(data))),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
    ("deflate, gzip", lambda data: gzip.compress(zlib.compress(data))),
]


def read(sent, encoding, cap=1 << 24, step=65536):
    async def chunks():
        for start in range(0, len(sent), step):
            yield sent[start : start + step]

    async def into(result):
        result.append(await read_body(chunks(), encoding, cap))

    asyncio.run(into(result := []))
    return result[0]


@given(st.binary(max_size=40), st.sampled_from([1, 3, 20_000]), st.sampled_from(PACKINGS), st.integers(1, 50))
def test_any_packing_in_any_pieces_gives_the_data(unit, repeats, packing, pieces):
    sent = packing[1](unit * repeats)
    assert read(sent, packing[0], step=len(sent) // pieces + 1) == unit * repeats


def test_the_cap_is_exact():
    assert len(read(gzip.compress(bytes(1000)), "gzip", cap=1000)) == 1000
    with pytest.raises(FetchError, match="1,000 bytes"):
        read(gzip.compress(bytes(1001)), "gzip", cap=1000)


@pytest.mark.parametrize("layers", ["gzip", "gzip,gzip", "br"])
def test_a_bomb_is_not_inflated(layers):
    sent = bytes(50 << 20)
    for layer in layers.split(","):
        sent = brotli.compress(sent, quality=4) if layer == "br" else gzip.compress(sent)
    tracemalloc.start()
    try:
        with pytest.raises(FetchError, match="1 MiB"):
            read(sent, layers, cap=1 << 20)
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("sent", "encoding", "said"),
    [
        (gzip.compress(b"text" * 99)[:-9], "gzip", "cut short"),
        (gzip.compress(b"text")[:-8] + bytes(8), "gzip", "damaged"),
        (b"x", "zstd", "not asked for"),
        (brotli.compress(bytes(range(256)))[:-9], "br", "cut short"),
        (b"\xff" * 9, "br", "damaged"),
        (b"x", "gzip,gzip,gzip", "not asked for"),
    ],
    ids=["cut", "checksum", "zstd", "brotli cut", "brotli damaged", "layers"],
)
def test_part_of_a_body_is_never_a_body(sent, encoding, said):
    with pytest.raises(FetchError, match=said):
        read(sent, encoding)
