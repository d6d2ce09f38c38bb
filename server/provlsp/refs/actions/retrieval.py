"""Fetching a reference and its second source, and making its record."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, TypeVar

from provlsp import __version__
from provlsp.core.clock import utc_now
from provlsp.core.wording import quoted
from provlsp.match.corpus import MAX_HITS
from provlsp.match.result import Comparison
from provlsp.refs.actions.dois import denied_doi
from provlsp.refs.actions.excuses import lacks_passage, obstacle_to, withheld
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
from provlsp.sources.reader import SourceReader
from provlsp.sources.reading import OUT_OF_MEMORY, Provenance, Reading, SourceRequest

T = TypeVar("T")
GENERATOR = f"provlsp {__version__}"
# Handing less than this to a thread costs more than doing it.
_SMALL_PAGE = 8192
_MOST_IDS = 20
_MOST_DIFFERENCES = 50
_LONGEST_PASSAGE = 2000


class Result(NamedTuple):
    record: Record
    assessment: Assessment


class Retriever:
    def __init__(self, reader: SourceReader, corpora: Corpora) -> None:
        self._reader = reader
        self._corpora = corpora
        self._locks: dict[Hashable, asyncio.Lock] = {}
        self._answers: dict[Hashable, tuple[Reading, Answer | None]] = {}

    async def result(self, entry: Entry) -> Result:
        """Never raises for a source's fault: that is a FAILED record."""
        plan = entry.plan
        if plan is None:
            return _failed(_skipped(entry))
        try:
            record, assessment = await self._retrieved(plan)
        except MemoryError:
            how = Provenance(url=plan.request.url, fetched_at=utc_now(), obstacle=OUT_OF_MEMORY)
            record, assessment = await self._made(plan, Reading(how, failure=OUT_OF_MEMORY.kind), None)
        # The entry's warnings, such as a lossy profile, limit what its verdict is worth.
        return Result(record, assessment._replace(faults=[*assessment.faults, *entry.faults]))

    async def _retrieved(self, plan: Plan) -> Result:
        """A page that needs JavaScript may hold its data in a script, so the browser is tried only after a failure."""
        reading, answer = await self._read(plan.request, rendered=False)
        result = await self._made(plan, reading, answer)
        if _is_a_shell(reading) and result.record.status == "FAILED" and result.record.error_kind != "cross-check":
            return await self._made(plan, *await self._read(plan.request, rendered=True))
        return result

    async def _read(self, request: Request, *, rendered: bool) -> tuple[Reading, Answer | None]:
        """Once for all the references that share it."""
        headers, as_data = request.provider.headers or {}, request.provider.mode == "json"
        key = request.url, frozenset(headers.items()), as_data, rendered
        async with self._locks.setdefault(key, asyncio.Lock()):
            if key not in self._answers:
                asked = SourceRequest(request.url, headers, archive="mention", as_data=as_data)
                reading = await self._reader.read(asked, enough=lambda _: not rendered)
                self._answers[key] = reading, Answer(reading.page) if reading.page else None
        return self._answers[key]

    async def _made(self, plan: Plan, reading: Reading, answer: Answer | None) -> Result:
        record = _begun(plan, reading)
        if answer is None:
            record.error, record.error_kind = _failure(plan.request, reading), reading.failure or "stand-in"
            if reading.how.status == 404 and (doi := await denied_doi(plan.request, self._reader.get)):
                record.error, record.error_kind = f"doi.org says that the DOI {doi} does not exist", NO_SUCH_DOI
            return _failed(record)
        is_heavy = len(answer.page.source or answer.page.text) > _SMALL_PAGE
        is_slow = is_heavy or any(spec.regex for spec in plan.request.specs)
        await _done(lambda: self._extract(plan, reading, answer, record), in_thread=is_slow)
        check, second = plan.reference.cross_check, None
        if check and plan.second and not record.error:
            record.cross_check, second = await self._cross_check(check, plan.second, record)
        return await _done(lambda: _judged(plan, record, reading, second), in_thread=is_slow or check is not None)

    def _extract(self, plan: Plan, reading: Reading, answer: Answer, record: Record) -> None:
        mode, how = plan.request.provider.mode, reading.how
        try:
            values = {spec.name: answer.field(mode, spec) for spec in plan.request.specs}
            record.fields = {name: value.text for name, value in values.items()}
            record.fingerprints = {name: fingerprint(value.text) for name, value in values.items()}
            record.raised_by_markup = [name for name, value in values.items() if value.raised_by_markup]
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
            _require(values, plan.essential_fields, plan.request, reading)
        except ExtractionError as error:
            record.error, record.error_kind = _unread(plan.request, reading, error), "nothing-extracted"

    async def _cross_check(
        self, check: CrossCheck, second: Request | CorpusRequest, record: Record
    ) -> tuple[CrossCheckResult, Reading | None]:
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

    async def _fetch_second(self, request: Request, result: CrossCheckResult) -> Reading | None:
        def text(reading: Reading, answer: Answer) -> str:
            wanted = (spec for spec in request.specs if spec.name in (result.field, "text"))
            values = {spec.name: answer.field(request.provider.mode, spec) for spec in wanted}
            _require(values, list(values), request, reading)
            return values[result.field].text

        for rendered in (False, True):
            reading, answer = await self._read(request, rendered=rendered)
            result.final_url, result.fetched_utc = reading.how.final_url, reading.how.fetched_at
            if answer is None:
                result.reason = _failure(request, reading)
                return None
            try:
                # The verdict is a placeholder until the two texts are judged.
                result.text, result.verdict, result.reason = (
                    await asyncio.to_thread(text, reading, answer),
                    "mismatch",
                    None,
                )
                break
            except ExtractionError as error:
                result.reason = _unread(request, reading, error)
                if not _is_a_shell(reading):
                    break
        return reading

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


