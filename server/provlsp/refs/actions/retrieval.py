"""Fetching a reference and its second source, and making its record."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from provlsp import __version__
from provlsp.match.corpus import MAX_HITS
from provlsp.match.result import Comparison
from provlsp.net.fetcher import Fetcher
from provlsp.net.outcome import Fetched, FetchFailure, Outcome
from provlsp.page.read import is_pdf
from provlsp.refs.actions.barriers import barrier, lacks_passage, withheld
from provlsp.refs.actions.dois import denied_doi
from provlsp.refs.catalog import INVALID_REF
from provlsp.refs.manifest.entries import Entry, Plan
from provlsp.refs.models import CrossCheck
from provlsp.refs.providers.builtin import NOT_FOUND_NOTES
from provlsp.refs.providers.corpus import Corpora, CorpusError
from provlsp.refs.providers.fields import Answer, ExtractionError, Value, sought
from provlsp.refs.providers.requests import CorpusRequest, Request
from provlsp.refs.providers.templates import same_resource
from provlsp.refs.records.integrity import fingerprint
from provlsp.refs.records.judging import Assessment, assess, assess_alone
from provlsp.refs.records.models import (
    EMPTY_FIELD,
    INVALID_ENTRY,
    NO_SUCH_DOI,
    AssertionResult,
    Change,
    CrossCheckResult,
    Record,
)
from provlsp.refs.records.notices import notices_on, retractions_in

T = TypeVar("T")
GENERATOR = f"provlsp {__version__}"
# Handing less than this to a thread costs more than doing it.
_SMALL_BODY = 8192
_MOST_IDS = 20
_MOST_DIFFERENCES = 50
_LONGEST_PASSAGE = 2000


class Result(NamedTuple):
    record: Record
    assessment: Assessment


class Retriever:
    def __init__(self, fetcher: Fetcher, corpora: Corpora) -> None:
        self._fetcher = fetcher
        self._corpora = corpora
        self._answers: dict[tuple[str, frozenset[tuple[str, str]]], Answer] = {}

    async def result(self, entry: Entry) -> Result:
        """Never raises for a source's fault: that is a FAILED record."""
        plan = entry.plan
        if plan is None:
            return _failed(_skipped(entry))
        record, assessment = await self._retrieved(plan)
        # The entry's warnings, such as a lossy profile, limit what its verdict is worth.
        return Result(record, assessment._replace(faults=[*assessment.faults, *entry.faults]))

    async def _retrieved(self, plan: Plan) -> Result:
        outcome = await self._fetcher.get(plan.request.url, plan.request.provider.headers)
        record = _begun(plan, outcome)
        if isinstance(outcome, FetchFailure):
            record.error, record.error_kind = _failure(plan.request, outcome), str(outcome.kind)
            if outcome.status == 404 and (doi := await denied_doi(plan.request, self._fetcher.get)):
                record.error, record.error_kind = f"doi.org says that the DOI {doi} does not exist", NO_SUCH_DOI
            return _failed(record)
        is_heavy = len(outcome.body) > _SMALL_BODY or is_pdf(outcome.body, outcome.content_type)
        is_slow = is_heavy or any(spec.regex for spec in plan.request.specs)
        await _done(lambda: self._extract(plan, outcome, record), in_thread=is_slow)
        check, second = plan.reference.cross_check, None
        if check and plan.second and not record.error:
            record.cross_check, second = await self._cross_check(check, plan.second, record)
        return await _done(lambda: _judged(plan, record, outcome, second), in_thread=is_slow or check is not None)

    def _answer(self, request: Request, fetched: Fetched) -> Answer:
        key = request.url, frozenset((request.provider.headers or {}).items())
        return self._answers.get(key) or self._answers.setdefault(key, Answer(fetched.page))

    def _extract(self, plan: Plan, fetched: Fetched, record: Record) -> None:
        answer, mode = self._answer(plan.request, fetched), plan.request.provider.mode
        try:
            values = {spec.name: answer.field(mode, spec) for spec in plan.request.specs}
            record.fields = {name: value.text for name, value in values.items()}
            record.fingerprints = {name: fingerprint(value.text) for name, value in values.items()}
            record.raised_by_markup = [name for name, value in values.items() if value.raised_by_markup]
            data = answer.data if mode == "json" else None
            record.retractions = retractions_in(data, [value.text for value in values.values()])
            record.notices = notices_on(record, data)
            record.notices += [
                f'Of {value.passed_over + 1:,} elements that the selector picks, "{name}" holds only the first.'
                for name, value in values.items()
                if value.passed_over
            ]
            _require(values, plan.essential_fields, plan.request, answer)
        except ExtractionError as error:
            record.error, record.error_kind = f"could not read {fetched.url}: {error}", "nothing-extracted"

    async def _cross_check(
        self, check: CrossCheck, second: Request | CorpusRequest, record: Record
    ) -> tuple[CrossCheckResult, Fetched | None]:
        """The result, and a second provider's answer."""
        fetched = None
        result = CrossCheckResult(
            via=check.via,
            locator=check.locator or {},
            field=check.field,
            request=second.fingerprint,
            url=second.url,
            verdict="UNAVAILABLE",
        )
        if isinstance(second, CorpusRequest):
            result.corpus, result.min_probe = second.name, check.min_probe
            await self._look_up(second, record.text(check.field), check.min_probe, result)
        else:
            result.provider = second.name
            fetched = await self._fetch_second(second, result)
        if result.verdict != "UNAVAILABLE" and same_resource(result.final_url or "", record.final_url or ""):
            result.verdict, result.reason, result.text = "INCONCLUSIVE", "both URLs lead to one page", None
        return result, fetched

    async def _fetch_second(self, request: Request, result: CrossCheckResult) -> Fetched | None:
        outcome = await self._fetcher.get(request.url, request.provider.headers)
        result.final_url, result.fetched_utc = outcome.final_url, outcome.fetched_utc
        if isinstance(outcome, FetchFailure):
            result.reason = _failure(request, outcome)
            return None

        def read() -> str:
            answer = self._answer(request, outcome)
            wanted = (spec for spec in request.specs if spec.name in (result.field, "text"))
            values = {spec.name: answer.field(request.provider.mode, spec) for spec in wanted}
            _require(values, list(values), request, answer)
            return values[result.field].text

        try:
            # The verdict is a placeholder until the two texts are judged.
            result.text, result.verdict = await asyncio.to_thread(read), "mismatch"
        except ExtractionError as error:
            result.reason = f"could not read {request.url}: {error}"
        return outcome

    async def _look_up(self, request: CorpusRequest, probe: str, min_probe: int, result: CrossCheckResult) -> None:
        try:
            items = await self._corpora.get(request)
        except CorpusError as error:
            result.reason = str(error)
            return
        origin = items.origin
        result.final_url, result.fetched_utc, result.sha256 = origin.final_url, origin.fetched_utc, origin.sha256
        ids = await asyncio.to_thread(items.find, probe, request.profile, min_probe)
        result.hits, result.matched_ids = len(ids or ()), (ids or [])[:_MOST_IDS]
        if ids is None:
            result.verdict, result.reason = "INCONCLUSIVE", f"the text has fewer than {min_probe} characters"
        elif ids:
            result.verdict = "INDEPENDENT-CONFIRM" if len(ids) <= MAX_HITS else "AMBIGUOUS"
        else:
            result.verdict = "NOT-FOUND-IN-INDEPENDENT-SOURCE"


