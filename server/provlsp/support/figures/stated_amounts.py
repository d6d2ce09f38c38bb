"""Whether the sources bear out a statement's amounts."""

from collections.abc import Iterator

from provlsp.support.figures.amounts import IMPLIED, SPELT, Amount, amounts, parts
from provlsp.support.figures.fairness import are_alike, are_unlike, is_fair, is_same
from provlsp.support.figures.quantities import quantities
from provlsp.support.figures.surroundings import Sentence, Surroundings
from provlsp.support.result import MissingFigure, Span

# Up to this, a count in words is often the writer's own, of things that the source lists.
_COUNTED = 12


def judge_amounts(around: Surroundings) -> Iterator[MissingFigure | Span]:
    """For each amount, what is wrong with it, or its span if it is fair."""
    text = around.statement.text
    stated = {at for figure in quantities(text) for at in range(*figure.span())}
    for ours in amounts(text):
        is_stated = ours.start in stated or ours.form in ("words", "fraction")
        if is_stated and ours.values and (outcome := _judge(ours, around)):
            yield outcome


def _judge(ours: Amount, around: Surroundings) -> MissingFigure | Span | None:
    anchors = around.statement.anchors(ours.whole)

    def fit(sentence: Sentence, theirs: Amount) -> int:
        """How much of what the statement says around its figure stands around this one."""
        return len(sentence.anchors(theirs.whole) & anchors) + (bool(ours.unit) and theirs.unit == ours.unit)

    own, rivals = [], []
    for sentence in around.nearby:
        for theirs in sentence.amounts:
            if sentence.is_date(theirs) and not (is_same(ours, theirs) and theirs.unit == ours.unit):
                continue
            is_on_topic = len(sentence.held) > 1 or sentence is around.best[0]
            if (is_same(ours, theirs) and not are_unlike(ours, theirs)) or (is_on_topic and is_fair(ours, theirs)):
                own.append(fit(sentence, theirs))
            elif is_on_topic and sentence in around.best and theirs.form != "implied" and are_alike(ours, theirs):
                rivals.append((fit(sentence, theirs), theirs.unit == ours.unit, sentence.text[slice(*theirs.whole)]))
    best_fit, has_unit, rival = max(rivals, key=lambda each: each[:2], default=(0, False, ""))
    is_contradicted = has_unit and best_fit >= max(own, default=0) + 2
    if ours.form == "words" and ours.unit not in ("%", "$") and max(ours.values) <= _COUNTED:
        if own or not is_contradicted or best_fit < 3 or max(ours.values) < 2:
            return ours.whole if own else None
    elif own:
        return around.missing(ours.whole, rival, elsewhere=True) if is_contradicted else ours.whole
    is_elsewhere = any(_has_exactly(sentence, ours) for sentence in around.having(_pattern(ours)))
    if is_elsewhere and not is_contradicted:
        return ours.whole
    return around.missing(ours.whole, rival if best_fit else "", elsewhere=is_elsewhere)


def _has_exactly(sentence: Sentence, ours: Amount) -> bool:
    return any(
        is_same(ours, theirs)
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