def _require(values: Mapping[str, Value], needed: list[str], request: Request, reading: Reading) -> None:
    empty = [spec for spec in request.specs if spec.name in needed and not values[spec.name].text]
    if empty or not any(value.text for value in values.values()):
        hint = reading.obstacle.message if reading.obstacle else ""
        field = f' for the field "{empty[0].name}"' if empty else ""
        hint = hint or (sought(empty[0]) if empty else "")
        raise ExtractionError(f"nothing was extracted{field}" + (f" ({hint})" if hint else ""))


def _is_a_shell(reading: Reading) -> bool:
    return reading.obstacle is not None and reading.obstacle.kind == "needs-javascript"


def _failure(request: Request, reading: Reading) -> str:
    note = NOT_FOUND_NOTES.get(request.name) if reading.how.status == 404 else None
    return f"could not fetch {request.url}: {reading.how.hindrance}" + (f". {note}" if note else "")


def _unread(request: Request, reading: Reading, error: ExtractionError) -> str:
    """The obstacle may say more than the page can: what the browser met, or how to get one."""
    is_explained = reading.obstacle and reading.page and reading.page.uncheckable
    return f"could not read {request.url}: {reading.how.hindrance if is_explained and _is_a_shell(reading) else error}"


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


def _begun(plan: Plan, reading: Reading) -> Record:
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


def _judged(plan: Plan, record: Record, reading: Reading, second: Reading | None) -> Result:
    assessment = assess(record, plan.expectations, plan.profile)
    text = record.text("text") or " ".join(map(record.text, record.fields))
    if not record.error and (why := withheld(assessment, reading, text)):
        record.fields, record.fingerprints, record.cross_check = {}, {}, None
        record.error = f"could not read all of {plan.request.url}: {why.explained}"
        record.error_kind = "paywall" if why.kind == "paywall" else "stand-in"
        return _failed(record)
    if result := record.cross_check:
        if lacks_passage(assessment.cross):
            _excuse(result, [(reading, text), (second, result.text or "")])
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
