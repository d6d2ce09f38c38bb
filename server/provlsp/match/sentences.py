"""Growing a few words to whole sentences."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from unicodedata import category

from provlsp.core.patterns import lazy_regex
from provlsp.match import marks
from provlsp.match.result import Span

#: How far a sentence is followed on each side. Beyond that the passage ends between words.
REACH = 1500
#: Where no sentence ends this near, a line end will do: it is a list, a table or code.
NEAR = 600
_CLOSERS = (
    rf"(?:[\"'“”‘’«»)\]」』）]|\s»(?=\s|$)|{marks.INLINE_ASIDE.pattern}|[{marks.RESERVED}]|\[\d+\]|[⁰¹²³⁴⁵⁶⁷⁸⁹])*"
)
_LINE_END = r"\n|(?<=[ก-๛]) (?=[ก-๛])"  # a space is all that ends a Thai sentence
_RECORD_END = r"(?<=\}),(?=\s*[{\"])"  # in JSON
_STOPS, _WIDE_STOPS = ".!?…؟۔।॥։።။។", "。！？"
_ABBREVIATED = """
    mr mrs ms dr prof st jr sr vs no nr fig eq vol pp al cf ca approx bzw vgl mio mrd sog inkl sra проф тыс млн млрд δηλ
    gen sen rep gov jan feb aug sep sept oct nov dec
"""
# Most sentences end so, and need no further look: a word that is no abbreviation, a full stop, and a capital.
_PLAIN_END = r"(?<=[a-z]{4}\.)(?= [A-Z])" + "".join(
    rf"(?<!{word[-4:]}\.)" for word in _ABBREVIATED.split() if len(word) >= 4 and word.isascii()
)
# It opens with one class of characters, which `re` skips to several times as fast as it tries alternatives.
_END = lazy_regex(
    rf"[{_STOPS}{_WIDE_STOPS}\n}}](?:(?P<plain>{_PLAIN_END})|(?<=\n)\s*\n|{_RECORD_END}"
    rf"|(?<=[{_WIDE_STOPS}])[{_WIDE_STOPS}]*{_CLOSERS}|(?<=[{_STOPS}])[{_STOPS}]*{_CLOSERS}(?=\s|$))"
)
_ABBREVIATION = lazy_regex(
    rf"(?:\b[^\W\d_]|\b(?i:{'|'.join(_ABBREVIATED.split())})"
    r"|(?:\n|\b(?i:am|vom|bis|zum|den|im|der|dem|des) )\d{1,2})$"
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


def sentence_ends(text: str, start: int, end: int) -> list[int]:
    """The places in this stretch where a sentence ends."""
    stops = _END.finditer(text, start, end)
    return [stop.end() for stop in stops if stop.lastgroup == "plain" or _ends_sentence(text, stop)]


def _grown(text: str, span: Span, minimum: int, reach: int) -> Span:
    # Reading a document needs only `is_abbreviation`, and `verify` waits for that before its first request.
    from provlsp.match.boundaries import cut

    low, high = max(span[0] - reach, 0), min(span[1] + reach, len(text))
    stops = sentence_ends(text, low, min(high + 1, len(text)))
    stops += [edge for edge in (low, high) if edge in (0, len(text))]
    near = max(span[0] - NEAR, low), min(span[1] + NEAR, high)
    sides = [(_LINE_END, near[0], span[0]), (_LINE_END, span[1], near[1])]
    sides += [(pattern, *side) for pattern in (r"\s", ".") for side in ((low, span[0]), (span[1], high))]
    for pattern, start, end in sides:
        if not any(start <= stop <= end for stop in stops):
            stops += [match.start() for match in re.compile(pattern).finditer(text, start, end)]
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


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    start, end = stop.span()
    if text[start] in "\n}" or text.startswith("\n\n", end):
        return True
    if text[start] in _WIDE_STOPS:
        return not _is_inside_quotation(text, end)
    first = text[end : end + 8].lstrip()[:1]
    if first.islower():
        return False
    return stop[0] != "." or not is_abbreviation(text[start - 8 if start > 8 else 0 : start], first)


def is_abbreviation(before: str, first: str) -> bool:
    """Whether a full stop ends one, given the few characters before it and the first of the next word."""
    return _is_abbreviation(before.rpartition(" ")[2] if before[-1:].isalpha() else before, first.isdigit())


@lru_cache(maxsize=8192)
def _is_abbreviation(before: str, number_follows: bool) -> bool:
    # In any language, a short word before a number is an abbreviation: Art. 5, стр. 12.
    return bool(_ABBREVIATION.search(before) or (number_follows and re.search(r"\b[^\W\d_]{2,4}$", before)))


def _is_inside_quotation(text: str, at: int) -> bool:
    """Whether the Chinese or Japanese sentence that ends here is quoted in one that goes on."""
    line = text[max(at - NEAR, 0) : at].rpartition("\n")[2]
    is_open = any(line.rfind(opener) > line.rfind(closer) for opener, closer in ("「」", "（）", "“”"))
    return is_open or (line.endswith("」") and text.startswith(("と", "って", "など"), at))


def _is_paragraph_break(text: str, at: int) -> bool:
    return "\n\n" in text[max(at - 2, 0) : at + 2]


def _length(passage: str) -> int:
    # Soft hyphens, joiners and direction marks take up no room, and a receipt does not count them.
    return len(" ".join("".join(char for char in marks.readable(passage) if category(char) != "Cf").split()))
