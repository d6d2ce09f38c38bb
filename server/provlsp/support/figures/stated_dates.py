"""Whether the sources bear out a statement's dates and years."""

import datetime
import re
from collections.abc import Iterator
from itertools import groupby

from provlsp.core.months import MONTHS
from provlsp.support.figures.dates import Date
from provlsp.support.figures.quantities import quantities
from provlsp.support.figures.surroundings import Sentence, Surroundings
from provlsp.support.folding import folded
from provlsp.support.result import MissingFigure, Span

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# News gives a date by its distance from the day of writing.
_DAYS_OFF = {-1: ("yesterday", "last night"), 1: ("tomorrow",)}
_YEARS_OFF = {-1: ("last year", "year before", "previous year", "year ago"), 1: ("next year", "following year")}
_OF_THE_WORK = re.compile(
    r"(?i)(?<=al\. \()\d{4}"
    r"|(?<=\()\d{4}[a-z]?\),? (?:f[io]u?nd|show|report|argue|note|estimate|conclude|suggest|wr[io]te)"
    r"|\d{4}(?: [\w-]+){0,3} (?:study|report|paper|survey|review|analysis|article|post)\b"
)


def judge_dates(around: Surroundings) -> Iterator[MissingFigure | Span]:
    """For each date, what is wrong with it, or its span if it is fair."""
    counts = {figure.start() for figure in quantities(around.statement.text)}
    for span, group in groupby(around.statement.dates, lambda date: (date.start, date.end)):
        readings = list(group)
        if readings[0].month or span[0] not in counts:
            outcomes = [_judge(each, around) for each in readings]
            missing = outcomes[0] if None not in outcomes else None
            # A page often does not say when it was written.
            if not missing or missing.theirs or not _OF_THE_WORK.match(around.statement.text, span[0]):
                yield missing or span


def _judge(ours: Date, around: Surroundings) -> MissingFigure | None:
    near = [(sentence, date) for sentence in around.best for date in sentence.dates]
    if any(_covers(date, ours) for sentence, date in near if sentence.held):
        return None
    patterns = [str(ours.year), f" {ours.year % 100:02} "] if ours.year else []
    if ours.month:
        patterns += [*(f" {folded(name)} " for name in MONTHS[ours.month - 1]), f" 0?{ours.month}[ 月월]"]
    known = [date for pattern in (patterns[0], "|".join(patterns[1:])) for date in _dates(around, pattern)]
    known += [date for _, date in near]
    said = " ".join(folded(sentence.text) for sentence in around.nearby)
    rival, fit = _rival(ours, near, around.statement)
    span = ours.start, ours.end
    if any(_covers(date, ours) for date in known):
        # A year that only a menu or another story has, while the passage gives another for this very thing.
        return around.missing(span, rival, elsewhere=True) if fit >= 3 else None
    has_year = not ours.year or _has_year(ours, known, said, around)
    if has_year and (_has_day(ours, known, said) if ours.day else _has_month(ours, known, fit, around)):
        return around.missing(span, rival, elsewhere=True) if fit >= 3 and ours.day else None
    return around.missing(span, rival)


def _dates(around: Surroundings, pattern: str) -> list[Date]:
    return [date for sentence in around.having(pattern) for date in sentence.dates]


def _covers(theirs: Date, ours: Date) -> bool:
    return all(part in (0, other) for part, other in zip(ours[2:], theirs[2:], strict=True))


def _rival(ours: Date, near: list[tuple[Sentence, Date]], statement: Sentence) -> tuple[str, int]:
    """The date that the passages give in this one's place, and how well it fits there."""
    anchors = statement.anchors(ours[:2])
    rivals = [
        (
            sentence.text[theirs.start : theirs.end],
            len(sentence.anchors(theirs[:2]) & anchors) + bool(ours.day and ours[3:] == theirs[3:]) * 2,
        )
        for sentence, theirs in near
        if any(one and other and one != other for one, other in zip(ours[2:], theirs[2:], strict=True))
        # The statement may give this one too.
        and not any(_covers(theirs, each) or _covers(each, theirs) for each in statement.dates)
    ]
    return max(rivals, key=lambda each: each[1], default=("", 0))


def _has_year(ours: Date, known: list[Date], said: str, around: Surroundings) -> bool:
    def is_given(year: int) -> bool:
        digits = re.compile(rf"{year}(?<!\d{year})(?:[01]\d[0-3]\d)?(?!\d)")
        texts = (text for source in around.sources for text in (source.words, source.about_words))
        return any(date.year == year for date in known) or any(map(digits.search, texts))

    return is_given(ours.year) or any(
        any(phrase in said for phrase in phrases) and is_given(ours.year - off) for off, phrases in _YEARS_OFF.items()
    )


def _has_month(ours: Date, known: list[Date], fit: int, around: Surroundings) -> bool:
    """A source that gives only the year is not contradicted."""
    if not ours.month or not fit or any(date.month == ours.month for date in known):
        return True
    return any(f" {name} " in source.words for source in around.sources for name in MONTHS[ours.month - 1][:1])


def _has_day(ours: Date, known: list[Date], said: str) -> bool:
    for theirs in known:
        if theirs[3:] == ours[3:]:
            return True
        try:
            day = datetime.date(ours.year or theirs.year, ours.month, ours.day)
            off = (day - datetime.date(theirs.year or ours.year, theirs.month, theirs.day)).days
        except ValueError:
            continue
        if abs(off) < 7 and any(word in said for word in (_WEEKDAYS[day.weekday()], *_DAYS_OFF.get(off, ()))):
            return True
    return False
