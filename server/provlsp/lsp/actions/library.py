"""Capture and re-fetch."""

from __future__ import annotations

from provlsp.core.errors import UserError
from provlsp.core.files import Files
from provlsp.core.findings import Finding, NewFile
from provlsp.core.writing import Write, write_all
from provlsp.library import catalog
from provlsp.library.actions import refetch_output
from provlsp.library.actions.refetch import Refetched
from provlsp.library.model.drafts import scaffold
from provlsp.library.model.layout import LibraryFiles, LibraryPaths
from provlsp.library.model.receipt import Receipt
from provlsp.library.project import Library
from provlsp.library.rules.snapshots import differing_words
from provlsp.lsp.actions.call import Call, Outcome, scratch_path
from provlsp.lsp.convert import path_of
from provlsp.operations.base import Host
from provlsp.operations.capture import OPERATION as CAPTURE
from provlsp.operations.refetch import OPERATION as REFETCH

_CAPTURE_KEYS = ("url", "quote", "statement", "domain", "published", "candidate", "force", "snapshot")


async def capture(library: Library, call: Call) -> Outcome:
    layout, saved = library.layout, call.arguments.get("fromFile")
    if saved is not None and path_of(saved) is None:
        raise UserError('"fromFile" must be the file: URI of a page that you saved.')
    claim_id = call.arguments.get("id") or layout.claim_id_of(call.path or "") or ""
    result = await call.run(CAPTURE, *_CAPTURE_KEYS, library=layout.ledger, id=claim_id, from_file=path_of(saved))
    if result.needs == ["quote"] and call.host.prompts:
        return await _ask_for_words(layout, result.id, call.host)
    data: dict[str, dict[str, object]] = {
        "captured": {"id": result.id, "excerpt": result.excerpt},
        "not-captured": {},
        "ambiguous": {"candidates": list(result.passages)},
        "lacking": {"needs": result.needs},
        "declined": {"declined": True},
    }
    receipt = layout.receipt(result.id) if result.ok else None
    return Outcome(result.ok, result.summary(), receipt, data[result.outcome])


async def _ask_for_words(layout: LibraryPaths, claim_id: str, host: Host) -> Outcome:
    """For a client with no input box: the receipt is the place to type."""
    claim = LibraryFiles(layout, host.context(layout.folder).files).require_ledger().by_id.get(claim_id)

    def plan(files: Files) -> list[NewFile]:
        return [scaffold(layout, claim)] if claim and LibraryFiles(layout, files).receipt(claim_id) is None else []

    await host.apply("Scaffold receipt", layout.folder, plan)
    message = 'Type a few words of the passage under "excerpt: |" in the receipt, then capture again.'
    return Outcome(False, message, layout.receipt(claim_id) if claim else None, {"needs": ["quote"]})


async def refetch(library: Library, call: Call) -> Outcome:
    result = await call.run(REFETCH, "ids", "sample", "seed", path=library.anchor)
    report = scratch_path(library.anchor, "refetch.md")
    write_all([Write.replacing(report, refetch_output.as_markdown(result.claims, result.seed))])
    observations = {
        each.target.receipt.source.path: _observed(each, each.target.receipt)
        for each in result.claims
        # A result lasts as long as its receipt, so it must be about the receipt's own URL.
        if each.target.receipt and not each.target.has_drifted
    }
    return Outcome(result.ok, result.summary(), report, result.to_json(), observations)


def _observed(result: Refetched, receipt: Receipt) -> list[Finding]:
    when = f"at {result.fetched_at}" if result.fetched_at else "now"
    notes = "".join(f" Note: {note}." for note in result.notes)
    claim_id, comparison = result.target.id, result.comparison
    if comparison is None:
        message = (
            f"The page could not be read {when} ({result.outcome}): {result.detail}. "
            "That says nothing about the excerpt."
        )
        return [catalog.REFETCH_INCONCLUSIVE.at(receipt.place("url"), message + notes, claim_id)]
    if comparison.passed:
        message = f"The excerpt was on the live page {when} (rung: {comparison.rung})."
        return [catalog.REFETCH_FOUND.at(receipt.place("url"), message + notes, claim_id)]
    affected = f"Review {result.target.dependents}, then capture" if result.target.dependents else "Capture"
    message = f"The excerpt was not on the live page {when}: {result.detail}. {affected} it again.{notes}"
    places = differing_words(receipt, comparison) if result.outcome == "changed" else [receipt.place("excerpt")]
    return [
        catalog.REFETCH_MISMATCH.at(at, message, claim_id)._replace(mirror=index > 0) for index, at in enumerate(places)
    ]
