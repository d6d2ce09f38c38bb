"""Cards and the fetch log, parsed. A broken card or line yields findings and hides nothing else."""

from __future__ import annotations

import os
from datetime import datetime
from typing import NamedTuple

from pydantic import ValidationError

from provlsp.cards.catalog import INVALID_CARD, INVALID_LOG_LINE
from provlsp.cards.model.keywords import keywords
from provlsp.cards.model.models import LogEntry, SourceCard
from provlsp.cards.times import instant
from provlsp.core.findings import Finding
from provlsp.core.jsondoc import JsonDocument, parse_json, parse_json_lines
from provlsp.core.text import Location, TextFile
from provlsp.core.validation import schema_findings


class Card(NamedTuple):
    document: JsonDocument
    fields: SourceCard
    title_keywords: frozenset[str]

    @property
    def id(self) -> str:
        return self.fields.source_id

    @property
    def path(self) -> str:
        return self.document.source.path

    def at(self, key: str) -> Location:
        return self.document.locate([key])


class CardFile(NamedTuple):
    """`card` is None if the file is too broken to audit; `id` is then the one in the file's name."""

    id: str
    path: str
    card: Card | None
    findings: list[Finding]


def id_in_name(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def parse_card(source: TextFile) -> CardFile:
    """For `source.derive`."""
    document, named = source.derive(parse_json), id_in_name(source.path)
    findings = [finding._replace(subject=named) for finding in document.syntax_findings(INVALID_CARD)]
    try:
        fields = SourceCard.model_validate(document.value)
    except ValidationError as error:
        findings += schema_findings(document, (), error, SourceCard, INVALID_CARD, named)
        return CardFile(named, source.path, None, findings)
    if findings:
        return CardFile(named, source.path, None, findings)
    card = Card(document, fields, keywords(fields.title))
    if card.id != named:
        message = f"A card for {card.id} belongs in {card.id}.json. Rename the file, or delete it if it is a copy."
        findings.append(INVALID_CARD.at(card.at("source_id"), message, card.id))
    return CardFile(card.id, source.path, card, findings)


class Fetch(NamedTuple):
    document: JsonDocument
    fields: LogEntry
    time: datetime

    def at(self, key: str) -> Location:
        return self.document.locate([key])


class FetchLog(NamedTuple):
    """`doubted` has the sources whose latest fetch may be on a line that could not be read."""

    latest: dict[str, Fetch]
    findings: list[Finding]
    doubted: set[str]


def parse_log(source: TextFile) -> FetchLog:
    """For `source.derive`."""
    log = FetchLog({}, [], set())
    for document in parse_json_lines(source):
        named = document.value.get("source_id") if isinstance(document.value, dict) else None
        subject = named if isinstance(named, str) else None
        faults = list(document.syntax_findings(INVALID_LOG_LINE))
        try:
            fields = LogEntry.model_validate(document.value)
        except ValidationError as error:
            faults += schema_findings(document, (), error, LogEntry, INVALID_LOG_LINE)
        if faults:
            # One a line: a torn line has a dozen faults and one cause.
            message = f"This line is left out of the audit. {faults[0].message}"
            log.findings.append(faults[0]._replace(message=message, subject=subject))
            log.doubted.update([subject] if subject else [])
            continue
        fetch = Fetch(document, fields, instant(fields.fetched_at))
        known = log.latest.get(fields.source_id)
        if known is None or fetch.time > known.time:
            log.latest[fields.source_id] = fetch
            log.doubted.discard(fields.source_id)
    return log
