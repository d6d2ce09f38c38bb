"""Where a row and its receipt disagree."""

from __future__ import annotations

from collections.abc import Iterator

from provlsp.core.findings import Finding, Fix, Related, Rule, replace
from provlsp.core.wording import listed, quoted
from provlsp.library import catalog
from provlsp.library.model.drafts import set_cell
from provlsp.library.model.ledger import Claim
from provlsp.library.model.receipt import Receipt
from provlsp.sources.urls import differences, source_key

_WAYS = {
    "scheme": "the scheme",
    "www": "a leading www",
    "trailing-slash": "a trailing slash",
    "tracking": "a tracking query",
    "fragment": "the fragment after #",
}


def url_drift(claim: Claim, receipt: Receipt) -> Iterator[Finding]:
    ours, theirs = claim.url or "", receipt.values["url"]
    ways = url_differences(ours, theirs)
    how = f"They differ in {listed(ways)}" if ways else "That is another page"
    advice = f"{how}. Keep the address that was really fetched{'' if ways else ', or capture the other page'}."
    is_one_page = ways and (_WAYS["fragment"] not in ways or source_key(ours) == source_key(theirs))
    # A fetch of one page is no evidence for another, so its receipt is never given the other's address.
    is_evidence = any(receipt.values.get(name) for name in ("fetched_at", "result", "snapshot"))
    findings = _drift(catalog.URL_DRIFT, claim, receipt, "url", "URL", advice)
    return findings if is_one_page or not is_evidence else (each._replace(fixes=each.fixes[:1]) for each in findings)


def date_drift(claim: Claim, receipt: Receipt) -> Iterator[Finding]:
    advice = "Write the date in both exactly as the page prints it, or unknown."
    return _drift(catalog.DATE_DRIFT, claim, receipt, "published", "date", advice)


def _drift(rule: Rule, claim: Claim, receipt: Receipt, key: str, noun: str, advice: str) -> Iterator[Finding]:
    cell, field = claim.cell(key), receipt.place(key)
    ours, theirs = getattr(claim, key), receipt.values[key]
    fixes = [Fix(f"Use the receipt's {noun} in the ledger", [set_cell(claim, key, theirs)])]
    if ours:
        fixes.append(replace(f"Use the ledger's {noun} in the receipt", field, ours))
    message = f"The receipt has {quoted(theirs, 160)} for this {noun}. {advice}"
    yield rule.at(cell, message, fixes=fixes, related=[Related(field, f"the receipt's {noun}")])
    message = f"The ledger has {quoted(ours, 160)} for this {noun}. {advice}"
    yield rule.at(field, message, fixes=fixes, related=[Related(cell, f"the ledger's {noun}")])._replace(mirror=True)


def url_differences(first: str, second: str) -> list[str] | None:
    """How two spellings of one page's address differ. None if they are different pages."""
    ways = differences(first, second)
    return None if ways is None else [_WAYS[way] for way in ways] or ["spelling only"]
