"""Applying a proposal to the override ledger, whole or not at all."""

from __future__ import annotations

import getpass
import re
import subprocess
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from provlsp.cards.actions.guards import refuse_unchangeable
from provlsp.cards.actions.ledgers import appending
from provlsp.cards.audit.auditing import Audited, audit_card
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import PackPaths
from provlsp.cards.model.overrides import Entry, InEffect, effective_view, parse_proposal
from provlsp.cards.rules import findings as rules
from provlsp.cards.times import instant, timestamp
from provlsp.core import remedies
from provlsp.core.errors import UserError
from provlsp.core.files import Files
from provlsp.core.findings import Finding
from provlsp.core.jsondoc import error_at
from provlsp.core.settings import Settings
from provlsp.core.text import TextFile
from provlsp.core.wording import counted, quoted
from provlsp.core.writing import locked, write_all


class BadProposalError(UserError):
    """The message has the first fault; `findings` has them all."""

    def __init__(self, findings: list[Finding]) -> None:
        self.findings = sorted(findings, key=lambda finding: finding.location.start)
        first = error_at(self.findings[0].location, self.findings[0].message)
        others = f" (and {counted(len(findings) - 1, 'other fault')})" if len(findings) > 1 else ""
        super().__init__(f"{first} Nothing was applied{others}.")


class Effect(NamedTuple):
    """What a batch does to one source. `changes` are in words; `kinds` are the audit's, before and after."""

    source_id: str
    changes: list[str]
    kinds: tuple[str, str] | None
    repeats: bool = False

    def __str__(self) -> str:
        before, after = self.kinds or ("", "")
        outcome = f" ({before} → {after})" if before != after else f" (still {after})" if after else ""
        changes = ", ".join(self.changes) or "no change to what is in effect"
        return f"{self.source_id}: {changes}{outcome}{'; this repeats an entry of the ledger' * self.repeats}"


class Batch(NamedTuple):
    """`entries` are complete, as the ledger will hold them; `in_effect` is the effective view with them."""

    entries: list[Entry]
    in_effect: dict[str, InEffect]
    effects: list[Effect]


def plan_batch(pack: Contents, proposal: TextFile, operator: str) -> Batch:
    """Writes nothing. Raises `UserError` where applying would be refused."""
    refuse_unchangeable(pack)
    if faults := list(rules.proposal(pack, proposal)):
        raise BadProposalError(faults)
    now = timestamp(datetime.now(UTC))
    entries = [_completed(pack, entry, operator, now) for entry in proposal.derive(parse_proposal).usable]
    in_effect = effective_view([*pack.ledger.usable, *entries])
    repeated = {entry.source_id for entry in entries if pack.has_recorded(entry)}
    effects = []
    for source_id in dict.fromkeys(entry.values["source_id"] for entry in entries):
        if card := pack.card(source_id):
            before = audit_card(pack, card)
            effect = _effect(before, before._replace(overrides=in_effect[source_id]))
            effects.append(effect._replace(repeats=source_id in repeated))
        else:
            effects.append(Effect(source_id, ["takes effect once its card is mended"], None))
    return Batch(entries, in_effect, effects)


def apply_batch(layout: PackPaths, settings: Settings, proposal: TextFile, operator: str) -> Batch:
    with locked(layout.root):
        # Read and timed under the lock, so that the order of the lines is the order of their times.
        batch = plan_batch(Contents(layout, Files(), settings), proposal, operator)
        if batch.entries:
            write_all([appending(layout.overrides, [entry.values for entry in batch.entries])])
    return batch


def _completed(pack: Contents, entry: Entry, operator: str, now: str) -> Entry:
    values: dict[str, Any] = dict(entry.values)
    if "url" not in values:
        card = pack.card(entry.source_id)
        if card is None:
            message = f"The card of {entry.source_id} is broken, so its URL cannot be filled in. Mend the card."
            raise error_at(entry.at("source_id"), message + " Nothing was applied.")
        values["url"] = card.fields.url
    values.setdefault("operator", operator)
    # research-os orders times as text, which is right only among times in UTC that have their seconds.
    if not re.search(r"T..:..:.*Z", values.setdefault("created_at", now)):
        values["created_at"] = timestamp(instant(values["created_at"]))
    values.setdefault("pack_version", pack.config.version)
    return entry._replace(values=values)


def _effect(before: Audited, after: Audited) -> Effect:
    changes = []
    if before.source_type != after.source_type:
        changes.append(f"type {before.source_type} → {after.source_type}")
    elif after.overrides.source_type and not before.overrides.source_type:
        changes.append(f"type confirmed as {after.source_type}")
    if before.publisher != after.publisher:
        changes.append(f"publisher {named(before.publisher)} → {named(after.publisher)}")
    elif after.overrides.publisher and not before.overrides.publisher:
        changes.append(f"publisher confirmed as {named(after.publisher)}")
    for name, entry in after.overrides.cleared.items():
        if entry is not before.overrides.cleared.get(name):
            changes.append(f"clears {name}{' again' if name in before.overrides.cleared else ' for good'}")
    return Effect(before.card.id, changes, (before.kind, after.kind))


def named(publisher: str | None) -> str:
    return "none" if publisher is None else quoted(publisher, 40)


def default_operator(folder: str) -> str:
    """git's user name, else the login."""
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(
            ["git", "-C", folder, "config", "--get", "user.name"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=10,
            check=True,
        )
        if name := done.stdout.decode(errors="replace").strip():
            return name
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        raise UserError(
            f"Neither git nor the system knows your name. Set git's user.name, or {remedies.GIVE_OPERATOR}."
        ) from None
