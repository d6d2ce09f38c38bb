"""Where a library's files are, and reading them without following a link."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import cached_property

from provlsp.core.files import Files, Kind, Unreadable
from provlsp.core.limits import MAX_LINE_LENGTH
from provlsp.core.text import TextFile
from provlsp.library.model.ledger import Ledger, is_safe_id
from provlsp.library.model.receipt import Receipt

LEDGER_PATH = os.path.join("research", "library", "sources.md")


class LibraryPaths:
    """`root` is the site-work folder, and `folder` the one that holds the ledger."""

    def __init__(self, ledger: str) -> None:
        self.ledger = ledger
        self.folder = os.path.dirname(ledger)
        self.is_standard = self.folder.endswith(os.sep + os.path.dirname(LEDGER_PATH))
        self.root = os.path.dirname(os.path.dirname(self.folder)) if self.is_standard else self.folder
        self.receipts = os.path.join(self.folder, "receipts")
        self.snapshots = os.path.join(self.folder, "snapshots")

    def receipt(self, claim_id: str) -> str:
        if not is_safe_id(claim_id):
            raise ValueError(f"{claim_id!r} must not be used in a path")
        return f"{self.receipts}{os.sep}{claim_id}.md"

    def claim_id_of(self, path: str) -> str | None:
        """The ID that a receipt's path names."""
        folder, name = os.path.split(path)
        return name[:-3] if folder == self.receipts and name.endswith(".md") and is_safe_id(name[:-3]) else None

    def snapshot(self, digest: str) -> str:
        return os.path.join(self.snapshots, f"{digest}.txt")


class LibraryFiles:
    """One library's files as one check sees them."""

    def __init__(self, layout: LibraryPaths, files: Files) -> None:
        self.layout = layout
        self.files = files
        self.until_changed = files.disk.until_changed
        self._saved: dict[str, Receipt] = self.until_changed.setdefault(layout.receipts, {})
        #: The IDs of the receipts that are read from a buffer.
        self.open_receipts = set(filter(None, map(layout.claim_id_of, files.buffers)))

    @cached_property
    def ledger(self) -> Ledger | Unreadable:
        path = self.layout.ledger
        if link := self.files.link_between(self.layout.root, path):
            return _linked(link)
        source = self.files.read(path)
        return source.derive(read_ledger) if isinstance(source, TextFile) else source

    def require_ledger(self) -> Ledger:
        if isinstance(self.ledger, Unreadable):
            raise self.ledger.error()
        return self.ledger

    @cached_property
    def receipt_names(self) -> Mapping[str, Kind] | Unreadable:
        return self._names(self.layout.receipts)

    @cached_property
    def snapshot_names(self) -> Mapping[str, Kind] | Unreadable:
        return self._names(self.layout.snapshots)

    def receipt(self, claim_id: str) -> Receipt | Unreadable | None:
        """None if there is none, or the ID is unsafe."""
        if claim_id in self.open_receipts:
            return self._receipt(claim_id)
        found: Receipt | Unreadable | None = self._saved.get(claim_id)
        if found is None and isinstance(found := self._receipt(claim_id), Receipt):
            self._saved[claim_id] = found
        return found

    def receipts(self, claim_ids: Iterable[str]) -> list[Receipt | Unreadable | None]:
        """`receipt` for each, at less cost where nearly all were read before."""
        saved, opened = self._saved.get, self.open_receipts
        return [(each not in opened and saved(each)) or self.receipt(each) for each in claim_ids]

    def _receipt(self, claim_id: str) -> Receipt | Unreadable | None:
        names = self.receipt_names
        if isinstance(names, Unreadable):
            return names
        kind = names.get(claim_id + ".md")
        if kind is None or not is_safe_id(claim_id):
            return None
        source = self._read(f"{self.layout.receipts}{os.sep}{claim_id}.md", kind)
        return source.derive(read_receipt) if isinstance(source, TextFile) else source

    def snapshot(self, digest: str) -> TextFile | Unreadable | None:
        names = self.snapshot_names
        if isinstance(names, Unreadable):
            return names
        kind = names.get(f"{digest}.txt")
        return None if kind is None else self._read(self.layout.snapshot(digest), kind)

    def _read(self, path: str, kind: Kind) -> TextFile | Unreadable:
        return _linked(path) if kind == "link" else self.files.read(path)

    def _names(self, folder: str) -> Mapping[str, Kind] | Unreadable:
        if self.files.kind(folder) == "link":
            return _linked(folder)
        names = self.files.listing(folder)
        return {} if isinstance(names, Unreadable) and names.cause == "missing" else names


def read_ledger(source: TextFile) -> Ledger | Unreadable:
    return _overlong(source) or Ledger(source)


def read_receipt(source: TextFile) -> Receipt | Unreadable:
    return _overlong(source) or Receipt(source)


def _overlong(source: TextFile) -> Unreadable | None:
    text, start = source.text, 0
    while start + MAX_LINE_LENGTH < len(text):
        window = start, start + MAX_LINE_LENGTH + 1
        last_end = max(text.rfind("\n", *window), text.rfind("\r", *window))
        if last_end < 0:
            line = source.position(start)[0] + 1
            reason = f"has a line over the limit of {MAX_LINE_LENGTH:,} characters (line {line}). Shorten it."
            return Unreadable(source.path, "too-large", reason)
        start = last_end + 1
    return None


def _linked(path: str) -> Unreadable:
    return Unreadable(path, "not-a-file", "is a symbolic link, so it is not read. Put the real thing in its place.")
