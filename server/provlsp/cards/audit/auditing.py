"""The audit: one kind for each card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from provlsp.cards.audit.body_checks import Severity, detect
from provlsp.cards.audit.classifier import Classification, classify
from provlsp.cards.audit.contents import CachedBody, Contents
from provlsp.cards.model.models import SEVERITY_NAMES
from provlsp.cards.model.overrides import NO_OVERRIDES, InEffect
from provlsp.cards.model.records import Card, Fetch
from provlsp.core.wording import counted

SETTLED_KINDS = ("override_applied", "no_action")


class Audited(NamedTuple):
    """`detected` has the cleared severities too."""

    card: Card
    classification: Classification
    overrides: InEffect
    fetch: Fetch | None
    cached: CachedBody
    detected: list[Severity]

    @property
    def severities(self) -> list[Severity]:
        return [severity for severity in self.detected if severity.name not in self.overrides.cleared]

    @property
    def body_checked(self) -> bool:
        return not self.cached.lack

    @property
    def is_body_edited(self) -> bool:
        return bool(self.cached.body and not self.cached.body.matches_hash)

    @property
    def source_type(self) -> str:
        return self.overrides.type_over(self.card.fields.source_type)

    @property
    def publisher(self) -> str | None:
        return self.overrides.publisher_over(self.card.fields.publisher)

    @property
    def kind(self) -> str:
        raw, rule, overrides = self.card.fields, self.classification, self.overrides
        if standing := [severity.name for severity in self.severities]:
            return min(standing, key=SEVERITY_NAMES.index)
        if rule.flag:
            return "github_ui_html" if rule.hint == classify(raw.url).hint else "classifier_flagged"
        if rule.matched and rule.source_type != raw.source_type and not overrides.source_type:
            return "source_type_mismatch"
        if not overrides.publisher:
            if raw.publisher is None:
                return "publisher_missing"
            if rule.publisher and rule.publisher.casefold().split() != raw.publisher.casefold().split():
                return "publisher_mismatch"
        return "override_applied" if overrides.decides else "no_action"


def audit_card(pack: Contents, card: Card) -> Audited:
    fetch = pack.log.latest.get(card.id)
    cached = pack.cached_body(fetch)
    detected = detect(card, fetch.fields, cached.body, pack.config.thresholds) if fetch and cached.body else []
    if card.id in pack.log.doubted:
        cached = cached._replace(lack="a fetch-log line that cannot be read")
    elif detected:  # even an empty body has then shown something
        cached = cached._replace(lack="")
    classification = classify(card.fields.url, pack.settings.classifier)
    return Audited(card, classification, pack.in_effect.get(card.id, NO_OVERRIDES), fetch, cached, detected)


def audit_cards(pack: Contents) -> Iterator[Audited]:
    return (audit_card(pack, each.card) for each in pack.card_files if each.card)


def totals(audited: Sequence[Audited]) -> dict[str, int]:
    """research-os's totals, in its order, with `publisher_mismatches` added."""
    kinds = Counter(each.kind for each in audited)
    severities = Counter(severity.name for each in audited for severity in each.severities)
    return {
        "cards_scanned": len(audited),
        "cards_with_overrides": sum(each.overrides.decides for each in audited),
        "source_type_mismatches": kinds["source_type_mismatch"],
        "publisher_mismatches": kinds["publisher_mismatch"],
        "publisher_missing": kinds["publisher_missing"],
        "github_ui_html": kinds["github_ui_html"],
        "classifier_flagged_other": kinds["classifier_flagged"],
        **{name: severities[name] for name in SEVERITY_NAMES},
        "no_action": sum(kinds[kind] for kind in SETTLED_KINDS),
    }


def summary(pack: Contents, audited: Sequence[Audited]) -> str:
    """Every card is in one of the parts, and one that is in two is said to be."""
    settled = [each for each in audited if each.kind in SETTLED_KINDS]
    bodiless = sum(not each.body_checked for each in settled)
    both = sum(not each.body_checked for each in audited) - bodiless
    overlap = f", counting {both:,} of those to look at" if both else ""
    parts = {
        "to look at": len(audited) - len(settled),
        "broken": len(pack.card_files) - len(audited),
        f"whose body was not checked{overlap}": bodiless + both,
        "with no audit finding": len(settled) - bodiless,
    }
    details = ", ".join(f"{count:,} {label}" for label, count in parts.items() if count)
    return counted(len(pack.card_files), "card") + (f" ({details})" if details else "")


def not_checked(pack: Contents, audited: Sequence[Audited]) -> list[str]:
    """A sentence for each thing that the audit could not do."""
    notes = []
    if pack.folder_fault:
        notes.append("The cards could not be listed, so none was audited.")
    elif not pack.card_files:
        notes.append("There is no card, so nothing was audited.")
    if broken := len(pack.card_files) - len(audited):
        notes.append(f"{counted(broken, 'broken card')} could not be audited.")
    for lack, count in Counter(each.cached.lack for each in audited if not each.body_checked).items():
        notes.append(f"{counted(count, 'card')} could not be checked for the three severities: {lack}.")
    for name, faults in (("fetch log", pack.log.findings), ("override ledger", pack.ledger.blocking)):
        if any(not fault.location.source.text for fault in faults):
            notes.append(f"The {name} could not be read, and was left out.")
        elif lines := sum(fault.rule != "unportable-file" for fault in faults):
            notes.append(f"{counted(lines, 'line')} of the {name} could not be read, and had no effect.")
    if any(finding.severity == "error" for finding in pack.config.findings):
        notes.append("Not all of research.yaml could be used: defaults stood in for any threshold concerned.")
    return notes
