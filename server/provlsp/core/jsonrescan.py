"""Reading JSON again after an edit, without decoding the items of a long list that the edit left alone."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from provlsp.core.jsonscan import Node, Problem, Scanner

_START, _END = attrgetter("start"), attrgetter("end")


class EarlierList(NamedTuple):
    """A list in the text before the edit. `depth` counts the containers around it; `problems` are all of the text's."""

    text: str
    problems: Sequence[Problem]
    start: int
    depth: int
    items: Sequence[Node]


class Rescanner(Scanner):
    """It gives what `Scanner` gives, and the unchanged items are the very same values."""

    def __init__(self, text: str, earlier: EarlierList) -> None:
        super().__init__(text)
        old, items = earlier.text, earlier.items
        head = _longest(lambda a, b: text.startswith(old[a:b], a), min(len(text), len(old)))
        tail = _longest(
            lambda a, b: text.endswith(old[len(old) - b : len(old) - a], 0, len(text) - a),
            min(len(text), len(old)) - head,
        )
        # A run of items has no syntax error in it or between them, since that would go unreported.
        inside = [each for each in earlier.problems if items[0].start <= each.start <= items[-1].end]
        low = min([head, *(each.start for each in inside)])
        high = max([len(old) - tail, *(each.end for each in inside)])
        runs = (
            (items[: bisect_right(items, low, key=_END)], 0),
            (items[bisect_left(items, high, key=_START) :], len(text) - len(old)),
        )
        # Only an object is the same whatever follows it.
        self._runs = [(run, shift) for run, shift in runs if all(type(each.value) is dict for each in run)]
        self._depth = earlier.depth
        self._list_start = earlier.start + (0 if earlier.start < head else len(text) - len(old))

    def _value(self, start: int, depth: int) -> Node:
        if (depth == 0 or start == self._list_start) and self.text[start] in "[{":
            return self.container(start, depth)
        return super()._value(start, depth)

    def _known_items(self, offset: int, depth: int) -> Sequence[Node]:
        for run, shift in self._runs if depth == self._depth else ():
            first = bisect_left(run, offset - shift, key=_START)
            if first < len(run) and run[first].start == offset - shift:
                return (
                    [Node(at.start + shift, at.end + shift, at.value) for at in run[first:]] if shift else run[first:]
                )
        return ()


def _longest(agree: Callable[[int, int], bool], limit: int) -> int:
    """How far two texts agree, given whether they do from one distance to another."""
    low, high = 0, limit
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if agree(low, middle) else (low, middle - 1)
    return low
