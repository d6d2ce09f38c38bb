"""The one reader of sources.

async with SourceReader(allow_private_network=False, contact=None) as reader:
    reading = await reader.read(SourceRequest(url))
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from provlsp.core import extras, remedies
from provlsp.net.fetcher import Fetcher
from provlsp.net.limits import Limits
from provlsp.net.outcome import FailureKind, Fetched, FetchError, FetchFailure, Outcome
from provlsp.sources.archive import DEAD, Archive
from provlsp.sources.http import forwarded_to, reading_of
from provlsp.sources.reading import Obstacle, Provenance, Reading, SourceRequest
from provlsp.sources.services import NotAskedError, Services
from provlsp.sources.urls import source_key

if TYPE_CHECKING:
    from provlsp.sources.browser.rendering import Renderer

__all__ = ["FailureKind", "FetchFailure", "Fetched", "Limits", "Outcome", "SourceReader", "reader_or_new"]

_MOST_FORWARDS = 4


class SourceReader:
    """One run's reading. Requests under way at the same time are shared, and nothing is kept once it is handed over.

    `notify` is given a sentence if a setting would make the run faster. `fetcher` is one that the caller owns.
    """

    def __init__(
        self,
        *,
        allow_private_network: bool = False,
        browser: bool = True,
        contact: str | None = None,
        limits: Limits | None = None,
        services: Services | None = None,
        notify: Callable[[str], None] | None = None,
        fetcher: Fetcher | None = None,
    ) -> None:
        self.services = services or Services.from_environment()
        self.contact = contact
        self._limits = limits or Limits()
        self._may_render = browser
        self._renderer: Renderer | None = None
        self._fetcher = fetcher or Fetcher(
            allow_private_network=allow_private_network,
            contact=contact,
            limits=limits,
            mirror_of=self._mirror_of,
            keep=False,
            notify=notify,
        )
        self._archive = Archive(self._fetcher, self.services)
        self._kept: dict[str, dict[Hashable, Outcome]] = {}
        self._watcher: Callable[[str, Reading], None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            if self._renderer:
                await self._renderer.close()
        finally:
            await self._fetcher.__aexit__()

    def keep(self, keys: Iterable[str]) -> None:
        """Remember the answers for these sources, each given by its `source_key`, to the end of the run."""
        self._kept.update({key: {} for key in keys})

    @contextmanager
    def watched(self, watcher: Callable[[str, Reading], None]) -> Iterator[None]:
        """Within the block, `watcher` is given each address that is read or downloaded, and what came of it."""
        self._watcher = watcher
        try:
            yield
        finally:
            self._watcher = None

    async def get(self, url: str, headers: Mapping[str, str] | None = None) -> Outcome:
        """One plain request, for an API. A service is asked by its own address, which a mirror's then replaces."""
        if (kept := self._kept.get(source_key(url)) if self._kept else None) is None:
            return await self._fetcher.get(url, headers)
        if (key := frozenset((headers or {}).items())) not in kept:
            kept[key] = await self._fetcher.get(url, headers)
        return replace(kept[key], url=url, final_url=kept[key].final_url if kept[key].redirects else url)

    async def post(self, url: str, headers: Mapping[str, str], content: bytes) -> Outcome:
        """One request with a body, which is never tried again."""
        return await self._fetcher.relay(url, headers, content)

    async def read(self, request: SourceRequest, enough: Callable[[Reading], bool] | None = None) -> Reading:
        """Never raises for a bad address or source. A reading that is `enough` goes to no other route."""
        return self._shown(request.url, await self._read(request, enough))

    def _shown(self, url: str, reading: Reading) -> Reading:
        if self._watcher:
            self._watcher(url, reading)
        return reading

    async def _read(self, request: SourceRequest, enough: Callable[[Reading], bool] | None) -> Reading:
        reading = await reading_of(await self.get(request.url, request.headers))
        if request.as_data:
            return reading
        for _ in range(_MOST_FORWARDS):
            target = forwarded_to(reading)
            if not target and _is_a_shell(reading) and not (enough and enough(reading)):
                reading, target = await self._rendered(reading)
            if not target:
                break
            reading = await self._followed(reading, target)
        else:
            if forwarded_to(reading):
                reading = reading.hindered_by(Obstacle("network", "the page keeps sending the browser on"))
        is_dead = reading.obstacle and reading.obstacle.kind in DEAD
        # What a live page says of the quotations is final, even the front page that a link leads to.
        if request.archive and is_dead and not (reading.page and enough and enough(reading)):
            return await self._archive.consult(reading, request)
        return reading

    async def download(self, url: str) -> tuple[Provenance, bytes]:
        """A file of data, which is too large to be read as a page for nothing. It is whole if there is no obstacle."""
        from provlsp.sources.obstacles import of_answer

        outcome = await self.get(url)
        if isinstance(outcome, Fetched) and outcome.body[:1024].lstrip()[:1] != b"<":
            obstacle = of_answer(outcome.status, url, url)
            how = Provenance("http", url, outcome.final_url, outcome.status, outcome.fetched_utc, obstacle=obstacle)
            return self._shown(url, Reading(how)).how, outcome.body
        return self._shown(url, await reading_of(outcome)).how, outcome.body

    async def _followed(self, reading: Reading, target: str) -> Reading:
        """As a new request without the first one's headers, which were not meant for another page."""
        following = await reading_of(await self.get(target), url=reading.how.url)
        return following._replace(redirects=(*reading.redirects, target, *following.redirects))

    async def _rendered(self, shell: Reading) -> tuple[Reading, str | None]:
        """What the browser showed, or where the page's script went on to."""
        assert shell.page
        assert shell.obstacle
        if mark := shell.page.paywall():
            return shell.hindered_by(Obstacle("paywall", f"the page is behind a paywall: {mark}")), None
        if not self._may_render or not extras.is_installed("playwright"):
            lack = extras.missing_extra("browser") if self._may_render else ""
            remedy = f"To read it in a browser, {remedies.ALLOW_BROWSER}." if not lack else lack[0].upper() + lack[1:]
            return shell.hindered_by(shell.obstacle._replace(remedy=remedy)), None
        from provlsp.sources.browser.rendering import Renderer

        self._renderer = self._renderer or Renderer(self._fetcher, self._limits)
        reading, target = await self._renderer.render(shell)
        if target and source_key(target) == source_key(shell.how.final_url):
            why = "the page runs a script and loads itself again, as a bot check does"
            return shell.hindered_by(Obstacle("bot-check", why))._replace(page=None), None
        return reading, target

    def _mirror_of(self, url: str) -> str | None:
        try:
            return self.services.mirror_of(url)
        except NotAskedError as error:
            raise FetchError(FailureKind.NOT_ASKED, str(error)) from error


def reader_or_new(reader: SourceReader | None, **options: Any) -> AbstractAsyncContextManager[SourceReader]:
    """The caller's reader, left open, or one that lasts for the block."""
    return nullcontext(reader) if reader else SourceReader(**options)


def _is_a_shell(reading: Reading) -> bool:
    return bool(reading.page and reading.obstacle and reading.obstacle.kind == "needs-javascript")
