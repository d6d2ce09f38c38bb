"""The route of the Wayback Machine: its index says which copies there are, and `id_` gives one as it was sent."""

from __future__ import annotations

import asyncio
import json
import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import parse_qsl, urlencode, urlsplit

from provlsp.core.clock import utc_time
from provlsp.net.fetcher import Fetcher
from provlsp.net.outcome import FetchFailure
from provlsp.sources.http import reading_of
from provlsp.sources.reading import Archived, Reading, SourceRequest
from provlsp.sources.services import Services
from provlsp.sources.urls import without_tracking

#: The obstacles that a link has when it is dead.
DEAD = ("gone", "moved", "no-such-host")
_WAYBACK = "https://web.archive.org"
_SECRET = re.compile(
    r"(?i)token|secret|passw|credential|signature|session|api[-_]?key|access[-_]?key|^(?:\w*key|sig|auth[nz]?|authoriz\w+"
    r"|pwd?|pass|jwt|sid|phpsessid|ticket|code|otp)$"
)
_MOST_COPIES_LISTED = 5000
_MOST_SILENCES = 3


class Archive:
    """One run's questions to the Wayback Machine."""

    def __init__(self, fetcher: Fetcher, services: Services) -> None:
        self._fetcher = fetcher
        self._services = services
        self._turn = asyncio.Lock()
        self._silences = 0

    async def consult(self, dead: Reading, request: SourceRequest) -> Reading:
        """The copy if it is wanted and can be read, and otherwise the dead reading with what is known of one."""

        def noting(archived: Archived) -> Reading:
            return dead._replace(how=dead.how._replace(archived=archived))

        if not await self._may_ask(request):
            return noting(Archived("not-asked"))
        copies = await self._listed(without_tracking(request.url))
        if not copies:
            return noting(Archived("no-answer" if copies is None else "none"))
        for moment, original in _worth_trying(copies, request.accessed):
            if request.archive != "read":
                return noting(_named(moment, original))
            outcome = await self._fetcher.get(f"{_WAYBACK}/web/{moment:%Y%m%d%H%M%S}id_/{original}")
            # The archive leads on to the nearest copy that it can serve. Without this header, it speaks for itself.
            served = _moment_served(outcome.headers.get("memento-datetime", ""))
            if served is None:
                return noting(Archived("no-answer"))
            if (copy := await reading_of(outcome, "archive", url=outcome.final_url)).page:
                archived = _named(served, original)
                how = copy.how._replace(url=request.url, final_url=archived.url, dead=dead.obstacle, archived=archived)
                return copy._replace(how=how, redirects=())
        return noting(Archived("none"))

    async def _may_ask(self, request: SourceRequest) -> bool:
        if not self._services.allows("wayback") or urlsplit(request.url).hostname == "web.archive.org":
            return False
        if self._services.is_mirrored("wayback"):
            return True
        has_keys = any(not name.lower().startswith(("accept", "user-agent")) for name in request.headers or ())
        return not (has_keys or carries_credentials(request.url) or await self._fetcher.is_private(request.url))

    async def _listed(self, url: str) -> list[tuple[datetime, str]] | None:
        """Without a network every link looks dead, and each question would wait for its turn only to fail."""
        async with self._turn:
            copies = await _copies(url, self._fetcher) if self._silences < _MOST_SILENCES else None
            self._silences = self._silences + 1 if copies is None else 0
            return copies


def carries_credentials(url: str) -> bool:
    parts = urlsplit(url)
    names = [name for name, _ in parse_qsl(parts.query)] + re.findall(r";(\w+)=", parts.path)
    return "@" in parts.netloc or any(map(_SECRET.search, names))


async def _copies(url: str, fetcher: Fetcher) -> list[tuple[datetime, str]] | None:
    """One for each day, oldest first. None unless the index answered in its own shape."""
    query = {"url": url, "output": "json", "fl": "timestamp,original", "filter": "statuscode:200"}
    query |= {"collapse": "timestamp:8", "limit": str(-_MOST_COPIES_LISTED)}
    outcome = await fetcher.get(f"{_WAYBACK}/cdx/search/cdx?{urlencode(query)}")
    if isinstance(outcome, FetchFailure):
        # The archive withholds a site at its owner's wish, which is an answer.
        return [] if outcome.status == 403 and b"AccessControlException" in outcome.body else None
    try:
        rows = json.loads(outcome.body.strip() or b"[]")
        if not isinstance(rows, list):
            return None
        named = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        return sorted((_moment(row["timestamp"]), str(row["original"])) for row in named)
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def _worth_trying(copies: list[tuple[datetime, str]], accessed: str | None) -> list[tuple[datetime, str]]:
    """The nearest copy, then earlier ones: a dead page's last copies are often of what took its place."""
    try:
        wanted = _moment(re.sub(r"\D", "", accessed or "")[:8] + "120000") if accessed else copies[-1][0]
    except ValueError:
        wanted = copies[-1][0]
    nearest = min(range(len(copies)), key=lambda index: abs(copies[index][0] - wanted))
    return [copies[index] for index in dict.fromkeys((nearest, nearest // 2, 0))]


def _named(moment: datetime, original: str) -> Archived:
    return Archived("copy", f"{_WAYBACK}/web/{moment:%Y%m%d%H%M%S}/{original}", utc_time(moment.timestamp()))


def _moment(timestamp: str) -> datetime:
    return datetime.strptime(timestamp, "%Y%m%d%H%M%S").replace(tzinfo=UTC)


def _moment_served(header: str) -> datetime | None:
    try:
        return parsedate_to_datetime(header).replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
