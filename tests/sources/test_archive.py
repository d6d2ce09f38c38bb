import asyncio

import pytest

from provlsp.net.fetcher import Fetcher
from provlsp.sources.archive import carries_credentials
from provlsp.sources.reading import SourceRequest
from provlsp.sources.services import Services
from tests.sources.pages import ALTERED, QUICK, QUOTE, article, html, read, reader
from tests.support.web import redirect, reply

INDEX = "/cdx/search/cdx"


def copy(body, year):
    return reply(body, headers={"Memento-Datetime": f"Mon, 01 Jun {year} 00:00:00 GMT"})


@pytest.fixture
def dead(site, other):
    """Reads a dead link, of which the archive has these copies by year."""

    def run(copies, index=None, **more):
        url = site.url("/a")
        rows = [[f"{year}0601000000", url] for year in copies]
        other.routes[INDEX] = index or (rows and [["timestamp", "original"], *rows])
        for year, body in copies.items():
            other.routes[f"/web/{year}0601000000id_/{url}"] = copy(body, year) if isinstance(body, str) else body
        request = SourceRequest(url + "?utm_source=chat#top", archive="read", **more)
        return read(request, services=Services({"wayback": other.base}))

    return run


@pytest.mark.parametrize(
    ("accessed", "year"), [(None, 2022), ("2019-01-15", 2018), ("1999-01-01", 2015), ("soon", 2022)]
)
def test_the_copy_nearest_to_the_access_is_read(dead, site, other, accessed, year):
    reading = dead({each: article(f"Of {each}.") for each in (2015, 2018, 2022)}, accessed=accessed)
    how = reading.how
    assert f"Of {year}." in reading.text
    assert (how.via, how.as_of, how.obstacle, how.dead.kind) == ("archive", f"{year}-06-01T00:00:00Z", None, "gone")
    assert how.archived.url == f"https://web.archive.org/web/{year}0601000000/{site.url('/a')}"
    assert other.requests[0].query["url"] == site.url("/a")


def test_the_date_is_that_of_the_copy_that_was_served(dead, other):
    other.routes["/nearest"] = copy(article(), 2011)
    assert dead({2020: redirect("/nearest")}).how.as_of.startswith("2011")


def test_a_copy_of_what_took_the_page_s_place_is_passed_over(dead):
    assert QUOTE in dead({2015: article(), 2022: html("<h1>Buy this domain</h1>")}).text


@pytest.mark.parametrize(
    ("copies", "index", "state"),
    [
        ({}, None, "none"),
        ({}, reply("", "text/plain"), "none"),
        ({}, reply("Down", status=503), "no-answer"),
        ({}, html("<p>Welcome to the hotel's network.</p>"), "no-answer"),
        ({}, {"error": "busy"}, "no-answer"),
        ({}, [["timestamp", "original"], ["yesterday", "x"]], "no-answer"),
        ({2020: reply("Down", status=503)}, None, "no-answer"),
        ({2020: reply(article())}, None, "no-answer"),
    ],
)
def test_without_a_copy_the_link_stays_dead(dead, copies, index, state):
    reading = dead(copies, index)
    assert (reading.text, reading.obstacle.kind, reading.how.archived.state) == ("", "gone", state)


@pytest.mark.parametrize("live", [article(ALTERED), reply("No", status=403), reply("Down", status=503)])
def test_a_living_site_is_final(dead, site, other, live):
    site.routes["/a"] = live
    assert (dead({2020: article()}).how.route, other.paths) == ("http", [])


async def test_an_archive_that_stays_silent_is_left_alone(site, other):
    other.routes[INDEX] = reply("No", status=400)
    async with reader(services=Services({"wayback": other.base})) as sources:
        readings = await asyncio.gather(
            *(sources.read(SourceRequest(site.url(f"/{n}"), archive="read")) for n in range(9))
        )
    assert ({each.how.archived.state for each in readings}, len(other.paths)) == ({"no-answer"}, 3)


async def test_a_front_page_that_settles_the_quotation_is_final(site, other):
    site.routes.update({"/a": redirect("/"), "/": article(ALTERED)})
    async with reader(services=Services({"wayback": other.base})) as sources:
        for is_settled in (True, False):
            await sources.read(SourceRequest(site.url("/a"), archive="read"), lambda _, given=is_settled: given)
            assert len(other.paths) == (not is_settled)


@pytest.mark.parametrize("host", ["127.0.0.1", "inside.test", "wiki"])
def test_the_public_archive_is_not_told_of_a_private_address(site, other, host):
    async def resolve(name):
        if name == "wiki":
            raise OSError
        return [site.host]

    def at_other(url):
        return other.base + INDEX if "web.archive.org" in url else None

    fetcher = Fetcher(allow_private_network=True, limits=QUICK, resolver=resolve, mirror_of=at_other)
    reading = read(SourceRequest(f"http://{host}:{site.port}/a", archive="read"), fetcher=fetcher, services=Services())
    assert (reading.how.archived.state, other.paths) == ("not-asked", [])


@pytest.mark.parametrize(
    "rest", ["me:pw@a.test/", "a.test/?access_token=1", "a.test/?X-Amz-Signature=1", "a.test/b;jsessionid=1"]
)
def test_credentials_are_known(rest):
    assert carries_credentials("https://" + rest)
    assert not carries_credentials("https://a.test/@me/keys?author=me&page=2")
