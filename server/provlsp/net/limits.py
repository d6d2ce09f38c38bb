"""How long, how much and how fast the fetcher may fetch."""

from dataclasses import dataclass

MIB = 1024 * 1024


@dataclass(frozen=True)
class Pace:
    at_once: int = 4
    interval: float = 0  # seconds between the starts of two requests


@dataclass(frozen=True)
class SlowPaths:
    """Requests with a smaller allowance of their own, as seconds between two of them."""

    pattern: str  # matched at the start of the path and query
    interval: float
    interval_with_contact: float


@dataclass(frozen=True)
class Service:
    domain: str  # its subdomains share the allowance
    pace: Pace
    pace_with_contact: Pace | None = None
    slow: SlowPaths | None = None
    pause_after_429: float = 0  # seconds, where the answer names none


# The lowest figures that each operator is known to publish. Rate headers in an answer take their place.
SERVICES = (
    Service("api.crossref.org", Pace(1, 1 / 5), Pace(3, 1 / 10), SlowPaths(r"/works/?\?", 1, 1 / 3)),
    Service("wikipedia.org", Pace(3, 60 / 200), slow=SlowPaths(r"/api/|/w/(?:api|rest)\.php", 60 / 10, 0)),
    Service("openlibrary.org", Pace(1, 1)),
    Service("archive.org", Pace(2, 1), slow=SlowPaths("/cdx/", 2.5, 2.5), pause_after_429=60),
    Service("arxiv.org", Pace(1, 3)),
    Service("api.datacite.org", Pace(2, 0.6), pace_with_contact=Pace(2, 0.3)),
    Service("api.semanticscholar.org", Pace(1, 1)),
    Service("api.openalex.org", Pace(4, 1 / 10)),
)


@dataclass(frozen=True)
class Limits:
    """Times are in seconds."""

    connect_timeout: float = 10
    read_timeout: float = 15
    deadline: float = 60  # all of a URL's time on the network, over its redirects and attempts
    parse_timeout: float = 30
    attempts: int = 3
    backoff: float = 0.5  # doubles with each attempt
    longest_wait: float = 30  # the longest Retry-After that is waited out
    redirects: int = 10
    body_bytes: int = 64 * MIB  # after decompression
    per_host: int = 4
    in_all: int = 64
    services: tuple[Service, ...] = SERVICES
    browser_timeout: float = 30  # for one page's scripts
    browser_requests: int = 300
    browser_bytes: int = 32 * MIB  # of all that a page loads, and of what it builds
