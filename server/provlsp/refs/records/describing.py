"""A record and its verdicts as labelled plain text, for records.md, hovers and the report."""

from __future__ import annotations

from collections.abc import Iterator

from provlsp.core.wording import quoted
from provlsp.match.result import diff_line
from provlsp.refs.records.judging import LAST_READING, Assessment, Verdict, retractions, rung_figures
from provlsp.refs.records.models import Record

DIFFERENCES = "Differences"
NEAREST = "Nearest passage"
MEANINGS = {
    "VERIFIED": "retrieved, and its assertions and any cross-check hold",
    "RETRIEVED": "retrieved, with nothing asserted or with a cross-check that confirms nothing",
    "MISMATCH": "an assertion or the cross-check does not hold",
    "FAILED": "not retrieved, which says nothing about what the source holds",
    "UNVERIFIED": "no record yet",
    "STALE": "the entry changed after its record was made",
    "UNTRUSTED": "its record is damaged or was edited",
    "INVALID": "the entry has an error",
}


def facts(record: Record, assessment: Assessment | None, profile: str) -> Iterator[tuple[str, str]]:
    if record.fetched_utc:
        yield "Fetched", record.fetched_utc + (f", HTTP {record.http_status}" if record.http_status else "")
    if record.final_url and record.final_url != record.url:
        yield "Redirected to", record.final_url
    if error := assessment.error if assessment else record.error:
        yield "Error", error
    for retraction in retractions(record):
        yield "Retracted", retraction
    if assessment and (assessment.verdicts or assessment.cross):
        yield "Profile", profile
    for verdict in assessment.verdicts if assessment else ():
        yield from _verdict_facts(verdict)
    if assessment and assessment.cross and (result := record.cross_check):
        outcome, reason, comparison, _ = assessment.cross
        yield "Cross-check", f"{outcome}, against {result.url or result.corpus_name}: {reason}"
        if comparison and comparison.differences:
            yield "The second source differs", diff_line(comparison, 10)
    for notice in record.notices:
        yield "Notice", notice
    for change in record.changes:
        yield f"Changed since {change.since}", f"{change.field}: {change.diff}"
    if last := record.last_read:
        yield "Last read", f"{last.fetched_utc}, at {last.url}. Its text is kept, and is no pass"
        for fault in assessment.faults if assessment else ():
            if fault.message.startswith(LAST_READING):
                yield "Still does not hold", fault.message
        for change in last.changes:
            yield f"Had changed since {change.since}", f"{change.field}: {change.diff}"


def _verdict_facts(verdict: Verdict) -> Iterator[tuple[str, str]]:
    expectation, comparison = verdict
    claim = (
        f"{expectation.field} {expectation.kind} {quoted(expectation.expected, 300) if expectation.expected else ''}"
    )
    accepted = f"; accepts {expectation.accept}" if expectation.accept else ""
    yield "Holds" if comparison.passed else "Does not hold", f"{claim.strip()} ({rung_figures(comparison)}{accepted})"
    if comparison.reason:
        yield "Because", comparison.reason
    if comparison.differences and comparison.is_near:
        yield DIFFERENCES, diff_line(comparison, 10)
    if comparison.nearest and (comparison.differences or not comparison.passed):
        yield NEAREST, quoted(comparison.nearest, 600)
    for words in comparison.omitted:
        yield "Left out", quoted(words, 1000)
    for note in comparison.notes:
        yield "Note", note
