"""Checking the editor's state, on the analysis thread."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from provlsp.core.editor import Editor
from provlsp.core.files import Disk, Files
from provlsp.core.jsondoc import parse_json_after
from provlsp.core.project import Checked
from provlsp.core.text import TextFile
from provlsp.documents.editor.invitation import Invitation, awaits_verifying
from provlsp.engine.ignores import is_excluded
from provlsp.engine.results import Results
from provlsp.engine.survey import Survey
from provlsp.engine.workspace import Workspace
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.project import Library
from provlsp.lsp.convert import Buffer, Converter


class State(NamedTuple):
    """Frozen when a request arrives. `disk_version` goes up whenever something on disk has changed."""

    buffers: Mapping[str, Buffer]
    roots: frozenset[str]
    survey: Survey
    disk_version: int
    encoding: str

    def named(self, files: Files) -> list[str]:
        return [*self.roots, *(path for path in self.buffers if not is_excluded(files, path))]


class Analysis(NamedTuple):
    state: State
    workspace: Workspace
    results: Results
    convert: Converter

    def editors(self, path: str | None) -> list[tuple[Editor, TextFile]]:
        """Each project's editor for a file, the innermost first."""
        owners = self.workspace.owners(path) if path else []
        editors = [project.editor(self.workspace.context(project.home)) for project in owners]
        if path and path in self.workspace.named and awaits_verifying(path, owners):
            editors.append(Invitation())
        source = self.workspace.files.read(path) if path and editors else None
        return [(editor, source) for editor in editors] if isinstance(source, TextFile) else []

    def shelves(self) -> list[LibraryFiles]:
        libraries = (project for project in self.workspace.projects if isinstance(project, Library))
        return [LibraryFiles(library.layout, self.workspace.files) for library in libraries]


class Analyser:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._last: Analysis | None = None
        # Project folders outside the roots. They are walked in the background, so that no check waits for a walk.
        self.further_folders: frozenset[str] = frozenset()

    def analyse(self, state: State) -> Analysis:
        last = self._last
        same_disk = last is not None and last.state[1:] == state[1:]
        if last and same_disk and last.state.buffers == state.buffers:
            return last
        for path, buffer in last.state.buffers.items() if last else ():
            if (edited := state.buffers.get(path)) is not buffer:
                if edited:
                    parse_json_after(buffer, edited)
                buffer.release()
        files = Files(self._disk, state.buffers)
        workspace = Workspace(files, state.survey, state.named(files), self._walk_later)
        results = workspace.check(_untouched(last, state) if last and same_disk else ())
        self.further_folders &= {project.root for project in workspace.projects}
        self._last = Analysis(state, workspace, results, Converter(state.encoding, state.buffers))
        return self._last

    def _walk_later(self, folder: str) -> Survey:
        self.further_folders |= {folder}
        return Survey()


def _untouched(last: Analysis, state: State) -> list[Checked]:
    """The results of the projects in which nothing was typed."""
    before, after = last.state.buffers, state.buffers
    edited = [path for path in before.keys() | after.keys() if before.get(path) is not after.get(path)]
    if any(path.endswith(".toml") for path in edited):
        return []
    return [
        checked
        for checked in last.results.projects
        # A proposal is judged by a pack whose files it does not own.
        if checked.project.kind != "proposal" and not any(checked.project.owns(path) for path in edited)
    ]
