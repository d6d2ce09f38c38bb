"""Turns at a host: so many at once, so far apart, and none while it has asked for a pause."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from provlsp.net.limits import Limits, Pace

_UNITS = {"ms": 0.001, "s": 1, "": 1, "m": 60, "h": 3600}
# A server's rate headers may slow a run down, but not stall it.
_LONGEST_INTERVAL = 5
_PARSED_AT_ONCE = 4


class Clock:
    """Time as the fetcher sees it; tests put their own in its place."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class HostGate:
    def __init__(self, pace: Pace, ceiling: int, clock: Clock) -> None:
        self._pace = pace
        self._ceiling = ceiling
        self._clock = clock
        self._queue = asyncio.Lock()
        self._freed = asyncio.Event()
        self._running = 0
        self._last_start = self._paused_until = float("-inf")

    @asynccontextmanager
    async def turn(self, sockets: asyncio.Semaphore) -> AsyncIterator[None]:
        async with self._queue:
            while self._running >= min(self._pace.at_once, self._ceiling):
                self._freed.clear()
                await self._freed.wait()
            # Asked again after each sleep, since an answer may have brought a pause meanwhile.
            while (wait := self._next_start() - self._clock.monotonic()) > 1e-6:
                await self._clock.sleep(wait)
            await sockets.acquire()
            self._last_start = self._clock.monotonic()
            self._running += 1
        try:
            yield
        finally:
            sockets.release()
            self._running -= 1
            self._freed.set()

    def pause(self, seconds: float) -> None:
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

    def _next_start(self) -> float:
        return max(self._last_start + self._pace.interval, self._paused_until)


class Turns:
    """The gates of one run."""

    def __init__(self, limits: Limits, clock: Clock, *, has_contact: bool) -> None:
        self._limits = limits
        self._clock = clock
        self._has_contact = has_contact
        self._gates: dict[str, HostGate] = {}
        self._sockets = asyncio.Semaphore(limits.in_all)
        self.parsing = asyncio.Semaphore(_PARSED_AT_ONCE)

    @asynccontextmanager
    async def take(self, host: str) -> AsyncIterator[HostGate]:
        name, pace = self._pace_for(host.rstrip("."))
        if name not in self._gates:
            self._gates[name] = HostGate(pace, self._limits.per_host, self._clock)
        async with self._gates[name].turn(self._sockets):
            yield self._gates[name]

    def _pace_for(self, host: str) -> tuple[str, Pace]:
        """The name under which a host's requests are counted, and their pace."""
        for service in self._limits.services:
            if f".{host}".endswith(f".{service.domain}"):
                return service.domain, (service.pace_with_contact if self._has_contact else None) or service.pace
        return host, Pace(self._limits.per_host)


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
