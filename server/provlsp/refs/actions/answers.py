"""What a run's references share: each source's answer, and the threads that work on it."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from provlsp.refs.providers.fields import Answer
from provlsp.refs.providers.requests import Request
from provlsp.sources.reader import SourceReader
from provlsp.sources.reading import Reading, SourceRequest
from provlsp.sources.turns import abandonable

T = TypeVar("T")
_THREADS = 4


class Answers:
    """A source is read once for all its references. It is kept for the run, unless `expect` said who needs it."""

    def __init__(self, reader: SourceReader) -> None:
        self._reader = reader
        self._locks: dict[Hashable, asyncio.Lock] = {}
        self._by_url: dict[str, dict[Hashable, tuple[Reading, Answer | None]]] = {}
        self._users: Counter[str] = Counter()
        self._threads = asyncio.Semaphore(_THREADS)

    def expect(self, urls: Iterable[str]) -> None:
        self._users.update(urls)

    def release(self, urls: Iterable[str]) -> None:
        for url in urls:
            self._users[url] -= 1
            if not self._users[url]:
                self._by_url.pop(url, None)

    async def read(self, request: Request, *, rendered: bool) -> tuple[Reading, Answer | None]:
        headers, as_data = request.provider.headers or {}, request.provider.mode == "json"
        key = request.url, frozenset(headers.items()), as_data, rendered
        async with self._locks.setdefault(key, asyncio.Lock()):
            known = self._by_url.setdefault(request.url, {})
            if key not in known:
                asked = SourceRequest(request.url, headers, archive="mention", as_data=as_data)
                reading = await self._reader.read(asked, enough=lambda _: not rendered)
                known[key] = reading, Answer(reading.page) if reading.page else None
        return known[key]

    async def done(self, work: Callable[[], T], *, in_thread: bool = True) -> T:
        """A cancel does not wait for the thread."""
        if not in_thread:
            return work()
        async with self._threads:
            return await abandonable(work)
