"""Whether the sources bear out a statement's amounts."""

import re
from collections.abc import Iterator

from provlsp.support.figures.amounts import IMPLIED, SPELT, Amount, parts
from provlsp.support.figures.derived import is_derived
from provlsp.support.figures.fairness import (
    are_alike,
    are_unlike,
    clash,
    differ_in_dimension,
    is_fair,
    is_same,
    is_scaled_cell,
)
from provlsp.support.figures.qualifiers import are_opposed, direction, year_after
from provlsp.support.figures.surroundings import Doubt, Sentence, Surroundings
from provlsp.support.polarity import REVERSES
from provlsp.support.result import MissingFigure, Span

# Up to this, a count in words is often the writer's own, of things that the source lists.
_COUNTED = 12
_PLACE_IN_TEXT = re.compile(r"(?i)\b(?:fig|figure|table|section|chapter|page|pp?|note)s?\.? $")


def judge_amounts(around: Surroundings) -> Iterator[MissingFigure | Doubt | Span]:
    """For each amount, what is wrong with it, or its span if it is fair."""
    text = around.statement.text
    stated = {at for figure in around.quantities for at in range(*figure.span())}
    own = around.statement.amounts
    # The 1 and the 5 of "1 in 5" need not be in a source that has 20%.
    shares = [each.whole for each in own if each.form == "share" and _is_given_as_share(each, around)]
    yield from shares
    for ours in own:
        if any(start <= ours.start < end for start, end in shares):
            continue
        is_stated = ours.start in stated or ours.form in ("words", "fraction")
        is_other = (
            ours.form == "implied" or around.statement.is_date(ours) or _PLACE_IN_TEXT.search(text, 0, ours.start)
        )
        if (is_stated or not is_other) and ours.values and (outcome := _judge(ours, around, is_stated=is_stated)):
            yield outcome


def _is_given_as_share(ours: Amount, around: Surroundings) -> bool:
    return around.statement.text[ours.start].isdigit() and any(
        theirs.unit == "%" and theirs.form == "digits" and is_fair(ours, theirs)
        for sentence in around.best[:1]
        for theirs in sentence.amounts
    )


def _judge(ours: Amount, around: Surroundings, *, is_stated: bool) -> MissingFigure | Doubt | Span | None:
    """Digits that may be a name's, and small counts in words, are wrong only where another figure has their place."""
    anchors, year = around.statement.anchors(ours.whole), year_after(around.statement.text, ours.whole)

    def fit(sentence: Sentence, theirs: Amount) -> int:
        """How much of what the statement says around its figure stands around this one."""
        return len(sentence.anchors(theirs.whole) & anchors) + (bool(ours.unit) and theirs.unit == ours.unit)

    same, rivals, clashes = [], [], []
    for sentence in around.nearby:
        is_on_topic = len(sentence.held) > 1 or sentence is around.best[0]
        for theirs in sentence.amounts:
            if sentence.is_date(theirs) and not (is_same(ours, theirs) and theirs.unit == ours.unit):
                continue
            # A row's label may be all that it shares with the statement.
            is_cell = bool(sentence.held) and is_scaled_cell(ours, theirs) and around.names_a_scale
            if is_cell or _bears_out(ours, theirs, is_on_topic=is_on_topic):
                same.append((sentence, theirs))
            elif not is_on_topic or sentence not in around.best or theirs.form == "implied":
                continue
            elif clash(ours, theirs):
                clashes.append((fit(sentence, theirs), sentence.text[slice(*theirs.in_full)]))
            elif are_alike(ours, theirs):
                rivals.append((fit(sentence, theirs), theirs.unit == ours.unit, sentence.text[slice(*theirs.whole)]))
    own = [fit(*each) for each in same]
    if is_stated and clashes and max(clashes)[0] > max(own, default=0):
        return around.missing(ours.in_full, max(clashes)[1], elsewhere=bool(own))
    best_fit, has_unit, rival = max(rivals, key=lambda each: each[:2], default=(0, False, ""))
    # "Up from 7,900 in 2023" repeats none of the words, but its year says what it is.
    has_year = bool(year) and any(year == year_after(sentence.text, theirs.whole) for sentence, theirs in same)
    is_contradicted = has_unit and best_fit >= max(own, default=0) + 2 and not has_year
    if not is_stated or (ours.form == "words" and ours.unit not in ("%", "$") and max(ours.values) <= _COUNTED):
        if own or not is_contradicted or best_fit < 3 or (is_stated and max(ours.values) < 2):
            doubt = _doubt(ours, same, around) if own or is_stated else None
            is_fair_count = bool(own) and is_stated
            return doubt._replace(is_counted=not is_fair_count) if doubt else ours.whole if is_fair_count else None
    elif own and is_contradicted:
        return around.missing(ours.whole, rival, elsewhere=True)
    elif own:
        return _doubt(ours, same, around) or ours.whole
    is_elsewhere = any(_has_exactly(sentence, ours) for sentence in around.having(_pattern(ours)))
    if is_elsewhere and not is_contradicted:
        return _doubt(ours, same, around) or ours.whole
    if is_elsewhere and not is_stated:
        return None
    if is_derived(ours, around, is_contradicted=is_contradicted):
        return around.doubt(ours.whole)
    return around.missing(ours.whole, rival if best_fit else "", elsewhere=is_elsewhere)


