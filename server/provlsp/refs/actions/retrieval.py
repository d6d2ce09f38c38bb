"""Fetching references and their second sources."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping, Sequence

from provlsp.core.clock import utc_now
from provlsp.refs.actions.answers import Answers
from provlsp.refs.actions.cross_checking import CrossChecker
from provlsp.refs.actions.dois import denied_doi
from provlsp.refs.actions.extraction import extract, is_a_shell, why_unfetched
from provlsp.refs.actions.results import GENERATOR, Result, begun, failed, judged, skipped
from provlsp.refs.manifest.entries import Entry, Plan
from provlsp.refs.providers.corpus import Corpora
from provlsp.refs.providers.fields import Answer
from provlsp.refs.records.models import NO_SUCH_DOI, Record
from provlsp.sources.reader import SourceReader
from provlsp.sources.reading import OUT_OF_MEMORY, Provenance, Reading
from provlsp.sources.turns import host_of, in_turns

__all__ = ["GENERATOR", "Result", "Retriever"]

# Handing less than this to a thread costs more than doing it.
_SMALL_PAGE = 8192


class Retriever:
    def __init__(self, reader: SourceReader, corpora: Corpora) -> None:
        self._reader = reader
        self._answers = Answers(reader)
        self._second = CrossChecker(self._answers, corpora)

    async def results(
        self,
        entries: Sequence[Entry],
        progress: Callable[[int, int, str], None],
        earlier: Mapping[str, Record] | None = None,
    ) -> list[Result]:
        """In the order of `entries`. A page is held only until its last reference is judged.

        A text that is as in the `earlier` record of its id is held once.
        """
        by_url: dict[str, list[int]] = {}
        for index, entry in enumerate(entries):
            by_url.setdefault(entry.plan.request.url if entry.plan else "", []).append(index)
            self._answers.expect(urls_of(entry))
        made: dict[int, Result] = {}

        async def one(index: int) -> None:
            made[index] = await self.result(entries[index])
            if before := (earlier or {}).get(entries[index].id):
                fields = made[index].record.fields
                fields.update({name: text for name, text in before.fields.items() if text and fields.get(name) == text})
            self._answers.release(urls_of(entries[index]))
            progress(len(made), len(entries), entries[index].id)

        await in_turns(by_url, host_of, lambda url: asyncio.gather(*map(one, by_url[url])))
        return [made[index] for index in range(len(entries))]

    async def result(self, entry: Entry) -> Result:
        """Never raises for a source's fault: that is a FAILED record."""
        plan = entry.plan
        if plan is None:
            return failed(skipped(entry))
        try:
            record, assessment = await self._retrieved(plan)
        except MemoryError:
            how = Provenance(url=plan.request.url, fetched_at=utc_now(), obstacle=OUT_OF_MEMORY)
            record, assessment = await self._made(plan, Reading(how, failure=OUT_OF_MEMORY.kind), None)
        # The entry's warnings, such as a lossy profile, limit what its verdict is worth.
        return Result(record, assessment._replace(faults=[*assessment.faults, *entry.faults]))

    async def _retrieved(self, plan: Plan) -> Result:
        """A page that needs JavaScript may hold its data in a script, so the browser is tried only after a failure."""
        reading, answer = await self._answers.read(plan.request, rendered=False)
        result = await self._made(plan, reading, answer)
        if is_a_shell(reading) and result.record.status == "FAILED" and result.record.error_kind != "cross-check":
            return await self._made(plan, *await self._answers.read(plan.request, rendered=True))
        return result

    async def _made(self, plan: Plan, reading: Reading, answer: Answer | None) -> Result:
        record = begun(plan, reading)
        if answer is None:
            record.error, record.error_kind = why_unfetched(plan.request, reading), reading.failure or "stand-in"
            if reading.how.status == 404 and (doi := await denied_doi(plan.request, self._reader.get)):
                record.error, record.error_kind = f"doi.org says that the DOI {doi} does not exist", NO_SUCH_DOI
            return failed(record)
        is_heavy = len(answer.page.source or answer.page.text) > _SMALL_PAGE
        is_slow = is_heavy or any(spec.regex or spec.selector for spec in plan.request.specs)
        await self._answers.done(lambda: extract(plan, reading, answer, record), in_thread=is_slow)
        check, second = plan.reference.cross_check, None
        if check and plan.second and not record.error:
            record.cross_check, second = await self._second.result(check, plan.second, record)
        return await self._answers.done(
            lambda: judged(plan, record, reading, second), in_thread=is_slow or check is not None
        )


def urls_of(entry: Entry) -> list[str]:
    return [each.url for each in (entry.plan.request, entry.plan.second) if each] if entry.plan else []
