"""Cards as the Evidence view, the HTML report and a hover show them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from provlsp.cards.audit.auditing import SETTLED_KINDS, Audited, audit_card
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import PackPaths
from provlsp.cards.model.overrides import changes_in, created
from provlsp.core.context import Context
from provlsp.core.evidence import Evidence, Verdict
from provlsp.core.findings import Finding
from provlsp.core.jsondoc import to_json
from provlsp.core.text import TextFile


def card_evidence(
    layout: PackPaths, context: Context, findings: Sequence[Finding], *, detailed: bool
) -> Iterator[Evidence]:
    pack = Contents(layout, context.files, context.settings)
    faults: dict[str | None, list[Finding]] = {}
    for finding in findings:
        if finding.severity != "info" and is_about_a_card(layout, finding):
            faults.setdefault(finding.subject, []).append(finding)
    for each in pack.card_files:
        if each.card is None:
            where = each.findings[0].location if each.findings else TextFile(each.path, "").at()
            yield Evidence("card", each.id, "A card that cannot be read", "invalid_card", "failed", where)
            continue
        audited, card = audit_card(pack, each.card), each.card
        own = faults.get(card.id, [])
        state, verdict = _state(audited, own), _verdict(audited, {finding.severity for finding in own})
        facts = list(_facts(audited)) if detailed else ()
        yield Evidence("card", card.id, card.fields.title, state, verdict, card.at("source_id"), card.fields.url, facts)


def is_about_a_card(layout: PackPaths, finding: Finding) -> bool:
    """A proposal has changed nothing yet, so its faults are not the card's."""
    path = finding.location.source.path
    return path in (layout.log, layout.overrides) or os.path.dirname(path) == layout.cards


def _state(audited: Audited, faults: Sequence[Finding]) -> str:
    """The audit's kind, unless that says "nothing to do" of a card with a fault that the audit has no kind for."""
    if audited.kind not in SETTLED_KINDS:
        return audited.kind
    if audited.is_body_edited:
        return "cached_body_edited"
    return faults[0].rule.replace("-", "_") if faults else audited.kind


def _verdict(audited: Audited, levels: set[str]) -> Verdict:
    if "error" in levels:
        return "failed"
    # Settings can hide a finding; they cannot make its card a pass.
    if "warning" in levels or audited.kind not in SETTLED_KINDS or audited.is_body_edited:
        return "warning"
    fetched = audited.fetch and audited.fetch.fields.fetch_outcome == "ok"
    return "passed" if audited.body_checked and fetched else "unchecked"


def _facts(audited: Audited) -> Iterator[tuple[str, str]]:
    raw = audited.card.fields
    for label, value, effective in (
        ("Type", raw.source_type, audited.source_type),
        ("Publisher", raw.publisher or "none", audited.publisher or "none"),
    ):
        yield label, value if value == effective else f"{effective} (the card says {value})"
    yield "Asserts", raw.asserts
    yield "Fetched", audited.fetch.fields.fetched_at if audited.fetch else raw.fetched_at
    yield from audit_facts(audited)


def audit_facts(audited: Audited) -> Iterator[tuple[str, str]]:
    rule = audited.classification
    yield "Classifier", f"{rule.source_type} ({rule.hint})" if rule.matched else "no rule matches"
    if not audited.body_checked:
        yield "Body", f"not checked: {audited.cached.lack}"
    for severity in audited.detected:
        if severity.name in audited.overrides.cleared:
            yield "Cleared", severity.explanation
    for entry in audited.overrides.entries:
        changes = ", ".join(f"{key} {to_json(value)}" for key, value in changes_in(entry.values).items())
        yield (
            "Override",
            f"{changes}, by {entry.values['operator']} on {created(entry):%Y-%m-%d}: {entry.values['reason']}",
        )
