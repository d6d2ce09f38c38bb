"""What each row must say, whatever its receipt does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from provlsp.core.catalog import DUPLICATE_ID
from provlsp.core.findings import Finding, Fix, Related, replace
from provlsp.core.wording import quoted
from provlsp.library import catalog
from provlsp.library.model.columns import COLUMNS
from provlsp.library.model.drafts import mark_unverified, set_cell
from provlsp.library.model.ledger import MAX_ID_LENGTH, Claim, Ledger, are_safe_ids, is_safe_id, meant_value
from provlsp.library.model.receipt import visible
from provlsp.library.model.times import DAY, accessed_seconds, with_z
from provlsp.library.rules.tables import outer_pipes, subject_name

_URL = re.compile(
    r"[Hh][Tt][Tt][Pp][Ss]?://(?:[^\s/?#@]*@)?(?:\[[0-9A-Fa-f:.]{3,}\]|\w[^\s/?#:@%\[\]<>\\^|]*)"
    r"(?::(?:[1-5]?\d{0,4}|6[0-5]\d{3}))?(?:[/?#]\S*)?"
).fullmatch
_accessed_seconds = lru_cache(maxsize=4096)(accessed_seconds)


def is_valid_url(url: str) -> bool:
    return _URL(url) is not None and url.isprintable()


def ids(ledger: Ledger) -> Iterator[Finding]:
    if len(set(map(str.lower, ledger.by_id))) == len(ledger.claims) and are_safe_ids(ledger.by_id):
        return
    first: dict[str, Claim] = {}
    for claim in ledger.claims:
        if not is_safe_id(claim.id):
            yield _unsafe_id(claim)
        elif (earlier := first.setdefault(claim.id.lower(), claim)) is not claim:
            line = earlier.line.location.line_number
            how = "" if earlier.id == claim.id else f" as {earlier.id}, which is the same file on macOS and Windows"
            message = f"{claim.id} is already used on line {line}{how}. Give this claim an ID of its own."
            yield DUPLICATE_ID.at(
                claim.cell("id"), message, claim.id, related=[Related(earlier.cell("id"), "first use")]
            )


def _unsafe_id(claim: Claim) -> Finding:
    """Its fix is a rename, which the editor works out only when it is asked."""
    fault = f"{quoted(claim.id)} cannot name a receipt" if claim.id else "The row has no ID"
    message = f"{fault}. Write CLAIM-, then ASCII letters, digits, - or _ ({MAX_ID_LENGTH} characters at most)."
    return catalog.UNSAFE_ID.at(claim.cell("id"), message)


def cells(ledger: Ledger, now: float) -> Iterator[Finding]:
    for claim in ledger.claims:
        if "in order" in claim.verdicts:
            continue
        accessed = _accessed_seconds(claim.accessed or "")
        if _is_in_order(claim) and accessed is not None and accessed <= now + DAY:
            claim.verdicts["in order"] = True
            continue
        subject = claim.id if is_safe_id(claim.id) else None
        for finding in (*_values(claim, accessed, now), *_status(claim), *_markup(claim)):
            yield finding._replace(subject=subject)


def _is_in_order(claim: Claim) -> bool:
    """A quick test that spares the usual row the rules below."""
    _, _, _, is_plain, _, domain, statement, url, published, _, status, _ = claim
    is_filled = bool(domain and statement and url and published) and f"{domain}{statement}".isprintable()
    is_spelt_right = published == "unknown" or (published or "").lower() != "unknown"
    return is_plain and is_filled and status == "OPENED" and is_spelt_right and is_valid_url(url or "")


def _values(claim: Claim, accessed: float | None, now: float) -> Iterator[Finding]:
    for key in ("domain", "statement"):
        if (value := getattr(claim, key)) is not None and not visible(value):
            source, start, end = claim.cell(key)
            around = source.at(
                max(source.text.rfind("|", 0, start), claim.line.start), source.text.find("|", end) + 1 or end
            )
            yield catalog.MISSING_CELL.at(around, f"{subject_name(claim.id)} has no {COLUMNS[key]}. Fill it in.")
    if claim.accessed is not None and accessed is None:
        spelt = with_z(claim.accessed)
        fixes = [Fix(f"Write {spelt}", [set_cell(claim, "accessed", spelt)], safe=True)] if spelt else []
        fault = (
            f"{quoted(claim.accessed)} is not a real date in the accepted form"
            if claim.accessed
            else "Accessed is empty"
        )
        message = f"{fault}. Write YYYY-MM-DD, or a UTC timestamp that ends in Z."
        yield catalog.INVALID_ACCESSED.at(claim.cell("accessed"), message, fixes=fixes)
    elif accessed is not None and accessed > now + DAY:
        message = f"Accessed {claim.accessed} is in the future. Write the day on which the page was opened."
        yield catalog.FUTURE_TIMESTAMP.at(claim.cell("accessed"), message)
    if claim.published and claim.published != "unknown" and claim.published.lower() == "unknown":
        fix = Fix("Write unknown", [set_cell(claim, "published", "unknown")], safe=True)
        message = f"Other tools take {quoted(claim.published)} for a date. Write unknown in lower case."
        yield catalog.FIELD_STYLE.at(claim.cell("published"), message, fixes=[fix])


def _status(claim: Claim) -> Iterator[Finding]:
    name = subject_name(claim.id)
    if claim.is_unverified:
        message = f"{name} is a lead: {quoted(claim.statement or '')} has no opened source. Do not act on it."
        yield catalog.UNVERIFIED_CLAIM.at(claim.cell("status"), message)
        if claim.is_acted_on:
            message = (
                f"{quoted(claim.dependents or '')} depends on an UNVERIFIED claim. "
                "Capture its source, or drop the reliance."
            )
            yield catalog.ACTED_ON_UNVERIFIED.at(claim.cell("dependents"), message)
    elif claim.is_opened:
        if (claim.status or "").lower() == "verified":
            fix = Fix("Write OPENED", [set_cell(claim, "status", "OPENED")], safe=True)
            message = f"{claim.status} is an old label, and is checked as OPENED. Write OPENED."
            yield catalog.LEGACY_STATUS.at(claim.cell("status"), message, fixes=[fix])
        if claim.url is not None and not is_valid_url(claim.url):
            fault = f"{quoted(claim.url)} is not a web address" if claim.url else f"{name} is OPENED and has no URL"
            message = f"{fault}. Give the http or https URL that was fetched, without white space."
            yield catalog.INVALID_URL.at(claim.cell("url"), message, fixes=mark_unverified(claim))
    elif claim.status is not None:
        fixes = [*mark_unverified(claim), Fix(f"Mark {claim.id} OPENED", [set_cell(claim, "status", "OPENED")])]
        fault = f"{quoted(claim.status)} is not a status" if claim.status else "Status is empty"
        message = f"{fault}. Write OPENED if the page was fetched and has a receipt, and UNVERIFIED if not."
        yield catalog.INVALID_STATUS.at(claim.cell("status"), message, fixes=fixes)


def _markup(claim: Claim) -> Iterator[Finding]:
    if claim.is_plain:
        return
    yield from outer_pipes(claim.line, None)
    for key, cell in zip(claim.table.keys, claim.line.cells(), strict=True):
        plain = meant_value(key, cell.text)
        if key and plain != cell.text:
            message = f"{COLUMNS[key]} holds Markdown, which other tools take literally. Write {quoted(plain)} alone."
            fix = replace("Make the cell plain", cell, plain, safe=_loses_nothing(key, cell.text, plain))
            yield catalog.CELL_MARKUP.at(cell, message, fixes=[fix])


def _loses_nothing(key: str, cell: str, plain: str) -> bool:
    if meant_value(key, plain) != plain:
        return False
    if key != "url":
        return cell.count("://") == plain.count("://")
    # A link that shows one address and leads to another needs a person to say which is the source.
    label = re.search(r"\[[*_`]*(?:https?://)?([\w-]+\.[\w.-]+/[^\s\]*`]*|(?<=//)[^\s\]*`]+)", cell)
    return label is None or label[1].replace("\\", "").rstrip("/") == plain.partition("://")[2].rstrip("/")
