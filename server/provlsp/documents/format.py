"""How documents are found: a store lists them, or the `documents` setting names them."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from provlsp.core.files import Files, Kind
from provlsp.core.findings import Rule
from provlsp.core.format import Format, Search
from provlsp.core.project import Project
from provlsp.documents.layout import STORE, SUFFIXES, is_document

if TYPE_CHECKING:
    from provlsp.core.context import Context
    from provlsp.core.gate import Gate, Tree

_MARKERS = (STORE, "provlsp.toml", "pyproject.toml")


class DocumentFormat(Format):
    kind = "document"
    heading = "Documents"
    sought = "verified document"
    markers = frozenset(_MARKERS)
    never_hidden = (STORE,)
    suffixes = SUFFIXES

    def marked_by(self, files: Files, folder: str, name: str, names: Mapping[str, Kind]) -> Iterable[str]:
        return [folder]

    def marked_in(self, files: Files, folder: str) -> Iterable[str]:
        return [folder] * any(files.exists(os.path.join(folder, name)) for name in _MARKERS)

    def load(self, search: Search, path: str) -> Iterable[Project]:
        if not search.files.exists(os.path.join(path, STORE)) and not search.settings(path).documents.globs:
            return ()
        from provlsp.documents.discovery import documents_of

        return documents_of(search, path)

    def idle(self, search: Search, path: str) -> Iterable[str]:
        if not search.settings(path).documents.globs:
            return ()
        from provlsp.documents.discovery import idle_globs

        return idle_globs(search, path)

    def gate(self, tree: Tree) -> Gate:
        from provlsp.documents.gate.live import DocumentGate

        return DocumentGate(tree)

    def adopted(self, context: Context, path: str, formerly: Project | None) -> Iterable[Project]:
        from provlsp.documents.project import DocumentProject

        bibliographies = formerly.listed.bibliographies if isinstance(formerly, DocumentProject) else ()
        return [DocumentProject.of(context, path, bibliographies)] if is_document(path) else []

    def rules(self) -> Sequence[Rule]:
        from provlsp.documents.catalog import RULES

        return RULES

    def stores(self, folder: str, names: Collection[str]) -> Collection[str]:
        return (STORE,)
