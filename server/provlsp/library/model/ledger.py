"""The ledger: its claim tables and their rows. A row that cannot be read is kept, with the reason."""

import re
from collections.abc import Iterable
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from provlsp.core.memo import memo_for
from provlsp.core.text import Location, TextFile
from provlsp.library.model import cells
from provlsp.library.model.columns import COLUMNS, column_key
from provlsp.library.model.markdown import container_width, spoken_lines
from provlsp.library.model.strays import Stray, id_in, outside_table, without_pipes

MAX_ID_LENGTH = 200
_SAFE_ID = re.compile(rf"CLAIM-[A-Za-z0-9][A-Za-z0-9_-]{{0,{MAX_ID_LENGTH - 7}}}").fullmatch
_NO_DEPENDENTS = ("", "none", "n/a")
_DASHES = "-‐‑‒–—―−－﹘﹣"
_WRAPPERS = frozenset("<[`*_")
_first_character = itemgetter(slice(1))
_new = tuple.__new__  # skips the Python-level constructor of a named tuple
# A plain row's whole line, with where its content starts, that content, and the rest of its `Claim`.
_PlainRows = dict[str, tuple[int, str, tuple[Any, ...]]]


def is_safe_id(text: str) -> bool:
    return _SAFE_ID(text) is not None


def are_safe_ids(texts: Iterable[str]) -> bool:
    return all(map(_SAFE_ID, texts))


class Line(NamedTuple):
    """A table line without its indent, container marks and line end."""

    source: TextFile
    start: int
    content: str

    @property
    def location(self) -> Location:
        return Location(self.source, self.start, self.start + len(self.content))

    def cells(self) -> list[Location]:
        return [Location(self.source, self.start + a, self.start + b) for a, b in cells.cell_spans(self.content)]


class Table:
    """`keys` has, for each header cell, its column's key or None. `lines` are all of its lines, header first."""

    def __init__(self, header: Line, keys: list[str | None]) -> None:
        self.header = header
        self.keys = keys
        self.lines = [header]
        self.index = {key: keys.index(key) for key in COLUMNS if key in keys}
        # A column that the header lacks reads the None that is put after a row's cells.
        self.pick = itemgetter(*(self.index.get(key, len(keys)) for key in COLUMNS))


class Claim(NamedTuple):
    """A whole row, with each value as it is meant. A value is None where the table lacks the column.

    `verdicts` is for what the rules make of the row. It outlives edits of the ledger's other lines.
    """

    table: Table
    line: Line
    verdicts: dict[str, Any]
    is_plain: bool
    id: str
    domain: str | None
    statement: str | None
    url: str | None
    published: str | None
    accessed: str | None
    status: str | None
    dependents: str | None

    def cell(self, key: str) -> Location:
        return self.line.cells()[self.table.index.get(key, self.table.index["id"])]

    @property
    def is_opened(self) -> bool:
        return self.status == "OPENED" or (self.status or "").lower() in ("opened", "verified")

    @property
    def is_unverified(self) -> bool:
        return self.status != "OPENED" and (self.status or "").lower() == "unverified"

    @property
    def is_acted_on(self) -> bool:
        return (self.dependents or "").lower().lstrip("\\").strip(_DASHES) not in _NO_DEPENDENTS


class BrokenRow(NamedTuple):
    """`table` is the claim table that it is in, or else the nearest one above."""

    line: Line
    id: str | None
    fault: Literal["cell-count", "blank", "no-header", "misspelt-header", "no-pipes"]
    table: Table | None


