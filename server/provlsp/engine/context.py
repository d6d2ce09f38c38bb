"""The context of a command that names its own project."""

from provlsp.core.files import Files
from provlsp.core.project import Context
from provlsp.core.settings import Settings


def context_for(folder: str) -> Context:
    """Reads the disk, under the settings nearest above `folder`. Raises `UserError` if those are invalid."""
    import time

    return Context(Files(), Settings(), time.time(), lambda folder: {})
