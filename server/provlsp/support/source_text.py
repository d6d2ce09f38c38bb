"""A source's text, made ready to look for words in. Only the sentences that are asked for are ever found."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice
from os.path import commonprefix

from provlsp.core.patterns import lazy_regex
from provlsp.match import marks
from provlsp.match.interruptions import notes_last
from provlsp.match.sentences import sentence_ends
from provlsp.match.spelling import positions
from provlsp.support.folding import folded
from provlsp.support.result import Span

#: No passage is longer: a person should take it in at a glance.
LONGEST = 600
# Lines of these lengths may be wrapped prose. A shorter or longer one ends where it seems to.
_WRAPPED = range(45, 130)
# A paragraph is split this much at a time, so that one of megabytes costs no more than any other.
_STRETCH = 8000
_SCALE_HEADING = lazy_regex(
    r"(?i)\b(?:thousands|[mb]illions)\b|['’(]000s?\b|\b000s\b|[$€£(] ?(?:m|mn|bn|k|thousand|[mb]illion)\b"
)


class SourceText:
    """`about` is what else is known of the source, such as its title and year: it counts as said, but is no passage.

    `partial` is the reason why this is not all of the source, if it is not.
    """

    def __init__(self, text: str, about: str = "", partial: str = "") -> None:
        self._given = text
        self.about = about
        self.partial = partial
        self._edges: dict[int, list[int]] = {}

    @cached_property
    def text(self) -> str:
        """As a reader sees it. A passage's span is in this."""
        if self._given.isascii():
            return self._given
        return unicodedata.normalize("NFC", marks.without_asides(notes_last(self._given)).replace("\xad", ""))

    @cached_property
    def words(self) -> str:
        """The folded text between two spaces, so that a needle's leading space is found at its word's own place."""
        return f" {folded(self.text)} "

    @cached_property
    def about_words(self) -> str:
        return f" {folded(self.about)} "

    @cached_property
    def names_a_scale(self) -> bool:
        """As the heading of a table does."""
        return _SCALE_HEADING.search(self.text) is not None

    def words_at(self, span: Span) -> str:
        return f" {self.words[span[0] + 1 : span[1] + 1]} "

    def places(self, needle: str) -> Iterator[int]:
        found = positions(self.words, needle)
        return found if needle[0] == " " else (at - 1 for at in found)

    def first_places(self, needles: tuple[str, ...], most: int) -> list[list[int]]:
        """Of each search. A short word has a dozen forms, and one search for their stem finds them all."""
        stem = stem_of(needles)
        if len(needles) == 1 or len(stem) < 3 or stem[0] != " ":
            return [list(islice(self.places(needle), most)) for needle in needles]
        words = self.words
        return [list(islice((at for at in self.places(stem) if words.startswith(needles, at)), most))]

    def sentence_at(self, at: int) -> Span:
        text = self.text
        stretch = at - at % _STRETCH
        low, high = max(stretch - _STRETCH, 0), stretch + 2 * _STRETCH
        start, end = text.rfind("\n\n", low, at + 1), text.find("\n\n", at, high)
        start = start + 2 if start >= 0 else low
        end = end if end >= 0 else min(high, len(text))
        edges = self._edges.get(start)
        if edges is None or edges[-1] != end:
            edges = self._edges[start] = _sentence_edges(text, start, end)
        index = bisect_right(edges, at, 1, len(edges) - 1)
        return edges[index - 1], edges[index]


@lru_cache(maxsize=4096)
def stem_of(needles: tuple[str, ...]) -> str:
    """What they all begin with."""
    return commonprefix(needles)  # noqa: RUF071


def _sentence_edges(text: str, start: int, end: int) -> list[int]:
    stops = {end, *sentence_ends(text, start, end)}
    line = start
    while (stop := text.find("\n", line, end)) >= 0:
        if stop - line not in _WRAPPED and not text[stop + 1 : stop + 2].islower():
            stops.add(stop)
        line = stop + 1
    edges = [start]
    for stop in sorted(stops):
        while stop - edges[-1] > LONGEST:
            edges.append(_break_before(text, edges[-1] + LONGEST))
        edges.append(stop)
    return edges


def _break_before(text: str, limit: int) -> int:
    for gap in (r"\n", r"[;:]\s", r"[,，、]", r"\s"):
        if found := list(re.compile(gap).finditer(text, limit - LONGEST // 2, limit)):
            return found[-1].end()
    return limit
