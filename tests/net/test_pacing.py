"""The services' own rules, on loopback under their names."""

import asyncio

import pytest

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
