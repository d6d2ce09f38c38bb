"""Proposals and the override ledger, parsed, and the effective view that their entries give."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import ValidationError

from provlsp.cards.catalog import INVALID_OVERRIDE, UNPORTABLE_FILE
from provlsp.cards.model.models import CHANGE_KEYS, LedgerEntry, Override
from provlsp.cards.times import instant
from provlsp.core.findings import Finding, replace
from provlsp.core.jsondoc import JsonDocument, parse_json, parse_json_lines
from provlsp.core.text import Location, TextFile, split_lines
from provlsp.core.validation import schema_findings
from provlsp.core.wording import listed

Values = Mapping[str, Any]


class Entry(NamedTuple):
    """One object of a proposal or the ledger, valid or not, without its comments."""

    document: JsonDocument
    base: tuple[int, ...]
    values: Values

    @property
    def source_id(self) -> str | None:
        named = self.values.get("source_id")
        return named if isinstance(named, str) else None

    def at(self, *path: str | int) -> Location:
        return self.document.locate((*self.base, *path))


class Overrides(NamedTuple):
    """`usable` entries may take effect. `blocking` findings are those that make the file unfit to act on."""

    entries: list[Entry]
    usable: list[Entry]
    findings: list[Finding]
    blocking: list[Finding]


def changes_in(values: Values) -> dict[str, Any]:
    """What an entry sets. A null publisher unsets it; a null type or an empty list says nothing."""
    return {key: values[key] for key in CHANGE_KEYS if key in values and (values[key] or key == "new_publisher")}


def decision(entry: Entry) -> tuple[dict[str, Any], str]:
    """What a valid entry sets and why, whoever signed it and when."""
    return changes_in(entry.values), entry.values["reason"]


def parse_proposal(source: TextFile) -> Overrides:
    """For `source.derive`. Every finding blocks: a batch lands whole or not at all."""
    document = source.derive(parse_json)
    findings = list(document.syntax_findings())
    entries, usable = [], []
    if isinstance(document.value, list):
        for index, value in enumerate(document.value):
            entry = Entry(document, (index,), _without_comments(value))
            faults, _ = _validate(entry, value, Override)
            entries.append(entry)
            findings += faults
            if not faults and document.is_whole(entry.base):
                usable.append(entry)
    elif document.is_whole(()):
        whole = document.span()
        fixes = [replace("Put it in a list", whole, f"[{whole.text}]")] if isinstance(document.value, dict) else []
        message = "A proposal is a list of overrides, even of one. Put its entries between [ and ]."
        findings.append(INVALID_OVERRIDE.at(document.key(()), message, fixes=fixes))
    return Overrides(entries, usable, findings, findings)


def parse_ledger(source: TextFile) -> Overrides:
    """For `source.derive`. A line blocks, and has no effect, if research-os would stop at it."""
    ledger = Overrides([], [], [], [])
    for document in parse_json_lines(source):
        entry = Entry(document, (), _without_comments(document.value))
        syntax = list(document.syntax_findings(INVALID_OVERRIDE))
        faults, readable = (syntax, False) if syntax else _validate(entry, document.value, LedgerEntry)
        ledger.entries.append(entry)
        ledger.findings.extend(faults)
        if readable:
            ledger.usable.append(entry)
        else:
            ledger.blocking.extend(faults[:1])
    start = 0
    for line in split_lines(source.text):
        if line.isspace() and (spaces := line.rstrip("\r\n")):
            where = source.at(start, start + len(spaces))
            message = "research-os stops at a ledger line that holds only white space. Empty the line."
            finding = UNPORTABLE_FILE.at(where, message, fixes=[replace("Empty the line", where, "")])
            ledger.findings.append(finding)
            ledger.blocking.append(finding)
        start += len(line)
    return ledger


def _without_comments(value: Any) -> Values:
    return {key: inner for key, inner in value.items() if key[:1] != "_"} if isinstance(value, dict) else {}


def _validate(entry: Entry, value: Any, model: type[Override]) -> tuple[list[Finding], bool]:
    """An entry's faults, and whether research-os would read it in spite of them."""
    document, values = entry.document, entry.values
    findings: list[Finding] = []
    kinds = set()
    try:
        model.model_validate(values if isinstance(value, dict) else value)
    except ValidationError as error:
        findings += schema_findings(document, entry.base, error, model, INVALID_OVERRIDE, entry.source_id)
        kinds = {details["type"] for details in error.errors()}
    # With an unknown key, the change is most likely under that key.
    if not changes_in(values) and not kinds & {"extra_forbidden", "model_type"} and document.is_whole(entry.base):
        idle = [key for key in CHANGE_KEYS if key in values]
        message = f"This entry changes nothing. Give it a value for {listed(CHANGE_KEYS, 'or')}."
        findings.append(INVALID_OVERRIDE.at(entry.at(*idle[:1]), message, entry.source_id))
    return findings, kinds <= {"extra_forbidden"} and bool(changes_in(values) or "new_source_type" in values)


class InEffect(NamedTuple):
    """One source's overrides, in the ledger's order, and for each thing that they decide the entry that decides it."""

    entries: list[Entry]
    source_type: Entry | None
    publisher: Entry | None
    cleared: dict[str, Entry]

    def type_over(self, raw: str) -> str:
        return str(self.source_type.values["new_source_type"]) if self.source_type else raw

    def publisher_over(self, raw: str | None) -> str | None:
        publisher: str | None = self.publisher.values["new_publisher"] if self.publisher else raw
        return publisher

    @property
    def decides(self) -> bool:
        return bool(self.source_type or self.publisher or self.cleared)


NO_OVERRIDES = InEffect([], None, None, {})


def created(entry: Entry) -> datetime:
    return instant(entry.values["created_at"])


def effective_view(entries: Iterable[Entry]) -> dict[str, InEffect]:
    """Per field the latest entry wins, and on a tie the later line. Clearings add up."""
    by_source: dict[str, list[Entry]] = {}
    for entry in entries:
        by_source.setdefault(entry.values["source_id"], []).append(entry)
    view = {}
    for source_id, own in by_source.items():
        by_age = sorted(own, key=created)
        deciding = {key: entry for entry in by_age for key in changes_in(entry.values)}
        cleared = {name: entry for entry in by_age for name in entry.values.get("clear_severities", ())}
        view[source_id] = InEffect(own, deciding.get("new_source_type"), deciding.get("new_publisher"), cleared)
    return view