async def _done(work: Callable[[], T], *, in_thread: bool) -> T:
    return await asyncio.to_thread(work) if in_thread else work()


def _failed(record: Record) -> Result:
    return Result(record, assess_alone(record))


def _require(values: Mapping[str, Value], needed: list[str], request: Request, answer: Answer) -> None:
    empty = [spec for spec in request.specs if spec.name in needed and not values[spec.name].text]
    if empty or not any(value.text for value in values.values()):
        hint = answer.page.uncheckable.message if answer.page.uncheckable else answer.page.paywall()
        field = f' for the field "{empty[0].name}"' if empty else ""
        hint = hint or (sought(empty[0]) if empty else "")
        raise ExtractionError(f"nothing was extracted{field}" + (f" ({hint})" if hint else ""))


def _failure(request: Request, failure: FetchFailure) -> str:
    note = NOT_FOUND_NOTES.get(request.name) if failure.status == 404 else None
    return f"could not fetch {request.url}: {failure.message}" + (f". {note}" if note else "")


def _skipped(entry: Entry) -> Record:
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


def _begun(plan: Plan, outcome: Outcome) -> Record:
    reference = plan.reference
    return Record(
        id=reference.id,
        label=reference.label or "",
        source=reference.source,
        locator=reference.locator or {},
        profile=plan.profile,
        notes=reference.notes or "",
        fetched_utc=outcome.fetched_utc,
        url=plan.request.url,
        final_url=outcome.final_url,
        redirects=[redirect.target for redirect in outcome.redirects],
        fetched_via="httpx",
        http_status=outcome.status,
        request=plan.request.fingerprint,
        status="FAILED",
        generator=GENERATOR,
    )


def _judged(plan: Plan, record: Record, fetched: Fetched, second: Fetched | None) -> Result:
    assessment = assess(record, plan.expectations, plan.profile)
    text = record.text("text") or " ".join(map(record.text, record.fields))
    if not record.error and (why := withheld(assessment, fetched, text)):
        record.fields, record.fingerprints, record.cross_check = {}, {}, None
        record.error = f"could not read all of {fetched.url}: {why}"
        record.error_kind = "paywall" if why == fetched.page.paywall() else "stand-in"
        return _failed(record)
    if result := record.cross_check:
        if lacks_passage(assessment.cross):
            _excuse(result, [(fetched, text), (second, result.text or "")])
        if result.verdict == "UNAVAILABLE":
            record.error, record.error_kind = result.reason, "cross-check"
            assessment = assess(record, plan.expectations, plan.profile)
    if assessment.error and not record.error:
        record.error_kind = EMPTY_FIELD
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
    return Result(record, assessment)


def _excuse(result: CrossCheckResult, sides: list[tuple[Fetched | None, str]]) -> None:
    """Two sources cannot be said to differ if one of them was not seen whole."""
    for fetched, text in sides:
        if fetched and (why := barrier(fetched, text)):
            result.verdict, result.reason = "UNAVAILABLE", f"could not read all of {fetched.url}: {why}"
            result.text = result.hits = result.matched_ids = None


def _figures(comparison: Comparison) -> dict[str, Any]:
    differences = [
        Change(expected=each.expected[:_LONGEST_PASSAGE], source=each.source[:_LONGEST_PASSAGE])
        for each in comparison.differences[:_MOST_DIFFERENCES]
    ]
    figures = {"verdict": comparison.rung, "run": comparison.run, "ratio": comparison.ratio}
    return figures | {"differences": differences, "reason": comparison.reason}
