"""Sources' texts in memory: only the last few, however many a document cites."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from provlsp.core.text import Location, TextFile
from provlsp.match.prepared import SearchText
from provlsp.match.result import Span

T = TypeVar("T")

_KEPT_CHARACTERS = 2_000_000
_ALWAYS_KEPT = 4


class Text:
    """What is worked out from it goes with it, so keep neither beyond one verdict."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.search = SearchText(text)
        self._derived: dict[Hashable, Any] = {}

    def derive(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(text, *arguments)`, computed once."""
        key = (work, arguments)
        if key not in self._derived:
            self._derived[key] = work(self.text, *arguments)
        result: T = self._derived[key]
        return result


class _Recent:
    def __init__(self) -> None:
        self._texts: dict[str, Text] = {}
        self._size = 0
        self._lock = threading.Lock()

    def get(self, digest: str, load: Callable[[], str]) -> Text:
        with self._lock:
            text = self._texts.pop(digest, None)
            if text is None:
                text = Text(load())
                self._size += len(text.text)
            self._texts[digest] = text
            while self._size > _KEPT_CHARACTERS and len(self._texts) > _ALWAYS_KEPT:
                self._size -= len(self._texts.pop(next(iter(self._texts))).text)
            return text


#: By digest, so that it serves every store and every version of a document.
RECENT = _Recent()


class Lines(TextFile):
    """Some whole lines of a stored text, which know their numbers. A finding would otherwise hold all of it."""

    __slots__ = ("_first",)

    def __init__(self, path: str, text: str, first: int) -> None:
        super().__init__(path, text)
        self._first = first

    def position(self, offset: int) -> tuple[int, int]:
        line, column = super().position(offset)
        return line + self._first, column

    def line(self, number: int) -> Location:
        return super().line(max(number - self._first, 0))


def place_in(path: str, text: str, span: Span) -> Location:
    start = text.rfind("\n", 0, span[0]) + 1
    return Lines(path, text[start : span[1]], text.count("\n", 0, start)).at(span[0] - start, span[1] - start)
