"""What every format is read into: blocks of plain text, with the links and keys that stood in their markup."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar

from provlsp.core.text import Location, TextFile
from provlsp.prose.words import Span, Spelling, Words

T = TypeVar("T")
Kind = Literal["paragraph", "heading", "item", "row", "note", "definition", "entry"]

#: Stands for code and addresses, in which nothing is a quotation mark, a marker or the end of a sentence.
MASK = "\ufffc"
#: Between lines that the writer broke on purpose. One line feed is only a wrapped line.
BREAK = "\n\n"
CELL = " | "
#: The label of a paragraph that heads the block quote after it.
CAPTION = "caption"
#: How many blocks each reader remembers, so that an edit reads only its own again.
REMEMBERED = 8192


class Mark(NamedTuple):
    """A stretch of a block's text that its markup gave a meaning.

    `value` is a link's URL, a note's label, or keys joined by commas. A `name` is a key that is read as words.
    """

    kind: Literal["link", "note", "key", "name", "code", "raised", "emphasis"]
    start: int
    end: int
    value: str = ""
    #: Where a link's URL is written, from the start of the block.
    address: Span | None = None
    #: Where all of a link is written, with its markup.
    written: Span | None = None


class Body(Spelling):
    """A block's content, apart from its place, so that it and all that is worked out from it outlive an edit."""

    __slots__ = ("_derived", "marks")

    def __init__(self, text: str, starts: "array[int]", ends: "array[int]", marks: Sequence[Mark]) -> None:
        super().__init__(text, starts, ends)
        self.marks = marks
        self._derived: dict[Hashable, Any] = {}

    def derive(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(self, *arguments)`, computed once."""
        key = (work, arguments)
        if key not in self._derived:
            self._derived[key] = work(self, *arguments)
        result: T = self._derived[key]
        return result

    def part(self, start: int, end: int) -> "Body":
        # Marks are in order, and one that starts far before is not worth a search through all of them.
        first, last = (bisect_left(self.marks, edge, key=lambda mark: mark.start) for edge in (start, end))
        marks = [
            mark._replace(start=max(mark.start, start) - start, end=min(mark.end, end) - start)
            for mark in self.marks[max(first - 8, 0) : last]
            if mark.end > start
        ]
        return Body(self.text[start:end], self.starts[start:end], self.ends[start:end], marks)


class Block(NamedTuple):
    file: TextFile
    base: int
    body: Body
    kind: Kind = "paragraph"
    #: A heading's level, an ordered item's number, the head of a row's table, a note's label, an entry's key.
    label: str = ""
    #: The blocks of one block quote share a number above 0.
    quote: int = 0

    @property
    def words(self) -> Words:
        return Words(self.file, self.base, self.body)

    def at(self, written: Span) -> Location:
        return Location(self.file, self.base + written[0], self.base + written[1])


class Builder:
    def __init__(self) -> None:
        self.length = 0
        self.marks: list[Mark] = []
        self._parts: list[str] = []
        self._starts = array("i")
        self._ends = array("i")

    def add(self, text: str, start: int, end: int | None = None) -> None:
        """`text` is written from `start` to `end`: letter for letter if the lengths agree, or else as a whole."""
        if end is None or end - start == len(text):
            self._starts.extend(range(start, start + len(text)))
            self._ends.extend(range(start + 1, start + len(text) + 1))
        else:
            self._starts.extend([start] * len(text))
            self._ends.extend([end] * len(text))
        self._parts.append(text)
        self.length += len(text)

    def append(self, body: Body, shift: int) -> None:
        for mark in body.marks:
            address, written = (span and (span[0] + shift, span[1] + shift) for span in (mark.address, mark.written))
            start, end = mark.start + self.length, mark.end + self.length
            self.marks.append(Mark(mark.kind, start, end, mark.value, address, written))
        self._starts.extend(at + shift for at in body.starts)
        self._ends.extend(at + shift for at in body.ends)
        self._parts.append(body.text)
        self.length += len(body.text)

    def tail(self) -> str:
        return "".join(part[-200:] for part in self._parts[-4:])

    def body(self) -> Body:
        return Body("".join(self._parts), self._starts, self._ends, sorted(self.marks, key=lambda mark: mark.start))


def with_line_feeds(text: str) -> str:
    """A line feed for each carriage return that stands alone, so that no offset changes."""
    return re.sub(r"\r(?!\n)", "\n", text) if "\r" in text else text


@lru_cache(REMEMBERED)
def plain_body(text: str) -> Body:
    builder = Builder()
    builder.add(with_line_feeds(text).replace("\r", " "), 0)
    return builder.body()


def joined(blocks: Sequence[Block]) -> Block:
    """Blocks of one file as one, with a break between them."""
    first = blocks[0]
    if len(blocks) == 1:
        return first
    return first._replace(body=_joined(tuple((block.body, block.base - first.base) for block in blocks)))


@lru_cache(REMEMBERED)
def _joined(bodies: tuple[tuple[Body, int], ...]) -> Body:
    builder = Builder()
    for body, shift in bodies:
        if builder.length:
            builder.add(BREAK, shift, shift)
        builder.append(body, shift)
    return builder.body()
