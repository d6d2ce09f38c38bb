"""The longest run of characters that two texts share."""

from typing import NamedTuple

_CLOSE_ENOUGH = 8


class Run(NamedTuple):
    """A shared run: its length, and where it starts in each text."""

    length: int
    in_needle: int
    in_haystack: int


def longest_run(needle: str, haystack: str, at_least: int = 1) -> Run | None:
    """The longest shared run, or None if it is shorter than `at_least`. A higher floor makes the search faster."""
    best = None
    start, length = 0, at_least
    while start + length <= len(needle):
        end = start + length
        # Any run of this length that starts before an absent tail holds that tail, so all of them are skipped at once.
        present, size, found = 0, min(length, max(length // 8, at_least // 2, 4)), 0
        while (found := haystack.find(needle[end - size : end], found and max(found - size, 0))) >= 0 and size < length:
            present, size = size, min(size * 2, length)
        if found < 0:
            # The shorter the absent tail, the longer the skip. Without this, a long run is passed a step at a time.
            while present and size - present > _CLOSE_ENOUGH:
                middle = (present + size) // 2
                present, size = (middle, size) if needle[end - middle : end] in haystack else (present, middle)
            start = end - size + 1
            continue
        length += _shared_prefix(needle, end, haystack, found + length)
        best = Run(length, start, found)
        length += 1
    return best


def _shared_prefix(one: str, one_at: int, other: str, other_at: int) -> int:
    low, high = 0, len(one) - one_at
    while low < high:
        middle = (low + high + 1) // 2
        if other.startswith(one[one_at + low : one_at + middle], other_at + low):
            low = middle
        else:
            high = middle - 1
    return low
