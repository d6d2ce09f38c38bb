"""The route of the Wayback Machine: its index says which copies there are, and `id_` gives one as it was sent."""

from __future__ import annotations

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


async def with_archive(dead: Reading, request: SourceRequest, fetcher: Fetcher, services: Services) -> Reading:
    """The archived copy if it is wanted and can be read, and otherwise the dead reading with what is known of one."""

    def noting(archived: Archived) -> Reading:
        return dead._replace(how=dead.how._replace(archived=archived))

    url = without_tracking(request.url)
    is_secret = fetcher.is_private(url) or carries_credentials(url) or bool(request.headers)
    is_of_archive = urlsplit(url).hostname == "web.archive.org"
    if is_of_archive or not services.allows("wayback") or (is_secret and not services.is_mirrored("wayback")):
        return noting(Archived("not-asked"))
    copies = await _copies(url, fetcher)
    if not copies:
        return noting(Archived("no-answer" if copies is None else "none"))
    for moment, original in _worth_trying(copies, request.accessed):
        if request.archive != "read":
            return noting(_named(moment, original))
        outcome = await fetcher.get(f"{_WAYBACK}/web/{moment:%Y%m%d%H%M%S}id_/{original}")
        # The archive leads on to the nearest copy that it can serve. Without this header, it speaks for itself.
        served = _moment_served(outcome.headers.get("memento-datetime", ""))
        if served is None:
            return noting(Archived("no-answer"))
        if (copy := await reading_of(outcome, "archive", url=outcome.final_url)).page:
            archived = _named(served, original)
            how = copy.how._replace(url=request.url, final_url=archived.url, dead=dead.obstacle, archived=archived)
            return copy._replace(how=how, redirects=())
    return noting(Archived("none"))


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
        return None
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
