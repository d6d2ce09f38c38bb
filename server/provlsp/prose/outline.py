"""What a format's reader gives, before anything is resolved."""

from typing import NamedTuple

from provlsp.core.text import Location
from provlsp.prose.blocks import Block
from provlsp.prose.model import Problem


class Named(NamedTuple):
    """Another file, as this one names it."""

    name: str
    location: Location


class Outline:
    def __init__(self) -> None:
        #: Blocks, and between them the files that are included there.
        self.parts: list[Block | Named] = []
        self.bibliographies: list[Named] = []
        #: Keys that are listed without being cited; `*` is all.
        self.also_listed: list[Named] = []
        self.problems: list[Problem] = []
