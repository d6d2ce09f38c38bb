"""Reading records.json: each record with what shows that it cannot be trusted."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from provlsp.core import remedies
from provlsp.core.catalog import DUPLICATE_ID
from provlsp.core.findings import Finding
from provlsp.core.jsondoc import parse_json
from provlsp.core.memo import memo_for
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import counted, quoted
from provlsp.refs.catalog import INVALID_RECORD, RECORD_TAMPERED
from provlsp.refs.faults import Fault, Path, placed, schema_faults
from provlsp.refs.records import sharing
from provlsp.refs.records.integrity import flaws
from provlsp.refs.records.models import Record


class Stored:
    """`record` is None if it has a fault: nothing in it may then be relied on."""

    def __init__(self, raw: Any) -> None:
        self.raw = raw
        name = raw.get("id") if isinstance(raw, dict) else None
        self.id = name if isinstance(name, str) else ""
        self.record: Record | None = None
        self.faults: list[Fault] = []
        given = {key: value for key, value in raw.items() if value is not None} if isinstance(raw, dict) else raw
        try:
            record = Record.model_validate(given, by_name=False)
        except ValidationError as error:
            # Evidence is not for a quick fix to mend.
            self.faults = [fault._replace(mends=()) for fault in schema_faults(INVALID_RECORD, error, Record, raw)]
        else:
            self.faults = flaws(record, raw)
            self.record = None if self.faults else record


class RecordSet:
    """`by_id` gives the place of each id's first record, and `trusted` each record that is sound and the only one.

    `is_readable` is false if the file as a whole is broken.
    """

    def __init__(self, source: TextFile) -> None:
        self.source = source
        self.document = document = source.derive(parse_json)
        self.header: dict[str, Any] = document.value if isinstance(document.value, dict) else {}
        self._base: Path = ("records",) if self.header else ()
        listed = self.header.get("records") if self.header else document.value
        version = self.header.get("formatVersion", 1)
        self._is_later = bool(self.header.get("generator")) and version not in (1, sharing.VERSION)
        if self._is_later:
            listed = None
        elif isinstance(listed, list) and version == sharing.VERSION and isinstance(self.header.get("texts"), dict):
            listed = sharing.whole(listed, self.header["texts"])
        self._has_list = isinstance(listed, list)
        self.is_readable = self._has_list and not document.problems
        self.stored = memo_for(source.path).each(listed if isinstance(listed, list) else (), _content_key, Stored)
        self.by_id: dict[str, int] = {}
        self.trusted: dict[str, Record] = {}
        for index, stored in enumerate(self.stored):
            if self.by_id.setdefault(stored.id, index) != index:
                self.trusted.pop(stored.id, None)
            elif stored.record and document.is_whole(self.path(index)):
                self.trusted[stored.id] = stored.record

    def path(self, index: int) -> Path:
        return (*self._base, index)

    def locate(self, name: str, *inner: str | int) -> Location:
        return self.document.locate((*self.path(self.by_id[name]), *inner))

    @cached_property
    def findings(self) -> list[Finding]:
        return list(self._find())

    def _find(self) -> Iterator[Finding]:
        document = self.document
        for finding in document.syntax_findings():
            yield finding._replace(message=f"{finding.message} Or run {remedies.VERIFY}, which writes this file anew.")
        if self._is_later:
            message = "These records are in the format of a later provlsp. Upgrade it."
            yield INVALID_RECORD.at(document.locate(["formatVersion"]), message)
        elif not self._has_list and not document.problems:
            yield INVALID_RECORD.at(
                document.locate(self._base), f"This file has no list of records. Run {remedies.VERIFY}."
            )
        for index, stored in enumerate(self.stored):
            if stored.faults:
                yield from placed(stored.faults, document, self.path(index), stored.id or None)
            if stored.id and self.by_id[stored.id] != index:
                message = f"{quoted(stored.id)} has two records, so neither is used. Verify the reference again."
                yield DUPLICATE_ID.at(document.locate((*self.path(index), "id")), message, stored.id)
        if self.is_readable:
            yield from self._hidden_failures()

    def _hidden_failures(self) -> Iterator[Finding]:
        """Failures that were counted, and whose records are gone or say otherwise without showing an edit."""
        counts = self.header.get("counts")
        for status in ("MISMATCH", "FAILED") if isinstance(counts, dict) else ():
            claimed = self.header["counts"].get(status)
            held = sum(each.record is None or each.record.status == status for each in self.stored)
            if isinstance(claimed, int) and claimed > held:
                message = f"The counts give {counted(claimed, f'{status} record')}, and the file holds {held:,}. "
                location = self.document.key(["counts", status])
                yield RECORD_TAMPERED.at(location, message + "Restore the file, or verify again.")


def _content_key(raw: Any) -> bytes:
    return hashlib.blake2b(repr(raw).encode(), digest_size=16).digest()


def parse_records(source: TextFile) -> RecordSet:
    """For `source.derive`."""
    return RecordSet(source)
