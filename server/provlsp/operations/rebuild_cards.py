"""Writing the classifier's types and the overrides into a pack's cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from provlsp.cards.actions.guards import refuse_unchangeable
from provlsp.cards.actions.rebuild import Rebuild, plan_rebuild, rebuild_cards
from provlsp.core.wording import counted
from provlsp.operations.base import Host, Operation
from provlsp.operations.packs import audit_with_progress, is_agreed, open_pack, refuse_unsaved


@dataclass(frozen=True)
class Params:
    """Unless it is `confirmed` or the user agrees, it is a dry run."""

    pack: str = "."
    confirmed: bool = False


@dataclass(frozen=True)
class Rewritten:
    """`ok` is false for a dry run."""

    ok: bool
    plan: Rebuild

    @property
    def amount(self) -> str:
        return f"{counted(len(self.plan.changed), 'card')} ({self.plan.rest})"

    def summary(self) -> str:
        return f"{'Rewrote' if self.ok else 'Would rewrite'} {self.amount}."

    def to_json(self) -> dict[str, Any]:
        return {"version": 1, "dry_run": not self.ok, "changed": [card.audited.card.id for card in self.plan.changed]}


async def run(params: Params, host: Host) -> Rewritten:
    pack, files = open_pack(params.pack, host)
    layout, agreed = pack.layout, None
    # A preview takes as long as the rebuild, and serves only to ask and to spare unsaved cards.
    if files.buffers or not params.confirmed:
        refuse_unsaved(layout, host, [layout.overrides, layout.log, layout.config])
        refuse_unchangeable(pack)
        await audit_with_progress(pack, host)
        agreed = plan_rebuild(pack)
        written = [layout.rebuilds, *(card.audited.card.path for card in agreed.changed)]
        refuse_unsaved(layout, host, written)
        preview = Rewritten(False, agreed)
        question = f"Rewrite {preview.amount} and record this in {layout.relative(layout.rebuilds)}?"
        if agreed.cards and not (params.confirmed or await is_agreed(host, question, agreed.changed, "Rebuild")):
            return preview
        refuse_unsaved(layout, host, written)
    return Rewritten(True, rebuild_cards(layout, pack.settings, agreed))


OPERATION = Operation("rebuild_cards", "Rebuilding cards", Params, frozenset({"writes"}), run)
