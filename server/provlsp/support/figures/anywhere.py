"""Quantities that a text has nowhere, whatever they stand for there. Dates and numbers in words are passed over."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal

from provlsp.support.figures.amounts import Amount, amounts, parts
from provlsp.support.figures.fairness import is_fair, is_same
from provlsp.support.figures.quantities import quantities
from provlsp.support.result import Span


def stated(statement: str) -> list[tuple[Span, list[Amount]]]:
    """Each quantity's span with its amount, or the two of a ratio."""
    figures = list(quantities(statement))
    ours = iter([each for each in amounts(statement) if each.form == "digits"] if figures else [])
    found, amount = [], next(ours, None)
    for figure in figures:
        own = []
        while amount and amount.start < figure.end():
            own += [amount] * (amount.start >= figure.start())
            amount = next(ours, None)
        found.append(((figure.start(), figure.end() + statement.startswith("%", figure.end())), own))
    return found


def missing_figures(statement: str, excerpt: str) -> list[Span]:
    """Their ranges in the statement."""
    figures = stated(statement)
    theirs = amounts(excerpt) if figures else []
    pieces = {value for amount in theirs for value in parts(amount, excerpt) if amount.values == amount.bare}

    def is_there(ours: Amount) -> bool:
        return not pieces.isdisjoint(ours.values) or any(is_same(ours, each) or is_fair(ours, each) for each in theirs)

    return [span for span, own in figures if not all(map(is_there, own))]


def values_in(text: str) -> Sequence[float]:
    """Every number of a whole source, in order of size, and small enough to keep."""
    values = {value for each in amounts(text) for value in each.values | each.bare | parts(each, text)}
    return array("d", sorted(map(float, values)))


def is_among(ours: Amount, values: Sequence[float]) -> bool:
    """Whether `values_in` a source have this amount, or one that it rounds."""
    places = (bisect_left(values, float(value)) for value in ours.values | ours.bare)
    neighbours = (frozenset({Decimal(repr(each))}) for at in places for each in values[max(at - 1, 0) : at + 1])
    candidates = (ours._replace(values=each, bare=each, in_prose=False) for each in neighbours)
    return any(is_same(ours, each) or is_fair(ours, each) for each in candidates)
