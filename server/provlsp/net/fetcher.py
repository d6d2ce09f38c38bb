"""The one fetcher.

async with Fetcher(allow_private_network=False, contact=None) as fetcher:
    outcomes = await asyncio.gather(*map(fetcher.get, urls))
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import Self

from provlsp.net.connect import Connector, Resolver, system_resolver
from provlsp.net.limits import Limits
from provlsp.net.outcome import FetchError, FetchFailure, Outcome
from provlsp.net.pacing import Clock, Turns
from provlsp.net.urls import checked_headers, host_of, parse_url, user_agent
from provlsp.net.visit import Relayed, Visit


class Fetcher:
    """One run's fetching. Nothing is kept between runs, so an outcome's time is that of a real request.

    `mirror_of` gives the address to ask in place of another. The user chose it, so it is neither guarded nor paced.
    Without `keep`, an outcome is forgotten as soon as those who were waiting for it have it.
    `notify` is told, once, how a run that a service slows down could be faster.
    """

    def __init__(
        self,
        *,
        allow_private_network: bool = False,
        contact: str | None = None,
        limits: Limits | None = None,
        clock: Clock | None = None,
        resolver: Resolver = system_resolver,
        mirror_of: Callable[[str], str | None] | None = None,
        keep: bool = True,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        self._mirror_of = mirror_of
        self._keep = keep
        self._limits = limits or Limits()
        self._clock = clock or Clock()
        self._agent = user_agent(contact)
        self._connector = Connector(self._limits, resolver, allow_private_network=allow_private_network)
        self._turns = Turns(self._limits, self._clock, has_contact="mailto:" in self._agent, notify=notify)
        self._fetches: dict[Hashable, asyncio.Task[Outcome]] = {}
        self._waiting: Counter[asyncio.Task[Outcome]] = Counter()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        unfinished = [fetch for fetch in self._waiting if not fetch.done()]
        for fetch in unfinished:
            fetch.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await self._connector.close()

    async def get(self, url: str, headers: Mapping[str, str] | None = None) -> Outcome:
        """Never raises for a bad URL or source. Calls for the same URL and headers share one fetch."""
        return await self._fetch(url, headers or {}, None)

    async def relay(self, url: str, headers: Mapping[str, str], content: bytes | None) -> Outcome:
        """A request of a page in the browser, under the same guard and limits. With `content` it is a POST."""
        return await self._fetch(url, headers, Relayed(content))

    async def is_private(self, url: str) -> bool:
        """Whether the address is known to lie on a private network, or is no valid one."""
        try:
            return await self._connector.is_private(host_of(parse_url(url)))
        except FetchError:
            return True

    async def _fetch(self, url: str, headers: Mapping[str, str], relayed: Relayed | None) -> Outcome:
        try:
            target, given = parse_url(url), checked_headers(headers)
        except FetchError as error:
            now = self._clock.now()
            return FetchFailure(
                url=url, final_url=url, redirects=(), fetched_at=now, duration=0, kind=error.kind, message=str(error)
            )
        key = str(target), frozenset(given.items()), relayed
        fetch = self._fetches.get(key)
        if fetch is None:
            shared = self._agent, self._connector, self._turns, self._limits, self._clock
            visit = Visit(target, given, *shared, self._mirror_of, relayed)
            fetch = self._fetches[key] = asyncio.create_task(visit.run())
        self._waiting[fetch] += 1
        try:
            outcome = await asyncio.shield(fetch)
        finally:
            self._waiting[fetch] -= 1
            if not self._waiting[fetch]:  # the last caller has left
                del self._waiting[fetch]
                if fetch.cancel() or not self._keep:
                    del self._fetches[key]
        return replace(outcome, url=url, final_url=outcome.final_url if outcome.redirects else url)
