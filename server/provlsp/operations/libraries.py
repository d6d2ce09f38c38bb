"""Finding the libraries that a path stands for."""

from __future__ import annotations

from provlsp.core import remedies
from provlsp.core.errors import UserError
from provlsp.core.files import shown
from provlsp.core.wording import listed
from provlsp.engine.workspace import Workspace
from provlsp.library.project import Library
from provlsp.operations.base import Host


def libraries_in(workspace: Workspace, path: str) -> list[Library]:
    """A ledger's own path stands for that library alone."""
    found = [project for project in workspace.projects if isinstance(project, Library)]
    if not found:
        place = "this folder" if path == "." else path
        raise UserError(f"there is no library in {place}. Name another, or start one with {remedies.INIT}.")
    return [each for each in found if shown(each.anchor) == shown(path)] or found


def one_library(path: str, host: Host) -> Library:
    found, named = libraries_in(host.workspace([path]), path), host.path(path)
    found = [each for each in found if named in (each.root, each.layout.folder)] or found
    if len(found) > 1:
        names = listed(shown(each.anchor) for each in found)
        raise UserError(f"there are several libraries: {names}. {remedies.NAME_LIBRARY}.")
    return found[0]
