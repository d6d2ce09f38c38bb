"""Putting an answer's fields into a record, and saying why there are none."""

from __future__ import annotations

from collections.abc import Mapping

from provlsp.core.wording import quoted
from provlsp.refs.manifest.entries import Plan
from provlsp.refs.providers.builtin import EMPTY_LIST_NOTES, NOT_FOUND_NOTES
from provlsp.refs.providers.fields import Answer, ExtractionError, MarkedValue, Value, sought
from provlsp.refs.providers.jsonpath import value_at
from provlsp.refs.providers.requests import Request
from provlsp.refs.records.integrity import fingerprint
from provlsp.refs.records.judging import needs_marks
from provlsp.refs.records.models import (
    Record,
)
from provlsp.refs.records.notices import notices_on, retractions_in
from provlsp.sources.reading import Reading


def extract(plan: Plan, reading: Reading, answer: Answer, record: Record) -> None:
    mode, how = plan.request.provider.mode, reading.how
    try:
        _refuse_empty_list(plan.request, answer)
        values = {spec.name: answer.field(mode, spec) for spec in plan.request.specs}
        record.fields = {name: value.text for name, value in values.items()}
        record.fingerprints = {name: fingerprint(value.text) for name, value in values.items()}
        record.raised_by_markup = [name for name, value in values.items() if value.raised_by_markup]
        marked = {
            each.field: value.marked
            for each in plan.expectations
            if isinstance(value := values.get(each.field), MarkedValue)
            if needs_marks(each, value.text, value.marked, plan.profile)
        }
        record.keep_marked(marked)
        data = answer.data if mode == "json" else None
        record.retractions = retractions_in(data, [value.text for value in values.values()])
        record.notices = notices_on(record, data)
        record.retractions += [f"its page says {quoted(how.retraction, 150)}"] if how.retraction else []
        record.notices += [f"The source was {how.note}."] if how.note else []
        record.notices += [
            f'Of {value.passed_over + 1:,} elements that the selector picks, "{name}" holds only the first.'
            for name, value in values.items()
            if value.passed_over
        ]
        require(values, plan.essential_fields, plan.request, reading)
    except ExtractionError as error:
        record.error, record.error_kind = why_unread(plan.request, reading, error), "nothing-extracted"


def _refuse_empty_list(request: Request, answer: Answer) -> None:
    path, note = EMPTY_LIST_NOTES.get(request.name, ("", ""))
    if note and request.provider.mode == "json" and answer.page.source and value_at(answer.data, path) == []:
        raise ExtractionError(note)


def require(values: Mapping[str, Value], needed: list[str], request: Request, reading: Reading) -> None:
    empty = [spec for spec in request.specs if spec.name in needed and not values[spec.name].text]
    if empty or not any(value.text for value in values.values()):
        hint = reading.obstacle.message if reading.obstacle else ""
        field = f' for the field "{empty[0].name}"' if empty else ""
        hint = hint or (sought(empty[0]) if empty else "")
        raise ExtractionError(f"nothing was extracted{field}" + (f" ({hint})" if hint else ""))


def is_a_shell(reading: Reading) -> bool:
    return reading.obstacle is not None and reading.obstacle.kind == "needs-javascript"


def why_unfetched(request: Request, reading: Reading) -> str:
    note = NOT_FOUND_NOTES.get(request.name) if reading.how.status == 404 else None
    return f"could not fetch {request.url}: {reading.how.hindrance}" + (f". {note}" if note else "")


def why_unread(request: Request, reading: Reading, error: ExtractionError) -> str:
    """The obstacle may say more than the page can: what the browser met, or how to get one."""
    is_explained = reading.obstacle and reading.page and reading.page.uncheckable
    return f"could not read {request.url}: {reading.how.hindrance if is_explained and is_a_shell(reading) else error}"
