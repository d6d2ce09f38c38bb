"""Whether a record still answers the question that its entry asks."""

from __future__ import annotations

import re

from provlsp.core.jsondoc import to_json
from provlsp.core.wording import clipped, quoted
from provlsp.refs.catalog import STALE_RECORD
from provlsp.refs.faults import Fault, Path
from provlsp.refs.manifest.entries import Plan
from provlsp.refs.providers.requests import CorpusRequest, given_values
from provlsp.refs.providers.templates import same_resource
from provlsp.refs.records.models import INVALID_ENTRY, Record


def staleness(plan: Plan, record: Record, *, own_provider: bool) -> Fault | None:
    change = _source_change(plan, record, own_provider) or _cross_check_change(plan, record)
    if change is None:
        return None
    path, what = change
    return Fault(STALE_RECORD, path, f"{what} Verify this reference again.", on_key=path == ("crossCheck",))


def is_same_source(plan: Plan, record: Record) -> bool:
    return _source_change(plan, record, own_provider=True) is None


def is_same_cross_check(plan: Plan, record: Record) -> bool:
    return _cross_check_change(plan, record) is None


def _source_change(plan: Plan, record: Record, own_provider: bool) -> tuple[Path, str] | None:
    reference = plan.reference
    if record.error_kind == INVALID_ENTRY:
        return ("id",), "The last run skipped this entry because of an error, which is now mended."
    if record.source != reference.source:
        return ("source",), f"The record was fetched from {quoted(record.source)}."
    now, then = given_values(reference.locator), given_values(record.locator)
    if now != then:
        changed = [key for key in now if now[key] != then.get(key)]
        path = ("locator", changed[0]) if changed else ("locator",)
        return path, f"The record was fetched for the locator {clipped(to_json(record.locator), 120)}."
    if record.request == plan.request.fingerprint:
        return None
    if record.request:
        is_same = record.request in plan.request.fingerprints
    else:  # verification-agent leaves only the URL and the fields' names to go by
        is_same = not (own_provider and record.url) or same_resource(record.url or "", plan.request.url)
    needed = {*plan.essential_fields, *(expectation.field for expectation in plan.expectations)}
    is_same &= not record.fields or needed <= record.fields.keys()
    return None if is_same else (("source",), "The provider's definition changed after the record was made.")


def _cross_check_change(plan: Plan, record: Record) -> tuple[Path, str] | None:
    check, second, result = plan.reference.cross_check, plan.second, record.cross_check
    if check is None or second is None:
        return (("id",), "The cross-check was removed after the record was made.") if result else None
    if result is None:
        # A failure ends the work on a reference before its cross-check.
        return None if record.retrieval_error else (("crossCheck",), "The record was made without this cross-check.")
    if result.request:
        fingerprints = (second.fingerprint,) if isinstance(second, CorpusRequest) else second.fingerprints
        is_same = result.request in fingerprints and result.field == check.field
        is_same &= result.min_probe in (None, check.min_probe)
    elif isinstance(second, CorpusRequest):
        # verification-agent names its cached index after the end of the corpus's URL.
        index = re.sub("[^A-Za-z0-9]+", "_", second.url)[-120:] + ".jsonl"
        is_same = result.corpus_name == second.name and (result.index or index).endswith(index)
        if isinstance(spec := result.corpus, dict):
            is_same &= all(spec.get(key, "") == getattr(second.corpus, key) for key in ("array", "id", "text"))
    else:
        is_same = result.provider == second.name and same_resource(_comparable(result.url), _comparable(second.url))
    is_same &= result.via == check.via
    return None if is_same else (("crossCheck",), "The cross-check changed after the record was made.")


def _comparable(url: str | None) -> str:
    """Which fields Open Library is asked for does not change what it finds."""
    return re.sub(r"(//openlibrary\.org/.*)&fields=[^&]*", r"\1", url or "")
