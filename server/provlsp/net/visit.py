"""One URL's way to an outcome, through its redirects and attempts."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

import httpx

from provlsp.net.body import read_body, too_large
from provlsp.net.connect import Connector
from provlsp.net.errors import status_error, transport_error
from provlsp.net.limits import MIB, Limits
from provlsp.net.outcome import FailureKind, Fetched, FetchError, FetchFailure, Outcome, Redirect, UnknownHostError
from provlsp.net.pacing import CONTACT_ADVICE, Clock, HostGate, Turns, retry_after
from provlsp.net.screening import read_once, screen
from provlsp.net.urls import host_of, keeps_headers, parse_url, request_headers

# An error page is read only to tell a bot check from an outage.
_ERROR_PAGE_BYTES = MIB
_ERROR_PAGE_SECONDS = 2
_HARMLESS_HEADERS = ("accept", "accept-language")


class Relayed(NamedTuple):
    """A request of a page in the browser. Its answer is passed on unread. With `content` it is a POST."""

    content: bytes | None = None


class Visit:
    def __init__(
        self,
        url: httpx.URL,
        headers: dict[str, str],
        agent: str,
        connector: Connector,
        turns: Turns,
        limits: Limits,
        clock: Clock,
        mirror_of: Callable[[str], str | None] | None = None,
        relayed: Relayed | None = None,
    ) -> None:
        self._is_relayed = relayed is not None
        self._content = relayed.content if relayed else None
        self._mirror_of = mirror_of
        self._at_mirror = False
        self._first_url = self._url = url
        self._headers = headers
        self._agent = agent
        self._connector = connector
        self._turns = turns
        self._limits = limits
        self._clock = clock
        # Publishers often redirect until a cookie comes back. The jar ends with this visit.
        self._cookies = httpx.Cookies()
        self._redirects: list[Redirect] = []
        self._response: httpx.Response | None = None
        self._body = b""
        self._failures = 0
        self._spent = 0.0

    async def run(self) -> Outcome:
        while True:
            try:
                self._response, self._body = None, b""
                response, self._body = await self._exchange()
                if not response.has_redirect_location:
                    return await self._judge(response, self._body)
                self._follow(response)
            except FetchError as error:
                if failure := await self._give_up_or_wait(error):
                    return failure

    async def _exchange(self) -> tuple[httpx.Response, bytes]:
        if self._mirror_of and not self._at_mirror and (mirror := self._mirror_of(str(self._url))):
            self._url, self._at_mirror = parse_url(mirror), True
        request = httpx.Request("GET", self._url, headers=request_headers(self._url, self._headers, self._agent))
        self._cookies.set_cookie_header(request)
        # A rendered page may send anything, so it gains no way into a private mirror.
        trusted = self._at_mirror and not self._is_relayed
        async with self._turns.take(self._turn_name(), self._url.raw_path.decode()) as gate, self._deadline():
            try:
                self._response = response = await self._connector.send(
                    self._url, request.headers, trusted=trusted, content=self._content
                )
                try:
                    response.request = request
                    self._heed(gate, response)
                    return response, await self._read(response)
                finally:
                    await response.aclose()
            except (httpx.TransportError, OSError) as error:
                raise transport_error(error, self._limits) from error
            except MemoryError as error:
                raise FetchError(FailureKind.TOO_LARGE, "the answer does not fit in memory") from error

    def _turn_name(self) -> str:
        return f"mirror {self._url.netloc.decode()}/" if self._at_mirror else host_of(self._url)

    @asynccontextmanager
    async def _deadline(self) -> AsyncIterator[None]:
        """Only time on the network counts: a long queue at a host is not a source's fault."""
        loop = asyncio.get_running_loop()
        started = loop.time()
        try:
            async with asyncio.timeout(self._limits.deadline - self._spent):
                yield
        except TimeoutError as error:
            reason = f"the request timed out: no whole answer came within {self._limits.deadline:g} s"
            raise FetchError(FailureKind.TIMEOUT, reason) from error
        finally:
            self._spent += loop.time() - started

    def _heed(self, gate: HostGate, response: httpx.Response) -> None:
        """Slow down for the whole host, before the turn passes to the next request."""
        gate.follow(response.headers)
        asked = retry_after(response.headers, self._clock.now()) if status_error(response.status_code).retry else None
        if asked is None and response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            service = self._turns.service_of(self._turn_name())
            asked = (service and service.pause_after_429) or self._limits.backoff * 2**self._failures
        if asked:
            gate.pause(asked)

    async def _read(self, response: httpx.Response) -> bytes:
        encoding = response.headers.get("content-encoding", "")
        if response.is_success:
            length = response.headers.get("content-length", "")
            if length.isdecimal() and int(length) > self._limits.body_bytes:
                raise too_large(self._limits.body_bytes)
            return await read_body(response.aiter_raw(), encoding, self._limits.body_bytes)
        if not response.has_redirect_location:
            with suppress(FetchError, httpx.TransportError, OSError):
                async with asyncio.timeout(_ERROR_PAGE_SECONDS):
                    return await read_body(response.aiter_raw(), encoding, _ERROR_PAGE_BYTES)
        return b""

    def _follow(self, response: httpx.Response) -> None:
        if len(self._redirects) == self._limits.redirects:
            reason = f"it still redirects after {self._limits.redirects} redirects"
            raise FetchError(FailureKind.TOO_MANY_REDIRECTS, reason)
        location = response.headers.get_list("location")[0]
        try:
            target = parse_url(location, self._url)
        except FetchError as error:
            raise FetchError(error.kind, f"it redirects to {location[:200]!r}, and {error}") from error
        self._cookies.extract_cookies(response)
        if not keeps_headers(self._url, target):
            self._headers = {name: value for name, value in self._headers.items() if name in _HARMLESS_HEADERS}
            self._at_mirror = False
        if response.status_code not in (307, 308):
            self._content = None
        self._redirects.append(Redirect(str(self._url), response.status_code, str(target)))
        self._url = target

    async def _judge(self, response: httpx.Response, body: bytes) -> Fetched:
        status, headers = response.status_code, dict(response.headers)
        read = read_once(body, headers.get("content-type"))
        fetched = Fetched(**self._trail(), status=status, headers=headers, body=body, _read=read)
        if not self._is_relayed:
            await screen(fetched, self._turns, self._limits.parse_timeout)
        if not response.is_success:
            raise status_error(status)
        return fetched

    async def _give_up_or_wait(self, error: FetchError) -> FetchFailure | None:
        self._failures += 1
        response, message = self._response, str(error)
        error.retry = error.retry and self._content is None  # a POST may have had its effect
        asked = retry_after(response.headers, self._clock.now()) if response and not response.is_success else None
        if error.retry and asked and asked > self._limits.longest_wait:
            message += f", and asks for a wait of {asked:,.0f} s"
        elif error.retry and self._failures < self._limits.attempts and self._spent < self._limits.deadline:
            await self._clock.sleep(max(asked or 0, self._limits.backoff * 2 ** (self._failures - 1)))
            return None
        if error.retry and self._failures > 1:
            message += f"; tried {self._failures} times"
        if self._redirects and error.kind not in (FailureKind.TOO_MANY_REDIRECTS, FailureKind.INVALID_URL):
            message = f"after a redirect to {str(self._url)[:200]}, {message}"
        if response and response.status_code == 429 and self._turns.would_gain_by_contact(self._turn_name()):
            message += f". {CONTACT_ADVICE}"
        status, headers = (response.status_code, dict(response.headers)) if response else (None, {})
        return FetchFailure(
            **self._trail(),
            kind=error.kind,
            message=message,
            status=status,
            headers=headers,
            body=self._body,
            is_unknown_host=isinstance(error, UnknownHostError),
        )

    def _trail(self) -> dict[str, Any]:
        return {
            "url": str(self._first_url),
            "final_url": str(self._url),
            "redirects": tuple(self._redirects),
            "fetched_at": self._clock.now(),
            "duration": self._spent,
        }
