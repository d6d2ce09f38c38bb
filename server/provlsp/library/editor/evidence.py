"""Claims as the Evidence view and the report show them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from provlsp.core.evidence import Evidence, Passage, Verdict
from provlsp.core.findings import Finding
from provlsp.library import catalog
from provlsp.library.editor.hover import proof
from provlsp.library.model.dependents import Citing, dependents_of
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim, Ledger
from provlsp.library.model.receipt import Receipt
from provlsp.library.model.snapshots import Backing, backing
from provlsp.library.model.weighing import CAPTIONS, support_of
from provlsp.match.result import diff_pieces
from provlsp.match.surroundings import in_context
from provlsp.support.showing import with_estimate


def claims_as_evidence(
    shelf: LibraryFiles, findings: Sequence[Finding], *, detailed: bool, citing: Citing | None = None
) -> Iterator[Evidence]:
    ledger = shelf.ledger
    if not isinstance(ledger, Ledger):
        return
    by_claim: dict[str | None, list[Finding]] = {}
    for finding in findings:
        by_claim.setdefault(finding.subject, []).append(finding)
    in_ledger = [
        each.location.start for each in by_claim.get(None, ()) if each.location.source.path == ledger.source.path
    ]
    faulty_lines = {ledger.source.position(start)[0] for start in in_ledger}
    for claim in ledger.claims:
        receipt = shelf.receipt(claim.id)
        found = backing(shelf, receipt) if isinstance(receipt, Receipt) and "snapshot" in receipt.values else None
        is_faulty = bool(faulty_lines) and ledger.source.position(claim.line.start)[0] in faulty_lines
        state, verdict = _standing(claim, isinstance(receipt, Receipt), found, by_claim.get(claim.id, ()))
        item = Evidence("claim", claim.id, claim.statement or "", state, verdict, claim.cell("id"), claim.url or "")
        item = item._replace(verdict="failed") if is_faulty else item
        if detailed:
            item = _with_details(
                item, shelf, claim, receipt if isinstance(receipt, Receipt) else None, found, citing or {}
            )
            if isinstance(receipt, Receipt) and receipt.values.get("excerpt"):
                item = with_estimate(item, support_of(shelf, claim, receipt), CAPTIONS)
        yield item
    for row in ledger.broken:
        if row.fault != "blank":
            yield Evidence(
                "claim", row.id or "(no ID)", row.line.content, "unreadable row", "failed", row.line.location
            )


def _standing(claim: Claim, has_receipt: bool, found: object, findings: Sequence[Finding]) -> tuple[str, Verdict]:
    """It rests on the files, not only on the findings: settings can turn a rule off, and that proves nothing."""
    severities = {finding.severity for finding in findings}
    rules = {finding.rule for finding in findings}
    verdict: Verdict = "unchecked"
    if not claim.is_opened:
        state = "UNVERIFIED" if claim.is_unverified else "no valid status"
    elif not has_receipt:
        state = "OPENED, no receipt"
    elif catalog.REFETCH_MISMATCH.name in rules:
        state = "OPENED, not on the live page"
    elif isinstance(found, Backing) and found.comparison.doubt:
        state = "OPENED, not checkable in its snapshot"
    elif isinstance(found, Backing) and not found.comparison.passed:
        state, verdict = "OPENED, not in its snapshot", "failed"
    elif catalog.REFETCH_FOUND.name in rules:
        state, verdict = "OPENED, on the live page", "passed"
    elif isinstance(found, Backing) and found.is_only_the_excerpt():
        state = "OPENED, snapshot of the excerpt alone"
    elif isinstance(found, Backing):
        state, verdict = "OPENED, in its snapshot", "passed"
    else:
        state = "OPENED, no snapshot" if found is None else "OPENED, snapshot damaged"
    if "error" in severities:
        return state, "failed"
    return state, "warning" if "warning" in severities and verdict != "failed" else verdict


def _with_details(
    item: Evidence, shelf: LibraryFiles, claim: Claim, receipt: Receipt | None, found: object, citing: Citing
) -> Evidence:
    values = receipt.values if receipt else {}
    facts = {
        "Domain": claim.domain,
        "Published": claim.published,
        "Accessed": claim.accessed,
        "Dependents": dependents_of(claim, citing) or claim.dependents,
        "Fetched": values.get("fetched_at"),
        "Tool": values.get("tool"),
        "Result": values.get("result"),
        "Snapshot": proof(shelf, receipt) if receipt and values.get("excerpt") else None,
    }
    item = item._replace(facts=[(label, value) for label, value in facts.items() if value])
    if receipt is None or not values.get("excerpt"):
        return item
    own = Passage("The receipt's excerpt", receipt.excerpt)
    if not isinstance(found, Backing) or not found.comparison.is_near or found.comparison.span is None:
        return item._replace(passages=[own])
    if found.comparison.passed:
        return item._replace(
            passages=[in_context("The excerpt in its snapshot", found.snapshot.page.text, *found.comparison.span)]
        )
    nearest = in_context("The nearest passage in the snapshot", found.snapshot.page.text, *found.comparison.span)
    if found.comparison.differences:
        return item._replace(passages=[nearest], differences=diff_pieces(receipt.excerpt, found.comparison))
    return item._replace(passages=[nearest, own])
