"""A file's text, places in it, and how its bytes are spelt."""

import codecs
import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_FEW_POSITIONS = 12


class TextFile:
    """One version of one file. `path` is absolute; `text` keeps its line ends and has no byte-order mark.

    Only LF, CRLF and CR end a line: pasted excerpts hold U+2028 and form feeds, which `str.splitlines` splits at.
    """

    __slots__ = ("_derived", "_positions_asked", "codec", "mark", "path", "text")

    def __init__(self, path: str, text: str, codec: str = "utf-8", mark: bytes = b"") -> None:
        self.path = path
        self.text = text
        self.codec = codec
        self.mark = mark
        self._derived: dict[object, Any] = {}
        self._positions_asked = 0

    def __repr__(self) -> str:
        return f"TextFile({self.path!r})"

    def derive(self, parse: "Callable[[TextFile], T]") -> T:
        """`parse(self)`, computed once for this version. Pass a module-level function: it is the cache's key."""
        derived = self._derived
        if parse not in derived:
            derived[parse] = parse(self)
        result: T = derived[parse]
        return result

    def derived(self, parse: "Callable[[TextFile], T]") -> T | None:
        """What `derive` gave, if it was asked."""
        return self._derived.get(parse)

    def provide(self, parse: "Callable[[TextFile], T]", result: T) -> None:
        """What `derive` is to give, found in a quicker way."""
        self._derived.setdefault(parse, result)

    def release(self) -> None:
        """Drop what was derived. It points back here, so it would otherwise wait for the cycle collector."""
        self._derived = {}

    def encode(self, text: str) -> bytes:
        """`text` as this file spells it on disk."""
        return self.mark + text.encode(self.codec)

    @property
    def newline(self) -> str:
        found = re.search(r"\r\n|\r|\n", self.text)
        return found.group() if found else "\n"

    def at(self, start: int = 0, end: int | None = None) -> "Location":
        return Location(self, start, start if end is None else end)

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 0, in code points."""
        # A long file under the cursor has few findings, and counting to each costs less than listing every line.
        self._positions_asked += 1
        if self._positions_asked <= _FEW_POSITIONS and not self.derive(_has_lone_return):
            return self.text.count("\n", 0, offset), offset - self.text.rfind("\n", 0, offset) - 1
        from bisect import bisect_right

        starts = self.derive(_line_starts)
        line = bisect_right(starts, offset) - 1
        return line, offset - starts[line]

    def line(self, number: int) -> "Location":
        """A line, from 0, without its end. A number past the last line gives the end of the text."""
        starts = self.derive(_line_starts)
        if number >= len(starts):
            return self.at(len(self.text))
        start = starts[number]
        stop = starts[number + 1] if number + 1 < len(starts) else len(self.text)
        return Location(self, start, start + len(self.text[start:stop].rstrip("\r\n")))


class Location(NamedTuple):
    """A range of code points in one version of a file."""

    source: TextFile
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line_number(self) -> int:
        """From 1, as messages give it."""
        return self.source.position(self.start)[0] + 1

    def holds(self, offset: int) -> bool:
        return self.start <= offset <= self.end


def _line_starts(source: TextFile) -> list[int]:
    starts = list(accumulate(map(len, split_lines(source.text)), initial=0))
    return starts if source.text[-1:] in "\r\n" else starts[:-1]


def _has_lone_return(source: TextFile) -> bool:
    return "\r" in source.text and source.text.count("\r") != source.text.count("\r\n")


def split_lines(text: str) -> list[str]:
    """Lines with their ends, so that their lengths add up to offsets."""
    if "\r" in text:
        return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)
    lines = text.splitlines(keepends=True)
    if len(lines) == text.count("\n") + (text[-1:] != "\n") and text[-1:] not in "\v\f\x1c\x1d\x1e\x85\u2028\u2029":
        return lines
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def stored_text(page_text: str) -> str:
    """With a final newline, so that editors and commit hooks have none to add."""
    return re.sub(r"\r\n?", "\n", page_text).lstrip("\ufeff").rstrip("\n") + "\n"


def decode(path: str, data: bytes) -> TextFile:
    """Read UTF-8, or UTF-16 and UTF-32 as Windows saves them. Raises `UnicodeDecodeError`: nothing else is guessed."""
    if data[:1] in b"\xef\xff\xfe\0":
        for mark, codec in _MARKS:
            if data.startswith(mark):
                return TextFile(path, data[len(mark) :].decode(codec), codec, mark)
    if 0 not in data:
        return TextFile(path, data.decode())
    # UTF-16 without its mark: our formats start with ASCII, which leaves every other byte zero.
    for zeros, letters, codec in ((data[1:8:2], data[0:8:2], "utf-16-le"), (data[0:8:2], data[1:8:2], "utf-16-be")):
        if zeros and not any(zeros) and all(letters):
            return TextFile(path, data.decode(codec), codec)
    raise UnicodeDecodeError("utf-8", data, data.index(0), data.index(0) + 1, "not text")
