"""The bytes of records.json, a record at a time: all at once they would double the memory of a run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from pydantic_core import to_json

from provlsp.core.errors import UserError
from provlsp.core.limits import MAX_FILE_BYTES
from provlsp.refs.records import sharing


def serialised(header: Mapping[str, Any], raws: Sequence[Any]) -> Iterator[bytes]:
    """In version 1, which other programs read, unless that would be too large to open again."""
    if not _fits(header, raws):
        raws, texts = sharing.shared(raws)
        header = {"formatVersion": sharing.VERSION, **header, "texts": texts}
        if not _fits(header, raws):
            raise UserError(
                f"The records would pass the limit of {MAX_FILE_BYTES >> 20} MiB, so nothing was written. "
                "Extract less of each page with a selector, or split the manifest."
            )
    return _pieces(header, raws)


def _fits(header: Mapping[str, Any], raws: Sequence[Any]) -> bool:
    return all(size <= MAX_FILE_BYTES for size in accumulate(map(len, _pieces(header, raws))))


def _pieces(header: Mapping[str, Any], raws: Sequence[Any]) -> Iterator[bytes]:
    # The json module is slow when it indents.
    yield to_json(header, indent=2).removesuffix(b"\n}") + b',\n  "records": ['
    for index, raw in enumerate(raws):
        yield ((b",\n" if index else b"\n") + to_json(raw, indent=2)).replace(b"\n", b"\n    ")
    yield b"\n  ]\n}\n"
