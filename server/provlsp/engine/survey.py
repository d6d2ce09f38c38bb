"""Walking folders for the files that may start a project. It goes by names alone, and follows no link."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from provlsp.core.files import Files, Kind, Unreadable
from provlsp.engine.ignores import Ignores, ignores_above
from provlsp.engine.settings import ancestors

DOCUMENT_SUFFIXES = (".md", ".markdown", ".json")
_NEVER_WALKED = frozenset({".git", ".hg", ".svn", ".jj", "node_modules", "__pycache__", ".tox", ".nox"})
_LIBRARY = os.path.join("research", "library")
_CARDS = os.path.join("evidence", "source-cards")


class Mark(NamedTuple):
    """A place that may hold a project: a ledger's or manifest's path, or a pack's folder."""

    kind: Literal["library", "manifest", "pack"]
    path: str


class Survey(NamedTuple):
    """`documents` has every folder that was walked, with the names of its Markdown and JSON files."""

    documents: Mapping[str, Sequence[str]] = {}
    marks: frozenset[Mark] = frozenset()
    unlisted: Sequence[Unreadable] = ()


class _Visit(NamedTuple):
    names: Mapping[str, Kind]
    ignores: Ignores
    documents: list[str]
    folders: list[str]
    marks: list[Mark]


class Walker:
    """Remembers each folder's result, so that walking again costs little where nothing has changed."""

    def __init__(self) -> None:
        self._visits: dict[str, _Visit] = {}

    def survey(self, files: Files, roots: Collection[str], further: Collection[str] = ()) -> Survey:
        """`further` folders are walked for their documents, and add no project."""
        visits: dict[str, _Visit] = {}
        marks: set[Mark] = set()
        unlisted = []
        for root in (*sorted(roots), *sorted(further)):
            pending = [] if root in visits else [(root, ignores_above(files, root))]
            while pending:
                folder, ignores = pending.pop()
                names = files.listing(folder)
                if isinstance(names, Unreadable):
                    unlisted += [names] if names.cause == "denied" else []
                    continue
                if "pyvenv.cfg" in names and folder != root:
                    continue
                ignores = ignores.entering(files, folder, names)
                visit = self._visits.get(folder)
                if visit is None or visit.names is not names or visit.ignores != ignores:
                    visit = _visit(files, folder, names, ignores)
                visits[folder] = visit
                marks.update(visit.marks if root in roots else ())
                pending += [(inner, ignores) for inner in visit.folders if inner not in visits]
        self._visits = visits
        documents = {folder: visit.documents for folder, visit in visits.items()}
        return Survey(documents, frozenset(marks), unlisted)


def _visit(files: Files, folder: str, names: Mapping[str, Kind], ignores: Ignores) -> _Visit:
    visit = _Visit(names, ignores, [], [], [])
    # A project reads these itself, and they can hold many thousands of files.
    stores = ("receipts", "snapshots") if "sources.md" in names else ()
    if os.path.basename(folder) == "evidence" and "source-cards" in names:
        stores = ("source-cards", "raw")
    for name, kind in names.items():
        lower = name.lower()
        if kind == "file" and not lower.endswith(DOCUMENT_SUFFIXES):
            continue
        path = os.path.join(folder, name)
        if name in _NEVER_WALKED or ignores.hides(path, is_folder=kind == "folder"):
            continue
        if kind == "folder" and name not in stores:
            visit.folders.append(path)
        elif kind != "folder" and lower.endswith(DOCUMENT_SUFFIXES):
            visit.documents.append(name)
        if lower == "sources.md" or name == "refs.json":
            visit.marks.append(Mark("manifest" if name == "refs.json" else "library", path))
        elif name == "receipts" and folder.endswith(os.sep + _LIBRARY):
            if not any(other.lower() == "sources.md" for other in names):
                visit.marks.append(Mark("library", os.path.join(folder, "sources.md")))
        elif name == "source-cards" and os.path.basename(folder) == "evidence":
            visit.marks.append(Mark("pack", os.path.dirname(folder)))
        elif kind == "link" and name in ("research", "library", "evidence"):
            # Not followed, but a project behind it must be reported and not lost.
            visit.marks.extend(_marks_in(files, os.path.dirname(folder) if name == "library" else folder))
    visit.documents.sort()
    return visit


def _marks_in(files: Files, folder: str) -> Iterator[Mark]:
    ledger = os.path.join(folder, _LIBRARY, "sources.md")
    if files.exists(ledger) or files.exists(os.path.join(folder, _LIBRARY, "receipts")):
        yield Mark("library", ledger)
    if files.exists(os.path.join(folder, _CARDS)):
        yield Mark("pack", folder)


def marks_around(files: Files, path: str) -> Iterator[Mark]:
    """Marks of the projects that `path` could belong to, found without a walk."""
    if os.path.basename(path).lower() == "sources.md":
        yield Mark("library", path)
    for folder in ancestors(path):
        yield from _marks_in(files, folder)
        if files.exists(ledger := os.path.join(folder, "sources.md")):
            yield Mark("library", ledger)
        if files.exists(manifest := os.path.join(folder, "refs.json")):
            yield Mark("manifest", manifest)
