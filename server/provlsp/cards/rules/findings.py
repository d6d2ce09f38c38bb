"""From the audit and the pack's files to findings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from provlsp.cards import catalog
from provlsp.cards.audit import body_checks as severities
from provlsp.cards.audit.auditing import SETTLED_KINDS, Audited
from provlsp.cards.audit.classifier import raw_github_url
from provlsp.cards.audit.contents import Contents
from provlsp.cards.model.overrides import Entry, created, parse_proposal
from provlsp.cards.rules.drafts import Drafts
from provlsp.core.catalog import FAILED_FETCH
from provlsp.core.findings import Finding, Related, Rule, replace
from provlsp.core.jsondoc import to_json
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import clipped, listed, quoted

# The rule, the card's key that is underlined, and the remedy other than clearing.
_SEVERITY_RULES = {
    severities.BOT_CHECK: (catalog.BOT_CHECK, "url", "Gather the source again"),
    severities.WORD_COUNT: (catalog.WORD_COUNT, "key_points", "Gather the full text and extract again"),
    severities.IDENTITY: (catalog.IDENTITY, "title", "Check that the URL is the right work's"),
}
_MAX_GUESSES = 20

Option = tuple[str, dict[str, Any]]


def broken_files(pack: Contents) -> Iterator[Finding]:
    if pack.folder_fault:
        yield pack.folder_fault
    for each in pack.card_files:
        yield from each.findings
    yield from pack.log.findings
    yield from pack.config.findings
    yield from pack.encoding_faults()


def card_kinds(audited: Iterable[Audited], drafts: Drafts) -> Iterator[Finding]:
    for each in audited:
        if each.kind not in SETTLED_KINDS:
            rule, key, message, options = describe_kind(each)
            fetch = each.fetch if each.severities else None
            related = [Related(fetch.at("raw_text_path"), "The cached body")] if fetch else []
            yield rule.at(each.card.at(key), message, each.card.id, drafts.fixes(each.card.id, *options), related)


def describe_kind(audited: Audited) -> tuple[Rule, str, str, list[Option]]:
    """For a card that is not settled: the rule, the key at fault, the message, and overrides that would settle it."""
    kind, raw, rule = audited.kind, audited.card.fields, audited.classification
    if kind in _SEVERITY_RULES:
        found, key, remedy = _SEVERITY_RULES[kind]
        explanation = next(each.explanation for each in audited.severities if each.name == kind)
        message = f"{explanation} {remedy}, or clear this with an override."
        if others := [each.name for each in audited.severities if each.name != kind]:
            message += f" It also has {listed(others)}."
        return found, key, message, [_clearing(kind)]
    if kind == "github_ui_html":
        message = (
            f"This is a page of GitHub's interface, which no override clears. Gather {raw_github_url(raw.url)} instead."
        )
        return catalog.GITHUB_UI, "url", message, []
    if kind == "classifier_flagged":
        message = (
            f"The project's settings flag this URL as {quoted(rule.flag or '')}. Look into it, or replace the source."
        )
        return catalog.FLAGGED, "url", message, []
    if kind == "source_type_mismatch":
        message = (
            f'The card says "{raw.source_type}", but its URL makes it "{rule.source_type}" ({rule.hint}). '
            "Settle it with an override."
        )
        choices = {"set the type to": rule.source_type, "keep the type": raw.source_type}
        options = [(f'{wording} "{value}"', {"new_source_type": value}) for wording, value in choices.items()]
        return catalog.TYPE_MISMATCH, "source_type", message, options
    named: list[Option] = [("name the publisher", {"new_publisher": ""})]
    if rule.publisher:
        named = [(f"set the publisher to {quoted(rule.publisher, 40)}", {"new_publisher": rule.publisher})]
    if raw.publisher is None:
        return (
            catalog.PUBLISHER_MISSING,
            "publisher",
            "The card names no publisher. Give it one with an override.",
            named,
        )
    message = (
        f"The card says {quoted(raw.publisher)}, but the project's settings give {quoted(rule.publisher or '')} for "
        "its URL. Settle it with an override."
    )
    kept = (f"keep the publisher {quoted(raw.publisher, 40)}", {"new_publisher": raw.publisher})
    return catalog.PUBLISHER_MISMATCH, "publisher", message, [*named, kept]


def _clearing(severity: str) -> Option:
    return f"clear {severity}", {"clear_severities": [severity]}


def fetches(audited: Iterable[Audited]) -> Iterator[Finding]:
    for card, _, _, fetch, cached, _ in audited:
        if fetch is None:
            continue
        entry = fetch.fields
        if entry.fetch_outcome != "ok":
            cause = clipped(entry.fetch_error or str(entry.status or "")) or "no cause recorded"
            message = (
                f"The latest fetch of {card.id} ended in {entry.fetch_outcome} ({cause}). Gather it again, or replace "
                "the source."
            )
            yield from _in_both(FAILED_FETCH.at(card.at("url"), message, card.id), fetch.at("fetch_outcome"))
        if cached.fault:
            yield from _in_both(cached.fault, card.at("receipt_id"))
        if cached.body and not cached.body.matches_hash:
            message = (
                f"{clipped(entry.raw_text_path or '')} does not have the sha256 that was logged when it was fetched. "
            )
            if cached.body.has_lost_characters:
                message += "It holds U+FFFD, so it may have been saved in another character set than it came in. "
            finding = catalog.BODY_HASH.at(fetch.at("sha256"), message + "Restore it, or gather it again.", card.id)
            yield from _in_both(finding, card.at("receipt_id"))


def stale_waivers(audited: Iterable[Audited], drafts: Drafts) -> Iterator[Finding]:
    for card, _, overrides, fetch, _, detected in audited:
        for name, entry in overrides.cleared.items():
            if fetch is None or fetch.time <= created(entry):
                continue
            fires = "still shows it" if any(each.name == name for each in detected) else "has not been looked at"
            message = (
                f"{name} was cleared for {card.id} on {created(entry):%Y-%m-%d}, before its latest fetch "
                f"({fetch.fields.fetched_at}). The new body {fires}: read it, and clear this again if it is sound."
            )
            where = entry.at("clear_severities", entry.values["clear_severities"].index(name))
            finding = catalog.STALE_WAIVER.at(where, message, card.id, drafts.fixes(card.id, _clearing(name)))
            yield from _in_both(finding, card.at("fetched_at"))


def _in_both(finding: Finding, other: Location) -> Iterator[Finding]:
    yield finding._replace(related=[Related(other, "Also concerns this value")])
    yield finding._replace(location=other, related=[Related(finding.location, "Reported here")], mirror=True)


def ledger(pack: Contents) -> Iterator[Finding]:
    yield from pack.ledger.findings
    yield from (each._replace(severity="warning") for each in _postdated(pack.ledger.usable, "Correct this line."))
    for entry in [] if pack.folder_fault else pack.ledger.usable:
        if entry.source_id not in pack.by_id:
            message = f"{entry.source_id} has no card here, so this has no effect. Restore the card, if it is wanted."
            yield catalog.UNKNOWN_SOURCE.at(entry.at("source_id"), message, entry.source_id)._replace(
                severity="warning"
            )


def proposal(pack: Contents, source: TextFile) -> Iterator[Finding]:
    parsed = source.derive(parse_proposal)
    yield from parsed.findings
    yield from _postdated(parsed.usable, "Correct it, or leave it out.")
    faulted = {finding.location.start for finding in parsed.findings}
    unknown = [entry for entry in parsed.entries if entry.source_id and entry.source_id not in pack.by_id]
    for number, entry in enumerate([] if pack.folder_fault else unknown):
        if entry.at("source_id").start not in faulted:
            yield _unknown_source(pack, entry, guess=number < _MAX_GUESSES)


def _postdated(entries: Iterable[Entry], remedy: str) -> Iterator[Finding]:
    latest = datetime.now(UTC) + timedelta(days=1)
    for entry in entries:
        if "created_at" in entry.values and created(entry) > latest:
            message = f"This time is in the future, so no correction could overrule the entry until then. {remedy}"
            yield catalog.INVALID_OVERRIDE.at(entry.at("created_at"), message, entry.source_id)


def _unknown_source(pack: Contents, entry: Entry, *, guess: bool) -> Finding:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    written, where = entry.source_id or "", entry.at("source_id")
    near = process.extract(written, list(pack.by_id), scorer=OSA.distance, score_cutoff=2, limit=2) if guess else []
    message = f"{clipped(written, 40)} has no card in this pack. "
    if len(near) != 1:
        return catalog.UNKNOWN_SOURCE.at(where, message + "Use the id of one in evidence/source-cards.", written)
    meant = near[0][0]
    card = pack.card(meant)
    message += f"Did you mean {meant}{f' ({clipped(card.fields.title, 50)})' if card else ''}?"
    return catalog.UNKNOWN_SOURCE.at(where, message, written, [replace(f'Change to "{meant}"', where, to_json(meant))])
