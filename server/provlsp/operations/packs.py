"""What the operations on a pack have in common."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

from provlsp.cards.audit.auditing import Audited, audit_card
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import PackPaths
from provlsp.core import remedies
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files, shown
from provlsp.operations.base import Host, Question, checkpoint

_PREVIEWED = 8


def open_pack(path: str, host: Host) -> tuple[Contents, Files]:
    """The pack as it is saved, since what is written stays beside those files; and the files with unsaved text."""
    layout = PackPaths(host.path(path))
    if not os.path.lexists(layout.cards):
        raise UserError(f"{shown(layout.root)} is not a pack: it has no evidence/source-cards. {remedies.NAME_PACK}.")
    context = host.context(layout.root)
    return Contents(layout, Files(context.files.disk), context.settings), context.files


async def audit_with_progress(pack: Contents, host: Host) -> list[Audited]:
    cards = [each.card for each in pack.card_files if each.card]
    audited = []
    for done, card in enumerate(cards):
        if done % 20 == 0:
            host.progress(done, len(cards), "Reading cached bodies")
            await checkpoint()
        audited.append(audit_card(pack, card))
    await checkpoint()
    return audited


async def is_agreed(host: Host, question: str, changes: Sequence[object], button: str) -> bool:
    # Some editors run a message's lines together, so each ends in a full stop.
    lines = [f"{for_terminal(str(change))}." for change in changes[:_PREVIEWED]]
    if len(changes) > _PREVIEWED:
        lines.append(f"And {len(changes) - _PREVIEWED:,} more.")
    return await host.ask(Question("\n".join([question, *lines]), [button])) == 0


def refuse_unsaved(layout: PackPaths, host: Host, paths: Iterable[str]) -> None:
    for path in filter(host.context(layout.root).files.is_unsaved, paths):
        raise UserError(f"{layout.relative(path)} has unsaved edits. Save or revert them, and try again.")
