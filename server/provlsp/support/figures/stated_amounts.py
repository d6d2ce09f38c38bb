"""Whether the sources bear out a statement's amounts."""

import re
from collections.abc import Iterator
from itertools import permutations

from provlsp.support.figures.amounts import IMPLIED, SPELT, Amount, amounts, parts
from provlsp.support.figures.fairness import are_alike, are_unlike, clash, is_fair, is_same, is_scaled_cell
from provlsp.support.figures.quantities import quantities
from provlsp.support.figures.surroundings import Sentence, Surroundings
from provlsp.support.result import MissingFigure, Span

# Up to this, a count in words is often the writer's own, of things that the source lists.
_COUNTED = 12
# With more amounts than this in a sentence, two of them would give any figure by chance.
_OPERANDS = 4
_PLACE_IN_TEXT = re.compile(r"(?i)\b(?:fig|figure|table|section|chapter|page|pp?|note)s?\.? $")


def judge_amounts(around: Surroundings) -> Iterator[MissingFigure | Span]:
    """For each amount, what is wrong with it, or its span if it is fair."""
    text = around.statement.text
    stated = {at for figure in quantities(text) for at in range(*figure.span())}
    for ours in amounts(text):
        is_stated = ours.start in stated or ours.form in ("words", "fraction")
        is_other = (
            ours.form == "implied" or around.statement.is_date(ours) or _PLACE_IN_TEXT.search(text, 0, ours.start)
        )
        if (is_stated or not is_other) and ours.values and (outcome := _judge(ours, around, is_stated=is_stated)):
            yield outcome


def _judge(ours: Amount, around: Surroundings, *, is_stated: bool) -> MissingFigure | Span | None:
    """Digits that may be a name's, and small counts in words, are wrong only where another figure has their place."""
    anchors = around.statement.anchors(ours.whole)

    def fit(sentence: Sentence, theirs: Amount) -> int:
        """How much of what the statement says around its figure stands around this one."""
        return len(sentence.anchors(theirs.whole) & anchors) + (bool(ours.unit) and theirs.unit == ours.unit)

    own, rivals, clashes = [], [], []
    for sentence in around.nearby:
        is_on_topic = len(sentence.held) > 1 or sentence is around.best[0]
        for theirs in sentence.amounts:
            if sentence.is_date(theirs) and not (is_same(ours, theirs) and theirs.unit == ours.unit):
                continue
            # A row's label may be all that it shares with the statement.
            is_cell = bool(sentence.held) and is_scaled_cell(ours, theirs) and around.names_a_scale
            if is_cell or _bears_out(ours, theirs, is_on_topic=is_on_topic):
                own.append(fit(sentence, theirs))
            elif not is_on_topic or sentence not in around.best or theirs.form == "implied":
                continue
            elif clash(ours, theirs):
                clashes.append((fit(sentence, theirs), sentence.text[slice(*theirs.in_full)]))
            elif are_alike(ours, theirs):
                rivals.append((fit(sentence, theirs), theirs.unit == ours.unit, sentence.text[slice(*theirs.whole)]))
    if is_stated and clashes and max(clashes)[0] > max(own, default=0):
        return around.missing(ours.in_full, max(clashes)[1], elsewhere=bool(own))
    best_fit, has_unit, rival = max(rivals, key=lambda each: each[:2], default=(0, False, ""))
    is_contradicted = has_unit and best_fit >= max(own, default=0) + 2
    if not is_stated or (ours.form == "words" and ours.unit not in ("%", "$") and max(ours.values) <= _COUNTED):
        if own or not is_contradicted or best_fit < 3 or (is_stated and max(ours.values) < 2):
            return ours.whole if own and is_stated else None
    elif own:
        return around.missing(ours.whole, rival, elsewhere=True) if is_contradicted else ours.whole
    is_elsewhere = any(_has_exactly(sentence, ours) for sentence in around.having(_pattern(ours)))
    if is_elsewhere and not is_contradicted:
        return ours.whole
    if (is_elsewhere and not is_stated) or (not (is_contradicted and ours.unit == "%") and _is_derived(ours, around)):
        return None
    return around.missing(ours.whole, rival if best_fit else "", elsewhere=is_elsewhere)


def _bears_out(ours: Amount, theirs: Amount, *, is_on_topic: bool) -> bool:
    if is_same(ours, theirs) and not are_unlike(ours, theirs):
        return is_on_topic or not (ours.unit == "%" != theirs.unit and theirs.in_prose)
    return is_on_topic and is_fair(ours, theirs)


def _is_derived(ours: Amount, around: Surroundings) -> bool:
    """A share, or a change, that the writer may have worked out from two amounts of a passage."""
    is_change = around.statement.text.endswith("by ", 0, ours.in_full[0])
    for sentence in around.best[:2]:
        operands = [each for each in sentence.amounts if each.form == "digits" and not sentence.is_date(each)]
        values = {max(each.values) for each in operands if each.values and each.unit != "%"}
        for one, other in permutations(values - {0}, 2) if len(operands) <= _OPERANDS else ():
            results = [100 * one / other, 100 * abs(one - other) / other] if ours.unit == "%" else []
            results += [abs(one - other)] * (is_change and ours.unit != "%")
            if any(is_fair(ours, ours._replace(values=frozenset({each}))) for each in results):
                return True
    return False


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
