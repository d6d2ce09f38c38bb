"""Walking folders for the files that may start a project. It goes by names alone, and follows no link."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from provlsp.core.files import Files, Kind, Unreadable, ancestors, is_within
from provlsp.core.format import Mark
from provlsp.engine.formats import FORMATS
from provlsp.engine.ignores import Ignores, ignores_above

DOCUMENT_SUFFIXES = tuple(suffix for each in FORMATS.values() for suffix in each.suffixes)
_MARKERS = frozenset(name for each in FORMATS.values() for name in each.markers)
_NEVER_HIDDEN = frozenset(name for each in FORMATS.values() for name in each.never_hidden)
NEVER_WALKED = frozenset({".git", ".hg", ".svn", ".jj", "node_modules", "__pycache__", ".tox", ".nox"})


class Survey(NamedTuple):
    """`documents` has every folder that was walked, with the names in it that some format reads."""

    documents: Mapping[str, Sequence[str]] = {}
    marks: frozenset[Mark] = frozenset()
    unlisted: Sequence[Unreadable] = ()


class _Visit:
    __slots__ = ("documents", "folders", "ignores", "links", "marks", "names")

    def __init__(self, names: Mapping[str, Kind], ignores: Ignores) -> None:
        self.names = names
        self.ignores = ignores
        self.documents: list[str] = []
        self.folders: list[str] = []
        self.marks: list[Mark] = []
        self.links: list[str] = []


class Walker:
    """Remembers each folder's result, so that walking again costs little where nothing has changed."""

    def __init__(self) -> None:
        self._visits: dict[str, _Visit] = {}

    def survey(self, files: Files, roots: Collection[str], further: Collection[str] = ()) -> Survey:
        """`further` folders are walked for their documents, and add no project."""
        visits: dict[str, _Visit] = {}
        marks: set[Mark] = set()
        unlisted: list[Unreadable] = []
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
                if root in roots:
                    marks.update(visit.marks)
                    unlisted += _leading_out(visit.links, roots)
                pending += [(inner, ignores) for inner in visit.folders if inner not in visits]
        self._visits = visits
        documents = {folder: visit.documents for folder, visit in visits.items()}
        return Survey(documents, frozenset(marks), unlisted)


def _visit(files: Files, folder: str, names: Mapping[str, Kind], ignores: Ignores) -> _Visit:
    visit = _Visit(names, ignores)
    stores = {name for each in FORMATS.values() for name in each.stores(folder, names)}
    for name, kind in names.items():
        lower = name.lower()
        if kind == "file" and not lower.endswith(DOCUMENT_SUFFIXES) and lower not in _MARKERS:
            continue
        path = os.path.join(folder, name)
        if name in NEVER_WALKED or (name not in _NEVER_HIDDEN and ignores.hides(path, is_folder=kind == "folder")):
            continue
        if kind == "folder" and name not in stores:
            visit.folders.append(path)
        elif kind != "folder" and lower.endswith(DOCUMENT_SUFFIXES):
            visit.documents.append(name)
        marks = [
            Mark(each.kind, place)
            for each in FORMATS.values()
            if lower in each.markers
            for place in each.marked_by(files, folder, name, names)
        ]
        visit.marks.extend(marks)
        if kind == "link" and not marks and name not in stores and _may_hold_projects(path, ignores):
            visit.links.append(path)
    visit.documents.sort()
    return visit


def _may_hold_projects(link: str, ignores: Ignores) -> bool:
    is_environment = os.path.exists(os.path.join(link, "pyvenv.cfg"))
    return os.path.isdir(link) and not is_environment and not ignores.hides(link, is_folder=True)


def _leading_out(links: Collection[str], roots: Collection[str]) -> Iterator[Unreadable]:
    """The linked folders that no walk reaches by another way."""
    for link in links:
        target = os.path.realpath(link)
        if not any(is_within(target, os.path.realpath(root)) for root in roots):
            reason = "is a symbolic link to a folder, and links are not followed. Name it as a path, or exclude it."
            yield Unreadable(link, "not-a-file", reason)


def marks_around(files: Files, path: str) -> Iterator[Mark]:
    """Marks of the projects that `path` could belong to, found without a walk."""
    for folder in ancestors(path):
        for each in FORMATS.values():
            yield from (Mark(each.kind, place) for place in each.marked_in(files, folder))
