"""Finding what stands between quotation marks, in any language's style. Pure."""

import re
from bisect import bisect_left
from itertools import pairwise

from provlsp.core.patterns import lazy_regex
from provlsp.match.scripts import is_unspaced

_CLOSERS = {
    '"': '"”',
    "“": '”"',
    "”": "”",
    "„": '“”"',
    "'": "'’",
    "‘": "’'",
    "‚": "‘’",
    "＂": "＂",
    "〝": "〞〟",
    "«": "»",
    "»": "«",
    "‹": "›",
    "「": "」",
    "『": "』",
}
_MARK = lazy_regex("[" + "".join({*_CLOSERS, *"".join(_CLOSERS.values())}) + "]")
_ALSO_APOSTROPHES = "'’"
_ONLY_OPEN = "„‚‹「『〝"
_ONLY_CLOSE = "›」』〞〟"
_ELISION = lazy_regex(r"(?:\d\d(?:s|\b(?![%.,]?\d| \w))|tis|twas|em|til|n)\b", re.IGNORECASE)
_DEEPEST = 8
_DOUBLE = '"“”„'
# Inches, a ditto mark, Hebrew's sign of abbreviation, and an arrow as in Home » News.
_OTHER_SIGN = lazy_regex(r'(?<=\d)["”]|(?<=\| )"(?= \||\s*\Z)|(?<=[א-ת])"(?=[א-ת])|(?<!\S)»(?!\S)')


def quoted_spans(text: str) -> list[tuple[int, int]]:
    """The outermost quotations, with their marks."""
    return read_marks(text)[0]


def read_marks(text: str) -> tuple[list[tuple[int, int]], list[int]]:
    """The outermost quotations, and the places of the quotation marks outside them that have no partner."""
    marks = [found.start() for found in _MARK.finditer(text) if not _is_inside_a_word(text, found.start())]
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    for at, following in zip(marks, [*marks[1:], None], strict=False):
        partners = [depth for depth, start in enumerate(opened) if text[at] in _CLOSERS[text[start]]]
        if partners and _can_close(text, at):
            if _is_possessive(text, at, following):
                continue
            start = opened[partners[-1]]
            del opened[partners[-1] :]
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, at + 1))
        elif _can_open(text, at):
            opened = [*opened[-_DEEPEST:], at]
    if len(marks) == 2 * len(spans):
        return spans, []
    unpaired = [at for at in marks if not _is_covered(at, spans) and _wants_a_partner(text, at)]
    if not (mistyped := _mistyped(text, [at for at in unpaired if text[at] in _DOUBLE])):
        return spans, unpaired
    spans = sorted([*mistyped, *(span for span in spans if not _is_covered(span[0], mistyped))])
    return spans, [at for at in unpaired if not _is_covered(at, mistyped)]


def _wants_a_partner(text: str, at: int) -> bool:
    """A single mark that closes nothing is an apostrophe."""
    if text[at] in "'‘’":
        return text[at - 1 : at] == text[at] or (_can_open(text, at) and text[at + 1].isalpha())
    return not _OTHER_SIGN.match(text, at)


def _mistyped(text: str, marks: list[int]) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    for start, end in pairwise(marks):
        is_free = not (pairs and pairs[-1][1] > start) and not re.search(r"\n\n| \| ", text[start:end])
        if is_free and _may_enclose(text, start, end):
            pairs.append((start, end + 1))
    return pairs


def _may_enclose(text: str, start: int, end: int) -> bool:
    """With a wrong mark, or a space too many or too few: “so“, " so ", that"so", "so"and."""
    starts_apart, ends_apart = not text[start - 1 : start].strip(), not re.match(r"[\w\[…]", text[end + 1 : end + 2])
    if starts_apart:
        return ends_apart or text[end - 1] not in " \n(["
    return ends_apart and text[start + 1].isalnum()


def _is_covered(at: int, spans: list[tuple[int, int]]) -> bool:
    """As `is_within`, with the opening mark."""
    before = bisect_left(spans, (at + 1, 0))
    return before > 0 and at < spans[before - 1][1]


def is_within(at: int, spans: list[tuple[int, int]]) -> bool:
    before = bisect_left(spans, (at, at))
    return before > 0 and at < spans[before - 1][1]


def _in_word(character: str) -> bool:
    return character.isalnum() and not is_unspaced(character)


def _is_inside_a_word(text: str, at: int) -> bool:
    return text[at] in _ALSO_APOSTROPHES and _in_word(text[at - 1 : at]) and _in_word(text[at + 1 : at + 2])


def _can_open(text: str, at: int) -> bool:
    mark, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if mark not in _CLOSERS or (mark in "'‘" and _ELISION.match(text, at + 1)):
        return False
    if mark in _ONLY_OPEN or mark in "«“":
        return True
    return not _in_word(before) and bool(after.strip())


def _can_close(text: str, at: int) -> bool:
    mark, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    return mark in _ONLY_CLOSE or mark in "»”" or (bool(before.strip()) and not _in_word(after))


def _is_possessive(text: str, at: int, following: int | None) -> bool:
    """In 'the doctors' advice was wrong', the quotation goes on to the next closing mark."""
    return (
        text[at] in _ALSO_APOSTROPHES
        and text[at - 1] == "s"
        and text[at + 1 : at + 2].isspace()
        and following is not None
        and text[following] in _ALSO_APOSTROPHES
        and _can_close(text, following)
    )
