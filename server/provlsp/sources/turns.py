"""Working through many sources with few of them in memory, and without one slow host holding up the others."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from provlsp.net.threads import abandonable

__all__ = ["abandonable", "host_of", "in_turns", "lull"]

T = TypeVar("T")
# These bound the pages that are in memory. The reader paces each host, and lets fewer through than wait here, so
# that the next request leaves while the last page is still being read.
_AT_ONCE, _AT_ONCE_A_HOST = 64, 6
_LULL_SECONDS, _HEAD_START_SECONDS = 0.003, 0.15


def host_of(url: str) -> str:
    """With its port. Unlike `urlsplit`, it takes any text."""
    return url.partition("://")[2].partition("/")[0].rpartition("@")[2].lower()


async def lull(longest: float = float("inf")) -> None:
    """Wait until the process has next to nothing to do, as when every request has left."""
    started = time.monotonic()
    while time.monotonic() - started < longest:
        before = time.process_time()
        await asyncio.sleep(_LULL_SECONDS)
        if time.process_time() - before < _LULL_SECONDS / 3:
            return


async def in_turns(items: Iterable[T], host: Callable[[T], str], work: Callable[[T], Awaitable[object]]) -> None:
    by_host: dict[str, deque[T]] = {}
    for item in items:
        by_host.setdefault(host(item), deque()).append(item)
    room = asyncio.Semaphore(_AT_ONCE)

    async def drain(queue: deque[T]) -> None:
        while queue:
            item = queue.popleft()
            async with room:
                await work(item)

    tasks = [asyncio.create_task(drain(queue)) for queue in by_host.values()]
    try:
        # Tasks advance in step. So that each host's first answer is not held up by all the others, they start later.
        await asyncio.sleep(0)
        if any(by_host.values()):
            await lull(_HEAD_START_SECONDS)
        tasks += [asyncio.create_task(drain(queue)) for _ in range(1, _AT_ONCE_A_HOST) for queue in by_host.values()]
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
