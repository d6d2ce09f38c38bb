"""Figures that a writer may have worked out from a passage. They raise no alarm, and are not taken as backed."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, permutations

from provlsp.support.figures.amounts import Amount
from provlsp.support.figures.fairness import is_fair
from provlsp.support.figures.surroundings import Sentence, Surroundings
from provlsp.support.figures.units import measure_of

# With more amounts than this in a sentence, two of them would give any figure by chance.
_OPERANDS = 4
_ADDS = re.compile(r"(?i)\b(?:total\w*|in all|combined|(?:al)?together|overall|between them|or)\b")
_LASTING = re.compile(
    r"(?i)\b(?:(half )an?|(?:for|took|takes?|lasted|lasts?|within|after|over) an?) (\w+)( and a half)?"
)


def is_derived(ours: Amount, around: Surroundings, *, is_contradicted: bool) -> bool:
    """It `is_contradicted` if a passage has another figure in its place."""
    text = around.statement.text
    for sentence in around.best[:2]:
        operands = [each for each in sentence.amounts if each.form == "digits" and each.values]
        operands = [each for each in operands if not sentence.is_date(each)]
        exact, rough = [*_durations(ours, sentence)], []
        if len(operands) <= _OPERANDS:
            alike = [max(each.values) for each in operands if (each.unit == "%") == (ours.unit == "%")]
            exact += _sums(alike) if _ADDS.search(text) else []
            is_in_points = ours.measure is not None and ours.measure.name == "pp"
            if is_in_points or (ours.unit != "%" and text.endswith("by ", 0, ours.in_full[0])):
                rough += [abs(one - other) for one, other in combinations(alike, 2)]
            elif ours.unit == "%" and not is_contradicted:
                rough += _shares({max(each.values) for each in operands if each.unit != "%"})
        if not ours.values.isdisjoint(exact) or any(
            is_fair(ours, ours._replace(values=frozenset({each}))) for each in rough + exact * bool(ours.hedge)
        ):
            return True
    return False


def _sums(values: list[Decimal]) -> Iterator[Decimal]:
    return (sum(each, Decimal(0)) for size in range(2, len(values) + 1) for each in combinations(values, size))


def _shares(values: set[Decimal]) -> Iterator[Decimal]:
    for one, other in permutations(values - {0}, 2):
        yield from (100 * one / other, 100 * abs(one - other) / other)


def _durations(ours: Amount, sentence: Sentence) -> Iterator[Decimal]:
    """In our unit: "half an hour", and the years between two dates."""
    if ours.measure is None or ours.measure.dimension != "time":
        return
    for found in _LASTING.finditer(sentence.text):
        if (unit := measure_of(found[2])) and unit.dimension == "time":
            yield Decimal("0.5" if found[1] else "1.5" if found[3] else 1) * unit.size / ours.measure.size
    years = {date.year for date in sentence.dates} - {0}
    if ours.measure.name == "year" and len(years) <= _OPERANDS:
        yield from (Decimal(abs(one - other)) for one, other in combinations(years, 2))
