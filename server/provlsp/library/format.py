"""How libraries are found."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from provlsp.core.files import Files, Kind
from provlsp.core.findings import Rule
from provlsp.core.format import Format, Search
from provlsp.core.project import Project

if TYPE_CHECKING:
    from provlsp.core.gate import Gate, Tree

_LEDGER = "sources.md"
_FOLDER = os.path.join("research", "library")


class LibraryFormat(Format):
    kind = "library"
    heading = "Libraries"
    sought = "sources.md with a claim table"
    markers = frozenset({_LEDGER, "receipts", "research", "library"})
    suffixes = (".md", ".markdown")

    def marked_by(self, files: Files, folder: str, name: str, names: Mapping[str, Kind]) -> Iterator[str]:
        if name.lower() == _LEDGER:
            yield os.path.join(folder, name)
        elif name == "receipts":
            if folder.endswith(os.sep + _FOLDER) and not any(other.lower() == _LEDGER for other in names):
                yield os.path.join(folder, _LEDGER)
        elif names[name] == "link":
            # Not followed, but a library behind it must be reported and not lost.
            yield from _standard_ledger(files, os.path.dirname(folder) if name == "library" else folder)

    def marked_in(self, files: Files, folder: str) -> Iterator[str]:
        if os.path.basename(folder).lower() == _LEDGER:
            yield folder
        yield from _standard_ledger(files, folder)
        if files.exists(ledger := os.path.join(folder, _LEDGER)):
            yield ledger

    def load(self, search: Search, path: str) -> Iterable[Project]:
        from provlsp.library.project import recognise

        return filter(None, [recognise(search.files, path)])

    def gate(self, tree: Tree) -> Gate:
        from provlsp.library.gate.live import LibraryGate

        return LibraryGate(tree)

    def rules(self) -> Sequence[Rule]:
        from provlsp.library.catalog import RULES

        return RULES

    def stores(self, folder: str, names: Collection[str]) -> Collection[str]:
        return ("receipts", "snapshots") if _LEDGER in names else ()


def _standard_ledger(files: Files, folder: str) -> Iterator[str]:
    ledger = os.path.join(folder, _FOLDER, _LEDGER)
    if files.exists(ledger) or files.exists(os.path.join(folder, _FOLDER, "receipts")):
        yield ledger
