"""Naming files for a reader on another machine."""

from __future__ import annotations

import os
import re

from provlsp.core.files import ancestors, is_within, shown
from provlsp.core.text import Location
from provlsp.engine.workspace import Workspace


class Places:
    """Paths start at the folder that was searched. With several such folders, they start with that folder's name."""

    def __init__(self, workspace: Workspace) -> None:
        searched = workspace.survey.documents
        outermost = {
            [project.root, *(folder for folder in ancestors(project.root) if folder in searched)][-1]
            for project in workspace.projects
        }
        tops = sorted(top for top in outermost if not any(is_within(top, other) for other in outermost - {top}))
        names = {top: _name_among(top, tops) for top in tops}
        self.title = ", ".join(filter(None, names.values()))
        self._labels = {top: f"{names[top]}/" if len(tops) > 1 else "" for top in tops}

    def file(self, path: str) -> str:
        for top, label in self._labels.items():
            if is_within(path, top) and path != top:
                return label + path[len(top) :].replace(os.sep, "/").lstrip("/")
        return os.path.basename(path)

    def line(self, location: Location) -> str:
        name = self.file(location.source.path)
        return f"{name}:{location.line_number}" if location.source.text else name

    def reworded(self, message: str) -> str:
        """Messages give paths from the working folder, which in an editor can be any folder at all."""
        for top, label in self._labels.items():
            start = f"{shown(top)}/"
            if start != "./" and start in message:
                message = label.join(re.split(rf"(?<!\S){re.escape(start)}", message))
        return message


def _name_among(folder: str, folders: list[str]) -> str:
    """Its name, after as many of the folders above it as tell it from the others."""
    parts, others = folder.split(os.sep), [other.split(os.sep) for other in folders if other != folder]
    depth = 1
    while any(other[-depth:] == parts[-depth:] for other in others):
        depth += 1
    return "/".join(parts[-depth:])
