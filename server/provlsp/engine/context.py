"""The context of a command that names its own project."""

import os

from provlsp.core.context import Context
from provlsp.core.files import Files
from provlsp.engine.settings import require_settings
from provlsp.engine.survey import Survey
from provlsp.engine.workspace import Workspace


def context_for(folder: str, files: Files | None = None) -> Context:
    """Reads the disk, under the settings nearest above `folder`. Raises `UserError` if those are invalid."""
    folder, files = os.path.abspath(folder), files or Files()
    require_settings(files, folder)
    return Workspace(files, Survey()).context(folder)
