"""Records on their own, by their own assertions: `qa-records` and `embed`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from provlsp.core import remedies
from provlsp.core.errors import UserError
from provlsp.core.files import Files, shown
from provlsp.core.findings import Finding
from provlsp.core.jsondoc import JsonDocument, parse_json
from provlsp.core.text import TextFile
from provlsp.core.wording import closest, listed, quoted
from provlsp.refs import catalog
from provlsp.refs.faults import Fault
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.records.judging import Assessment, assess_alone
from provlsp.refs.records.models import INVALID_ENTRY, NO_SUCH_DOI, Record
from provlsp.refs.records.reading import RecordSet, parse_records
from provlsp.refs.rules.embeds import EmbedCheck, keys_of, target_of
from provlsp.refs.rules.readable import other_run
from provlsp.refs.rules.state import ManifestFiles


class Leniency(NamedTuple):
    profile: str | None = None
    allow_failed: bool = False
    allow_partial: bool = False


class Review:
    def __init__(self, files: Files, path: str) -> None:
        self._files = files
        self.records: RecordSet = files.require(path).derive(parse_records)
        _require_json(self.records.document)
        self.matching_embeds = 0
        self._assessments: dict[str, Assessment] = {}

    def _assessment(self, record: Record) -> Assessment:
        if record.id not in self._assessments:
            self._assessments[record.id] = assess_alone(record)
        return self._assessments[record.id]

    @cached_property
    def _work(self) -> ManifestFiles | None:
        """The manifest that `verify` made these records from. Records may be shipped without it."""
        header, path = self.records.header, self.records.source.path
        name = header.get("manifest") if header.get("generator") else None
        if not isinstance(name, str) or not name.isprintable():
            return None
        manifest = os.path.normpath(os.path.join(os.path.dirname(path), name))
        return ManifestFiles(self._files, ManifestPaths.beside(manifest)._replace(records=path))

    def _overtaken(self, record: Record) -> Fault | None:
        """What an edit of the manifest has since made of a record that passes by itself."""
        work = self._work
        item = work.manifest.by_id.get(record.id) if work else None
        if work is None or item is None or self._assessment(record).status in ("MISMATCH", "FAILED"):
            return None
        state, _, _, faults = work.standing(item)
        if state not in ("STALE", "MISMATCH", "FAILED"):
            return None
        fault = faults[0]
        if fault.path == ("source",) and record.source == item.entry.text("source") not in work.registry.own:
            return None  # the run may have replaced a built-in provider, by --providers
        return Fault(fault.rule, ("id",), f"{shown(work.layout.manifest)} changed after this run. {fault.message}")

    def findings(self, embeds: TextFile | None, leniency: Leniency) -> Iterator[Finding]:
        records = self.records
        yield from records.findings
        path = records.source.path
        yield from other_run(self._files, ManifestPaths.beside(path)._replace(records=path), records)
        if records.is_readable and not records.stored:
            yield catalog.INVALID_RECORD.at(records.document.locate(), f"There are no records. Run {remedies.VERIFY}.")
        for name, index in records.by_id.items():
            record = records.trusted.get(name)
            for fault in self._faults(record) if record else ():
                finding = fault.finding(records.document, records.path(index), name)
                excused = leniency.allow_failed and fault.rule is catalog.REF_FAILED
                excused &= record is not None and record.error_kind not in (INVALID_ENTRY, NO_SUCH_DOI)
                yield finding._replace(severity="warning") if excused or fault.rule is catalog.RETRACTED else finding
            if record and (overtaken := self._overtaken(record)):
                yield overtaken.finding(records.document, records.path(index), name)._replace(severity="warning")
        if embeds:
            check = EmbedCheck(records.by_id, self._comparable, leniency.profile, allow_partial=leniency.allow_partial)
            yield from check.findings(_require_json(embeds.derive(parse_json)))
            self.matching_embeds = check.matching

    def _faults(self, record: Record) -> list[Fault]:
        assessment = self._assessment(record)
        faults = list(assessment.faults)
        if assessment.cross and assessment.cross.unrepeatable:
            message = f"The cross-check could not be checked: {assessment.cross.reason}. Verify again."
            faults.append(Fault(catalog.CROSS_CHECK_INCONCLUSIVE, ("crossCheck",), message, on_key=True))
        if record.status == "MISMATCH" != assessment.status:
            message = "The record says MISMATCH, although today's rules do not. Verify the reference again."
            faults.append(Fault(catalog.REF_MISMATCH, ("status",), message))
        return faults

    def _comparable(self, name: str) -> Record | str:
        record = self.records.trusted.get(name)
        if record is None:
            return "its record cannot be trusted"
        return "its reference was not retrieved" if self._assessment(record).status == "FAILED" else record

    def verified_string(self, key: str) -> tuple[str | None, list[str]]:
        """The text, or None if the record does not pass; and what there is to say against it."""
        records, path = self.records, shown(self.records.source.path)
        if not records.is_readable:
            return None, [records.findings[0].message]
        target = target_of(key, records.by_id)
        if target is None:
            meant = closest(key, records.by_id)
            advice = f'Did you mean "{meant}"?' if meant else "Check the id, or verify that reference."
            raise UserError(f"{path} has no record {quoted(key)}. {advice}")
        record = records.trusted.get(target.id)
        if record is None:
            return None, [finding.message for finding in records.findings if finding.subject == target.id]
        faults = self._faults(record)
        if any(fault.rule in (catalog.REF_MISMATCH, catalog.REF_FAILED) for fault in faults):
            return None, [fault.message for fault in faults]
        if overtaken := self._overtaken(record):
            return None, [overtaken.message]
        if not record.text(target.field):
            choices = listed(keys_of(record), "or")
            raise UserError(
                f"The record {quoted(target.id)} has no text in a field {quoted(target.field)}. Use {choices}."
            )
        return record.text(target.field), [fault.message for fault in faults]


def _require_json(document: JsonDocument) -> JsonDocument:
    """Broken JSON is unreadable input. A repeated key is only a finding: it is what a search and replace leaves."""
    if document.problems:
        try:
            json.loads(document.source.text)
        except (ValueError, RecursionError):
            document.require()
    return document
