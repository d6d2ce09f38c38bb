"""What re-fetches saw. It holds for those words on that page, whatever else becomes of the receipt or its name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from provlsp.core.editor import Action
from provlsp.core.findings import Finding
from provlsp.core.text import Location
from provlsp.core.wording import quoted
from provlsp.library import catalog
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim, Ledger
from provlsp.library.model.receipt import Receipt, visible
from provlsp.library.rules.snapshots import differing_words

if TYPE_CHECKING:
    from provlsp.library.actions.refetch import Refetched


class Sighting(list[Finding]):
    """The findings of one look at a page. A capture has no `result`: it found the words, and its receipt says so."""

    def __init__(self, url: str, excerpt: str, result: Refetched | None = None) -> None:
        receipt = result and result.target.receipt
        super().__init__(_findings(result, result.target.id, receipt) if result and receipt else ())
        self.url, self.words, self.result = url, visible(excerpt), result


class Sightings:
    def __init__(self) -> None:
        # By URL and words: the last reading of the page, then the last failure to read it since.
        self._results: dict[str, dict[str, list[Refetched]]] = {}

    def add(self, sighting: Sighting) -> None:
        page, result = self._results.setdefault(sighting.url, {}), sighting.result
        earlier = page.pop(sighting.words, [])
        if result:
            page[sighting.words] = [*(each for each in earlier if each.comparison and not result.comparison), result]

    def findings(self, shelf: LibraryFiles) -> Iterator[Finding]:
        for claim, receipt, result in self._applying(shelf):
            yield from _findings(result, claim.id, receipt)

    def actions(self, shelf: LibraryFiles, cursor: Location) -> Iterator[Action]:
        for claim, receipt, result in self._applying(shelf):
            on_row = cursor.source.path == shelf.layout.ledger and claim.line.location.holds(cursor.start)
            if result.comparison and result.outcome != "found" and (on_row or cursor.source is receipt.source):
                title, arguments = "Capture again, with other words", {"id": claim.id}
                if passage := _new_passage(result):
                    title = f"Capture the page's new passage: {quoted(passage, 70)}"
                    arguments["quote"] = passage
                yield Action(title, "provlsp.capture", arguments, cursor)

    def _applying(self, shelf: LibraryFiles) -> Iterator[tuple[Claim, Receipt, Refetched]]:
        for claim in shelf.ledger.claims if self._results and isinstance(shelf.ledger, Ledger) else ():
            receipt = shelf.receipt(claim.id) if (page := self._results.get(claim.url or "")) else None
            if page and isinstance(receipt, Receipt) and receipt.values.get("url") == claim.url:
                yield from ((claim, receipt, result) for result in page.get(visible(receipt.excerpt), ()))


def _new_passage(result: Refetched) -> str:
    if result.caveat:
        return visible(result.caveat.wording)
    return visible(result.comparison.nearest) if result.comparison and result.outcome == "changed" else ""


def _findings(result: Refetched, claim_id: str, receipt: Receipt) -> Iterator[Finding]:
    when = f"at {result.fetched_at}" if result.fetched_at else "now"
    notes = "".join(f" Note: {note}." for note in result.notes)
    comparison, target = result.comparison, result.target
    if result.how and result.how.retraction:
        words = quoted(result.how.retraction, 150)
        message = f"The live page says that it is retracted: {words}. Rest the claim on another source."
        yield catalog.PAGE_RETRACTED.at(receipt.place("url"), message, claim_id)
    if comparison is None:
        message = (
            f"The page could not be read {when} ({result.outcome}): {result.detail}. "
            "That says nothing about the excerpt."
        )
        yield catalog.REFETCH_INCONCLUSIVE.at(receipt.place("url"), message + notes, claim_id)
    elif result.outcome == "found":
        message = f"The excerpt was on the live page {when} (rung: {comparison.rung})."
        yield catalog.REFETCH_FOUND.at(receipt.place("url"), message + notes, claim_id)
    else:
        affected = f"Review {target.dependents}, then capture" if target.dependents else "Capture"
        message = f"The excerpt was not on the live page {when}: {result.detail}. {affected} it again.{notes}"
        # The differences are places in the excerpt as it was wrapped then.
        is_placed = result.outcome == "changed" and target.receipt and target.receipt.excerpt == receipt.excerpt
        for index, at in enumerate(differing_words(receipt, comparison) if is_placed else [receipt.place("excerpt")]):
            yield catalog.REFETCH_MISMATCH.at(at, message, claim_id)._replace(mirror=index > 0)
