"""The base revision as a workspace, and how the work tree's files stand to it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from provlsp.core.files import Files, ancestors, is_within, read_bytes
from provlsp.core.gate import Change, Tree, moved
from provlsp.core.project import Project
from provlsp.documents.layout import PROSE, STORE
from provlsp.engine.formats import FORMATS
from provlsp.engine.gate.git import Repository
from provlsp.engine.ignores import Ignores
from provlsp.engine.survey import DOCUMENT_SUFFIXES, NEVER_WALKED
from provlsp.engine.workspace import Workspace

# Claims can be moved into a format that provlsp does not read.
_PROSE = (*PROSE, ".txt", ".text", ".docx", ".rst", ".adoc", ".asciidoc", ".org", ".typ")
_READ = (*DOCUMENT_SUFFIXES, *_PROSE, ".toml", ".yaml", ".yml", ".bbl", ".gitignore")
_STORED_TEXT = re.compile(r"[0-9a-f]{64}\.txt")


def tree_of(workspace: Workspace, more: Iterable[Project] = ()) -> Tree:
    """With the projects that its named files are, although nothing lists them."""
    projects = [*workspace.projects, *more]
    for path in workspace.named:
        if os.path.isfile(path) and not any(project.holds(path) for project in projects):
            projects += _adopted(workspace, path)
    return Tree(workspace.files, projects, workspace.context)


def _adopted(workspace: Workspace, path: str, bibliographies_of: Project | None = None) -> list[Project]:
    context = workspace.context(os.path.dirname(path))
    return [project for each in FORMATS.values() for project in each.adopted(context, path, bibliographies_of)]


class Base:
    """`folder` is empty, has its links resolved, and lasts as long as this is used."""

    def __init__(self, repository: Repository, commit: str, folder: str, workspace: Workspace) -> None:
        self._top, self._folder, self._workspace = repository.top, folder, workspace
        exported = repository.export(commit, folder, _is_read)
        earlier = {moved(path, folder, self._top): path for path in exported}
        paths = repository.paths()
        present = {path for path in (*paths, *earlier) if _is_read(path) and os.path.isfile(path)}
        self._present = sorted(present)
        self._edited = {path for path in present if path not in earlier or _bytes(path) != _bytes(earlier[path])}
        named = [moved(path, self._top, folder) for path in workspace.named]
        everything = tree_of(Workspace.of_paths([folder, *filter(os.path.exists, named)]))
        gone = [each.anchor for each in everything.projects if not os.path.exists(self._now(each.anchor))]
        self._renamed = _renames(gone, sorted({*paths} - {*repository.paths(commit)}))
        asked = Workspace.of_paths(filter(os.path.exists, named))
        anchors = {each.anchor for each in tree_of(asked).projects}
        anchors.update(old for old, new in self._renamed.items() if self._is_asked_for(new))
        self._before = everything._replace(projects=[each for each in everything.projects if each.anchor in anchors])

    def followed(self) -> list[Project]:
        """The renamed documents that are still listed under their old names."""
        workspace = self._workspace
        listed = {each.anchor: each for each in workspace.projects}
        return [
            project
            for old, new in self._renamed.items()
            if self._now(old) in listed and self._is_asked_for(new) and not self._hidden_by(new)
            if not any(each.holds(new) for each in workspace.projects)
            for project in _adopted(workspace, new, listed[self._now(old)])
        ]

    def change_to(self, after: Tree) -> Change:
        anchors = {project.anchor for project in after.projects}
        unchecked = [
            path
            for path in self._present
            if path.lower().endswith(_PROSE) and path not in anchors and STORE not in path.split(os.sep)
            if not any(project.holds(path) for project in after.projects)
        ]
        return Change(
            self._before, after, self._folder, self._top, self._renamed, unchecked, self._edited, self._hidden_by
        )

    def _is_asked_for(self, path: str) -> bool:
        return any(is_within(path, each) for each in self._workspace.named)

    def _hidden_by(self, path: str) -> str:
        files, ignores = self._workspace.files, Ignores()
        way = [each for each in ancestors(path) if is_within(each, self._top)][::-1]
        for folder, inner in pairwise(way):
            names = _names(files, folder)
            if "pyvenv.cfg" in names or os.path.basename(folder) in NEVER_WALKED:
                return "in a folder that is never searched"
            ignores = ignores.entering(files, folder, names)
            if ignores.hides(inner, is_folder=inner != path):
                is_excluded = ignores._replace(git=()).hides(inner, is_folder=inner != path)
                return "excluded by the settings" if is_excluded else "ignored by git"
        return "" if self._is_asked_for(path) else "outside the paths that are checked"

    def _now(self, path: str) -> str:
        return moved(path, self._folder, self._top)


def _names(files: Files, folder: str) -> list[str]:
    names = files.listing(folder)
    return list(names) if isinstance(names, dict) else []


def _is_read(path: str) -> bool:
    return path.lower().endswith(_READ) and not _STORED_TEXT.fullmatch(os.path.basename(path))


def _bytes(path: str) -> bytes:
    """Whatever a checkout has made of the line ends."""
    data = read_bytes(path)
    return data.replace(b"\r\n", b"\n") if isinstance(data, bytes) else b""


def _words(path: str) -> set[bytes]:
    return set(re.findall(rb"[\w\x80-\xff]+", _bytes(path)))


def _renames(gone: Sequence[str], added: Sequence[str]) -> dict[str, str]:
    """By the words that they share, since git sees no rename to a file that is not staged yet."""
    old = {path: _words(path) for path in gone}
    scored = []
    for path in (each for each in added if STORE not in each.split(os.sep)) if old else ():
        new = _words(path)
        for earlier, words in old.items():
            has_its_name = os.path.basename(earlier) == os.path.basename(path)
            if words and (score := len(words & new) / len(words | new) + has_its_name / 4) >= 0.5:
                scored.append((-score, earlier, path))
    renamed: dict[str, str] = {}
    for _, earlier, path in sorted(scored):
        if earlier not in renamed and path not in renamed.values():
            renamed[earlier] = path
    return renamed
