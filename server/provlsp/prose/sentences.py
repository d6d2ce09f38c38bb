"""Where the sentences of a block end, given where its markers and quotations are."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from provlsp.core.patterns import lazy_regex
from provlsp.match.sentences import is_abbreviation
from provlsp.prose.words import Span

#: Stands for each character of a marker that is no part of the sentence's words.
ASIDE = "\x01"
_AFTER = rf"[\"'”’»)\]」』）]*+(?:[ \t\n]{{0,3}}{ASIDE}++\.?)*+"
_END = lazy_regex(rf"(?<![.!?…])([.!?…؟۔।॥։።။។]++){_AFTER}(?=\s|\Z)|[。！？]++{_AFTER}|\n\n(?!\s*{ASIDE})")
_NEXT = lazy_regex(r"\s*+(.?)")
# These end a sentence less often than they stand inside a name: Warner Bros. Records, Mt. Fuji, Yahoo! Finance.
_IN_A_NAME = lazy_regex(r"\b(?:Bros|Co|Corp|Inc|Ltd|Mt|Ft|Lt|Col|Capt|Sgt|Rev)\.\Z|[a-z,] [A-Z][a-z]+!\Z")
_OPENER = lazy_regex(r"\s*(?:\Z|(?:The|This|That|These|They|Their|Its?|He|She|His|Her|We|An?|In|On|At|By|But|As)\b)")
_BRACKETED = lazy_regex(r"\([^()]{1,300}\)")


def sentences(prose: str, whole: Sequence[Span]) -> Iterator[Span]:
    """A marker after the full stop stays with its sentence. No sentence ends inside one of `whole`."""
    inside = _merged([*whole, *(found.span() for found in _BRACKETED.finditer(prose))])
    start = 0
    for stop in _END.finditer(prose):
        if bisect_right(inside, stop.end() - 1) % 2 and bisect_right(inside, stop.end()) % 2:
            continue
        if _ends(prose, stop):
            yield from _trimmed(prose, start, stop.end())
            start = stop.end()
    yield from _trimmed(prose, start, len(prose))


def _merged(spans: list[Span]) -> list[int]:
    edges: list[int] = []
    for start, end in sorted(spans):
        if edges and start < edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += start, end
    return edges


def _ends(prose: str, stop: re.Match[str]) -> bool:
    following = _NEXT.match(prose, stop.end())
    first = following[1] if following else ""
    if not stop[1]:
        return not (stop[0][-1] in "」』”）" and first in "とっ，、")
    before = prose[max(stop.start() - 8, 0) : stop.start()]
    if ASIDE in stop[0]:
        return not (first.islower() and (is_abbreviation(before, first) or stop[0][1] != ASIDE))
    if first.islower() or first in ("—", "–"):
        return False
    if _IN_A_NAME.search(prose, max(stop.start() - 16, 0), stop.end()) and not _OPENER.match(prose, stop.end()):
        return False
    return stop[0] != "." or not is_abbreviation(before, first)


def _trimmed(prose: str, start: int, end: int) -> Iterator[Span]:
    text = prose[start:end]
    if text.strip():
        yield start + len(text) - len(text.lstrip()), start + len(text.rstrip())
