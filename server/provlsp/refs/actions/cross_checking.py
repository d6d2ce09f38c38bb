"""Asking a reference's second source."""

from __future__ import annotations

import asyncio
from functools import partial

from provlsp.match.corpus import MAX_HITS
from provlsp.refs.actions.answers import Answers
from provlsp.refs.actions.extraction import is_a_shell, require, why_unfetched, why_unread
from provlsp.refs.models import CrossCheck
from provlsp.refs.providers.corpus import Corpora, CorpusError
from provlsp.refs.providers.fields import Answer, ExtractionError
from provlsp.refs.providers.requests import CorpusRequest, Request
from provlsp.refs.providers.templates import same_resource
from provlsp.refs.records.models import (
    CrossCheckResult,
    Record,
)
from provlsp.sources.reading import Reading

_MOST_IDS = 20


class CrossChecker:
    def __init__(self, answers: Answers, corpora: Corpora) -> None:
        self._answers = answers
        self._corpora = corpora

    async def result(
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
            require(values, list(values), request, reading)
            return values[result.field].text

        for rendered in (False, True):
            reading, answer = await self._answers.read(request, rendered=rendered)
            result.final_url, result.fetched_utc = reading.how.final_url, reading.how.fetched_at
            if answer is None:
                result.reason = why_unfetched(request, reading)
                return None
            try:
                # The verdict is a placeholder until the two texts are judged.
                result.text, result.verdict, result.reason = (
                    await self._answers.done(partial(text, reading, answer)),
                    "mismatch",
                    None,
                )
                break
            except ExtractionError as error:
                result.reason = why_unread(request, reading, error)
                if not is_a_shell(reading):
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
