"""Capture and re-fetch."""

from __future__ import annotations

from provlsp.core.errors import UserError
from provlsp.core.files import Files
from provlsp.core.findings import NewFile
from provlsp.core.wording import quoted
from provlsp.core.writing import Write, write_all
from provlsp.library.actions import refetch_output
from provlsp.library.editor.sightings import Sighting
from provlsp.library.model.drafts import scaffold
from provlsp.library.model.layout import LibraryFiles, LibraryPaths
from provlsp.library.project import Library
from provlsp.lsp.actions.call import Call, Outcome, scratch_path
from provlsp.lsp.convert import path_of
from provlsp.operations.base import Host, Question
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
    nearest = result.passages[0] if result.mend == "quote" and result.passages else None
    if result.outcome == "not-captured" and nearest and call.host.prompts and not call.arguments.get("quote"):
        question = Question(f"{result.message} Capture the page's passage?\n{quoted(nearest, 600)}", ["Capture"])
        if await call.host.ask(question) is not None:
            # Any question about replacing the receipt came before the fetch.
            again = {**call.arguments, "quote": nearest, "force": True}
            return await capture(library, call._replace(arguments=again))
    data: dict[str, dict[str, object]] = {
        "captured": {"id": result.id, "excerpt": result.excerpt},
        "not-captured": {"mend": "fromFile" if result.mend == "from_file" else result.mend, "nearest": nearest},
        "ambiguous": {"candidates": list(result.passages)},
        "lacking": {"needs": result.needs},
        "declined": {"declined": True},
    }
    receipt = layout.receipt(result.id) if result.ok else None
    seen = {receipt: Sighting(result.url or "", result.excerpt or "")} if receipt and saved is None else {}
    return Outcome(result.ok, result.summary(), receipt, data[result.outcome], seen)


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
        each.target.receipt.source.path: Sighting(each.target.url, each.target.receipt.excerpt, each)
        for each in result.claims
        # A result is shown on the receipt, so it must be about the receipt's own URL.
        if each.target.receipt and not each.target.has_drifted
    }
    return Outcome(result.ok, result.summary(), report, result.to_json(), observations)
