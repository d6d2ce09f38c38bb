"""Corpora: downloaded once, kept in the user's cache, and searched by content."""

from __future__ import annotations

import asyncio
import hashlib
import json
import math
import os
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from provlsp.core.errors import UserError
from provlsp.core.files import Unreadable, read_bytes, shown
from provlsp.core.wording import quoted
from provlsp.core.writing import Write, write_all
from provlsp.match.corpus import CorpusIndex
from provlsp.page.decoding import JSON_TYPE, decoded
from provlsp.page.markup import markup_to_text
from provlsp.refs.providers.fields import LIST_JOINT, ExtractionError, json_texts, parse_answer
from provlsp.refs.providers.jsonpath import value_at
from provlsp.refs.providers.requests import CorpusRequest

if TYPE_CHECKING:
    from provlsp.sources.reader import SourceReader
    from provlsp.sources.reading import Provenance

# The cache holds reduced text, so a change in how markup is reduced needs a new number too.
_FORMAT = 1


class CorpusError(Exception):
    """The corpus could not be had, which says nothing about what it holds. The message is a clause."""


class Origin(NamedTuple):
    """`private` marks a download made with private addresses allowed, which other runs must not be given."""

    url: str = ""
    final_url: str = ""
    fetched_utc: str = ""
    sha256: str = ""
    profile: str = "unicode"
    private: bool = False


class Items:
    """A corpus in memory. `path` is its index file, if it has one."""

    def __init__(self, origin: Origin, ids: Sequence[Any], texts: Sequence[str], path: str | None) -> None:
        self.origin, self.ids, self.texts, self.path = origin, ids, texts, path
        self.from_cache = False
        self._indexes: dict[str, CorpusIndex] = {}
        self._lock = threading.Lock()

    def find(self, probe: str, profile: str, min_probe: int) -> list[Any] | None:
        """The ids of the items that contain the probe, or None if it is too short to tell."""
        with self._lock:
            if profile not in self._indexes:
                self._indexes[profile] = CorpusIndex(self.texts, profile)
        hits = self._indexes[profile].find(probe, min_probe)
        return None if hits is None else [self.ids[hit] for hit in hits]


class Corpora:
    """One run's corpora: each is downloaded or loaded once, however many ask for it.

    Without `keeps`, the cache is neither read nor written.
    """

    def __init__(self, reader: SourceReader, *, rebuild: bool, allow_private_network: bool, keeps: bool = True) -> None:
        self._keeps = keeps
        self._reader = reader
        self._rebuild = rebuild
        self._private = allow_private_network
        self._locks: dict[str, asyncio.Lock] = {}
        self._loaded: dict[str, Items | str] = {}

    async def get(self, request: CorpusRequest) -> Items:
        key = request.fingerprint
        async with self._locks.setdefault(key, asyncio.Lock()):
            if key not in self._loaded:
                self._loaded[key] = await self._load(request)
        loaded = self._loaded[key]
        if isinstance(loaded, str):
            raise CorpusError(loaded)
        return loaded

    async def _load(self, request: CorpusRequest) -> Items | str:
        path = _cache_path(request) if self._keeps else None
        cached = None if self._rebuild or not path else await asyncio.to_thread(_cached, path)
        if cached and cached.origin.url == request.url and (self._private or not cached.origin.private):
            return cached
        how, body = await self._reader.download(request.url)
        if how.obstacle:
            return f"could not fetch {request.url}: {how.hindrance}"
        try:
            return await asyncio.to_thread(_built, request, how, body, path, self._private)
        except ExtractionError as error:
            return f"could not read {request.url}: {error}"


def _cache_path(request: CorpusRequest) -> str:
    from platformdirs import user_cache_dir

    return os.path.join(user_cache_dir("provlsp", appauthor=False), "corpora", f"{request.fingerprint}.jsonl")


def _built(request: CorpusRequest, how: Provenance, body: bytes, path: str | None, private: bool) -> Items:
    spec = request.corpus
    listed = value_at(parse_answer(decoded(body, JSON_TYPE)[0]), spec.array)
    if not isinstance(listed, list):
        raise ExtractionError(f"it has no list at {quoted(spec.array)}")
    ids = [value_at(item, spec.id) for item in listed]
    texts = [LIST_JOINT.join(map(markup_to_text, json_texts(value_at(item, spec.text), spec.text))) for item in listed]
    if not any(texts):
        raise ExtractionError(f"no item has text at {quoted(spec.text)}")
    if all(each is None for each in ids):
        raise ExtractionError(f"no item has an id at {quoted(spec.id)}")
    ids = [each if _is_number(each) else LIST_JOINT.join(json_texts(each, spec.id)) or None for each in ids]
    digest = hashlib.sha256(body).hexdigest()
    origin = Origin(request.url, how.final_url, how.fetched_at, digest, request.profile, private)
    if path is None:
        return Items(origin, ids, texts, None)
    lines = "".join(_line({"id": name, "text": text}) for name, text in zip(ids, texts, strict=True)).encode()
    header = {"format": _FORMAT, "origin": origin._asdict(), "checksum": hashlib.sha256(lines).hexdigest()}
    try:
        write_all([Write(path, _line(header).encode() + lines)])
    except UserError:  # a cache that cannot be written costs only the next download
        return Items(origin, ids, texts, None)
    return Items(origin, ids, texts, path)


def _is_number(value: Any) -> bool:
    return isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))


def _line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def _cached(path: str) -> Items | None:
    try:
        items = read_index(path, ours_only=True)
    except UserError:
        return None
    items.from_cache = True
    return items


def read_index(path: str, *, ours_only: bool = False) -> Items:
    """An index that `content-index build` wrote, or one of verification-agent's: a line of JSON for each item."""
    data = read_bytes(path)
    if isinstance(data, Unreadable):
        raise data.error()
    first, _, rest = data.partition(b"\n")
    try:
        header = json.loads(first)
        is_ours = ours_only or "checksum" in header
        if is_ours and (header["format"], header["checksum"]) != (_FORMAT, hashlib.sha256(rest).hexdigest()):
            raise ValueError("checksum")
        rows = [json.loads(line) for line in (rest if is_ours else data).splitlines() if line.strip()]
        texts = [row["text"] if is_ours else markup_to_text(row.get("text") or row["norm"]) for row in rows]
        return Items(Origin(**header["origin"]) if is_ours else Origin(), [row.get("id") for row in rows], texts, path)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UserError(f"{shown(path)} is not a content index, or is damaged. Build it again.") from error
