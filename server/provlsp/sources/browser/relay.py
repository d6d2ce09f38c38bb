"""Answering one page's requests through the fetcher, and so through its guard, paces and limits."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.async_api import Error, Page, Request, Route, WebSocketRoute

from provlsp.net.fetcher import Fetcher
from provlsp.net.limits import Limits
from provlsp.net.outcome import FailureKind, FetchFailure
from provlsp.sources.reading import Reading

_DATA = ("xhr", "fetch")
# Pictures, fonts, media, frames and beacons hold none of the page's text.
_SERVED = (*_DATA, "script", "stylesheet")
# The fetcher says who it is, and hands over a body that is whole and inflated.
_NOT_SENT = ("user-agent", "sec-ch-ua", "sec-ch-ua-mobile", "sec-ch-ua-platform", "proxy-connection")
_NOT_RETURNED = ("content-encoding", "content-length", "transfer-encoding", "connection", "refresh", "link", "alt-svc")


class Relay:
    """`lacking` says what the page asked for in vain, `is_own` whether of its own site."""

    def __init__(self, reading: Reading, fetcher: Fetcher, limits: Limits) -> None:
        # A fragment may name a page of the application, and it outlasts redirects.
        fragment = urlsplit(reading.how.url).fragment
        self.address = reading.how.final_url.partition("#")[0] + f"#{fragment}" * bool(fragment)
        self.pending: set[asyncio.Task[object]] = set()
        self.lacking = ""
        self.is_own = False
        self.leaves_for: str | None = None
        self.page: Page | None = None
        self._first: Reading | None = reading
        self._fetcher = fetcher
        self._limits = limits
        self._requests = self._bytes = 0

    async def answer(self, route: Route, request: Request) -> None:
        task = asyncio.current_task()
        assert task is not None
        self.pending.add(task)
        try:
            # The page may be closed under a request.
            with suppress(Error, asyncio.CancelledError):
                await self._answer(route, request)
        finally:
            self.pending.discard(task)

    async def refuse(self, socket: WebSocketRoute) -> None:
        self._lacks(socket.url, "WebSockets are not opened")
        with suppress(Error):
            await socket.close()

    def note_error(self, _: Error) -> None:
        self.lacking = self.lacking or "one of its scripts failed"

    async def _answer(self, route: Route, request: Request) -> None:
        if request.is_navigation_request() and self.page and request.frame == self.page.main_frame:
            if (first := self._first) and first.page:
                self._first = None
                headers = {"content-type": "text/html; charset=utf-8"}
                headers |= {name: first.headers[name] for name in ("set-cookie",) if name in first.headers}
                return await route.fulfill(body=first.page.source, headers=headers)
            self.leaves_for = self.leaves_for or request.url
        if request.resource_type not in _SERVED or request.method not in ("GET", "POST"):
            return await route.abort("aborted")
        self._requests += 1
        if self._requests > self._limits.browser_requests or self._bytes > self._limits.browser_bytes:
            self.lacking, self.is_own = "it asks for more than the limit on a page's requests or size", True
            return await route.abort()
        return await self._fetch(route, request)

    async def _fetch(self, route: Route, request: Request) -> None:
        given = {name: value for name, value in (await request.all_headers()).items() if name not in _NOT_SENT}
        content = (request.post_data_buffer or b"") if request.method == "POST" else None
        outcome = await self._fetcher.relay(request.url, given, content)
        self._bytes += len(outcome.body)
        if isinstance(outcome, FetchFailure):
            # A page asks who is signed in, or for what may not exist, and goes on without.
            if request.resource_type != "stylesheet":
                self._lacks(request.url, outcome.message, is_usual=outcome.status in (401, 404))
            if outcome.kind is not FailureKind.HTTP_ERROR or outcome.status is None:
                return await route.abort()
        headers = {name: value for name, value in outcome.headers.items() if name not in _NOT_RETURNED}
        # The browser did not see the redirects, so it cannot tell that the answer is another site's.
        is_foreign = urlsplit(outcome.final_url)[:2] != urlsplit(request.url)[:2]
        if is_foreign and request.resource_type in _DATA and "access-control-allow-origin" not in headers:
            return await route.abort()
        # Where the header is lacking, Playwright would add one that allows all.
        headers.setdefault("access-control-allow-origin", "https://nobody.invalid")
        return await route.fulfill(status=outcome.status, headers=headers, body=outcome.body)

    def _lacks(self, url: str, why: str, *, is_usual: bool = False) -> None:
        is_own = not is_usual and _site(url) == _site(self.address)
        if not self.lacking or (is_own and not self.is_own):
            self.lacking, self.is_own = f"{url[:100]} did not load: {why.rstrip('.')}", is_own


def _site(url: str) -> list[str]:
    return (urlsplit(url).hostname or "").split(".")[-2:]
