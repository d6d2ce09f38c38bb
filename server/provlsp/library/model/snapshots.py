"""Snapshots: a page's text, stored under its own hash."""

from __future__ import annotations

import hashlib
import re
from typing import NamedTuple, cast

from provlsp.core.files import Unreadable
from provlsp.core.text import Location, TextFile
from provlsp.core.text import stored_text as stored_text
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.receipt import Receipt
from provlsp.match.prepared import SearchText
from provlsp.match.result import Caveat, Comparison
from provlsp.page.excerpt import find_excerpt, misleading

_LETTER = re.compile(r"\w").search


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def named_digest(receipt: Receipt) -> str | None:
    found = re.fullmatch(r"sha256:([0-9a-f]{64})", receipt.values.get("snapshot", "").lower())
    return found[1] if found else None


class Snapshot:
    """`page` is the text with LF line ends, whatever a checkout has made of them."""

    def __init__(self, source: TextFile) -> None:
        self.source = source
        self.page = SearchText(source.text.replace("\r\n", "\n"))
        self.digest = digest_of(self.page.text)

    def locate(self, span: tuple[int, int]) -> Location:
        """Where a range of `page` stands in the file."""
        if len(self.page.text) == len(self.source.text):
            return self.source.at(*span)
        text = self.page.text
        lines = (self.source.line(text.count("\n", 0, at)) for at in span)
        return self.source.at(
            *(line.start + at - text.rfind("\n", 0, at) - 1 for line, at in zip(lines, span, strict=True))
        )


def read_snapshot(source: TextFile) -> Snapshot:
    """For `source.derive`."""
    return Snapshot(source)


class Backing(NamedTuple):
    """An intact snapshot, and how the excerpt stands to it."""

    snapshot: Snapshot
    comparison: Comparison

    def is_only_the_excerpt(self) -> bool:
        text, (start, end) = self.snapshot.page.text, self.comparison.span or (0, 0)
        return self.comparison.passed and not (_LETTER(text, 0, start) or _LETTER(text, end))


def backing(shelf: LibraryFiles, receipt: Receipt) -> Backing | Unreadable | str:
    """For a receipt that names a snapshot. Text says what is wrong with the name or the file."""
    digest = named_digest(receipt)
    if digest is None:
        return "This does not name a snapshot, which takes sha256: and 64 hexadecimal digits"
    source = shelf.snapshot(digest)
    if isinstance(source, Unreadable):
        return source
    if source is None:
        return f"snapshots/{digest[:12]}….txt does not exist"
    snapshot = source.derive(read_snapshot)
    if snapshot.digest != digest:
        return f"snapshots/{digest[:12]}….txt was changed after the capture"
    # The digest fixes the snapshot's text, so the comparison holds for as long as the receipt does.
    if "snapshot" not in receipt.verdicts:
        receipt.verdicts["snapshot"] = find_excerpt(snapshot.page, receipt.excerpt)
    return Backing(snapshot, cast(Comparison, receipt.verdicts["snapshot"]))


def caveat_of(receipt: Receipt, found: Backing) -> Caveat | None:
    """Why the excerpt misleads, although it is in the snapshot."""
    if "caveat" not in receipt.verdicts:
        receipt.verdicts["caveat"] = misleading(found.snapshot.page, receipt.excerpt, found.comparison)
    return cast(Caveat | None, receipt.verdicts["caveat"])
