"""Looking up the scholarly sources of a run, and reading them."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from provlsp.documents.actions.wanted import Wanted
from provlsp.documents.layout import WORKS
from provlsp.documents.model.papers import Answers, own_page, reference_of, stored_answers, work_key
from provlsp.documents.model.records import Damage
from provlsp.documents.model.store import Store
from provlsp.sources.reader import SourceReader
from provlsp.sources.reading import Reading
from provlsp.sources.scholarly import storing
from provlsp.sources.scholarly.asking import Asker
from provlsp.sources.scholarly.judging import Verdict, is_complete, judge
from provlsp.sources.scholarly.works import Lookup, Reference

# Each lot is stored when it is done, so that a cancel loses little.
_LOT = 200


class Papers:
    def __init__(self, reader: SourceReader) -> None:
        self._asker = Asker(reader)
        self._verdicts: dict[str, list[Verdict]] = {}

    async def look_up(self, wanted: Sequence[Wanted], refresh: bool, progress: Callable[[int, int, str], None]) -> None:
        due: list[tuple[Wanted, Reference, Store, str, Lookup | None]] = []
        for each in wanted:
            for source, store in each.mentions:
                if (reference := reference_of(source)) is None:
                    continue
                found = stored_answers(source, reference, store)
                old = found.lookup if isinstance(found, Answers) else None
                if old and not refresh and is_complete(reference, old):
                    self._verdicts.setdefault(each.key, []).append(judge(reference, old))
                elif not (isinstance(found, Damage) and found.is_newer):
                    due.append((each, reference, store, work_key(source, reference), old))
        # Entries that share a record, in documents that share a store, each add to it.
        written: dict[tuple[Store, str], Lookup] = {}
        for start in range(0, len(due), _LOT):
            from provlsp.sources.scholarly.lookup import look_up

            def report(done: int, start: int = start) -> None:
                progress(start + done, len(due), "catalogues")

            lot = due[start : start + _LOT]
            lookups = await look_up([reference for _, reference, *_ in lot], self._asker, report)
            for (each, reference, store, key, old), new in zip(lot, lookups, strict=True):
                lookup = written[store, key] = storing.joined(written.get((store, key)), storing.merged(old, new))
                self._verdicts.setdefault(each.key, []).append(judge(reference, lookup))
                await asyncio.to_thread(store.put, WORKS, key, storing.to_json(lookup))

    async def read(self, wanted: Wanted, read_link: Callable[[], Awaitable[Reading | None]]) -> Reading | None:
        """`read_link` reads the source as any web page is read. None means that there is nothing to store."""
        verdicts, page = self._verdicts.get(wanted.key), own_page(wanted.source)
        if not verdicts:
            return await read_link()
        from provlsp.sources.scholarly.open_text import as_paper, read_open_text, with_retraction

        known = next((each for each in verdicts if each.work and not each.bad_identifier), None)
        if not page and (not wanted.is_cited or (known is None and verdicts[0].bad_identifier)):
            return None
        linked = await read_link() if page or known is None else None
        if known is None or not wanted.is_cited:
            return as_paper(linked) if linked and not page else linked
        if linked and (linked := as_paper(linked)) and _is_final(linked):
            return linked
        found = await read_open_text(known, wanted.source.url or "", self._asker, wanted.is_met_by)
        best = linked if linked and found.obstacle and len(linked.text) >= len(found.text) else found
        return with_retraction(best, [linked, found] if linked else [])


def _is_final(reading: Reading) -> bool:
    """A dead link is worth its own finding, wherever else the paper may be read."""
    return reading.obstacle is None or reading.obstacle.kind == "gone" or reading.how.route == "archive"
