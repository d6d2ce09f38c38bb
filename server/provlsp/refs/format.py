"""How manifests are found."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from provlsp.core.files import Files, Kind
from provlsp.core.findings import Rule
from provlsp.core.format import Format, Search
from provlsp.core.project import Project
from provlsp.refs import MANIFEST

if TYPE_CHECKING:
    from provlsp.core.gate import Gate, Tree


class ManifestFormat(Format):
    kind = "manifest"
    heading = "References"
    sought = MANIFEST
    markers = frozenset({MANIFEST})

    def marked_by(self, files: Files, folder: str, name: str, names: Mapping[str, Kind]) -> Iterable[str]:
        return [os.path.join(folder, name)] if name == MANIFEST else []

    def marked_in(self, files: Files, folder: str) -> Iterable[str]:
        return filter(files.exists, [os.path.join(folder, MANIFEST)])

    def load(self, search: Search, path: str) -> Iterable[Project]:
        from provlsp.refs.project import recognise

        return filter(None, [recognise(search.files, path)])

    def gate(self, tree: Tree) -> Gate:
        from provlsp.refs.gate.live import ManifestGate

        return ManifestGate(tree)

    def rules(self) -> Sequence[Rule]:
        from provlsp.refs.catalog import RULES

        return RULES
