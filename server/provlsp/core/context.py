"""What a check may look at."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from provlsp.core.files import Files
from provlsp.core.settings import Settings


class Context(NamedTuple):
    """All that a check may look at.

    `documents(folder)` maps each folder at or below it to the names of the files that some format reads, less what is
    ignored or excluded. `now` is in seconds since the epoch.
    """

    files: Files
    settings: Settings
    now: float
    documents: Callable[[str], Mapping[str, Sequence[str]]]
