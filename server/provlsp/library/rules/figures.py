"""Quantities in a Statement that its excerpt does not have."""

from __future__ import annotations

from collections.abc import Iterator

from provlsp.core.findings import Finding, Related
from provlsp.library import catalog
from provlsp.library.model.ledger import Claim
from provlsp.library.model.receipt import Receipt
from provlsp.support.figures.anywhere import missing_figures


def figures(claim: Claim, receipt: Receipt) -> Iterator[Finding]:
    source, start, _ = cell = claim.cell("statement")
    statement = cell.text.strip("`") if cell.text.count("`") == 2 and cell.text[0] == cell.text[-1] else cell.text
    missing = receipt.remembered("figures", statement, lambda: missing_figures(statement, receipt.values["excerpt"]))
    start += cell.text.index(statement)
    for first, last in missing:
        where = source.at(start + first, start + last)
        message = (
            f"{where.text} is not in the excerpt of {claim.id}. "
            "Correct the statement, or extend the excerpt to show it."
        )
        yield catalog.FIGURE_NOT_IN_EXCERPT.at(
            where, message, related=[Related(receipt.place("excerpt"), "the excerpt")]
        )
