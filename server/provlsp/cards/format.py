"""How packs, and proposals outside them, are found."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from provlsp.core.files import Files, Kind, read_start
from provlsp.core.findings import Rule
from provlsp.core.format import Format, Search
from provlsp.core.project import Project

_SNIFF_BYTES = 64 * 1024


class PackFormat(Format):
    kind = "pack"
    heading = "Source cards"
    sought = "evidence/source-cards"
    markers = frozenset({"source-cards", "evidence"})
    suffixes = (".json",)

    def marked_by(self, files: Files, folder: str, name: str, names: Mapping[str, Kind]) -> Iterable[str]:
        if name == "source-cards":
            return [os.path.dirname(folder)] if os.path.basename(folder) == "evidence" else []
        # A link is not followed, but a pack behind it must be reported and not lost.
        return self.marked_in(files, folder) if names[name] == "link" else []

    def marked_in(self, files: Files, folder: str) -> Iterable[str]:
        return [folder] if files.exists(os.path.join(folder, "evidence", "source-cards")) else []

    def load(self, search: Search, path: str) -> Iterable[Project]:
        from provlsp.cards.project import Pack

        return [Pack(path)]

    def rules(self) -> Sequence[Rule]:
        from provlsp.cards.catalog import RULES

        return RULES

    def stores(self, folder: str, names: Collection[str]) -> Collection[str]:
        return ("source-cards", "raw") if "source-cards" in names and os.path.basename(folder) == "evidence" else ()

    def unmarked(self, search: Search, projects: Sequence[Project]) -> Iterable[Project]:
        files, own = search.files, [project for project in projects if project.kind == self.kind]
        named = (path for path in search.named if path.lower().endswith(".json"))
        candidates = [
            path
            for path in {*_json_files(search, every=bool(own)), *named}
            if (path in files.buffers or files.disk.load(path, _mentions_a_source))
            and not any(pack.owns(path) for pack in own)
        ]
        if not candidates:
            return []
        from provlsp.cards.project import Pack, recognise_proposal

        packs = [project for project in own if isinstance(project, Pack)]
        return [proposal for path in candidates if (proposal := recognise_proposal(files, path, packs))]


def _json_files(search: Search, *, every: bool) -> Iterator[str]:
    """Without a pack in sight, opening every JSON file of a repository would be wasted work."""
    for folder, names in search.walked.items():
        for name in names:
            if name.endswith(".json") and (every or "override" in name.lower()):
                yield os.path.join(folder, name)


def _mentions_a_source(path: str) -> bool:
    start = read_start(path, _SNIFF_BYTES).replace(b"\0", b"")
    return b'"src_' in start and start.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] in b"[/"
