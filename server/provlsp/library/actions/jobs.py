"""Capture and re-fetch as an editor runs them."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Mapping
from typing import Any, TypeVar

from provlsp.core.errors import UserError
from provlsp.core.findings import Finding, Fix
from provlsp.core.jobs import Job, Outcome, scratch_path
from provlsp.core.wording import clipped, quoted
from provlsp.core.writing import Write, write_all
from provlsp.library import catalog
from provlsp.library.actions import capture as capturing
from provlsp.library.actions import refetch as refetching
from provlsp.library.actions import refetch_output
from provlsp.library.actions.passage import NotCapturedError
from provlsp.library.model.drafts import scaffold
from provlsp.library.model.layout import LibraryFiles, LibraryPaths
from provlsp.library.model.receipt import Receipt
from provlsp.library.rules.snapshots import differing_words

T = TypeVar("T")
_MAX_BUTTONS = 6


def _argument(arguments: Mapping[str, Any], name: str, kind: type[T]) -> T | None:
    value = arguments.get(name)
    if value is not None and type(value) is not kind:
        raise UserError(f'"{name}" must be of the type {kind.__name__}.')
    return value


async def capture(layout: LibraryPaths, arguments: Mapping[str, Any], job: Job) -> Outcome:
    url, quote, statement, domain, published = (
        _argument(arguments, name, str) for name in ("url", "quote", "statement", "domain", "published")
    )
    claim_id = _argument(arguments, "id", str) or layout.claim_id_of(job.path or "") or ""
    candidate, force = _argument(arguments, "candidate", int), bool(_argument(arguments, "force", bool))
    request = capturing.Request(claim_id, url, quote, statement, domain, published, candidate, force)
    try:
        return await _capture(layout, request, job)
    except capturing.LackingError as error:
        return Outcome(False, str(error), data={"needs": error.needs})
    except NotCapturedError as error:
        if error.is_ambiguous:
            return Outcome(False, str(error), data={"candidates": list(error.passages)})
        nearest = "".join(f" Nearest passage: {quoted(passage, 300)}" for passage in error.passages)
        return Outcome(False, f"{error} Nothing was written.{nearest}")


async def _capture(layout: LibraryPaths, request: capturing.Request, job: Job) -> Outcome:
    shelf = LibraryFiles(layout, job.context.files)
    try:
        url = capturing.completed(shelf, request).url or ""
    except capturing.LackingError as error:
        if job.client_prompts or error.needs not in (["quote"], ["force"]):
            raise
        if error.needs == ["quote"]:
            return await _ask_for_words(shelf, request.id, job)
        if await job.choose(f"{error} Replace its evidence with a new capture?", ["Replace"]) is None:
            return Outcome(False, "The receipt was left as it is.", data={"declined": True})
        return await _capture(layout, request._replace(force=True), job)
    job.progress(0, 1, url)
    visit = await capturing.fetch_page(
        url, allow_private_network=job.allow_private_network, contact=job.context.settings.contact
    )
    try:
        planned = await _plan(shelf, request, visit, job)
    except NotCapturedError as error:
        if job.client_prompts or not error.is_ambiguous or len(error.passages) > _MAX_BUTTONS:
            raise
        buttons = [f"{number}. {clipped(passage, 90)}" for number, passage in enumerate(error.passages, 1)]
        if (chosen := await job.choose("The words stand in several passages. Which is meant?", buttons)) is None:
            raise
        planned = await _plan(shelf, request._replace(candidate=chosen + 1), visit, job)
    await job.apply(Fix(f"Capture {request.id}", planned.changes))
    message = f"Captured {request.id}: {quoted(planned.excerpt, 120)} {planned.warning}".rstrip()
    return Outcome(True, message, layout.receipt(request.id), {"id": request.id, "excerpt": planned.excerpt})


async def _plan(
    before: LibraryFiles, request: capturing.Request, visit: capturing.Visit, job: Job
) -> capturing.Capture:
    return await asyncio.to_thread(
        capturing.plan, before, LibraryFiles(before.layout, job.latest().files), request, visit
    )


async def _ask_for_words(shelf: LibraryFiles, claim_id: str, job: Job) -> Outcome:
    """For a client with no input box: the receipt is the place to type."""
    claim = shelf.require_ledger().by_id.get(claim_id)
    if claim and shelf.receipt(claim_id) is None:
        await job.apply(Fix("Scaffold receipt", [scaffold(shelf.layout, claim)]))
    message = 'Type a few words of the passage under "excerpt: |" in the receipt, then capture again.'
    return Outcome(False, message, shelf.layout.receipt(claim_id) if claim else None, {"needs": ["quote"]})


async def refetch(layout: LibraryPaths, arguments: Mapping[str, Any], job: Job) -> Outcome:
    targets = refetching.targets_in(LibraryFiles(layout, job.context.files))
    ids, seed = _argument(arguments, "ids", list), None
    if ids is not None:
        targets = refetching.select_named(targets, [str(each) for each in ids])
    elif _argument(arguments, "sample", bool):
        seed = secrets.randbelow(10**6)
        targets = refetching.select_sample(targets, seed)
    else:
        targets = refetching.select_all(targets)
    results = await refetching.refetch(
        targets, job.progress, allow_private_network=job.allow_private_network, contact=job.context.settings.contact
    )
    report = scratch_path(layout.ledger, "refetch.md")
    write_all([Write.replacing(report, refetch_output.as_markdown(results, seed))])
    first = results[0]
    message = (
        f"{first.target.id} {first.outcome}: {first.detail}."
        if len(results) == 1
        else f"Re-fetched {refetching.totals(results)}"
    )
    return Outcome(
        all(result.outcome == "found" for result in results),
        message + ("" if seed is None else f" Seed {seed}."),
        report,
        refetch_output.as_json(results, seed),
        {
            each.target.receipt.source.path: _observed(each, each.target.receipt)
            for each in results
            # A result lasts as long as its receipt, so it must be about the receipt's own URL.
            if each.target.receipt and not each.target.has_drifted
        },
    )


def _observed(result: refetching.Refetched, receipt: Receipt) -> list[Finding]:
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
