"""The services' own rules, on loopback under their names."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from provlsp.net.limits import Limits
from provlsp.net.outcome import FetchError
from provlsp.net.pacing import Turns
from tests.net.test_fetcher import SkippingClock, fetch, fetcher
from tests.support.web import in_turn, redirect, reply, serve


@pytest.fixture
def site():
    with serve({"*": "text"}) as running:
        yield running


async def paced(site, host, path, **options):
    async def resolve(_):
        return [site.host]

    clock = SkippingClock()
    async with fetcher(clock=clock, resolver=resolve, **options) as run:
        outcomes = [await run.get(f"http://{host}:{site.port}{path}{n}") for n in range(3)]
    return clock.time / 2, outcomes


@pytest.mark.parametrize(
    ("host", "path", "contact", "interval"),
    [
        ("en.wikipedia.org", "/api/rest_v1/", None, 6),
        ("en.wikipedia.org", "/api/rest_v1/", "me@a.test", 0.3),
        ("en.wikipedia.org", "/wiki/", None, 0.3),
        ("api.crossref.org", "/works?query=", None, 1),
        ("api.crossref.org", "/works/", None, 0.2),
        ("web.archive.org", "/cdx/search/cdx?url=", None, 2.5),
    ],
)
async def test_a_service_s_pace(site, host, path, contact, interval):
    advice = []
    assert (await paced(site, host, path, contact=contact, notify=advice.append))[0] == pytest.approx(interval)
    assert ["`contact`" in each for each in advice] == [True] * (interval == 6)


async def test_a_mirror_is_paced_only_by_its_headers(site):
    seconds, outcomes = await paced(site, "arxiv.org", "/", mirror_of=lambda url: url)
    assert (seconds, outcomes[-1].body) == (0, b"text")


async def test_a_refusal_for_speed_names_the_setting(site):
    site.routes["*"] = reply("Slow down", status=429)
    assert "`contact`" in (await paced(site, "de.wikipedia.org", "/api/"))[1][0].message


async def test_a_long_retry_after_pauses_the_host(site):
    site.routes["/a"] = reply("Slow down", status=429, headers={"Retry-After": "100"})
    clock = SkippingClock()
    async with fetcher(clock=clock) as run:
        await run.get(site.url("/a"))
        waiting = await asyncio.gather(run.get(site.url("/b")), run.get(site.url("/c")))
        assert (site.paths, ["asked for a pause" in each.message for each in waiting]) == (["/a"], [True, True])
        clock.time += 80
        assert ((await run.get(site.url("/d"))).body, clock.time) == (b"text", 100)


async def test_a_429_with_retry_after_is_retried_whatever_its_page(site):
    site.routes["/"] = in_turn(reply("<title>Access denied</title>", status=429, headers={"Retry-After": "2"}), "text")
    assert (await fetch(site.url(), clock=SkippingClock())).body == b"text"


async def test_accept_survives_a_redirect_to_another_host(site):
    with serve({"/": redirect(site.url())}, host="127.0.0.2") as first:
        await fetch(first.url(), {"Accept": "application/json", "Authorization": "secret"})
    assert (site.requests[0].headers["accept"], "authorization" in site.requests[0].headers) == (
        "application/json",
        False,
    )


class SteppedClock(SkippingClock):
    """Time passes only in `run_until`, so that requests can wait side by side."""

    async def sleep(self, seconds):
        end = self.time + seconds
        while self.time < end:
            await asyncio.sleep(0)

    async def run_until(self, end):
        while self.time < end:
            for _ in range(10):
                await asyncio.sleep(0)
            self.time += 1 / 8


async def start_time(turns, clock, host, path="/"):
    async with turns.take(host, path):
        return clock.time


@asynccontextmanager
async def taken_up(turns, what):
    """Every socket, or every place for parsing."""
    async with AsyncExitStack() as held:
        for number in range(4):
            await held.enter_async_context(turns.parsing if what == "parsing" else turns.take(f"{number}.test"))
        yield


@pytest.mark.parametrize("what", ["sockets", "parsing"])
@pytest.mark.parametrize("pause", [10, 100])
async def test_a_pause_holds_for_a_request_that_was_waiting(what, pause):
    clock = SteppedClock()
    turns = Turns(Limits(in_all=4), clock, has_contact=False)
    async with turns.take("a.test") as gate:
        pass
    async with taken_up(turns, what):
        waiting = asyncio.create_task(start_time(turns, clock, "a.test"))
        await clock.run_until(1)
        gate.pause(pause)
    await clock.run_until(12)
    if pause > Limits().longest_wait:
        with pytest.raises(FetchError, match="asked for a pause"):
            await waiting
    else:
        assert await waiting == 11
    async with taken_up(turns, "sockets"):  # none was lost
        pass


@pytest.mark.parametrize("what", ["sockets", "parsing"])
@pytest.mark.parametrize(("path", "interval"), [("/web/", 1), ("/cdx/", 2.5)])
async def test_requests_that_were_held_up_keep_their_distance(what, path, interval):
    clock = SteppedClock()
    turns = Turns(Limits(in_all=4), clock, has_contact=False)
    async with taken_up(turns, what):
        waiting = asyncio.gather(*(start_time(turns, clock, "archive.org", path) for _ in range(3)))
        await clock.run_until(10)
    await clock.run_until(20)
    assert sorted(await waiting) == [10, 10 + interval, 10 + 2 * interval]
