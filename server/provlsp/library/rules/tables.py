"""The shape of the ledger: its headers, and rows that cannot be read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from provlsp.core import remedies
from provlsp.core.findings import Edit, Finding, Fix, replace
from provlsp.core.wording import closest, counted, listed, quoted
from provlsp.library import catalog
from provlsp.library.model.columns import COLUMNS
from provlsp.library.model.ledger import BrokenRow, Ledger, Line, Table, is_safe_id


def columns(ledger: Ledger) -> Iterator[Finding]:
    for table in ledger.tables:
        if len(table.index) != len(COLUMNS) or len(table.keys) != len(COLUMNS):
            yield from _columns_of(table)
        yield from outer_pipes(table.header, None)


def _columns_of(table: Table) -> Iterator[Finding]:
    missing = [title for key, title in COLUMNS.items() if key not in table.index]
    extra = [cell for key, cell in zip(table.keys, table.header.cells(), strict=True) if key is None]
    for index, (key, cell) in enumerate(zip(table.keys, table.header.cells(), strict=True)):
        if key and table.index[key] != index:
            yield catalog.LEDGER_COLUMNS.at(cell, f"The column {COLUMNS[key]} stands twice. Remove or rename this one.")
    for cell in extra:
        meant = missing[0] if len(missing) == len(extra) == 1 else closest(cell.text, missing)
        if meant:
            missing.remove(meant)
            message = (
                f"The table has no {meant} column, and {quoted(cell.text)} is not a known one. "
                f"Rename it, or add {meant}."
            )
            yield catalog.LEDGER_COLUMNS.at(
                cell, message, fixes=[replace(f"Rename the column to {meant}", cell, meant)]
            )
        else:
            message = (
                f"{quoted(cell.text)} is not a ledger column, so nothing checks it. Remove it if other tools read this."
            )
            yield catalog.LEDGER_COLUMNS.at(cell, message, cell.text or None)._replace(severity="warning")
    if missing:
        message = f"The claim table lacks {listed(missing)}. Add {'it' if len(missing) == 1 else 'them'} to every row."
        yield catalog.LEDGER_COLUMNS.at(table.header.location, message)


def outer_pipes(line: Line, subject: str | None) -> Iterator[Finding]:
    source, start, content = line
    edits = [] if content[0] == "|" else [Edit(source.at(start), "| ")]
    if content[-1] != "|" or content.endswith("\\|"):
        edits.append(Edit(source.at(start + len(content)), " |"))
    if edits:
        message = "This row lacks an outer pipe, and other tools would pass over it. Start and end it with |."
        yield catalog.CELL_MARKUP.at(line.location, message, subject, [Fix("Add the outer pipes", edits, safe=True)])


def broken_rows(ledger: Ledger) -> Iterator[Finding]:
    for row in ledger.broken:
        subject = row.id if row.id and is_safe_id(row.id) else None
        message, fixes = _explain(row)
        yield catalog.LEDGER_ROW.at(row.line.location, message, subject, fixes)


def _explain(row: BrokenRow) -> tuple[str, list[Fix]]:
    source, table, name = row.line.source, row.table, subject_name(row.id)
    number = row.line.location.line_number - 1
    if row.fault == "blank":
        whole = source.at(source.line(number).start, source.line(number + 1).start)
        return "This row is empty. Fill it in or remove it.", [replace("Remove the empty row", whole, "", safe=True)]
    if row.fault == "misspelt-header":
        return f"{name} is not checked: its table has no Claim ID column. Correct the header.", []
    if row.fault == "no-pipes":
        return f"{name} is not checked: this is not a Markdown table row. Put | between its cells.", []
    have = len(row.line.cells())
    if row.fault == "cell-count" and table:
        advice = "Write a pipe inside a cell as \\|." if have > len(table.keys) else "Add the missing ones."
        return f"{name} is not checked: it has {counted(have, 'cell')} and its header {len(table.keys)}. {advice}", []
    if table and have == len(table.keys):
        gap = source.at(source.line(table.lines[-1].location.line_number).start, source.line(number).start)
        if re.compile(r"[> \t\r\n]+").fullmatch(source.text, gap.start, gap.end):
            fix = replace("Join the row to the table above", gap, "", safe=True)
            return f"{name} is not checked: a blank line cuts it off from its table. Remove that line.", [fix]
    return f"{name} is not checked: it stands under no claim header. Join it to a claim table.", []


def subject_name(claim_id: str | None) -> str:
    return claim_id if claim_id and is_safe_id(claim_id) else "This row"


def emptiness(ledger: Ledger) -> Iterator[Finding]:
    if not ledger.claims and not any(row.fault != "blank" for row in ledger.broken):
        where = ledger.tables[0].header.location if ledger.tables else ledger.source.line(0)
        lack = "claims" if ledger.tables else "table with a Claim ID column"
        yield catalog.LEDGER_EMPTY.at(
            where, f"The ledger has no {lack}. Add a claim, for instance with {remedies.CAPTURE}."
        )
