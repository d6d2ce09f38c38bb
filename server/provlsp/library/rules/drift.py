"""Where a row and its receipt disagree."""

from __future__ import annotations

from collections.abc import Iterator
from urllib.parse import parse_qsl, unquote, urlsplit

from provlsp.core.findings import Finding, Fix, Related, Rule, replace
from provlsp.core.wording import listed, quoted
from provlsp.library import catalog
from provlsp.library.model.drafts import set_cell
from provlsp.library.model.ledger import Claim
from provlsp.library.model.receipt import Receipt

_TRACKING = ("utm_", "fbclid", "gclid", "msclkid", "mc_cid", "mc_eid", "igshid", "ref_src", "_ga", "yclid")


def url_drift(claim: Claim, receipt: Receipt) -> Iterator[Finding]:
    ours, theirs = claim.url or "", receipt.values["url"]
    ways = url_differences(ours, theirs)
    how = f"They differ in {listed(ways)}" if ways else "That is another page"
    advice = f"{how}. Keep the address that was really fetched."
    return _drift(catalog.URL_DRIFT, claim, receipt, "url", "URL", advice)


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
    try:
        one, two = urlsplit(first), urlsplit(second)
    except ValueError:
        return None
    hosts = [url.netloc.lower() for url in (one, two)]
    paths = [unquote(url.path) for url in (one, two)]
    queries = [parse_qsl(url.query, keep_blank_values=True) for url in (one, two)]
    kept = [sorted(pair for pair in query if not pair[0].startswith(_TRACKING)) for query in queries]
    if hosts[0].removeprefix("www.") != hosts[1].removeprefix("www.") or paths[0].rstrip("/") != paths[1].rstrip("/"):
        return None
    if kept[0] != kept[1]:
        return None
    ways = {
        "the scheme": one.scheme != two.scheme,
        "a leading www": hosts[0] != hosts[1],
        "a trailing slash": paths[0] != paths[1],
        "a tracking query": sorted(queries[0]) != sorted(queries[1]),
        "the fragment after #": one.fragment != two.fragment,
    }
    return [way for way, differs in ways.items() if differs] or ["spelling only"]
