"""Figures that are neither amounts nor dates: "the 1990s", "Q3", "doubled", "on Monday".

A source has many ways to give each, so one that the passages lack is doubted, and never reported.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from provlsp.core.months import MONTHS
from provlsp.support.figures.amounts import IMPLIED, SPELT
from provlsp.support.figures.surroundings import Doubt, Surroundings
from provlsp.support.figures.units import WEEKDAYS
from provlsp.support.folding import folded

_ORDINALS = {word: value for word, value in IMPLIED.items() if word.endswith(("st", "nd", "rd", "th"))}
_ORDINALS |= {f"{word}th": value for word, value in SPELT.items() if word.endswith("teen")} | {"twentieth": 20}
_DECADES = {f"{word[:-1]}ies": value for word, value in SPELT.items() if word.endswith("ty")}
_MULTIPLES = {"doubl": 2, "twice": 2, "tripl": 3, "trebl": 3, "quadrupl": 4, "quintupl": 5, "halv": 0.5}
_NUMBERS = SPELT | _ORDINALS | _DECADES | _MULTIPLES | {"final": 4, "hundred": 100}
_ORDINAL = rf"{'|'.join(_ORDINALS)}|\d\d?(?:st|nd|rd|th)"
_OF_YEAR = r"(?:(?: of|,)? ?(?:FY ?)?(?P<year>(?:19|20)\d\d))?"


def _number(found: re.Match[str]) -> object:
    year = found.re.groupindex.get("year")
    word = folded(next(each for n, each in enumerate(found.groups(), 1) if each and n != year)).replace(" ", ".")
    return _NUMBERS.get(word, word) if word.isalpha() else float(word.rstrip("stndrh"))


def _word(found: re.Match[str]) -> object:
    return found[1].lower().replace("fall", "autumn")


def _minutes(found: re.Match[str]) -> object:
    hour, half = int(found[1]), (found[3] or "").lower()
    return 60 * (hour % 12 + 12 * (half == "p") if half else hour) + int(found[2] or 0)


class _Kind(NamedTuple):
    """Unless it `is_needed`, the words have other uses too, and only another of the kind speaks against them."""

    pattern: str
    meaning: Callable[[re.Match[str]], object]
    is_needed: bool = True


_KINDS = [
    _Kind(rf"(?:\b(?P<year>1\d|20)|['’]|\b)(\d0)['’]?s\b|\b({'|'.join(_DECADES)})\b", _number),
    _Kind(rf"\b({_ORDINAL})[ -]century", _number),
    _Kind(rf"\b(?:Q([1-4])|([1-4])Q|({_ORDINAL}|final)[ -](?:fiscal )?quarter)(?![a-z]){_OF_YEAR}", _number),
    _Kind(rf"\b(?:H([12])|(first|second)[ -]half)\b{_OF_YEAR}", _number),
    _Kind(
        rf"\b(?:(doubl|tripl|trebl|quadrupl|quintupl|halv)(?:ed|ing)|(twice)|(doubl|tripl)es? (?:the|that|in)"
        rf"|({'|'.join(SPELT)}|hundred|\d+(?:\.\d+)?)(?:[ -]?fold| times|x))\b",
        _number,
    ),
    _Kind(r"(?<![\d.:])\b(\d\d?)(?=:\d\d\b|(?:\.\d\d)? ?[ap]\.?m\b)(?:[:.](\d\d))?(?: ?([ap])\.?m\b)?", _minutes),
    _Kind(r"\b((?:(?:tens|hundreds) of )?(?:dozen|hundred|thousand|[mb]illion)s)\b", _word, is_needed=False),
    _Kind(rf"\b({_ORDINAL})\b", _number, is_needed=False),
    _Kind(r"([¼-¾⅐-⅞])", _word),
    _Kind(rf"\b(?-i:({'|'.join(names[0].title() for names in MONTHS)}))\b", _word, is_needed=False),
    _Kind(rf"\b({'|'.join(WEEKDAYS)})", _word, is_needed=False),
    _Kind(r"\b(spring|summer|autumn|fall(?= (?:of )?\d{4})|winter)\b", _word, is_needed=False),
]
_PATTERNS = [re.compile(kind.pattern, re.IGNORECASE) for kind in _KINDS]


def judge_phrases(statement: str, around: Surroundings) -> Iterator[Doubt]:
    for kind, pattern in zip(_KINDS, _PATTERNS, strict=True):
        own = list(pattern.finditer(statement))
        for ours in own:
            # A date's month has been judged with it.
            if (kind.is_needed or not around.statement.has_date_at(ours.start())) and (
                doubt := _judge(ours, own, kind, around)
            ):
                yield doubt


def _judge(ours: re.Match[str], own: list[re.Match[str]], kind: _Kind, around: Surroundings) -> Doubt | None:
    passages = [each for each in around.best if each is around.best[0] or len(each.held) > 1]
    found = [(sentence, theirs) for sentence in passages for theirs in ours.re.finditer(sentence.text)]
    # Where some give their year, the others are taken for the same year's.
    if _year(ours):
        found = [each for each in found if _year(each[1])] or found
    same = [(sentence, theirs.span()) for sentence, theirs in found if _is_same(ours, theirs, kind)]
    if same:
        return around.qualified(ours.span(), same)
    rivals = [theirs[0] for _, theirs in found if not any(_is_same(each, theirs, kind) for each in own)]
    return around.doubt(ours.span(), rivals[0] if rivals else "") if rivals or kind.is_needed else None


def _is_same(one: re.Match[str], other: re.Match[str], kind: _Kind) -> bool:
    return kind.meaning(one) == kind.meaning(other) and len({_year(one), _year(other)} - {None}) < 2


def _year(found: re.Match[str]) -> str | None:
    """Of a decade, its first two digits."""
    return found.groupdict().get("year")
