"""`check` for a pack, and for a proposal outside one."""

from __future__ import annotations

from collections.abc import Iterator

from provlsp.cards.audit.auditing import audit_card, not_checked, summary
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import PackPaths
from provlsp.cards.model.discovery import proposals_in
from provlsp.cards.model.overrides import parse_proposal
from provlsp.cards.rules import findings as rules
from provlsp.cards.rules.drafts import Drafts
from provlsp.cards.rules.overruled import overruled
from provlsp.core.context import Context
from provlsp.core.files import Unreadable, shown
from provlsp.core.findings import Finding
from provlsp.core.project import Checked
from provlsp.core.text import TextFile
from provlsp.core.wording import counted


def check_pack(layout: PackPaths, context: Context, checked: Checked) -> None:
    pack = Contents(layout, context.files, context.settings)
    opened = [pack.open(path) for path in proposals_in(layout, context)]
    proposals = [each for each in opened if isinstance(each, TextFile)]
    checked.findings += [each for each in opened if isinstance(each, Finding)]
    audited = []
    for each in pack.card_files:
        try:
            audited += [audit_card(pack, each.card)] if each.card else []
        except Exception as error:  # one body that defeats the parser must not hide the other cards
            checked.record_failure("of a card's cached body", error)
    for one in audited:
        if one.severities or one.is_body_edited:
            checked.refuted[one.card.id] = one.card.at("source_id")
    drafts = Drafts(pack, proposals)
    checked.run(rules.broken_files, pack)
    checked.run(rules.card_kinds, audited, drafts)
    checked.run(rules.fetches, audited)
    checked.run(rules.stale_waivers, audited, drafts)
    checked.run(rules.ledger, pack)
    for source in proposals:
        checked.run(rules.proposal, pack, source)
        checked.run(overruled, pack, source)
    checked.findings = list(_with_fixes_allowed(pack, checked.findings))
    checked.summary = summary(pack, audited)
    checked.counts = {
        "cards": len(pack.card_files),
        "cards_with_overrides": sum(each.overrides.decides for each in audited),
        "cards_with_body_checked": sum(each.body_checked for each in audited),
        "proposed_overrides": sum(len(source.derive(parse_proposal).entries) for source in proposals),
    }
    checked.not_checked += [f"{shown(layout.cards)}: {note}" for note in not_checked(pack, audited)]


def _with_fixes_allowed(pack: Contents, findings: list[Finding]) -> Iterator[Finding]:
    """Nothing in a frozen pack has a fix, and a line of an append-only file is changed only by a person's choice."""
    frozen, append_only = pack.is_frozen, (pack.layout.log, pack.layout.overrides)
    for finding in findings:
        if frozen:
            yield finding._replace(fixes=())
        elif finding.location.source.path in append_only:
            yield finding._replace(fixes=[fix._replace(safe=False) for fix in finding.fixes])
        else:
            yield finding


def check_proposal(path: str, layout: PackPaths | None, context: Context, checked: Checked) -> None:
    source = context.files.read(path)
    if isinstance(source, Unreadable):
        checked.findings.append(source.finding())
        return
    parsed = source.derive(parse_proposal)
    checked.summary = counted(len(parsed.entries), "proposed override")
    checked.counts = {"proposed_overrides": len(parsed.entries)}
    if layout:
        pack = Contents(layout, context.files, context.settings)
        checked.run(rules.proposal, pack, source)
        checked.run(overruled, pack, source)
    else:
        checked.findings += parsed.findings
        checked.not_checked.append(f"{shown(path)}: No pack in sight has these sources, so their ids were not checked.")
