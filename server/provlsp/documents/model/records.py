"""A record: one small JSON file with a version, a key and a checksum.

The checksum shows an edit by hand or a bad merge. It is no signature: only fetching again shows a forgery.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

VERSION = 1


class Damage(NamedTuple):
    """A file of the store that proves nothing. `reason` completes a sentence that starts with its name."""

    path: str
    reason: str
    #: A later release wrote it, so it is never written over.
    is_newer: bool = False


@lru_cache(maxsize=16384)
def file_name(key: str) -> str:
    """Readable in a review, and the same on file systems that ignore case."""
    words = re.findall("[a-z0-9]+", re.sub(r"^https?://(www\.)?", "", key.lower()))
    return f"{'-'.join(words)[:40].rstrip('-') or 'x'}-{digest_of(key.encode(errors='replace'))[:12]}.json"


def digest_of(data: bytes) -> str:
    """The same whatever a checkout has made of the line ends."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n") if b"\r" in data else data).hexdigest()


def spelt(key: str, values: Mapping[str, Any]) -> bytes:
    record = {**values, "version": VERSION, "key": key}
    text = json.dumps({**record, "checksum": _checksum(record)}, indent=2, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def parsed(data: bytes, path: str, read: Callable[[dict[str, Any]], T]) -> T | Damage:
    """`read` raises ValueError, KeyError or TypeError for values that it cannot have written."""
    try:
        record = json.loads(data)
        if record["version"] > VERSION:
            return Damage(path, "was written by a later release of provlsp", is_newer=True)
        if record.pop("checksum") != _checksum(record):
            return Damage(path, "was changed after it was written")
        if not path.endswith(file_name(record["key"])):
            return Damage(path, "is the record of something else")
        return read(record)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Damage(path, "holds a merge conflict" if b"<<<<<<< " in data else "is not a record that provlsp wrote")


def _checksum(record: Mapping[str, Any]) -> str:
    return digest_of(json.dumps(record, sort_keys=True).encode())[:16]
