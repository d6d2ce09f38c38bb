"""Lines that are meant as claims but stand in no claim table. None may be skipped in silence."""

import re
from typing import Literal, NamedTuple

from provlsp.library.model.columns import COLUMNS, column_key

_STATUSES = ("opened", "unverified", "verified")
# With this many cells, a row is no note about a claim: it is the claim.
_MOST_COLUMNS = len(COLUMNS) - 2


class Stray(NamedTuple):
    """Unless it `is_certain`, the line may only be talking about a claim that a table does have."""

    id: str | None
    fault: Literal["no-header", "misspelt-header", "no-pipes"]
    is_certain: bool = True


def id_in(values: list[str]) -> str | None:
    """The first cell that is a claim ID, perhaps in markup or with a few words after it."""
    for value in values:
        bare = re.sub(r"<[^<>]*>|\]\([^()]*\)", "", value[:1000]).lstrip("[`*_~ \u200b\ufeff")
        if bare[:6].upper() == "CLAIM-" and len(claim_id := re.split(r"[\s\]`*~｜]", bare)[0]) + 60 > len(bare):
            return claim_id
    return None


def outside_table(content: str, values: list[str], foreign_header: list[str] | None) -> Stray | None:
    """For a line with pipes. `foreign_header` is that of the table that it is in, if any."""
    is_wide = len(values) >= _MOST_COLUMNS
    is_row = content[0] == "|" or is_wide or (len(values) > 3 and " " not in values[0])
    claim_id = id_in(values if is_wide else values[:1]) if is_row else None
    has_status = any(value.strip("*_`").lower() in _STATUSES for value in values)
    if foreign_header is None or (is_wide and len(values) > len(foreign_header)):
        return Stray(claim_id, "no-header") if claim_id or (is_wide and has_status) else None
    if claim_id is None:
        return None
    known = len({column_key(title) for title in foreign_header} - {None})
    names_claims = any(re.fullmatch(r"(?i)\W*c[a-z]{2,5}[\W_]*ids?\W*", title) for title in foreign_header)
    if known > 2 or has_status or names_claims:
        return Stray(claim_id, "misspelt-header", is_certain=known >= _MOST_COLUMNS)
    return None


def without_pipes(content: str, *, follows_row: bool) -> Stray | None:
    """For a row that is half typed, pasted from a spreadsheet, or written in HTML."""
    if "CLAIM-" not in content:
        return None
    if cell := re.search(r"<td[^<>]*>\s*(CLAIM-[\w-]+)\s*</td>", content):
        return Stray(cell[1], "no-pipes", is_certain=False)
    start = re.match(r'[｜ ,;"]*(CLAIM-[\w-]*)', content)
    is_wide = content.count("\t") + content.count("｜") >= _MOST_COLUMNS - 1 or _is_csv_row(content)
    return Stray(start[1], "no-pipes", is_certain=is_wide) if start and (is_wide or follows_row) else None


def _is_csv_row(content: str) -> bool:
    """Prose has commas too. A row has its ID alone in a cell, and a status or an address in another."""
    for separator in ",;":
        values = [value.strip(' "').lower() for value in content.split(separator)]
        is_wide = len(values) >= _MOST_COLUMNS and " " not in next(filter(None, values), " ")
        if is_wide and any(value in _STATUSES or re.fullmatch(r"https?://\S+", value) for value in values):
            return True
    return False
