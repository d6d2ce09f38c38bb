"""A project's own text, for the report to show with its evidence marked in place. All text is plain."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Style = Literal["", "emphasis", "code", "raised", "link"]


class Run(NamedTuple):
    """`item` is the place, among what `Project.evidence` gives, of the item that these words belong to."""

    text: str
    style: Style = ""
    item: int | None = None


class Part(NamedTuple):
    """Only a row has several `cells`, and `head` is a table's first row.

    `label` is a heading's level, an item's number, or what a note or an entry is cited by. The parts of one block
    quote share a `quote` above 0.
    """

    kind: Literal["paragraph", "heading", "item", "head", "row", "entry"]
    cells: Sequence[Sequence[Run]]
    label: str = ""
    quote: int = 0


class Manuscript(NamedTuple):
    parts: Sequence[Part]
    #: For an item, the others that it rests on: a citation's sources.
    rests_on: Mapping[int, Sequence[int]]
