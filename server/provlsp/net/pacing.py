"""Turns at a host: so many at once, so far apart, and none while it has asked for a pause."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from provlsp.net.limits import Limits, Pace, Service
from provlsp.net.outcome import FailureKind, FetchError

CONTACT_ADVICE = "It allows more if `contact` in provlsp.toml gives an e-mail address"
_UNITS = {"ms": 0.001, "s": 1, "": 1, "m": 60, "h": 3600}
# A server's rate headers may slow a run down, but not stall it.
_LONGEST_INTERVAL = 5
_PARSED_AT_ONCE = 4
_NO_TIME = 1e-6


class Clock:
    """Time as the fetcher sees it; tests put their own in its place."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class HostGate:
    def __init__(self, pace: Pace, ceiling: int, clock: Clock, longest_wait: float = float("inf")) -> None:
        self._longest_wait = longest_wait
        self._pace = pace
        self._ceiling = ceiling
        self._clock = clock
        self._queue = asyncio.Lock()
        self._freed = asyncio.Event()
        self._running = 0
        self._last_turn = self._last_start = self._paused_until = float("-inf")

    @asynccontextmanager
    async def turn(self, sockets: asyncio.Semaphore) -> AsyncIterator[None]:
        async with self._queue:
            while self._running >= min(self._pace.at_once, self._ceiling):
                self._freed.clear()
                await self._freed.wait()
            # Asked again after each sleep, since an answer may have brought a pause meanwhile.
            while (wait := self._wait_after(self._last_turn)) > _NO_TIME:
                await self._clock.sleep(wait)
            await sockets.acquire()
            self._last_turn = self._clock.monotonic()
            self._running += 1
        try:
            yield
        finally:
            sockets.release()
            self._running -= 1
            self._freed.set()

    async def start(self, lane: "HostGate | None") -> None:
        """The last look, after every other wait: those may have let a pause come, or other requests catch up."""
        gates = (self, lane) if lane else (self,)
        while (wait := max(each._wait_after(each._last_start) for each in gates)) > _NO_TIME:
            await self._clock.sleep(wait)
        for each in gates:
            each._last_turn = each._last_start = self._clock.monotonic()

    def pause(self, seconds: float) -> None:
        """A pause too long to wait out fails the requests that would fall in it."""
        self._paused_until = max(self._paused_until, self._clock.monotonic() + seconds)

    def follow(self, headers: Mapping[str, str]) -> None:
        """Take the limits that an answer announces."""
        at_once = _count(headers.get("x-concurrency-limit", "")) or self._pace.at_once
        interval = self._pace.interval
        allowed = _count(headers.get("x-rate-limit-limit", ""))
        window = re.fullmatch(r"([0-9]{1,9})(ms|s|m|h|)", headers.get("x-rate-limit-interval", ""))
        if allowed and window:
            interval = min(int(window[1]) * _UNITS[window[2]] / allowed, _LONGEST_INTERVAL)
        self._pace = Pace(at_once, interval)

    def _wait_after(self, last: float) -> float:
        now = self._clock.monotonic()
        wait = max(last + self._pace.interval, self._paused_until) - now
        if self._paused_until - now > self._longest_wait:
            reason = f"it was not asked, since the site has asked for a pause of another {wait:,.0f} s"
            raise FetchError(FailureKind.HTTP_ERROR, reason)
        return wait


class Turns:
    """The gates of one run."""

    def __init__(
        self, limits: Limits, clock: Clock, *, has_contact: bool, notify: Callable[[str], None] | None = None
    ) -> None:
        self._notify = notify
        self._advised: set[str] = set()
        self._limits = limits
        self._clock = clock
        self._has_contact = has_contact
        self._gates: dict[str, HostGate] = {}
        self._sockets = asyncio.Semaphore(limits.in_all)
        self.parsing = asyncio.Semaphore(_PARSED_AT_ONCE)
        self.parsing_in_line = asyncio.Lock()

    @asynccontextmanager
    async def take(self, host: str, path: str = "/") -> AsyncIterator[HostGate]:
        service = self.service_of(host) or Service(host.rstrip("."), Pace(self._limits.per_host))
        pace = (service.pace_with_contact if self._has_contact else None) or service.pace
        lane = None
        async with AsyncExitStack() as held:
            if (slow := service.slow) and re.match(slow.pattern, path):
                interval = slow.interval_with_contact if self._has_contact else slow.interval
                if f"{service.domain} slow" in self._gates and interval > max(1, slow.interval_with_contact):
                    self._advise(f"{service.domain} allows one request in {interval:g} s. {CONTACT_ADVICE}.")
                lane = self._gate(f"{service.domain} slow", Pace(pace.at_once, interval))
                await held.enter_async_context(lane.turn(asyncio.Semaphore()))
            gate = self._gate(service.domain, pace)
            await held.enter_async_context(gate.turn(self._sockets))
            # Where answers come faster than they are parsed, they must not pile up.
            if self.parsing.locked():
                async with self.parsing:
                    pass
            await gate.start(lane)
            yield gate

    def service_of(self, host: str) -> Service | None:
        return next(
            (each for each in self._limits.services if f".{host.rstrip('.')}".endswith(f".{each.domain}")), None
        )

    def would_gain_by_contact(self, host: str) -> bool:
        service = None if self._has_contact else self.service_of(host)
        slow = service and service.slow
        return bool(service and (service.pace_with_contact or (slow and slow.interval_with_contact < slow.interval)))

    def _gate(self, name: str, pace: Pace) -> HostGate:
        if name not in self._gates:
            self._gates[name] = HostGate(pace, self._limits.per_host, self._clock, self._limits.longest_wait)
        return self._gates[name]

    def _advise(self, advice: str) -> None:
        if self._notify and advice not in self._advised:
            self._advised.add(advice)
            self._notify(advice)


def retry_after(headers: Mapping[str, str], now: datetime) -> float | None:
    """The seconds that Retry-After asks for, as a number or a date."""
    value = headers.get("retry-after", "")
    if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", value):
        return float(value)
    try:
        then = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return max(0, (then.replace(tzinfo=then.tzinfo or UTC) - now).total_seconds())


def _count(value: str) -> int:
    return int(value) if re.fullmatch(r"[0-9]{1,9}", value) else 0
