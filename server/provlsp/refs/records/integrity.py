"""Whether a record is still as it was written. A wrong verdict, honestly recorded, is not this module's concern."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from provlsp.core.wording import quoted
from provlsp.match.result import RUNGS, reaches
from provlsp.refs.catalog import INVALID_RECORD, RECORD_TAMPERED
from provlsp.refs.faults import Fault, Path
from provlsp.refs.records.models import INVALID_ENTRY, CrossCheckResult, Record

_FREE_TEXT = ("label", "notes", "checksum")
_ONLY_OURS = {"generator", "request", "error_kind", "raised_by_markup", "marked", "retractions", "lastRead", "checksum"}
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"))
_REMEDY = "Restore the file, or verify the reference again."


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16] if text else ""


def checksum(raw: Mapping[str, Any]) -> str:
    """The same however a formatter lays the record out."""
    content = {key: value for key, value in raw.items() if key not in _FREE_TEXT}
    return fingerprint(_CANONICAL.encode(_plain_numbers(content)))


def _plain_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: each if type(each) is str else _plain_numbers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_plain_numbers(member) for member in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def flaws(record: Record, raw: Mapping[str, Any]) -> list[Fault]:
    if gaps := [Fault(INVALID_RECORD, path, f"{what} {_REMEDY}") for path, what in _gaps(record)]:
        return gaps
    edits = list(_edited_texts(record))
    if not record.model_fields_set & _ONLY_OURS:
        edits += _inconsistencies(record)
    elif not edits and record.checksum != checksum(raw):
        edits = list(_inconsistencies(record)) or [(("checksum",), "The record's checksum does not recompute.")]
    return [
        Fault(RECORD_TAMPERED, path, f"{what} It was edited after it was written. {_REMEDY}") for path, what in edits
    ]


def _gaps(record: Record) -> Iterator[tuple[Path, str]]:
    if not record.id.strip():
        yield ("id",), "This record has no id."
    if not record.source.strip() and record.error_kind != INVALID_ENTRY:
        yield ("source",), "This record names no source."
    if record.fetched_utc or record.status != "FAILED":
        try:
            datetime.fromisoformat(record.fetched_utc or "")
        except ValueError:
            yield ("fetchedUtc",), 'This record has no time of retrieval in "fetchedUtc".'


def _edited_texts(record: Record) -> Iterator[tuple[Path, str]]:
    for name in dict.fromkeys([*record.fields, *record.fingerprints]):
        value = record.fields.get(name)
        # verification-agent stores a list for `all`, and hashes it as one string.
        spellings = [joint.join(value) for joint in (",", " ", "; ")] if isinstance(value, list) else [value]
        if value is None or record.fingerprints.get(name) not in [fingerprint(text or "") for text in spellings]:
            where = "fingerprints" if name in record.fingerprints else "fields"
            yield (where, name), f"The fingerprint of {quoted(name)} is not that of its text."


def _inconsistencies(record: Record) -> Iterator[tuple[Path, str]]:
    """What neither provlsp nor verification-agent, with its looser rules, would have written."""
    for index, result in enumerate(record.assertions):
        loosest = result.accept or ("contains" if result.kind == "contains" else "content-match")
        if result.passed and not (reaches(result.verdict, loosest) and _ratio_fits(result.verdict, result.ratio)):
            yield ("assertions", index, "pass"), "This assertion's pass does not follow from its rung and ratio."
    cross = record.cross_check
    if cross and not _is_consistent(cross):
        yield ("crossCheck", "verdict"), "The cross-check's verdict does not follow from its figures."
    if record.status not in _possible_statuses(record):
        yield ("status",), f"The status {record.status} does not follow from the record's results."


def _ratio_fits(rung: str, ratio: float | None) -> bool:
    # An ellipsis lowers the ratio of a true "contains", so that rung's figure shows nothing.
    return ratio is None or rung == "contains" or not reaches(rung, "content-match") or ratio >= 0.6


def _is_consistent(cross: CrossCheckResult) -> bool:
    if cross.verdict in ("UNAVAILABLE", "INCONCLUSIVE"):
        return cross.outcome is not None or cross.via == "corpus"
    if cross.via == "provider":
        return cross.verdict in RUNGS and _ratio_fits(cross.verdict.replace("contains", "exact"), cross.ratio)
    if cross.verdict in RUNGS:
        return False
    found = cross.verdict != "NOT-FOUND-IN-INDEPENDENT-SOURCE"
    hits, ids = cross.hits or 0, cross.matched_ids
    return bool(hits) == found and (ids is None or (bool(ids) == found and len(ids) <= hits))


def _possible_statuses(record: Record) -> set[str]:
    cross = record.cross_check
    refuted = any(not result.passed for result in record.assertions) or (
        cross is not None
        and (cross.verdict in ("mismatch", "NOT-FOUND-IN-INDEPENDENT-SOURCE") or cross.outcome == "disagrees")
    )
    if record.error or not record.fields or (record.http_status or 0) >= 400:
        return {"FAILED", "MISMATCH"} if refuted else {"FAILED"}
    if refuted:
        return {"MISMATCH"}
    if cross and cross.verdict in ("AMBIGUOUS", "INCONCLUSIVE"):
        return {"RETRIEVED"}
    plain = "VERIFIED" if record.assertions else "RETRIEVED"
    # A second provider's rung does not settle it: the texts may be too short, or differ in a number.
    return {plain, "RETRIEVED", "MISMATCH"} if cross and cross.via == "provider" else {plain}
