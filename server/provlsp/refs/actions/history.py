"""What a new record takes over from the one that it replaces, so that a failure loses nothing."""

from __future__ import annotations

from collections.abc import Container, Mapping

from provlsp.refs.actions.results import Result, note_verdicts
from provlsp.refs.manifest.entries import Entry, Plan
from provlsp.refs.providers.requests import given_values
from provlsp.refs.records.judging import assess, retractions
from provlsp.refs.records.models import EMPTY_FIELD, Record
from provlsp.refs.records.notices import text_changes
from provlsp.refs.records.staleness import is_same_cross_check, is_same_source


class Predecessors:
    """A record follows the one with its id. A new or mistyped id follows one of its source that has lost its entry."""

    def __init__(self, records: Mapping[str, Record], ids: Container[str]) -> None:
        self._records = records
        readings = (_last_reading(record) for name, record in records.items() if name not in ids)
        self._orphans = {_address(each): each for each in readings if each}

    def of(self, record: Record) -> Record | None:
        own = self._records.get(record.id)
        return own or (self._orphans.get(_address(record)) if self._orphans else None)


def _address(record: Record) -> tuple[str, str]:
    return record.source, repr(sorted(given_values(record.locator).items()))


def with_history(result: Result, entry: Entry, earlier: Record | None) -> Result:
    record, plan = result.record, entry.plan
    last = _last_reading(earlier) if earlier else None
    if last is None:
        return result
    last.id = record.id
    if plan and is_same_source(plan, last):
        # The provider may have gained fields since, which changes a request's fingerprint.
        last.request, last.locator = record.request, record.locator
    record.changes = text_changes(last, record)
    if not record.error:
        return result
    record.last_read = last
    if plan is None or record.last_answer is None:
        return result
    _judge_again(last, plan)
    record.retractions = record.retractions or retractions(last)
    assessment = assess(record, plan.expectations, plan.profile)
    return Result(record, assessment._replace(faults=[*assessment.faults, *entry.faults]))


def _last_reading(earlier: Record) -> Record | None:
    """A copy of the latest record that holds the source's text."""
    before, cross = earlier.last_read, earlier.cross_check
    has_text = earlier.status != "FAILED" or earlier.error_kind == "cross-check"
    if not has_text and (before or earlier.error_kind != EMPTY_FIELD):
        return before and before.model_copy()
    last = earlier.model_copy(update={"checksum": None})
    last.last_read = None
    known = earlier.last_answer.cross_check if earlier.last_answer else None
    if cross and known and cross.verdict == "UNAVAILABLE" and known.request in (None, cross.request):
        last.cross_check, last.error, last.error_kind = known, None, None
    return last


def _judge_again(last: Record, plan: Plan) -> None:
    """By the entry as it now is: `qa-records` has only these verdicts, and a quotation may have been mended."""
    if not is_same_cross_check(plan, last):
        last.cross_check = None
    last.profile = plan.profile
    note_verdicts(last, assess(last, plan.expectations, plan.profile))
