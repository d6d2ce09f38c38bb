"""The route of a plain request."""

from __future__ import annotations

import asyncio
import re
from urllib.parse import urljoin

from provlsp.match.scripts import count_words
from provlsp.net.outcome import FetchFailure, Outcome
from provlsp.page.decoding import encoding_of
from provlsp.sources.reading import OUT_OF_MEMORY, Provenance, Reading, Route

_REFRESH = re.compile(r"""(?i)\s*(\d+)(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^\s"']+)""")
# A page that has more to say, or waits longer, is read as it is.
_FORWARDING_WORDS = 50
_FORWARDING_SECONDS = 10


async def reading_of(outcome: Outcome, route: Route = "http", *, url: str = "") -> Reading:
    """`url` is the address that was cited, if this answer is not its first."""
    # Nothing that reads a page is loaded before the first request has left.
    from provlsp.sources import obstacles

    how = Provenance(route, url or outcome.url, outcome.final_url, outcome.status, outcome.fetched_utc)
    redirects = tuple(redirect.target for redirect in outcome.redirects)

    def read() -> Reading:
        if isinstance(outcome, FetchFailure):
            failed = how._replace(obstacle=obstacles.of_failure(outcome))
            return Reading(failed, None, redirects, outcome.headers, str(outcome.kind))
        page = outcome.page
        encoding = encoding_of(outcome.body, outcome.content_type) if page.kind in ("html", "text") else ""
        return obstacles.examined(Reading(how._replace(encoding=encoding), page, redirects, outcome.headers))

    try:
        return await asyncio.to_thread(read)
    except MemoryError:
        return Reading(how._replace(obstacle=OUT_OF_MEMORY), None, redirects)


def forwarded_to(reading: Reading) -> str | None:
    """Where a `Refresh` header or meta tag sends a browser on to, from a page with next to nothing on it."""
    page, target = reading.page, None
    if page and page.uncheckable and page.uncheckable.cause == "forwards":
        from provlsp.page.html import Document

        target = Document(page.source).forwards_to(page.text)
    elif page and (refresh := _REFRESH.match(reading.headers.get("refresh", ""))):
        is_prompt = len(refresh[1]) < 9 and int(refresh[1]) <= _FORWARDING_SECONDS
        target = refresh[2] if is_prompt and count_words(page.text, _FORWARDING_WORDS) < _FORWARDING_WORDS else None
    try:
        return urljoin(reading.how.final_url, target) if target else None
    except ValueError:
        return target
