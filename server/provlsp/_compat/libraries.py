"""Finding libraries without a host."""

from provlsp.engine.workspace import Workspace
from provlsp.library.project import Library
from provlsp.operations.libraries import libraries_in


def libraries_at(path: str) -> list[Library]:
    return libraries_in(Workspace.of_paths([path]), path)
