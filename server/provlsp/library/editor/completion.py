"""Completing claim IDs, statuses and receipt fields. No time, result or excerpt is ever suggested."""

from __future__ import annotations

import re
from collections.abc import Iterator

from provlsp.core.editor import Completion
from provlsp.core.text import TextFile
from provlsp.core.wording import clipped
from provlsp.library.model.cells import as_cell
from provlsp.library.model.ledger import Claim, Ledger, is_safe_id
from provlsp.library.model.receipt import REQUIRED, Receipt
from provlsp.library.rules.fields import WANTED

_CELL_VALUES = {
    "status": {"OPENED": "the page was fetched, and has a receipt", "UNVERIFIED": "a lead: nothing may depend on it"},
    "published": {"unknown": "the excerpt shows no date"},
    "dependents": {"none": "nothing relies on this claim"},
}


def claim_ids(ledger: Ledger, source: TextFile, offset: int) -> Iterator[Completion]:
    line = source.line(source.position(offset)[0])
    before = source.text[max(line.start, offset - 250) : offset]
    typed = re.search(r"(?<![A-Za-z0-9-])(?:(?i:claim-)[\w-]*|C|CL|CLA|CLAI|CLAIM)$", before)
    rest = re.compile(r"[\w-]*", re.ASCII).match(source.text, offset)
    if typed and rest:
        word = source.at(offset - len(typed[0]), rest.end())
        for claim in reversed(ledger.by_id.values()):
            if is_safe_id(claim.id):
                statement = claim.statement or ""
                yield Completion(
                    claim.id, word, claim.id, "reference", clipped(statement, 32), f"{claim.status}: {statement}"
                )


def in_row(ledger: Ledger, claim: Claim, offset: int) -> Iterator[Completion]:
    source = ledger.source
    for key, cell in zip(claim.table.keys, claim.line.cells(), strict=True):
        between = source.text[min(cell.start, offset) : cell.start] + source.text[cell.end : max(cell.end, offset)]
        if between.strip() or key == "id":
            continue
        where = source.at(min(cell.start, offset), max(cell.end, offset))
        if ids := list(claim_ids(ledger, source, offset)) if key in ("statement", "dependents") else []:
            yield from ids
        elif key == "domain":
            domains = dict.fromkeys(each.domain for each in ledger.claims if each.domain and each is not claim)
            yield from (Completion(domain, where, as_cell(domain)) for domain in domains)
        else:
            for value, meaning in _CELL_VALUES.get(key or "", {}).items():
                yield Completion(value, where, value, detail=meaning)


def in_receipt(receipt: Receipt, claim: Claim | None, offset: int) -> Iterator[Completion]:
    source = receipt.source
    line = source.line(source.position(offset)[0])
    from_row = {"url": claim.url, "published": claim.published} if claim else {}
    if re.fullmatch(r"[a-z_]*", line.text):
        for name in REQUIRED:
            if name not in receipt.values:
                text = f"excerpt: |{source.newline}  " if name == "excerpt" else f"{name}: {from_row.get(name) or ''}"
                yield Completion(name, line, text, "key", WANTED[name])
    elif (label := re.match(r"(url|published): ", line.text)) and offset >= line.start + label.end():
        where = source.at(line.start + label.end(), line.end)
        for value in dict.fromkeys(filter(None, [from_row.get(label[1]), "unknown" * (label[1] == "published")])):
            yield Completion(value, where, value, detail="as in the ledger" * (value == from_row.get(label[1])))
