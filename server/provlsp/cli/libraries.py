"""Finding the libraries that a command's folder stands for."""

from __future__ import annotations

from provlsp.core.errors import UserError
from provlsp.engine.workspace import Workspace
from provlsp.library.project import Library


def libraries_at(path: str) -> list[Library]:
    found = [project for project in Workspace.of_paths([path]).projects if isinstance(project, Library)]
    if not found:
        place = "this folder" if path == "." else path
        raise UserError(f"there is no library in {place}. Name another, or start one with provlsp init.")
    return found
