"""Telling override proposals from other JSON files, without the cost of a parser."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from provlsp.cards.layout import PackPaths
from provlsp.core.context import Context
from provlsp.core.files import Files, Unreadable, is_within
from provlsp.core.text import TextFile, decode

_ARRAY = re.compile(r"(?:\s|//[^\n]*|/\*(?s:.*?)\*/)*+\[")
_SOURCE_ID = re.compile(r'"source_id"\s*:\s*"(src_[^"\n]*)')
_CHANGE = re.compile(r'"(?:new_?(?:source_?)?type|new_?pub\w*|clear_?sev\w*)"\s*:', re.IGNORECASE)
_KEY = re.compile(r'"([^"\\\n_][^"\\\n]*)"\s*:')
_OTHER_KEYS = re.compile(r"source_id|reason|url|operator|created_at|pack_version|rule_hint|(?:new|previous|clear)\w*")


def is_named_as_proposal(path: str) -> bool:
    name = os.path.basename(path).lower()
    return "override" in name and name.endswith(".json") and not name.startswith(".")


def proposed_sources(files: Files, path: str, *, stray_keys: int = 1) -> frozenset[str]:
    """The source ids in a file that reads as a proposal; none for any other file.

    Reports are lists with source ids too, but they change nothing and have keys of their own. A proposal may have
    `stray_keys` of those, since a key that is half typed or misspelt is one.
    """
    buffer = files.buffers.get(path)
    found = buffer.derive(_sniff) if buffer else files.summarise(path, _sniff_bytes)
    return frozenset() if isinstance(found, Unreadable) or found.stray_keys > stray_keys else found.ids


class _Sniffed(NamedTuple):
    ids: frozenset[str] = frozenset()
    stray_keys: int = 0


def _sniff_bytes(data: bytes) -> _Sniffed:
    if b"src_" not in data and b"\0" not in data[:4]:
        return _Sniffed()
    try:
        return _sniff(decode("", data))
    except UnicodeDecodeError:  # the check of the proposal says so
        return _sniff(TextFile("", data.decode(errors="replace")))


def _sniff(source: TextFile) -> _Sniffed:
    text = source.text
    ids = frozenset(_SOURCE_ID.findall(text)) if _ARRAY.match(text) else frozenset()
    if not ids or _CHANGE.search(text):
        return _Sniffed(ids)
    return _Sniffed(ids, sum(not _OTHER_KEYS.fullmatch(key) for key in set(_KEY.findall(text))))


def is_proposal_in(layout: PackPaths, files: Files, path: str) -> bool:
    folder = os.path.dirname(path)
    if not path.lower().endswith(".json") or not is_within(path, layout.root) or folder == layout.cards:
        return False
    if is_within(path, os.path.join(layout.evidence, "raw")):
        return False
    # research-os keeps its own lists in subfolders.
    fits = is_named_as_proposal(path) or proposed_sources(files, path, stray_keys=int(folder == layout.root))
    return bool(fits) and not _in_inner_pack(layout, files, folder)


def _in_inner_pack(layout: PackPaths, files: Files, folder: str) -> bool:
    while folder != layout.root:
        if files.kind(os.path.join(folder, "evidence", "source-cards")):
            return True
        folder = os.path.dirname(folder)
    return False


def proposals_in(layout: PackPaths, context: Context) -> Iterator[str]:
    """The pack's proposals. The usual one comes first, and counts even where it is kept out of version control."""
    if context.files.kind(layout.proposal):
        yield layout.proposal
    for folder, names in sorted(context.documents(layout.root).items()):
        for name in sorted(names):
            path = os.path.join(folder, name)
            if path != layout.proposal and is_proposal_in(layout, context.files, path):
                yield path