def _bears_out(ours: Amount, theirs: Amount, *, is_on_topic: bool) -> bool:
    if is_same(ours, theirs) and not are_unlike(ours, theirs):
        return is_on_topic or not (ours.unit == "%" != theirs.unit and theirs.in_prose)
    return is_on_topic and is_fair(ours, theirs)


def _doubt(ours: Amount, same: list[tuple[Sentence, Amount]], around: Surroundings) -> Doubt | None:
    """The sources have the figure, in `same` if near the passages. Does it mean there what it does here?"""
    others = [
        (sentence, theirs.whole)
        for sentence in around.best[:2]
        for theirs in sentence.amounts
        if theirs.unit.removesuffix("s") == ours.unit.removesuffix("s")
        and theirs.form != "implied"
        and len(sentence.held) > 1
        if not sentence.is_date(theirs) and not _bears_out(ours, theirs, is_on_topic=True)
    ]
    if doubt := around.displaced(ours.whole, [(sentence, theirs.whole) for sentence, theirs in same], others):
        return doubt
    same = [each for each in same if each[0].held] or same
    way = direction(around.statement.text, _with_unit(ours))
    agreeing = [each for each in same if not are_opposed(way, direction(each[0].text, _with_unit(each[1])))]
    if same and not agreeing:
        return Doubt(*ours.whole, REVERSES)
    alike = [(sentence, theirs.whole) for sentence, theirs in agreeing if not differ_in_dimension(ours, theirs)]
    if agreeing and not alike:
        return around.doubt(_with_unit(ours), agreeing[0][0].text[slice(*agreeing[0][1].in_full)])
    return around.qualified(ours.whole, alike)


def _with_unit(amount: Amount) -> Span:
    return amount.whole[0], amount.in_full[1]


def _has_exactly(sentence: Sentence, ours: Amount) -> bool:
    return any(
        _bears_out(ours, theirs, is_on_topic=False)
        or (theirs.values == theirs.bare and not ours.values.isdisjoint(parts(theirs, sentence.text)))
        for theirs in sentence.amounts
        if theirs.unit == ours.unit or not (sentence.is_date(theirs) or are_unlike(ours, theirs))
    )


def _pattern(amount: Amount) -> str:
    """What folded text has wherever it has this amount, in digits or in words."""
    digits = {"".join(map(str, value.normalize().as_tuple().digits)) for value in amount.bare}
    leading = {int(each) for value in digits if len(value) < 3 for each in (value[:1], value, value[:1] + "0")}
    words = [f" {word}" for word, value in (SPELT | IMPLIED).items() if value in leading]
    # The first digit comes before the look behind, so that the search can skip to it.
    return "|".join([*(rf"{each[0]}(?<![1-9].){' ?'.join(['', *each[1:]])}0*(?!\d)" for each in digits), *words])
