"""Finding the libraries that a command's folder stands for."""

from __future__ import annotations

import os

from provlsp.core.errors import UserError
from provlsp.core.files import shown
from provlsp.engine.workspace import Workspace
from provlsp.library.project import Library


def libraries_at(path: str) -> list[Library]:
    """The folder's own library if it has one, and else all those below it."""
    folder = os.path.abspath(path)
    found = [project for project in Workspace.of_paths([path]).projects if isinstance(project, Library)]
    if not found:
        raise UserError(f"there is no library in {shown(folder)}. Name its folder, or start one with provlsp init.")
    return [library for library in found if folder in (library.root, library.layout.folder, library.anchor)] or found
