"""The one reader of sources.

async with SourceReader(allow_private_network=False, contact=None) as reader:
    reading = await reader.read(SourceRequest(url))
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from typing import Self

from provlsp.net.fetcher import Fetcher
from provlsp.net.limits import Limits
from provlsp.net.outcome import FailureKind, Fetched, FetchError, FetchFailure, Outcome
from provlsp.sources import obstacles
from provlsp.sources.reading import Provenance, Reading, SourceRequest
from provlsp.sources.services import NotAskedError, Services

__all__ = ["FailureKind", "FetchFailure", "Fetched", "Limits", "Outcome", "SourceReader"]


class SourceReader:
    """One run's reading. Requests under way at the same time are shared, and nothing is kept once it is handed over."""

    def __init__(
        self,
        *,
        allow_private_network: bool = False,
        browser: bool = True,
        contact: str | None = None,
        limits: Limits | None = None,
        services: Services | None = None,
    ) -> None:
        self.services = services or Services.from_environment()
        self.contact = contact
        self._fetcher = Fetcher(
            allow_private_network=allow_private_network,
            contact=contact,
            limits=limits,
            mirror_of=self._mirror_of,
            keep=False,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._fetcher.__aexit__()

    async def get(self, url: str, headers: Mapping[str, str] | None = None) -> Outcome:
        """One plain request, for an API. A service is asked by its own address, which a mirror's then replaces."""
        return await self._fetcher.get(url, headers)

    async def read(self, request: SourceRequest, enough: Callable[[Reading], bool] | None = None) -> Reading:
        """Never raises for a bad address or source. A reading that is `enough` is not improved on by a slower route."""
        return await asyncio.to_thread(_reading, await self.get(request.url, request.headers))

    def _mirror_of(self, url: str) -> str | None:
        try:
            return self.services.mirror_of(url)
        except NotAskedError as error:
            raise FetchError(FailureKind.NOT_ASKED, str(error)) from error


def _reading(outcome: Outcome) -> Reading:
    how = Provenance("http", outcome.url, outcome.final_url, outcome.status, outcome.fetched_utc)
    redirects = tuple(redirect.target for redirect in outcome.redirects)
    if isinstance(outcome, FetchFailure):
        return Reading(how._replace(obstacle=obstacles.of_failure(outcome)), None, redirects)
    page = outcome.page
    how = how._replace(obstacle=obstacles.of_page(page) or obstacles.of_answer(outcome))
    return Reading(how._replace(text_from="text-layer" if page.kind == "pdf" else "markup"), page, redirects)
