"""Auditing a pack, applying overrides and rebuilding cards."""

from __future__ import annotations

import os

from provlsp.cards.layout import PackPaths
from provlsp.cards.model.discovery import is_proposal_in, proposals_in
from provlsp.cards.project import Pack, Proposal
from provlsp.core.errors import UserError
from provlsp.lsp.actions.call import Call, Outcome
from provlsp.operations.apply_overrides import OPERATION as APPLY
from provlsp.operations.apply_overrides import route
from provlsp.operations.audit import OPERATION as AUDIT
from provlsp.operations.base import Question
from provlsp.operations.rebuild_cards import OPERATION as REBUILD

_DECLINED = Outcome(False, "Nothing was changed.", data={"declined": True})


async def audit(pack: Pack, call: Call) -> Outcome:
    result = await call.run(AUDIT, pack=pack.root)
    data = {"totals": result.report["totals"], "notChecked": result.report["not_checked"]}
    return Outcome(True, result.summary(), pack.layout.markdown_report, data)


async def apply(project: Pack | Proposal, call: Call) -> Outcome:
    if isinstance(project, Pack):
        return await apply_file(project.layout, await pick_proposal(project.layout, call), call)
    if len(project.packs) != 1:
        which = "Several packs have" if project.packs else "No pack in the workspace has"
        raise UserError(f"{which} this proposal's sources. Move the file into the pack that it is meant for.")
    return await apply_file(project.packs[0].layout, project.anchor, call)


async def pick_proposal(layout: PackPaths, call: Call) -> str | None:
    """The file that the command was given, else the pack's proposal. None if the user declines to choose."""
    context = call.host.context(layout.root)
    if call.path and is_proposal_in(layout, context.files, call.path):
        return call.path
    loose = [each for each in call.host.workspace([]).projects if isinstance(each, Proposal)]
    paths = list(proposals_in(layout, context))
    paths += [each.anchor for each in loose if [pack.root for pack in each.packs] == [layout.root]]
    if not paths:
        name = os.path.basename(layout.root)
        raise UserError(f"The pack {name} has no proposal. Draft one with the quick fix on a card's finding.")
    question = Question("Which proposal is to be applied?", [layout.relative(path) for path in paths])
    choice = await call.host.ask(question) if len(paths) > 1 else 0
    return None if choice is None else paths[choice]


async def apply_file(layout: PackPaths, path: str | None, call: Call) -> Outcome:
    if path is None:
        return _DECLINED
    result = await call.run(APPLY, "confirmed", "operator", pack=layout.root, proposal=path)
    if not result.batch.entries:
        return Outcome(True, result.summary(), data={"applied": 0})
    data = {"applied": len(result.batch.entries), "changes": result.to_json()["changes"]}
    message = f"{result.summary().removesuffix('.')}, {route(path, layout)}."
    return Outcome(True, message, layout.overrides, data) if result.ok else _DECLINED


async def rebuild(pack: Pack, call: Call) -> Outcome:
    result = await call.run(REBUILD, "confirmed", pack=pack.root)
    ledger = pack.layout.rebuilds if result.plan.cards else None
    return Outcome(True, result.summary(), ledger, {"changed": result.to_json()["changed"]}) if result.ok else _DECLINED
