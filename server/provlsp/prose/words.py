"""Text without its markup that still knows where each character was written."""

import re
from array import array
from collections.abc import Iterable
from typing import NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.core.text import Location, TextFile

Span = tuple[int, int]


class Spelling:
    """Plain text, and for each character the range that spells it, counted from the start of its block."""

    __slots__ = ("ends", "starts", "text")

    def __init__(self, text: str, starts: "array[int]", ends: "array[int]") -> None:
        self.text = text
        self.starts = starts
        self.ends = ends

    def written(self, start: int, end: int) -> Span:
        if start < min(end, len(self.text)):
            first = self.starts[start]
            return first, max(first, self.ends[min(end, len(self.text)) - 1])
        edge = self.starts[start] if start < len(self.text) else self.ends[-1] if self.text else 0
        return edge, edge

    def kept(self, spans: Iterable[Span]) -> "Spelling":
        parts, starts, ends = [], array("i"), array("i")
        for start, end in spans:
            parts.append(self.text[start:end])
            starts += self.starts[start:end]
            ends += self.ends[start:end]
        return Spelling("".join(parts), starts, ends)

    def without(self, spans: Iterable[Span]) -> "Spelling":
        """`spans` are in order."""
        kept, at = [], 0
        for start, end in spans:
            kept.append((at, max(at, start)))
            at = max(at, end)
        return self.kept([*kept, (at, len(self.text))]) if kept else self

    def less(self, pattern: re.Pattern[str]) -> "Spelling":
        return self.without(found.span() for found in pattern.finditer(self.text))

    def on_one_line(self) -> "Spelling":
        """With single spaces, and none at either end."""
        if self.text.isprintable() and "  " not in self.text and self.text[:1] != " ":
            return Spelling(self.text.rstrip(), self.starts, self.ends)
        tight = self.less(_SPARE_SPACE)
        text = _OTHER_SPACE.sub(" ", tight.text)
        return Spelling(text[: len(text.rstrip())], tight.starts, tight.ends)


# A space that does not break stays between digits, where it groups thousands.
_OTHER_SPACE = lazy_regex(r"[^\S \xa0\u202f\u2009]|(?<!\d)[^\S ]|[^\S ](?!\d)")
_SPARE_SPACE = lazy_regex(r"\A\s+|(?<=\s)\s+")


class Words(NamedTuple):
    """Words as a reader sees them, at their place in a file."""

    file: TextFile
    base: int
    spelling: Spelling

    @property
    def text(self) -> str:
        return self.spelling.text

    @property
    def location(self) -> Location:
        return self.locate(0, len(self.spelling.text))

    def locate(self, start: int, end: int) -> Location:
        """Where `text[start:end]` is written, with any markup or marker that stands inside it."""
        first, last = self.spelling.written(start, end)
        return Location(self.file, self.base + first, self.base + last)

    def is_plain(self, start: int, end: int) -> bool:
        """Whether `text[start:end]` is written with no markup in it, so that replacing it breaks nothing."""
        return self.locate(start, end).text.split() == self.text[start:end].split()
