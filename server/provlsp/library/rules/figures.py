"""Quantities of a statement that its excerpt has nowhere. Dates, and numbers that are spelt out, are passed over."""

from provlsp.support.figures.amounts import amounts, parts
from provlsp.support.figures.fairness import is_fair, is_same
from provlsp.support.figures.quantities import quantities


def missing_figures(statement: str, excerpt: str) -> list[tuple[int, int]]:
    """Their ranges in the statement."""
    figures = list(quantities(statement))
    if not figures:
        return []
    theirs = amounts(excerpt)
    pieces = {value for amount in theirs for value in parts(amount, excerpt) if amount.values == amount.bare}
    unmatched = [
        ours.start
        for ours in amounts(statement)
        if ours.form == "digits"
        and pieces.isdisjoint(ours.values)
        and not any(is_same(ours, each) or is_fair(ours, each) for each in theirs)
    ]
    return [
        (figure.start(), figure.end() + statement.startswith("%", figure.end()))
        for figure in figures
        if any(figure.start() <= start < figure.end() for start in unmatched)
    ]
