"""What a format's reader gives, before anything is resolved."""

from dataclasses import dataclass, field
from typing import NamedTuple

from provlsp.core.text import Location
from provlsp.prose.blocks import Block
from provlsp.prose.model import Problem


class Named(NamedTuple):
    """Another file, as this one names it."""

    name: str
    location: Location


@dataclass
class Outline:
    #: Blocks, and between them the files that are included there.
    parts: list[Block | Named] = field(default_factory=list)
    bibliographies: list[Named] = field(default_factory=list)
    #: Keys that are listed without being cited; `*` is all.
    also_listed: list[Named] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
