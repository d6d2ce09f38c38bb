"""What a fetch comes to. Importing this loads no HTTP library."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING

from provlsp.core.clock import utc_time

if TYPE_CHECKING:
    from provlsp.page.read import Page


class FailureKind(StrEnum):
    INVALID_URL = "invalid-url"
    REFUSED_ADDRESS = "refused-address"
    NETWORK = "network"
    TIMEOUT = "timeout"
    HTTP_ERROR = "http-error"
    TOO_MANY_REDIRECTS = "too-many-redirects"
    BLOCKED = "blocked"
    TOO_LARGE = "too-large"
    NOT_ASKED = "not-asked"


@dataclass(frozen=True)
class Redirect:
    url: str
    status: int
    target: str


@dataclass(frozen=True, kw_only=True)
class _Outcome:
    url: str  # as it was asked for
    final_url: str  # the same as `url` unless there were redirects
    redirects: tuple[Redirect, ...]
    fetched_at: datetime  # when the fetch ended, in UTC
    duration: float  # seconds on the network, without those spent waiting for a turn

    @property
    def fetched_utc(self) -> str:
        """The time as records and receipts write it."""
        return utc_time(self.fetched_at.timestamp())


@dataclass(frozen=True, kw_only=True)
class Fetched(_Outcome):
    """A whole 2xx answer that is no bot check and no error page."""

    status: int
    headers: Mapping[str, str]  # names in lower case
    body: bytes = field(repr=False)
    _read: Callable[[], "Page"] = field(repr=False, compare=False)

    @property
    def page(self) -> "Page":
        """The body as a reader sees it, parsed once for all who asked for the URL. For a PDF, ask in a thread."""
        return self._read()

    @property
    def content_type(self) -> str:
        """The header with its parameters; empty if there was none."""
        return self.headers.get("content-type", "")


@dataclass(frozen=True, kw_only=True)
class FetchFailure(_Outcome):
    """It says nothing about what the source holds."""

    kind: FailureKind
    message: str  # a clause that follows "Could not fetch URL: "; it may quote a server, so escape it
    status: int | None = None
    # Of the answer, if one came: a service says "not found" in a shape of its own.
    headers: Mapping[str, str] = field(default_factory=dict, compare=False)
    body: bytes = field(default=b"", repr=False, compare=False)
    is_unknown_host: bool = field(default=False, compare=False)


Outcome = Fetched | FetchFailure


class FetchError(Exception):
    """A failure on its way to becoming a `FetchFailure`. It never leaves this package."""

    def __init__(self, kind: FailureKind, message: str, *, retry: bool = False) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry = retry


class UnknownHostError(FetchError):
    """The name has no address, which is how a whole site dies."""
