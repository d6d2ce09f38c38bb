"""Aligning the claim tables. Only the padding changes, never a cell."""

from __future__ import annotations

from collections.abc import Iterator

from provlsp.core.findings import Edit
from provlsp.core.width import display_width
from provlsp.library.model.ledger import Ledger, Table, is_delimiter


def aligned_tables(ledger: Ledger) -> Iterator[Edit]:
    for table in ledger.tables:
        yield from _aligned(table)


def _aligned(table: Table) -> Iterator[Edit]:
    # A half-typed row is left as it is.
    rows = {
        line: cells for line in table.lines if len(cells := [cell.text for cell in line.cells()]) == len(table.keys)
    }
    texts = [cells for line, cells in rows.items() if not is_delimiter(line.content)]
    widths = [max(3, *map(display_width, column)) for column in zip(*texts, strict=True)]
    for line, cells in rows.items():
        pad = _dashes if is_delimiter(line.content) else _padded
        content = "| " + " | ".join(map(pad, cells, widths)) + " |"
        if content != line.content:
            yield Edit(line.location, content)


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - display_width(cell))


def _dashes(cell: str, width: int) -> str:
    left, right = (":" if end == ":" else "-" for end in (cell[:1], cell[-1:]))
    return left + "-" * (width - 2) + right
