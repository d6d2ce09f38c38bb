"""The text that fixes and captures put into a ledger or a receipt."""

from __future__ import annotations

from collections.abc import Mapping

from provlsp.core.findings import Edit, Fix, NewFile
from provlsp.library.model.cells import as_cell
from provlsp.library.model.columns import COLUMNS
from provlsp.library.model.layout import LibraryPaths
from provlsp.library.model.ledger import Claim, Ledger

HEADER = f"| {' | '.join(COLUMNS.values())} |\n" + "| --- " * len(COLUMNS) + "|\n"


def scaffold(layout: LibraryPaths, claim: Claim) -> NewFile:
    """Only what the row already says. The evidence stays blank, so the receipt fails until it is real."""
    url, published = (f" {value}" if value else "" for value in (claim.url, claim.published))
    return NewFile(
        layout.receipt(claim.id), f"url:{url}\nfetched_at:\ntool:\nresult:\npublished:{published}\nexcerpt: |\n"
    )


def set_cell(claim: Claim, key: str, value: str) -> Edit:
    cell = claim.cell(key)
    # A single space in an empty cell lies before the place to type.
    padding = " " if not cell.text and cell.source.text[cell.end : cell.end + 1] == "|" else ""
    return Edit(cell, as_cell(value) + padding)


def mark_unverified(claim: Claim) -> list[Fix]:
    return (
        [] if claim.status is None else [Fix(f"Mark {claim.id} UNVERIFIED", [set_cell(claim, "status", "UNVERIFIED")])]
    )


def add_row(ledger: Ledger, values: Mapping[str, str]) -> Edit:
    """A row at the end of the last complete claim table, in its order of columns; in a new table if there is none."""
    source = ledger.source
    table = next((table for table in reversed(ledger.tables) if len(table.index) == len(COLUMNS)), None)
    keys = table.keys if table else list(COLUMNS)
    row = "| " + " | ".join(as_cell(values.get(key or "", "")) for key in keys) + " |"
    if table is None:
        lead = "" if not source.text.strip() else "\n" if source.text[-1] in "\r\n" else "\n\n"
        return Edit(source.at(len(source.text)), f"{lead}{HEADER}{row}\n".replace("\n", source.newline))
    last = table.lines[-1]
    line = source.line(last.location.line_number - 1)
    margin = "".join(char if char in ">\t" else " " for char in source.text[line.start : last.start])
    return Edit(source.at(line.end), source.newline + margin + row)
