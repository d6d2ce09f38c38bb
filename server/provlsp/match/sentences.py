"""Growing a few words to whole sentences."""

import re
from bisect import bisect_left, bisect_right

from provlsp.match import marks
from provlsp.match.boundaries import cut
from provlsp.match.result import Span

#: How far a sentence is followed on each side. Beyond that (a list, JSON, Thai) the passage ends between words.
REACH = 600
_CLOSERS = rf"(?:[\"'”’»)\]」』）]|{marks.INLINE_ASIDE.pattern}|[{marks.RESERVED}]|\[\d+\]|[⁰¹²³⁴⁵⁶⁷⁸⁹])*"
_END = re.compile(rf"[.!?…؟۔।॥։።။។]+{_CLOSERS}(?=\s|$)|[。！？]+{_CLOSERS}|\n\s*\n")
_ABBREVIATION = re.compile(
    r"(?:\b[^\W\d_]|\b(?i:mrs?|ms|dr|prof|st|jr|sr|vs|no|nr|fig|eq|vol|pp|al|cf|ca|approx|bzw|vgl|gen|sen|rep|gov"
    r"|jan|feb|aug|sept?|oct|nov|dec)|(?:\n|\b(?i:am|vom|bis|zum|den|im|der|dem|des) )\d{1,2})$"
)


def grow_to_sentences(text: str, span: Span, minimum: int = 80) -> Span:
    """The whole sentences around a span, and their neighbours until there are `minimum` characters.

    It stays inside the paragraph where it can. White space counts once and the invisible marks not at all; the result
    is shorter than `minimum` only if the whole text is. Pass the slice through `marks.readable`.
    """
    reach = REACH + minimum
    while True:
        start, end = _grown(text, span, minimum, reach)
        if _length(text[start:end]) >= minimum or reach >= len(text):
            return start, end
        reach *= 4


def _grown(text: str, span: Span, minimum: int, reach: int) -> Span:
    low, high = max(span[0] - reach, 0), min(span[1] + reach, len(text))
    stops = [match.end() for match in _END.finditer(text, low, min(high + 1, len(text))) if _ends_sentence(text, match)]
    stops += [edge for edge in (low, high) if edge in (0, len(text))]
    # Where no sentence ends in reach, a line end will do; failing that, a place between words.
    for side in ((low, span[0]), (span[1], high)):
        if not any(side[0] <= stop <= side[1] for stop in stops):
            stops += _other_stops(text, *side)
    stops = sorted({low, high, *stops})
    first, last = bisect_right(stops, span[0]) - 1, bisect_left(stops, span[1])
    while _length(text[stops[first] : stops[last]]) < minimum and (first > 0 or last < len(stops) - 1):
        ends_paragraph = last == len(stops) - 1 or _is_paragraph_break(text, stops[last])
        if first > 0 and ends_paragraph and (last == len(stops) - 1 or not _is_paragraph_break(text, stops[first])):
            first -= 1
        else:
            last += 1
    start, end = stops[first], stops[last]
    while cut(text, start):
        start -= 1
    while cut(text, end):
        end += 1
    passage = text[start:end]
    return start + len(passage) - len(passage.lstrip()), start + len(passage.rstrip())


def _other_stops(text: str, low: int, high: int) -> list[int]:
    for pattern in (r"\n", r"\s", r"."):
        if stops := [match.start() for match in re.compile(pattern).finditer(text, low, high)]:
            return stops
    return []


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    following = text[stop.end() : stop.end() + 8]
    if stop[0][0] in "\n。！？" or following.startswith("\n\n"):
        return True
    if following.lstrip()[:1].islower():
        return False
    return stop[0] != "." or not _ABBREVIATION.search(text[max(stop.start() - 8, 0) : stop.start()])


def _is_paragraph_break(text: str, at: int) -> bool:
    return "\n\n" in text[max(at - 2, 0) : at + 2]


def _length(passage: str) -> int:
    return len(" ".join(marks.readable(passage).split()))
