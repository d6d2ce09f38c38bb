"""Reading many sources: hosts side by side, and each page stored and dropped as it comes."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from provlsp.documents.actions.wanted import Wanted
from provlsp.documents.model.papers import reference_of
from provlsp.sources.reader import SourceReader
from provlsp.sources.reading import Reading, SourceRequest
from provlsp.sources.turns import host_of, in_turns

Progress = Callable[[int, int, str], None]


class Options(NamedTuple):
    refresh: bool = False
    #: What to do about a dead link: read an archived copy, or only say whether there is one.
    archive: Literal["read", "mention"] = "read"


async def read_sources(wanted: Sequence[Wanted], reader: SourceReader, options: Options, progress: Progress) -> int:
    """Returns how many were tried. A cancel loses only the pages that were on their way."""
    papers = None
    if any(reference_of(source) for each in wanted for source, _ in each.mentions):
        from provlsp.documents.actions.papers import Papers

        papers = Papers(reader)
        await papers.look_up(wanted, options.refresh, progress)
    due = [each for each in wanted if options.refresh or not each.is_known]
    writing, done = asyncio.Lock(), 0

    async def work(each: Wanted) -> None:
        nonlocal done
        read_link = partial(_read, each, reader, options)
        if reading := await (papers.read(each, read_link) if papers else read_link()):
            async with writing:
                await asyncio.to_thread(each.keep, reading)
        done += 1
        progress(done, len(due), _host(each))

    progress(0, len(due), "")
    await in_turns(due, _host, work)
    return len(due)


async def _read(wanted: Wanted, reader: SourceReader, options: Options) -> Reading | None:
    if wanted.url is None:
        return None
    request = SourceRequest(wanted.url, archive=options.archive, accessed=wanted.source.accessed)
    return await reader.read(request, wanted.is_settled_by)


def _host(wanted: Wanted) -> str:
    return host_of(wanted.url or "")
