"""Whether the sources bear out a statement's dates and years."""

import datetime
import re
from collections.abc import Iterator
from itertools import groupby

from provlsp.core.months import MONTHS
from provlsp.support.figures.dates import Date
from provlsp.support.figures.fairness import is_fair
from provlsp.support.figures.surroundings import Doubt, Sentence, Surroundings
from provlsp.support.figures.units import WEEKDAYS
from provlsp.support.folding import folded
from provlsp.support.result import MissingFigure, Span
from provlsp.support.vocabulary import ENGLISH_FILLER

# News gives a date by its distance from the day of writing.
_DAYS_OFF = {-1: ("yesterday", "last night"), 1: ("tomorrow",)}
_YEARS_OFF = {-1: ("last year", "year before", "previous year", "year ago"), 1: ("next year", "following year")}
_OF_THE_WORK = re.compile(
    r"(?i)(?<=al\. \()\d{4}"
    r"|(?<=\()\d{4}[a-z]?\),? (?:f[io]u?nd|show|report|argue|note|estimate|conclude|suggest|wr[io]te|sa[iy]|state"
    r"|describe|observe|propose|demonstrate)"
    r"|\d{4}(?: [\w-]+){0,3} (?:study|report|paper|survey|review|analysis|article|post|bulletin|interview|poll)\b"
)
_PUBLISHED = re.compile(r"(?i)\b(?:study|report|paper|survey|review|analysis|article),? published (?:in|on) $")
_OF_WRITING = re.compile(
    r"(?i)\b(?:as (?:of|at)|accessed|retrieved|checked|time of writing),? \(?(?:on |in |early |late |mid-)?$"
)


def judge_dates(around: Surroundings) -> Iterator[MissingFigure | Doubt | Span]:
    """For each date, what is wrong with it, or its span if it is fair."""
    counts = {figure.start() for figure in around.quantities}
    for span, group in groupby(around.statement.dates, lambda date: (date.start, date.end)):
        readings = list(group)
        if readings[0].month or span[0] not in counts:
            outcomes = [_judge(each, around) for each in readings]
            missing = [each for each in outcomes if isinstance(each, MissingFigure)]
            # 3/4/2021 is one of its readings, and a range is all of them.
            is_either = len(readings) == 2 and readings[0][3:] == readings[1][:2:-1] and readings[0].day
            if len(missing) == len(outcomes):
                yield _unless_excused(missing[0], readings[0], around)
            else:
                yield (
                    span
                    if (any if is_either else all)(each is None for each in outcomes)
                    else _doubt(span, outcomes, around)
                )


def _doubt(span: Span, outcomes: list[MissingFigure | Doubt | None], around: Surroundings) -> Doubt:
    return next((each for each in outcomes if isinstance(each, Doubt)), around.doubt(span))


def _unless_excused(missing: MissingFigure, ours: Date, around: Surroundings) -> MissingFigure | Doubt | Span:
    """A page often does not say when it was written, and never when it was read. And 1500 may be no year."""
    text, span = around.statement.text, missing[:2]
    if not ours.month and _is_count(ours, around):
        return span
    if _OF_WRITING.search(text, 0, ours.start):
        theirs = ((sentence.text, date.start) for sentence in around.best[:1] for date in sentence.dates)
        is_own = not any(_OF_WRITING.search(passage, 0, at) for passage, at in theirs)
    else:
        is_own = not missing.theirs and bool(
            _OF_THE_WORK.match(text, ours.start) or _PUBLISHED.search(text, 0, ours.start)
        )
    return around.doubt(span) if is_own else missing


def _is_count(year: Date, around: Surroundings) -> bool:
    """As "1500 people" is, where a passage has "1,500 people"."""
    return any(
        theirs.unit == ours.unit and not sentence.is_date(theirs) and is_fair(ours, theirs)
        for ours in around.statement.amounts
        if ours.start == year.start and ours.unit and ours.unit not in ENGLISH_FILLER
        for sentence in around.best
        for theirs in sentence.amounts
    )


def _judge(ours: Date, around: Surroundings) -> MissingFigure | Doubt | None:
    span = ours.start, ours.end
    near = [(sentence, date) for sentence in around.best for date in sentence.dates]
    if same := [(sentence, date[:2]) for sentence, date in near if sentence.held and _covers(date, ours)]:
        others = [(sentence, date[:2]) for sentence, date in near if _is_rival(date, ours, around.statement)]
        anchors = around.statement.anchors(span)
        others = [(each, at) for each, at in others if each.anchors(at) & anchors]
        return around.displaced(span, same, others) or around.qualified(span, same)
    patterns = [str(ours.year), f" {ours.year % 100:02} "] if ours.year else []
    if ours.month:
        patterns += [*(f" {folded(name)} " for name in MONTHS[ours.month - 1]), f" 0?{ours.month}[ 月월]"]
    known = [date for pattern in (patterns[0], "|".join(patterns[1:])) for date in _dates(around, pattern)]
    known += [date for _, date in near]
    said = " ".join(folded(sentence.text) for sentence in around.nearby)
    rival, fit = _rival(ours, near, around.statement)
    if any(_covers(date, ours) for date in known):
        # A year that only a menu or another story has, while the passage gives another for this very thing.
        return (
            around.missing(span, rival, elsewhere=True) if fit >= 3 else around.doubt(span, rival) if fit == 2 else None
        )
    has_year = not ours.year or _has_year(ours, known, said, around)
    if has_year and (_has_day(ours, known, said) if ours.day else _has_month(ours, known, fit, around)):
        if fit >= 3 and ours.day:
            return around.missing(span, rival, elsewhere=True)
        is_sure = fit < 2 and (ours.day or not ours.month or _names_month(around.best, ours.month))
        return None if is_sure else around.doubt(span, rival if fit else "")
    return around.missing(span, rival)


def _dates(around: Surroundings, pattern: str) -> list[Date]:
    return [date for sentence in around.having(pattern) for date in sentence.dates]


def _covers(theirs: Date, ours: Date) -> bool:
    return all(part in (0, other) for part, other in zip(ours[2:], theirs[2:], strict=True))


def _is_rival(theirs: Date, ours: Date, statement: Sentence) -> bool:
    differs = any(one and other and one != other for one, other in zip(ours[2:], theirs[2:], strict=True))
    # The statement may give this one too.
    return differs and not any(_covers(theirs, each) or _covers(each, theirs) for each in statement.dates)


def _rival(ours: Date, near: list[tuple[Sentence, Date]], statement: Sentence) -> tuple[str, int]:
    """The date that the passages give in this one's place, and how well it fits there."""
    anchors = statement.anchors(ours[:2])
    rivals = [
        (
            sentence.text[theirs.start : theirs.end],
            len(sentence.anchors(theirs[:2]) & anchors) + bool(ours.day and ours[3:] == theirs[3:]) * 2,
        )
        for sentence, theirs in near
        if _is_rival(theirs, ours, statement)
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


def _names_month(passages: list[Sentence], month: int) -> bool:
    return any(
        MONTHS[month - 1][0].title() in sentence.text or any(date.month == month for date in sentence.dates)
        for sentence in passages
    )


def _has_day(ours: Date, known: list[Date], said: str) -> bool:
    for theirs in known:
        if theirs[3:] == ours[3:]:
            return True
        try:
            day = datetime.date(ours.year or theirs.year, ours.month, ours.day)
            off = (day - datetime.date(theirs.year or ours.year, theirs.month, theirs.day)).days
        except ValueError:
            continue
        if abs(off) < 7 and any(word in said for word in (WEEKDAYS[day.weekday()], *_DAYS_OFF.get(off, ()))):
            return True
    return False
