"""Letting a page's scripts run until its text stands still, and reading the result like any other page."""

from __future__ import annotations

import asyncio
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple

from playwright.async_api import Browser, Error, Page

from provlsp.match.scripts import count_words
from provlsp.net.fetcher import Fetcher
from provlsp.net.limits import Limits
from provlsp.page.read import read_page
from provlsp.sources.browser.launching import launch
from provlsp.sources.browser.relay import Relay
from provlsp.sources.obstacles import examined
from provlsp.sources.reading import Obstacle, Reading

_PAGES_AT_ONCE = 2
_STEP = 0.1
# Steps without a change after which a page is done. One that has few words yet may be waiting on a timer.
_STILL, _STILL_WHILE_BARE = 7, 30
_BARE_CHARACTERS = 300
_FEW_WORDS, _MANY_WORDS = 25, 300
_READING_SECONDS = 5
_LENGTH = "document.body ? document.body.innerText.length : 0"
# Scripts and their fallbacks have had their turn. Data blocks stay, since one may declare a paywall.
_MARKUP = """limit => {
    const shadowRoots = [], roots = [document];
    for (const root of roots) for (const node of root.querySelectorAll("*")) {
        if (node.shadowRoot) { shadowRoots.push(node.shadowRoot); roots.push(node.shadowRoot); }
        if (node.matches("script:not([type*=json]), noscript, meta[http-equiv]")) node.remove();
    }
    const top = document.documentElement;
    const markup = top.getHTML ? top.getHTML({shadowRoots}) : top.innerHTML;
    return markup.length > limit ? null : markup;
}"""


class Rendered(NamedTuple):
    """`leaves_for` is the address that the page's script went on to, which the browser did not follow."""

    reading: Reading
    leaves_for: str | None = None


class Renderer:
    """One run's browser, started when the first page needs it. Each page has a context, and so cookies, of its own."""

    def __init__(self, fetcher: Fetcher, limits: Limits) -> None:
        self._fetcher = fetcher
        self._limits = limits
        self._cleanup = AsyncExitStack()
        self._browser: Browser | Obstacle | None = None
        self._starting = asyncio.Lock()
        self._pages = asyncio.Semaphore(_PAGES_AT_ONCE)

    async def close(self) -> None:
        await self._cleanup.aclose()

    async def render(self, shell: Reading) -> Rendered:
        async with self._pages:
            async with self._starting:
                if self._browser is None or (isinstance(self._browser, Browser) and not self._browser.is_connected()):
                    self._browser = await launch(self._cleanup)
                browser = self._browser
            if isinstance(browser, Obstacle):
                return Rendered(shell.hindered_by(browser))
            relay = Relay(shell, self._fetcher, self._limits)
            try:
                markup = await self._run(browser, relay)
            except (Error, TimeoutError):
                markup = None
        if relay.leaves_for:
            return Rendered(shell, relay.leaves_for)
        if markup is None:
            why = "the page needs JavaScript, and hung, crashed or grew too large in the browser"
            return Rendered(shell.hindered_by(Obstacle("needs-javascript", why)))
        return Rendered(await asyncio.to_thread(_read, shell, markup, relay))

    async def _run(self, browser: Browser, relay: Relay) -> str | None:
        context = await browser.new_context(service_workers="block", accept_downloads=False)
        try:
            await context.route("**/*", relay.answer)
            await context.route_web_socket("**/*", relay.refuse)
            relay.page = page = await context.new_page()
            page.on("pageerror", relay.note_error)
            try:
                async with asyncio.timeout(self._limits.browser_timeout):
                    await page.goto(relay.address, wait_until="commit", timeout=0)
                    await _settled(page, relay)
            except TimeoutError:
                relay.lacking, relay.is_own = f"it was still busy after {self._limits.browser_timeout:g} s", True
            async with asyncio.timeout(_READING_SECONDS):
                markup = await page.evaluate(_MARKUP, self._limits.browser_bytes)
            return markup if isinstance(markup, str) else None
        finally:
            for task in list(relay.pending):
                task.cancel()
            with suppress(Error):
                await context.close()


async def _settled(page: Page, relay: Relay) -> None:
    length, still = 0, 0
    while not relay.leaves_for and still < (_STILL if length > _BARE_CHARACTERS else _STILL_WHILE_BARE):
        await asyncio.sleep(_STEP)
        before, length = length, int(await page.evaluate(_LENGTH))
        still = 0 if relay.pending or length != before else still + 1


def _read(shell: Reading, markup: str, relay: Relay) -> Reading:
    page = read_page(f"<!doctype html><html>{markup}</html>".encode(errors="replace"), "text/html; charset=utf-8")
    reading = examined(shell._replace(how=shell.how._replace(route="browser"), page=page))
    lacking = f": {relay.lacking}" if relay.lacking else ""
    # An application shows "not found" for any request that fails.
    if reading.page is None and not (relay.is_own and reading.obstacle and reading.obstacle.kind == "gone"):
        return reading
    words = count_words(reading.text, _MANY_WORDS)
    if not words or (shell.text.split() == reading.text.split() and words < _MANY_WORDS):
        return shell.hindered_by(Obstacle("needs-javascript", f"its JavaScript showed no text in a browser{lacking}"))
    is_thin = words < (_MANY_WORDS if lacking else _FEW_WORDS) or len(reading.text) < len(shell.text) // 2
    if not reading.obstacle and (relay.is_own or is_thin):
        return reading.hindered_by(Obstacle("needs-javascript", f"the browser may not have shown all of it{lacking}"))
    return reading
