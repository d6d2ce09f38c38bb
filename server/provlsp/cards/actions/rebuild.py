"""Writing the classifier's types and the overrides into the cards themselves."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from provlsp.cards.actions.corrections import named
from provlsp.cards.actions.guards import refuse_unchangeable
from provlsp.cards.actions.ledgers import appending
from provlsp.cards.audit.auditing import Audited, audit_cards
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import FORMAT_VERSION, PackPaths
from provlsp.cards.model.models import CHANGE_KEYS
from provlsp.cards.model.overrides import NO_OVERRIDES, InEffect
from provlsp.cards.times import timestamp
from provlsp.core.errors import UserError
from provlsp.core.files import Files, shown
from provlsp.core.settings import Settings
from provlsp.core.wording import counted
from provlsp.core.writing import Write, locked, write_all


class Rebuilt(NamedTuple):
    audited: Audited
    before: dict[str, str | None]
    after: dict[str, str | None]

    @property
    def changed_fields(self) -> list[str]:
        return [key for key in self.before if self.before[key] != self.after[key]]

    def __str__(self) -> str:
        wording = {
            "source_type": f"type {self.before['source_type']} → {self.after['source_type']}",
            "publisher": f"publisher {named(self.before['publisher'])} → {named(self.after['publisher'])}",
        }
        return f"{self.audited.card.id}: {', '.join(wording[key] for key in self.changed_fields)}"


class Rebuild(NamedTuple):
    cards: list[Rebuilt]
    unlogged: int
    broken: int

    @property
    def changed(self) -> list[Rebuilt]:
        return [card for card in self.cards if card.changed_fields]

    @property
    def rest(self) -> str:
        """The cards that are not rewritten, in words."""
        parts = [f"{len(self.cards) - len(self.changed):,} unchanged"]
        parts += [f"{self.unlogged:,} skipped for lack of a fetch-log entry"] if self.unlogged else []
        parts += [f"{counted(self.broken, 'broken card')} skipped"] if self.broken else []
        return ", ".join(parts)

    def outline(self) -> list[object]:
        return [(card.audited.card.path, card.before, card.after) for card in self.changed]


def plan_rebuild(pack: Contents, in_effect: Mapping[str, InEffect] | None = None) -> Rebuild:
    """Writes nothing. `in_effect` stands in for the ledger's view, to preview a batch that is not yet applied."""
    refuse_unchangeable(pack)
    view = pack.in_effect if in_effect is None else in_effect
    audited = list(audit_cards(pack))
    cards = []
    for each in audited:
        if each.fetch:
            raw, rule, overrides = each.card.fields, each.classification, view.get(each.card.id, NO_OVERRIDES)
            after = {
                "source_type": overrides.type_over(rule.source_type if rule.matched else raw.source_type),
                "publisher": overrides.publisher_over(raw.publisher),
            }
            cards.append(Rebuilt(each, {"source_type": raw.source_type, "publisher": raw.publisher}, after))
    return Rebuild(cards, len(audited) - len(cards), len(pack.card_files) - len(audited))


def rebuild_cards(layout: PackPaths, settings: Settings, agreed: Rebuild | None = None) -> Rebuild:
    """With `agreed`, refuses to make any other changes than those."""
    with locked(layout.root):
        plan = plan_rebuild(Contents(layout, Files(), settings))
        if agreed and agreed.outline() != plan.outline():
            raise UserError("The pack has changed since the preview, so nothing was written. Try again.")
        now = datetime.now(UTC)
        if plan.cards:
            ledger = appending(layout.rebuilds, [_ledger_entry(card, now) for card in plan.cards])
            # The ledger goes first: after a kill between two renames it still has every card's old values.
            write_all([ledger, *(_rewritten(card, now) for card in plan.changed)])
    return plan


def _rewritten(card: Rebuilt, now: datetime) -> Write:
    document, rule = card.audited.card.document, card.audited.classification
    source = document.source
    fresh = {"extracted_at": timestamp(now), "rule_hint": rule.hint, "precedence_level": rule.level}
    try:
        text = json.dumps(document.value | card.after | fresh, indent=2, ensure_ascii=False, allow_nan=False)
    except ValueError:
        raise UserError(f"{shown(source.path)} holds a number too large to write back. Put it in quotes.") from None
    return Write(source.path, text.replace("\n", source.newline).encode(), source.encode(source.text))


def _ledger_entry(card: Rebuilt, now: datetime) -> dict[str, Any]:
    # Neither type nor publisher bears on a severity, so they are the same before and after.
    severities = {"severities": [severity.as_json() for severity in card.audited.detected]}
    return {
        "rebuild_id": f"rbld_{os.urandom(6).hex()}_{int(now.timestamp() * 1000)}",
        "card_id": card.audited.card.id,
        "overrides_applied": [
            {key: entry.values[key] for key in ("source_id", "created_at", *CHANGE_KEYS) if key in entry.values}
            for entry in card.audited.overrides.entries
        ],
        "before": card.before | severities,
        "after": card.after | severities,
        "changed_fields": card.changed_fields,
        "rebuilt_by": "operator",
        "rebuilt_at": timestamp(now),
        "research_os_version": FORMAT_VERSION,
    }
