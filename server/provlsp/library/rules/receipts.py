"""Each claim against its receipt, and receipts that have no claim."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence

from provlsp.core.catalog import FAILED_FETCH
from provlsp.core.files import Unreadable
from provlsp.core.findings import Finding, Fix, Related
from provlsp.core.text import TextFile
from provlsp.core.wording import quoted
from provlsp.library import catalog
from provlsp.library.model.drafts import add_row, mark_unverified, scaffold, set_cell
from provlsp.library.model.fetch_results import RETRACTION_REMARK, says_failed
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim, Ledger, is_safe_id
from provlsp.library.model.receipt import MIN_EXCERPT, Receipt
from provlsp.library.model.times import DAY, accessed_seconds, timestamp_seconds
from provlsp.library.rules import fields
from provlsp.library.rules.conflicts import merge_conflicts
from provlsp.page.challenge import is_challenge_text

_NUMBERS = re.compile(r"\d[\d,.:]*(?<=\d)(?:%| ?[mbt]r?illion)?").findall


def missing_receipts(shelf: LibraryFiles, claims: Sequence[Claim]) -> Iterator[Finding]:
    names = shelf.receipt_names
    by_lower = {name.lower(): name for name in names} if claims and not isinstance(names, Unreadable) else {}
    for claim in claims:
        fixes = mark_unverified(claim)
        if other := by_lower.get(f"{claim.id}.md".lower()):
            advice = f"Rename receipts/{other}, which differs in case."
        else:
            advice = "Capture the page, or mark the claim UNVERIFIED."
            fixes.insert(0, Fix(f"Scaffold receipt for {claim.id}", [scaffold(shelf.layout, claim)]))
        message = f"{claim.id} is {claim.status}, but receipts/{claim.id}.md does not exist. {advice}"
        yield catalog.MISSING_RECEIPT.at(claim.cell("id"), message, claim.id, fixes)


def receipts(pairs: Sequence[tuple[Claim, Receipt]], now: float) -> Iterator[Finding]:
    for claim, receipt in pairs:
        # A pair that was in order stays so, wherever its row moves to: only a future time changes with the clock.
        row = claim[4:]
        if receipt.verdicts.get("in order with") != row:
            if findings := [finding._replace(subject=claim.id) for finding in _judge(claim, receipt, now)]:
                yield from findings
            else:
                receipt.verdicts["in order with"] = row


def _judge(claim: Claim, receipt: Receipt, now: float) -> Iterator[Finding]:
    values = receipt.values
    has_failed = says_failed(values.get("result", ""))
    owns_up = has_failed and claim.is_unverified
    yield from merge_conflicts(receipt.source)
    yield from fields.presence(receipt, claim, needs_excerpt=not owns_up)
    if receipt.is_styled or receipt.is_unindented:
        yield from fields.style(receipt)
    if "snapshot" not in values and "sha256:" in receipt.source.text:
        yield from fields.misspelt_snapshot(receipt)
    if words := values.get("result", "").partition(RETRACTION_REMARK)[2]:
        message = f"The page says that it is retracted: {quoted(words, 150)}. Rest the claim on another source."
        yield catalog.PAGE_RETRACTED.at(receipt.place("result"), message)
    if has_failed and not claim.is_unverified:
        message = (
            f"{quoted(values['result'])} is a failed fetch, so the page was not opened. "
            "Fetch it again, or mark the claim UNVERIFIED."
        )
        status = [Related(claim.cell("status"), "the claim's status")]
        yield FAILED_FETCH.at(receipt.place("result"), message, fixes=mark_unverified(claim), related=status)
    if values.get("fetched_at"):
        yield from _times(claim, receipt, now)
    if values.get("url") and claim.url not in (None, values["url"]):
        from provlsp.library.rules.drift import url_drift

        yield from url_drift(claim, receipt)
    published = values.get("published")
    both_unknown = published == "unknown" == (claim.published or "").lower()
    if published and claim.published not in (None, published) and not both_unknown:
        from provlsp.library.rules.drift import date_drift

        yield from date_drift(claim, receipt)
    if values.get("excerpt") and not owns_up:
        yield from _excerpt(claim, receipt)


def _times(claim: Claim, receipt: Receipt, now: float) -> Iterator[Finding]:
    written = receipt.values["fetched_at"]
    fetched = timestamp_seconds(written)
    if fetched is None:
        yield fields.invalid_timestamp(receipt)
    elif fetched > now + DAY:
        message = f"{written} is in the future. Give the time that the clock showed at the fetch."
        yield catalog.FUTURE_TIMESTAMP.at(receipt.place("fetched_at"), message)
    elif claim.accessed and claim.accessed != (day := written[:10]):
        accessed = accessed_seconds(claim.accessed)
        # A date is compared with the day of the fetch, and a timestamp with its moment.
        moment = fetched - fetched % DAY if len(claim.accessed) == len(day) else fetched
        if accessed is not None and abs(accessed - moment) > DAY:
            message = f"Accessed is {claim.accessed}, but the fetch was on {day}. Take that date, or capture again."
            fix = Fix(f"Set Accessed to {day}", [set_cell(claim, "accessed", day)])
            related = [Related(receipt.place("fetched_at"), "the time of the fetch")]
            yield catalog.ACCESSED_DRIFT.at(claim.cell("accessed"), message, fixes=[fix], related=related)


def _excerpt(claim: Claim, receipt: Receipt) -> Iterator[Finding]:
    excerpt, published = receipt.values["excerpt"], receipt.values.get("published")
    yield from fields.run_on(receipt)
    if receipt.excerpt_length < MIN_EXCERPT:
        message = (
            f"The excerpt has {receipt.excerpt_length} of the {MIN_EXCERPT} characters it needs. "
            "Copy more of the passage."
        )
        yield catalog.SHORT_EXCERPT.at(receipt.place("excerpt"), message)
    # With its line breaks where it has some: a heading shows only by those.
    block = "" if receipt.is_styled else receipt.source.text[receipt.block[0] : receipt.block[1]]
    if is_challenge_text(block or excerpt):
        message = (
            "This is a bot check or an access-denied page, not the source. "
            "Capture the real page, or mark the claim UNVERIFIED."
        )
        fixes = [] if claim.is_unverified else mark_unverified(claim)
        yield catalog.CHALLENGE_EXCERPT.at(receipt.place("excerpt"), message, fixes=fixes)
    if published and published != "unknown" and not fields.shows_date(excerpt, published):
        message = (
            f"The excerpt does not show {quoted(published)}. "
            "Extend it to the date as the page prints it, or write unknown."
        )
        yield catalog.DATE_NOT_IN_EXCERPT.at(receipt.place("published"), message)
    numbers = _NUMBERS(claim.statement or "")
    if numbers and not set(_NUMBERS(excerpt)).issuperset(numbers):
        from provlsp.library.rules.figures import figures

        yield from figures(claim, receipt)


def orphans(shelf: LibraryFiles, ledger: Ledger) -> Iterator[Finding]:
    names = shelf.receipt_names
    if isinstance(names, Unreadable):
        return
    unclaimed = [name[:-3] for name in names if name[:-3] not in ledger.ids and name.endswith(".md")]
    in_any_case = {claim_id.lower() for claim_id in ledger.ids} if unclaimed else set()
    for claim_id in unclaimed:
        if claim_id.upper().startswith("CLAIM-") and claim_id.lower() not in in_any_case:
            yield _orphan(shelf, ledger, claim_id)


def _orphan(shelf: LibraryFiles, ledger: Ledger, claim_id: str) -> Finding:
    receipt = shelf.receipt(claim_id)
    message = f"The ledger has no row for {claim_id}, so this receipt is not checked. Add the row, or delete the file."
    if not isinstance(receipt, Receipt) or not is_safe_id(claim_id):
        return catalog.ORPHAN_RECEIPT.at(
            TextFile(os.path.join(shelf.layout.receipts, f"{claim_id}.md"), "").at(), message, claim_id
        )
    values = receipt.values
    fetched = values.get("fetched_at", "")
    row = {
        "id": claim_id,
        "url": values.get("url", ""),
        "published": values.get("published", ""),
        "accessed": fetched[:10] if timestamp_seconds(fetched) is not None else "",
        "status": "UNVERIFIED" if says_failed(values.get("result", "")) else "OPENED",
        "dependents": "none",
    }
    fix = Fix(f"Add a row for {claim_id} to the ledger", [add_row(ledger, row)])
    return catalog.ORPHAN_RECEIPT.at(receipt.source.line(0), message, claim_id, [fix])
