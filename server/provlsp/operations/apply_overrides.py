"""Appending a proposal to a pack's override ledger, whole or not at all."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from provlsp.cards.actions.corrections import Batch, apply_batch, default_operator, plan_batch
from provlsp.cards.actions.rebuild import Rebuild, plan_rebuild
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import PackPaths
from provlsp.cards.rules.overruled import overruled
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.wording import counted
from provlsp.operations.base import Host, Operation, checkpoint
from provlsp.operations.packs import is_agreed, open_pack, refuse_unsaved


@dataclass(frozen=True)
class Params:
    """Unless it is `confirmed` or the user agrees, it is a dry run. `operator` is git's user name by default."""

    proposal: str
    pack: str = "."
    operator: str | None = None
    confirmed: bool = False


@dataclass(frozen=True)
class Overrides:
    """`ok` is false for a dry run, whose `batch` is what would be appended."""

    ok: bool
    pack: Contents
    batch: Batch

    @property
    def amount(self) -> str:
        return counted(len(self.batch.entries), "override")

    def rebuild_after(self) -> Rebuild:
        return plan_rebuild(self.pack, self.batch.in_effect)

    def summary(self) -> str:
        if not self.batch.entries:
            return "The proposal has no entries, so nothing was applied."
        cards = counted(len(self.batch.effects), "card")
        return f"Applied {self.amount} to {cards}." if self.ok else "Nothing was changed."

    def to_json(self) -> dict[str, Any]:
        return {
            "version": 1,
            "dry_run": not self.ok,
            "entries": [entry.values for entry in self.batch.entries],
            "changes": [str(effect) for effect in self.batch.effects],
        }


def route(proposal: str, layout: PackPaths) -> str:
    return f"from {layout.relative(proposal)} to the pack {os.path.basename(layout.root)}"


async def run(params: Params, host: Host) -> Overrides:
    if params.operator is not None and not (params.operator.strip() and params.operator.isprintable()):
        raise UserError("The operator must be a name. Give one, or leave it out.")
    pack, files = open_pack(params.pack, host)
    layout = pack.layout
    refuse_unsaved(layout, host, [layout.overrides])
    host.progress(0, 2, "Checking the proposal")
    proposal, operator = files.require(host.path(params.proposal)), params.operator or default_operator(layout.root)
    if not params.confirmed:
        preview = Overrides(False, pack, plan_batch(pack, proposal, operator))
        question = f"Append {preview.amount} {route(proposal.path, layout)}, as {operator}?"
        warnings = [f"Warning: {finding.message[:-1]}" for finding in overruled(pack, proposal)]
        details = [f"The ledger is {layout.overrides}", *warnings, *preview.batch.effects]
        if not preview.batch.entries or not await is_agreed(host, for_terminal(question), details, "Apply"):
            return preview
        refuse_unsaved(layout, host, [layout.overrides])
    await checkpoint()  # the last moment for a cancel
    host.progress(1, 2, "Writing the ledger")
    return Overrides(True, pack, apply_batch(layout, pack.settings, proposal, operator))


OPERATION = Operation("apply_overrides", "Applying overrides", Params, frozenset({"writes"}), run)
