"""Refusing an answer that is a bot check or an error page, which decides whether another attempt is made."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from provlsp.net.outcome import FailureKind, Fetched, FetchError
from provlsp.net.pacing import Turns
from provlsp.net.threads import abandonable

if TYPE_CHECKING:
    from provlsp.page.read import Page

_PARSED_IN_LINE_BYTES = 16 * 1024
_LARGEST_PLAIN_BOT_CHECK = 64 * 1024


def read_once(body: bytes, content_type: str | None) -> Callable[[], Page]:
    """Threads that ask at the same moment wait for the first."""
    from provlsp.page.read import read_page

    lock, cached = threading.Lock(), cache(lambda: read_page(body, content_type))

    def page() -> Page:
        with lock:
            return cached()

    return page


async def screen(fetched: Fetched, turns: Turns, seconds: float) -> None:
    """Raises FetchError."""
    if not _may_be_a_bot_check(fetched):
        return
    status, headers = fetched.status, fetched.headers
    page = await _parsed(fetched, turns, seconds)
    if marker := page.challenge(headers):
        reason = f"the site sent a bot check or access-denied page instead (HTTP {status}, {marker})"
        raise FetchError(FailureKind.BLOCKED, reason, retry=status == 429 and "retry-after" in headers)
    if 200 <= status < 300 and page.uncheckable and page.uncheckable.cause == "error-page":
        raise FetchError(FailureKind.HTTP_ERROR, f"{page.uncheckable.message} with HTTP {status}")


async def _parsed(fetched: Fetched, turns: Turns, seconds: float) -> Page:
    if len(fetched.body) <= _PARSED_IN_LINE_BYTES:
        # One in a round of the loop, so that the next requests leave in between, and not after all these pages.
        async with turns.parsing_in_line:
            await asyncio.sleep(0)
            return fetched.page
    # Parsing HTML is quadratic in its nesting, so a page can be a bomb without being large.
    try:
        async with turns.parsing, asyncio.timeout(seconds):
            return await abandonable(lambda: fetched.page)
    except TimeoutError as error:
        reason = f"the page came, but its markup could not be read within {seconds:g} s"
        raise FetchError(FailureKind.TIMEOUT, reason) from error


def _may_be_a_bot_check(fetched: Fetched) -> bool:
    """A PDF or a corpus is left unparsed until somebody wants its text."""
    start = fetched.body[:1024].lstrip()
    is_markup = "html" in fetched.content_type.lower() or start.startswith(b"<")
    return not start.startswith(b"%PDF-") and (is_markup or len(fetched.body) <= _LARGEST_PLAIN_BOT_CHECK)
