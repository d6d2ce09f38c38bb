"""A manuscript in the shapes that HTML has: block quotes, lists and tables, and a link for each item's words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from provlsp.core.manuscript import Manuscript, Part, Run

if TYPE_CHECKING:
    from provlsp.core.project import Checked


class Stretch(NamedTuple):
    """Runs of one item, by its number on the page, or of none. An item's last stretch carries its sign."""

    runs: Sequence[Run]
    number: int | None
    is_last: bool


class Line(NamedTuple):
    part: Part
    cells: Sequence[Sequence[Stretch]]


class Group(NamedTuple):
    """Lines that one element holds: `shape` is "table", "item", "entry", "heading" or "paragraph"."""

    shape: str
    is_quoted: bool
    lines: Sequence[Line]


class Sheet:
    """`first` is the number on the page of the project's first item."""

    def __init__(self, checked: Checked, manuscript: Manuscript, first: int) -> None:
        self.checked = checked
        self.rests_on: Mapping[int, Sequence[int]] = {
            first + item: [first + other for other in others] for item, others in manuscript.rests_on.items()
        }
        self.marked: set[int] = set()
        self._first = first
        # Backwards, so that the first stretch met of an item is its last.
        lines = [
            Line(part, [self._stretches(cell) for cell in part.cells[::-1]][::-1]) for part in manuscript.parts[::-1]
        ]
        self.groups = list(_grouped(lines[::-1]))

    def _stretches(self, cell: Sequence[Run]) -> list[Stretch]:
        stretches = []
        for item, runs in groupby(cell[::-1], lambda run: run.item):
            number = None if item is None else self._first + item
            stretches.append(Stretch(list(runs)[::-1], number, number not in self.marked))
            if number is not None:
                self.marked.add(number)
        return stretches[::-1]


def _grouped(lines: Sequence[Line]) -> Iterator[Group]:
    tables = 0

    def key(line: Line) -> tuple[str, int, int]:
        nonlocal tables
        tables += line.part.kind == "head"
        return "table" if line.part.kind in ("head", "row") else line.part.kind, line.part.quote, tables

    for (shape, quote, _), together in groupby(lines, key):
        yield Group(shape, bool(quote), list(together))
