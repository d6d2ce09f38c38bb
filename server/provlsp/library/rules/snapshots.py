"""Each excerpt against the snapshot of its page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from provlsp.core import remedies
from provlsp.core.files import Unreadable
from provlsp.core.findings import Finding, Fix, Related, replace
from provlsp.core.text import Location
from provlsp.library import catalog
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim
from provlsp.library.model.receipt import Receipt, indented
from provlsp.library.model.snapshots import Backing, backing, caveat_of
from provlsp.match.result import Caveat, Comparison, diff_line

_MAX_UNDERLINES = 8


def snapshots(shelf: LibraryFiles, pairs: Sequence[tuple[Claim, Receipt]], backed: set[str]) -> Iterator[Finding]:
    """Adds to `backed` the ID of each claim whose excerpt is in its snapshot."""
    for claim, receipt in pairs:
        found = backing(shelf, receipt)
        if isinstance(found, Backing):
            if found.comparison.passed:
                backed.add(claim.id)
                if found.is_only_the_excerpt():
                    message = "The snapshot holds only the excerpt, so it backs nothing. Capture the whole page."
                    yield catalog.SNAPSHOT_ONLY_EXCERPT.at(receipt.place("snapshot"), message, claim.id)
                if caveat := caveat_of(receipt, found):
                    yield _misleading(claim, receipt, found, caveat)
            elif doubt := found.comparison.doubt:
                message = f"The excerpt is unchecked: {doubt}. Compare it with the page by eye."
                yield catalog.EXCERPT_NOT_CHECKABLE.at(receipt.place("excerpt"), message, claim.id)
            elif receipt.values.get("excerpt"):
                yield from _not_on_page(claim, receipt, found)
        elif isinstance(found, Unreadable) and found.cause == "not-a-file":
            yield found.finding(receipt.place("snapshot"), claim.id)
        else:
            fault = f"The snapshot {found.reason.partition('. ')[0]}" if isinstance(found, Unreadable) else found
            message = f"{fault}, so the excerpt is unchecked. Restore it, or {remedies.CAPTURE_AGAIN}."
            yield catalog.SNAPSHOT_DAMAGED.at(receipt.place("snapshot"), message, claim.id)


def _misleading(claim: Claim, receipt: Receipt, found: Backing, caveat: Caveat) -> Finding:
    fixes = [_reworded(caveat.remedy, receipt, caveat.wording)] if caveat.wording else []
    related = [Related(found.snapshot.locate(caveat.span), "the passage in the snapshot")]
    message = f"The excerpt misleads: {caveat.message}. {caveat.remedy}."
    return catalog.EXCERPT_MISLEADING.at(receipt.place("excerpt"), message, claim.id, fixes, related)


def _not_on_page(claim: Claim, receipt: Receipt, found: Backing) -> Iterator[Finding]:
    comparison, rule = found.comparison, catalog.EXCERPT_NOT_ON_PAGE
    if not comparison.is_near or comparison.span is None:
        message = (
            "The excerpt is not in the snapshot of its page, and nothing there is like it. Capture the passage again."
        )
        yield rule.at(receipt.place("excerpt"), message, claim.id)
        return
    message = f"The excerpt is not in the snapshot of its page: {what_differs(comparison)}. Use the page's own wording."
    related = [Related(found.snapshot.locate(comparison.span), "the passage in the snapshot")]
    fixes = [_reworded("Use the page's own wording", receipt, comparison.nearest)]
    for index, where in enumerate(differing_words(receipt, comparison)):
        yield rule.at(where, message, claim.id, fixes, related)._replace(mirror=index > 0)


def what_differs(comparison: Comparison) -> str:
    return diff_line(comparison) or comparison.reason or "its spacing or punctuation differs"


def differing_words(receipt: Receipt, comparison: Comparison) -> list[Location]:
    """Words that the page lacks; where the excerpt leaves some out, the words on either side."""
    excerpt, places = receipt.excerpt, []
    for difference in comparison.differences[:_MAX_UNDERLINES]:
        start, end = difference.expected_span
        if start == end:
            before, after = excerpt[:start].rstrip(), excerpt[end:].lstrip()
            start = len(before) - min(len(before.rsplit(None, 1)[-1]) if before else 0, 12)
            end = len(excerpt) - len(after) + min(len(after.split(None, 1)[0]) if after else 0, 12)
        places.append(receipt.excerpt_span(start, end))
    return places or [receipt.place("excerpt")]


def _reworded(title: str, receipt: Receipt, wording: str) -> Fix:
    source, where = receipt.source, receipt.place("excerpt")
    start = next(field.label.end for field in receipt.fields() if field.name == "excerpt")
    block = (" |\n" + indented(wording).removesuffix("\n")).replace("\n", source.newline)
    return replace(title, source.at(start, where.end), block)
