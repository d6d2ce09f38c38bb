"""A reference's record, from its first keys to its verdicts."""

from __future__ import annotations

from typing import Any, NamedTuple

from provlsp import __version__
from provlsp.match.result import Comparison
from provlsp.refs.actions.excuses import lacks_passage, obstacle_to, withheld
from provlsp.refs.catalog import INVALID_REF
from provlsp.refs.manifest.entries import Entry, Plan
from provlsp.refs.records.judging import Assessment, assess, assess_alone
from provlsp.refs.records.models import (
    EMPTY_FIELD,
    INVALID_ENTRY,
    AssertionResult,
    Change,
    CrossCheckResult,
    Record,
)
from provlsp.sources.reading import Reading

GENERATOR = f"provlsp {__version__}"
_MOST_DIFFERENCES = 50
_LONGEST_PASSAGE = 2000


class Result(NamedTuple):
    record: Record
    assessment: Assessment


def failed(record: Record) -> Result:
    return Result(record, assess_alone(record))


def skipped(entry: Entry) -> Record:
    is_sound = not any(fault.rule is INVALID_REF and fault.path[:1] == ("locator",) for fault in entry.faults)
    return Record(
        id=entry.id,
        label=entry.text("label"),
        source=entry.text("source"),
        locator=(is_sound and entry.raw.get("locator")) or {},
        notes=entry.text("notes"),
        status="FAILED",
        error="the entry has an error. " + " ".join(f"{f.message} [{f.rule.name}]" for f in entry.errors),
        error_kind=INVALID_ENTRY,
        generator=GENERATOR,
    )


def begun(plan: Plan, reading: Reading) -> Record:
    reference, how = plan.reference, reading.how
    return Record(
        id=reference.id,
        label=reference.label or "",
        source=reference.source,
        locator=reference.locator or {},
        profile=plan.profile,
        notes=reference.notes or "",
        fetched_utc=how.fetched_at,
        url=plan.request.url,
        final_url=how.final_url,
        redirects=list(reading.redirects),
        fetched_via="httpx" if how.via == "http" else how.via,
        http_status=how.status,
        request=plan.request.fingerprint,
        status="FAILED",
        generator=GENERATOR,
    )


def judged(plan: Plan, record: Record, reading: Reading, second: Reading | None) -> Result:
    assessment = assess(record, plan.expectations, plan.profile)
    text = record.text("text") or " ".join(map(record.text, record.fields))
    if not record.error and (why := withheld(assessment, reading, text)):
        record.fields, record.fingerprints, record.cross_check = {}, {}, None
        record.keep_marked({})
        record.error = f"could not read all of {plan.request.url}: {why.explained}"
        record.error_kind = "paywall" if why.kind == "paywall" else "stand-in"
        return failed(record)
    if result := record.cross_check:
        if lacks_passage(assessment.cross):
            _excuse(result, [(reading, text), (second, result.text or "")])
        if result.verdict == "UNAVAILABLE":
            record.error, record.error_kind = result.reason, "cross-check"
            assessment = assess(record, plan.expectations, plan.profile)
    if assessment.error and not record.error:
        record.error_kind = EMPTY_FIELD
    note_verdicts(record, assessment)
    return Result(record, assessment)


def note_verdicts(record: Record, assessment: Assessment) -> None:
    record.status, record.error = assessment.status, assessment.error
    record.assertions = [
        AssertionResult.model_validate(
            {"kind": each.kind, "field": each.field, "expected": each.expected, "accept": each.accept}
            | {"pass": comparison.passed, "omitted": list(comparison.omitted), "notes": list(comparison.notes)}
            | _figures(comparison)
            | {"nearest": comparison.nearest[:_LONGEST_PASSAGE] if comparison.differences else None}
        )
        for each, comparison in assessment.verdicts
    ]
    if record.cross_check and (cross := assessment.cross):
        figures = _figures(cross.comparison) if cross.comparison else {}
        record.cross_check = record.cross_check.model_copy(update={"outcome": cross.outcome, **figures})


def _excuse(result: CrossCheckResult, sides: list[tuple[Reading | None, str]]) -> None:
    """Two sources cannot be said to differ if one of them was not seen whole."""
    for reading, text in sides:
        if reading and (why := obstacle_to(reading, text)):
            result.verdict, result.reason = "UNAVAILABLE", f"could not read all of {reading.how.url}: {why.explained}"
            result.text = result.hits = result.matched_ids = None


def _figures(comparison: Comparison) -> dict[str, Any]:
    differences = [
        Change(expected=each.expected[:_LONGEST_PASSAGE], source=each.source[:_LONGEST_PASSAGE])
        for each in comparison.differences[:_MOST_DIFFERENCES]
    ]
    figures = {"verdict": comparison.rung, "run": comparison.run, "ratio": comparison.ratio}
    return figures | {"differences": differences, "reason": comparison.reason}
