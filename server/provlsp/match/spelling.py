"""Where a text's skeleton spells a needle, with each of its asides kept or left out."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from provlsp.match.result import Span

#: Where each aside starts in the skeleton; and where it ends there, with its span in the text.
Asides = tuple[list[int], list[tuple[int, Span]]]

_HEAD = 12
_MAX_WAYS = 8
# Over all the ways round the asides in one search; only a text that repeats itself needs more.
_MAX_STEPS = 200_000


def candidates(
    skeleton: str, asides: Callable[[], Asides], needle: str, low: int, high: int
) -> Iterator[tuple[int, int, tuple[Span, ...]]]:
    """Spans of the skeleton that spell the needle: first as they stand, then with some asides left out."""
    for first in positions(skeleton, needle, low, high + len(needle)):
        yield first, first + len(needle), ()
    starts = asides()[0]
    if not starts:
        return
    firsts = set(positions(skeleton, needle[:_HEAD], low, high + _HEAD))
    for aside in starts[bisect_left(starts, low) : bisect_right(starts, high + _HEAD)]:
        firsts.update(positions(skeleton, needle[0], max(aside - _HEAD, low), min(aside, high + 1)))
    steps = iter(range(_MAX_STEPS))
    for first in sorted(firsts):
        for last, skipped in _walks(skeleton, asides(), needle, first, steps):
            yield first, last, skipped


def _walks(
    skeleton: str, asides: Asides, needle: str, first: int, steps: Iterator[int]
) -> Iterator[tuple[int, tuple[Span, ...]]]:
    """Follow the needle from a place, keeping or leaving out each aside whole. At least one is left out."""
    starts, ends = asides
    pending: list[tuple[int, int, int, tuple[Span, ...]]] = [(first, 0, bisect_right(starts, first), ())]
    visits: dict[tuple[int, int], int] = {}
    while pending and next(steps, None) is not None:
        at, done, aside, skipped = pending.pop()
        # Where a mark spells the start of the next word, there are several ways here; a few are enough.
        visits[done, at] = visits.get((done, at), 0) + 1
        if visits[done, at] > _MAX_WAYS:
            continue
        rest = len(needle) - done
        step = min(starts[aside] - at, rest) if aside < len(starts) else rest
        if step < 0 or not skeleton.startswith(needle[done : done + step], at):
            continue
        if step == rest:
            if skipped:
                yield at + step, skipped
            continue
        last, span = ends[aside]
        pending.append((last, done + step, bisect_left(starts, last), (*skipped, span)))
        pending.append((at + step, done + step, aside + 1, skipped))


def positions(text: str, piece: str, low: int = 0, high: int | None = None) -> Iterator[int]:
    at = text.find(piece, low, high)
    while at >= 0:
        yield at
        at = text.find(piece, at + 1, high)
