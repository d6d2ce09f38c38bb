"""Reading many sources: hosts side by side, and each page stored and dropped as it comes."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from provlsp.documents.actions.papers import Papers
from provlsp.documents.actions.wanted import Wanted
from provlsp.sources.reader import SourceReader
from provlsp.sources.reading import Reading, SourceRequest

# These bound the pages that are in memory. The reader paces each host.
_AT_ONCE, _AT_ONCE_A_HOST = 48, 4

Progress = Callable[[int, int, str], None]


class Options(NamedTuple):
    refresh: bool = False
    #: What to do about a dead link: read an archived copy, or only say whether there is one.
    archive: Literal["read", "mention"] = "read"


async def read_sources(wanted: Sequence[Wanted], reader: SourceReader, options: Options, progress: Progress) -> int:
    """Returns how many were tried. A cancel loses only the pages that were on their way."""
    papers = Papers(reader)
    await papers.look_up(wanted, options.refresh, progress)
    due = [each for each in wanted if options.refresh or not each.is_known]
    by_host: dict[str, deque[Wanted]] = {}
    for each in due:
        by_host.setdefault(_host(each), deque()).append(each)
    room, writing, done = asyncio.Semaphore(_AT_ONCE), asyncio.Lock(), 0

    async def work(host: str, queue: deque[Wanted]) -> None:
        nonlocal done
        while queue:
            each = queue.popleft()
            async with room:
                if reading := await papers.read(each, partial(_read, each, reader, options)):
                    async with writing:
                        await asyncio.to_thread(each.keep, reading)
                del reading
            done += 1
            progress(done, len(due), host)

    progress(0, len(due), "")
    tasks = [asyncio.create_task(work(*each)) for _ in range(_AT_ONCE_A_HOST) for each in by_host.items()]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return len(due)


async def _read(wanted: Wanted, reader: SourceReader, options: Options) -> Reading | None:
    if wanted.url is None:
        return None
    request = SourceRequest(wanted.url, archive=options.archive, accessed=wanted.source.accessed)
    return await reader.read(request, wanted.is_settled_by)


def _host(wanted: Wanted) -> str:
    return (wanted.url or "").partition("://")[2].partition("/")[0].rpartition("@")[2].lower()
