"""Entries of a proposal that would be recorded and have no effect."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, datetime

from provlsp.cards import catalog
from provlsp.cards.audit.contents import Contents
from provlsp.cards.model.overrides import Entry, changes_in, created, effective_view, parse_proposal
from provlsp.cards.times import timestamp
from provlsp.core.findings import Finding, Related
from provlsp.core.jsondoc import to_json
from provlsp.core.text import TextFile


def overruled(pack: Contents, proposal: TextFile) -> Iterator[Finding]:
    now = {"created_at": timestamp(datetime.now(UTC))}
    entries = [entry._replace(values={**now, **entry.values}) for entry in proposal.derive(parse_proposal).usable]
    view = effective_view([*pack.ledger.usable, *entries]) if entries else {}
    # A proposal that was applied is history.
    for entry in (each for each in entries if not pack.has_recorded(each)):
        deciding, changes = view[entry.values["source_id"]], changes_in(entry.values)
        for key, winner in (("new_source_type", deciding.source_type), ("new_publisher", deciding.publisher)):
            if key in changes and winner and winner.values[key] != changes[key]:
                yield _finding(entry, winner, key)


def _finding(entry: Entry, winner: Entry, key: str) -> Finding:
    if winner.document is entry.document:
        rival, remedy = "another entry of this proposal", "Remove one of them"
    else:
        rival, remedy = f"the ledger's later entry of {created(winner):%Y-%m-%d}", "Leave created_at out, or remove it"
    ours, theirs = (to_json(each.values[key]) for each in (entry, winner))
    message = f"{ours} would have no effect on {entry.source_id}: {rival} gives {theirs}. {remedy}."
    related = [Related(winner.at(key), "the entry that wins")]
    return catalog.OVERRULED.at(entry.at(key), message, entry.source_id, related=related)
