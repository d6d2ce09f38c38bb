"""The editor's commands. Those that write say first what will change."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Sequence

from provlsp.cards.actions.corrections import apply_batch, default_operator, plan_batch
from provlsp.cards.actions.guards import refuse_unchangeable, refuse_unlisted
from provlsp.cards.actions.rebuild import plan_rebuild, rebuild_cards
from provlsp.cards.actions.reports import build_report, write_reports
from provlsp.cards.audit.auditing import Audited, audit_card, summary
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import PackPaths
from provlsp.cards.model.discovery import is_proposal_in, proposals_in
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files, is_within
from provlsp.core.jobs import Job, Outcome
from provlsp.core.wording import counted

_PREVIEWED = 8
_DECLINED = Outcome(False, "Nothing was changed.", data={"declined": True})


async def audit(layout: PackPaths, job: Job) -> Outcome:
    """Of the saved files, since the reports stay beside them and are read as theirs."""
    files = job.context.files
    pack = Contents(layout, Files(files.disk), job.context.settings)
    refuse_unlisted(pack)
    audited = await _audit_with_progress(pack, job)
    report = build_report(pack, audited)
    _refuse_unsaved(layout, job.latest().files, [layout.markdown_report, layout.json_report])
    write_reports(layout, report)
    sentences = [f"Audited {summary(pack, audited)}.", *report["not_checked"]]
    if report["problems"]:
        sentences.append(f"The pack's files have {counted(len(report['problems']), 'other problem')}.")
    read = [path for path in files.buffers if path == layout.config or is_within(path, layout.evidence)]
    if unsaved := sum(map(files.is_unsaved, read)):
        sentences.append(f"Unsaved edits in {counted(unsaved, 'file')} were left out.")
    data = {"totals": report["totals"], "notChecked": report["not_checked"]}
    return Outcome(True, " ".join(sentences), layout.markdown_report, data)


async def pick_proposal(layout: PackPaths, job: Job) -> str | None:
    """The file that the command was given, else the pack's proposal. None if the user declines to choose."""
    if job.path and is_proposal_in(layout, job.context.files, job.path):
        return job.path
    paths = list(proposals_in(layout, job.context))
    if not paths:
        raise UserError("This pack has no proposal. Draft one with the quick fix on a card's finding.")
    names = [layout.relative(path) for path in paths]
    choice = await job.choose("Which proposal is to be applied?", names) if len(paths) > 1 else 0
    return None if choice is None else paths[choice]


async def apply(layout: PackPaths, path: str | None, job: Job, *, confirmed: bool) -> Outcome:
    if path is None:
        return _DECLINED
    files, settings = job.context.files, job.context.settings
    _refuse_unsaved(layout, files, [layout.overrides])
    job.progress(0, 2, "Checking the proposal")
    proposal, operator = files.require(path), default_operator(layout.root)
    batch = plan_batch(Contents(layout, Files(files.disk), settings), proposal, operator)
    if not batch.entries:
        return Outcome(True, "The proposal has no entries, so nothing was applied.", data={"applied": 0})
    amount = counted(len(batch.entries), "override")
    question = f"Append {amount} to {layout.relative(layout.overrides)}, as {for_terminal(operator)}?"
    if not await _agreed(job, question, batch.effects, "Apply", confirmed=confirmed):
        return _DECLINED
    _refuse_unsaved(layout, job.latest().files, [layout.overrides])
    job.progress(1, 2, "Writing the ledger")
    batch = apply_batch(layout, settings, proposal, operator)
    data = {"applied": len(batch.entries), "changes": [str(effect) for effect in batch.effects]}
    return Outcome(True, f"Applied {amount} to {counted(len(batch.effects), 'card')}.", layout.overrides, data)


async def rebuild(layout: PackPaths, job: Job, *, confirmed: bool) -> Outcome:
    files, settings = job.context.files, job.context.settings
    _refuse_unsaved(layout, files, [layout.overrides, layout.log, layout.config])
    pack = Contents(layout, Files(files.disk), settings)
    refuse_unchangeable(pack)
    await _audit_with_progress(pack, job)
    plan = plan_rebuild(pack)
    written = [layout.rebuilds, *(card.audited.card.path for card in plan.changed)]
    _refuse_unsaved(layout, files, written)
    amount = counted(len(plan.changed), "card")
    question = f"Rewrite {amount} ({plan.rest}) and record this in {layout.relative(layout.rebuilds)}?"
    if plan.cards and not await _agreed(job, question, plan.changed, "Rebuild", confirmed=confirmed):
        return _DECLINED
    _refuse_unsaved(layout, job.latest().files, written)
    rebuild_cards(layout, settings, plan)
    data = {"changed": [card.audited.card.id for card in plan.changed]}
    return Outcome(True, f"Rewrote {amount} ({plan.rest}).", layout.rebuilds if plan.cards else None, data)


async def _audit_with_progress(pack: Contents, job: Job) -> list[Audited]:
    cards = [each.card for each in pack.card_files if each.card]
    audited = []
    for done, card in enumerate(cards):
        if done % 20 == 0:
            job.progress(done, len(cards), "Reading cached bodies")
        audited.append(audit_card(pack, card))
        await asyncio.sleep(0)  # where a cancel takes hold
    return audited


async def _agreed(job: Job, question: str, changes: Sequence[object], button: str, *, confirmed: bool) -> bool:
    await asyncio.sleep(0)
    # Some editors run a message's lines together, so each ends in a full stop.
    lines = [f"{for_terminal(str(change))}." for change in changes[:_PREVIEWED]]
    if len(changes) > _PREVIEWED:
        lines.append(f"And {len(changes) - _PREVIEWED:,} more.")
    return confirmed or await job.choose("\n".join([question, *lines]), [button]) == 0


def _refuse_unsaved(layout: PackPaths, files: Files, paths: Iterable[str]) -> None:
    for path in paths:
        if files.is_unsaved(path):
            raise UserError(f"{layout.relative(path)} has unsaved edits. Save or revert them, and try again.")