class Ledger:
    def __init__(self, source: TextFile) -> None:
        self.source = source
        self.tables: list[Table] = []
        self.claims: list[Claim] = []
        self.broken: list[BrokenRow] = []
        self._read()
        self.by_id = {claim.id: claim for claim in reversed(self.claims)}
        self.ids = self.by_id.keys() | {row.id for row in self.broken if row.id}

    def claim_at(self, offset: int) -> Claim | None:
        from bisect import bisect_left

        line = self.source.line(self.source.position(offset)[0])
        index = bisect_left(self.claims, line.start, key=lambda claim: claim.line.start)
        return next((claim for claim in self.claims[index : index + 1] if claim.line.start <= line.end), None)

    def _read(self) -> None:
        source = self.source
        lines = list(spoken_lines(source.text))
        table: Table | None = None
        foreign: list[str] | None = None  # the header of a table that is not ours
        strays: list[tuple[Line, Stray, Table | None]] = []
        earlier, now = memo_for(source.path).turn()  # plain rows, by their table's columns
        known: _PlainRows = {}
        kept: _PlainRows = {}
        for number, (start, text) in enumerate(lines):
            if table and (row := known.get(text) or _plain_row(table, text)):
                width, content, rest = kept[text] = row
                line = _new(Line, (source, start + width, content))
                table.lines.append(line)
                self.claims.append(_new(Claim, (table, line, *rest)))
                continue
            width, content = _trimmed(text)
            line = Line(source, start + width, content)
            if is_delimiter(content):
                if table:
                    table.lines.append(line)
                continue
            if "|" not in content or (content[0] == "#" and re.match(r"#{1,6} ", content)):
                if not (stray := without_pipes(content, follows_row=table is not None)):
                    table = foreign = None
            else:
                values = [cell.strip() for cell in cells.inner(content)[0]]
                following = lines[number + 1][1] if number + 1 < len(lines) else ""
                is_headed = is_delimiter(following[container_width(following) :].rstrip())
                keys = [column_key(value) for value in values]
                named = len(set(keys) - {None})
                stray = None
                if "id" in keys and (is_headed or (content[0] == "|" and foreign is None and named > 2)):
                    table, foreign = Table(line, keys), None
                    self.tables.append(table)
                    known, kept = earlier.get(tuple(keys), {}), now.setdefault(tuple(keys), {})
                elif table:
                    self._read_row(table, line, values)
                elif not (stray := outside_table(content, values, foreign)) and (is_headed or named > 3):
                    foreign = values
            if stray:
                strays.append((line, stray, self.tables[-1] if self.tables else None))
        ids = {claim.id for claim in self.claims} if strays else ()
        for line, stray, above in strays:
            if stray.is_certain or stray.id not in ids:
                self.broken.append(BrokenRow(line, stray.id, stray.fault, above))

    def _read_row(self, table: Table, line: Line, values: list[str]) -> None:
        table.lines.append(line)
        if not any(values):
            self.broken.append(BrokenRow(line, None, "blank", table))
        elif len(values) != len(table.keys):
            self.broken.append(
                BrokenRow(line, id_in(values[table.index["id"] :][:1]) or id_in(values), "cell-count", table)
            )
        else:
            meant = [meant_value(key, value).replace("\\|", "|") for key, value in zip(table.keys, values, strict=True)]
            self.claims.append(Claim(table, line, {}, False, *table.pick([*meant, None])))


def _trimmed(text: str) -> tuple[int, str]:
    """Where a line's content starts, and that content."""
    width = 0 if text[:1] == "|" else container_width(text)
    content = text[width:].rstrip()
    if content.endswith("-->") and (uncommented := content.rpartition("<!--")[0].rstrip()).endswith("|"):
        return width, uncommented
    return width, content


def _plain_row(table: Table, text: str) -> tuple[int, str, tuple[Any, ...]] | None:
    """The usual row, as quickly as it can be done: there may be many thousands."""
    width, content = _trimmed(text)
    parts = content.split("|")
    if len(parts) != len(table.keys) + 2 or parts[0] or parts[-1] or "\\" in content:
        return None
    values: list[Any] = [*map(str.strip, parts[1:-1])]
    claim_id = values[table.index["id"]]
    if not claim_id.startswith("CLAIM-") or not _WRAPPERS.isdisjoint(map(_first_character, values)):
        return None
    if len(claim_id) == 8 and column_key(claim_id):  # the header, as CLAIM-ID
        return None
    values.append(None)
    return width, content, ({}, True, *table.pick(values))


def meant_value(key: str | None, cell: str) -> str:
    """A cell's text without the markup that `cell-markup` reports. Pipes stay escaped."""
    if key is None or (key in ("domain", "statement", "dependents") and cell[:1] in "[<_"):
        return cell
    if cell[:1] in _WRAPPERS:
        cell = cells.unwrapped(cell, link_target=key == "url")
    if key in ("id", "url", "published"):  # formatters escape these
        cell = cell.replace("\\_", "_").replace("\\*", "*")
    return cell


def is_delimiter(content: str) -> bool:
    return "-" in content and "|" in content and not "".join(content.split()).strip("|:-")
