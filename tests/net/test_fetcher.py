import asyncio
import gzip
import socket
import ssl
import subprocess
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from shutil import which

import pytest

from provlsp.net.fetcher import Fetcher
from provlsp.net.limits import Limits, Pace, Service
from provlsp.net.outcome import Fetched, Redirect
from provlsp.net.pacing import Clock
from tests.support.web import Reply, hang, hang_up, in_turn, redirect, reply, serve, trickle

QUICK = Limits(backoff=0.001)


class SkippingClock(Clock):
    """Sleeping takes no time, and is noted."""

    def __init__(self):
        self.time, self.slept = 0, []

    def now(self):
        return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=self.time)

    def monotonic(self):
        return self.time

    async def sleep(self, seconds):
        self.slept.append(round(seconds, 3))
        self.time += seconds
        await asyncio.sleep(0)


def names(**known):
    """A resolver for NAME.test, which asks nobody."""

    async def resolve(host):
        if host.removesuffix(".test") not in known:
            raise OSError("unknown")
        return known[host.removesuffix(".test")]

    return resolve


def fetcher(**options):
    return Fetcher(**{"allow_private_network": True, "limits": QUICK, "resolver": names()} | options)


async def fetch(url, headers=None, **options):
    async with fetcher(**options) as run:
        return await run.get(url, headers)


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.005)


@pytest.fixture
def site():
    with serve({"/ok": "<p>Hello</p>"}) as running:
        yield running


@pytest.fixture
def other():
    with serve({"*": "<p>Elsewhere</p>"}) as running:
        yield running


async def test_a_success_holds_its_provenance(site):
    site.routes["/old"] = redirect("/ok#top", 301)
    before = datetime.now(UTC)
    got = await fetch(site.url("/old"), contact="me@a.example")
    assert (got.url, got.final_url, got.status, got.body) == (site.url("/old"), site.url("/ok"), 200, b"<p>Hello</p>")
    assert got.redirects == (Redirect(site.url("/old"), 301, site.url("/ok")),)
    assert got.content_type == "text/html; charset=utf-8"
    assert before <= got.fetched_at <= datetime.now(UTC)
    assert got.duration > 0
    agent = site.requests[0].headers["user-agent"]
    assert agent.startswith("provlsp/")
    assert "mailto:me@a.example" in agent


async def test_a_url_is_sent_as_written(site):
    site.routes["*"] = "x"
    await fetch(site.url("/a%2Fb/é x?q=a%26b+c&k=1:2"))
    assert site.paths == ["/a%2Fb/%C3%A9%20x?q=a%26b+c&k=1:2"]


async def test_one_fetch_for_each_distinct_url_and_headers(site):
    async with fetcher() as run:
        got = await asyncio.gather(*(run.get(site.url(f"/ok#{n}")) for n in range(5)))
        await run.get(site.url("/ok"))
        assert len(site.requests) == 1
        await run.get(site.url("/ok"), {"Accept-Language": "fr"})
    assert len(site.requests) == 2
    assert got[3].url == got[3].final_url == site.url("/ok#3")


async def test_four_at_a_host_and_hosts_side_by_side(site):
    site.routes["*"] = hang()
    async with fetcher(resolver=names(a=[site.host], b=[site.host])) as run:
        calls = [asyncio.create_task(run.get(f"http://{h}.test:{site.port}/{n}")) for h in "ab" for n in range(9)]
        await until(lambda: site.at_once >= 8)
        await asyncio.sleep(0.1)
    await asyncio.gather(*calls, return_exceptions=True)
    assert sorted(request.headers["host"][0] for request in site.requests) == list("aaaabbbb")


@pytest.mark.parametrize(("contact", "interval"), [(None, 2), ("me@a.example", 1)])
async def test_a_service_s_subdomains_share_its_pace(site, contact, interval):
    clock, limits = SkippingClock(), Limits(services=(Service("w.test", Pace(1, 2), Pace(1, 1)),))
    resolver = names(**{"en.w": [site.host], "fr.w": [site.host], "de.w": [site.host]})
    async with fetcher(clock=clock, limits=limits, resolver=resolver, contact=contact) as run:
        await asyncio.gather(*(run.get(f"http://{lang}.w.test:{site.port}/ok") for lang in ("en", "fr", "de")))
    assert (clock.slept, len(site.requests)) == ([interval] * 2, 3)


async def test_rate_headers_set_the_pace(site):
    rate = {"x-rate-limit-limit": "5", "x-rate-limit-interval": "1s", "x-concurrency-limit": "1"}
    site.routes["*"] = reply("x", headers=rate, delay=0.02)
    async with fetcher(clock=(clock := SkippingClock())) as run:
        await run.get(site.url("/first"))
        await asyncio.gather(*(run.get(site.url(f"/{n}")) for n in range(3)))
    assert (clock.slept, site.most_at_once) == ([0.2] * 3, 1)


async def test_waiting_for_a_turn_is_not_held_against_a_source(site):
    site.routes["*"] = reply("x", delay=0.1)
    async with fetcher(limits=Limits(per_host=1, deadline=1)) as run:
        got = await asyncio.gather(*(run.get(site.url(f"/{n}")) for n in range(12)))
    assert all(isinstance(outcome, Fetched) for outcome in got)


@pytest.mark.parametrize(
    ("trouble", "slept"),
    [
        (reply(status=503), [0.5, 1]),
        (hang_up(), [0.5, 1]),
        (Reply(b"half", headers={"Content-Length": "9", "Connection": "close"}), [0.5, 1]),
        (reply(status=429, headers={"Retry-After": "7"}), [7, 7]),
        (reply(status=429, headers={"Retry-After": "soon"}), [0.5, 1]),
        (
            reply(status=503, headers={"Retry-After": format_datetime(datetime(2030, 1, 1, 0, 0, 9, tzinfo=UTC))}),
            [9, 1],
        ),
    ],
)
async def test_passing_trouble_is_retried(site, trouble, slept):
    site.routes["/a"] = in_turn(trouble, trouble, "at last")
    got = await fetch(site.url("/a"), clock=(clock := SkippingClock()), limits=Limits())
    assert (got.body, clock.slept) == (b"at last", slept)


async def test_retry_after_holds_the_whole_host(site):
    site.routes["/busy"] = reply(status=429, headers={"Retry-After": "7"})
    async with fetcher(clock=(clock := SkippingClock()), limits=Limits(attempts=1)) as run:
        await run.get(site.url("/busy"))
        await run.get(site.url("/ok"))
    assert clock.slept == [7]


@pytest.mark.parametrize(
    ("route", "kind", "requests", "said"),
    [
        (reply("gone", status=404), "http-error", 1, "HTTP 404 Not Found"),
        (reply(status=500), "http-error", 3, "tried 3 times"),
        (reply(status=429, headers={"Retry-After": "3600"}), "http-error", 1, "wait of 3,600 s"),
        (reply(status=302), "http-error", 1, "HTTP 302"),
        (hang_up(), "network", 3, "connection broke"),
        (redirect("/a"), "too-many-redirects", 11, "10 redirects"),
        (redirect("file:///nothing"), "invalid-url", 1, "redirects to 'file:///nothing'"),
        (redirect("http://[x"), "invalid-url", 1, "not valid"),
        (reply(bytes(2000)), "too-large", 1, "1,000 bytes"),
        (Reply([bytes(600)] * 2), "too-large", 1, "1,000 bytes"),
        (reply(gzip.compress(bytes(9000)), headers={"Content-Encoding": "gzip"}), "too-large", 1, "1,000 bytes"),
        (reply(bytes(2 << 20), status=404), "http-error", 1, "404"),
    ],
)
async def test_failure(site, route, kind, requests, said):
    site.routes["/a"] = route
    got = await fetch(site.url("/a"), limits=replace(QUICK, body_bytes=1000))
    assert (got.kind, len(site.requests)) == (kind, requests)
    assert said in got.message


@pytest.mark.parametrize(
    ("route", "limit"),
    [(hang(), "read_timeout"), (trickle(), "deadline"), (replace(redirect("/a"), delay=0.05), "deadline")],
)
async def test_slow_sources_time_out(site, route, limit):
    site.routes["/a"] = route
    got = await fetch(site.url("/a"), limits=replace(QUICK, **{limit: 0.2}))
    assert got.kind == "timeout"
    assert "0.2 s" in got.message


CHALLENGE = "<title>Just a moment...</title><script>window._cf_chl_opt={}</script>"


@pytest.mark.parametrize(
    "route",
    [
        *(reply(CHALLENGE, status=status) for status in (200, 403, 429, 503)),
        reply(CHALLENGE + f"<script>{'0;' * 99_000}</script>"),
        reply(gzip.compress(CHALLENGE.encode()), status=403, headers={"Content-Encoding": "gzip"}),
        reply(status=403, headers={"cf-mitigated": "challenge"}),
    ],
)
async def test_a_bot_check_is_a_failure_and_is_not_pressed(site, route):
    site.routes["/a"] = route
    got = await fetch(site.url("/a"))
    assert (got.kind, got.status, len(site.requests)) == ("blocked", route.status, 1)


async def test_an_error_page_with_status_200_is_a_failure(site):
    site.routes["/a"] = "<title>Page not found - Harbour News</title><p>Try the search box."
    got = await fetch(site.url("/a"))
    assert (got.kind, got.status, len(site.requests)) == ("http-error", 200, 1)
    assert "Page not found" in got.message


async def test_an_article_about_bot_checks_is_parsed_once_for_all_callers(site):
    site.routes["/a"] = "<p>" + "Many sites now ask you to verify you are human before they show a page. " * 30
    async with fetcher() as run:
        first, second = await run.get(site.url("/a")), await run.get(site.url("/a#b"))
    assert first.page is second.page
    assert first.page.text.startswith("Many sites")


async def test_a_page_that_takes_too_long_to_parse_is_one_failure(site, monkeypatch):
    monkeypatch.setattr("provlsp.page.read.read_page", lambda *_: site.closing.wait())
    site.routes["/a"] = "<div>" * 9000
    got = await fetch(site.url("/a"), limits=Limits(parse_timeout=0.05))
    assert (got.kind, len(site.requests)) == ("timeout", 1)


async def test_an_unknown_name_is_a_network_failure():
    got = await fetch("http://nowhere.test/")
    assert (got.kind, got.message) == ("network", "the name nowhere.test could not be looked up")


@pytest.mark.parametrize(
    "url",
    ["", "a.test/x", "ftp://a.test/", "file:///x", "http://", "http://a.test:99999/", "http://a.test:0/", "http://a b/",
     "http://a..test/", "http://999.1.1.1/", "http://a.test/\0", "http://a.test/\ud800", "http://xn--0.test/", "http://%31.test/"],
    ids=ascii,
)  # fmt: skip
async def test_invalid_url(url):
    assert (await fetch(url)).kind == "invalid-url"


async def test_headers_cannot_rewrite_the_request(site):
    assert (await fetch(site.url("/ok"), {"X-Key": "a\r\nHost: b"})).kind == "invalid-url"
    await fetch(site.url("/ok"), {"Host": "b.test", "User-Agent": "Mine/1", "X-Name": "é"})
    (request,) = site.requests
    assert request.headers["host"] == f"{site.host}:{site.port}"
    assert request.headers["user-agent"].startswith("Mine/1 provlsp/")


async def test_headers_stay_with_their_host(site, other):
    site.routes |= {"/a": redirect("/b"), "/b": redirect(other.url("/c"))}
    other.routes["/c"] = redirect(site.url("/ok"))
    await fetch(site.url("/a").replace("//", "//me:word@"), {"X-Key": "secret"})
    assert [request.headers.get("x-key") for request in site.requests] == ["secret", "secret", None]
    assert [("authorization" in request.headers) for request in site.requests] == [True, True, False]
    assert not {"x-key", "authorization"} & other.requests[0].headers.keys()


async def test_a_cookie_lasts_for_one_visit(site):
    gate = Reply(status=302, headers={"Location": "/a", "Set-Cookie": "seen=1"})
    site.routes["/a"] = lambda request: "in" if request.headers.get("cookie") == "seen=1" else gate
    async with fetcher() as run:
        assert (await run.get(site.url("/a"))).body == b"in"
        await run.get(site.url("/ok"))
    assert "cookie" not in site.requests[-1].headers


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "inside.test"])
async def test_loopback_is_refused(site, host):
    got = await fetch(f"http://{host}:{site.port}/ok", allow_private_network=False, resolver=names(inside=[site.host]))
    assert (got.kind, site.requests) == ("refused-address", [])
    assert "--allow-private-network" in got.message


async def test_the_system_s_resolver_is_guarded_by_default(site):
    async with Fetcher() as run:
        assert (await run.get(f"http://localhost:{site.port}/ok")).kind == "refused-address"


@pytest.fixture
def inside(monkeypatch):
    """A server at an address that stays private, while 127.0.0.1 stands for the public internet."""
    monkeypatch.setattr("provlsp.net.connect.private_kind", lambda at: None if str(at) == "127.0.0.1" else "private")
    with serve({"*": "secret"}, host="127.0.0.2") as running:
        yield running


async def test_every_redirect_is_guarded(site, inside):
    site.routes |= {"/a": redirect("/b"), "/b": redirect(inside.url("/x"))}
    got = await fetch(site.url("/a"), allow_private_network=False)
    assert (got.kind, got.final_url, inside.requests) == ("refused-address", inside.url("/x"), [])


async def test_the_address_that_was_checked_is_the_one_connected_to(site, inside):
    answers = [[site.host], [inside.host]]

    async def rebinding(host):
        return answers.pop(0)

    got = await fetch(f"http://a.test:{site.port}/ok", allow_private_network=False, resolver=rebinding)
    assert (got.body, site.requests[0].headers["host"]) == (b"<p>Hello</p>", f"a.test:{site.port}")


async def test_one_private_address_among_several_refuses_the_name(site, inside):
    resolver = names(a=[site.host, inside.host])
    got = await fetch(f"http://a.test:{site.port}/ok", allow_private_network=False, resolver=resolver)
    assert got.kind == "refused-address"


async def test_the_next_address_is_tried(site):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.2", site.port))  # ours, and not listening
        assert "Connection refused" in (await fetch(f"http://127.0.0.2:{site.port}/ok")).message
        got = await fetch(f"http://a.test:{site.port}/ok", resolver=names(a=["127.0.0.2", site.host]))
    assert got.body == b"<p>Hello</p>"


async def test_behind_a_proxy_the_target_is_guarded(site, other, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", other.base.replace("//", "//me:word@"))
    other.routes["http://public.test/out"] = redirect(site.url("/ok"))
    async with fetcher(allow_private_network=False, resolver=names(inside=[site.host])) as run:
        assert (await run.get("http://public.test/a")).body == b"<p>Elsewhere</p>"
        for url in (site.url("/ok"), "http://inside.test/", "http://wiki/", "http://public.test/out"):
            assert (await run.get(url)).kind == "refused-address"
    assert other.paths == ["http://public.test/a", "http://public.test/out"]
    assert "proxy-authorization" in other.requests[0].headers


async def test_no_proxy_goes_direct(site, other, monkeypatch):
    monkeypatch.setenv("http_proxy", other.base)
    monkeypatch.setenv("NO_PROXY", site.host)
    assert (await fetch(site.url("/ok"))).body == b"<p>Hello</p>"


async def test_proxy_trouble_is_named(other, monkeypatch):
    other.routes["*"] = reply(status=407)
    monkeypatch.setenv("HTTPS_PROXY", other.base)
    assert "proxy would not connect (407" in (await fetch("https://a.test/")).message
    assert other.paths == ["a.test:443"]
    monkeypatch.setenv("HTTPS_PROXY", other.base.replace("http", "gopher"))
    assert "proxy variable" in (await fetch("https://a.test/")).message


@pytest.mark.skipif(not which("openssl"), reason="needs openssl to make a certificate")
async def test_a_certificate_must_be_trusted_and_fit_the_name(tmp_path, monkeypatch):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=a.test"
    subprocess.run(
        [*make.split(), "-addext", "subjectAltName=DNS:a.test"], cwd=tmp_path, check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with serve({"/": "x"}, tls=tls) as site:
        url, resolver = f"https://a.test:{site.port}/", names(a=[site.host], b=[site.host])
        assert "certificate is not trusted" in (await fetch(url, resolver=resolver)).message
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        async with fetcher(resolver=resolver) as run:
            assert (await run.get(url)).body == b"x"
            assert "mismatch" in (await run.get(url.replace("a.test", "b.test"))).message
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing"))
        assert "SSL_CERT_FILE names" in (await fetch(url, resolver=resolver)).message


async def test_cancelling_closes_the_connection_and_empties_the_queue(site):
    site.routes["*"] = trickle()
    async with fetcher() as run:
        calls = asyncio.gather(*(run.get(site.url(f"/{n}")) for n in range(20)))
        await until(lambda: len(site.requests) == 4)
        calls.cancel()
        with pytest.raises(asyncio.CancelledError):
            await calls
        await until(site.client_left.is_set)
        assert len(site.requests) == 4
        site.routes["*"] = "again"
        assert (await run.get(site.url("/0"))).body == b"again"
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_one_caller_s_cancel_leaves_the_other_its_fetch(site):
    site.routes["/a"] = reply("x", delay=0.1)
    async with fetcher() as run:
        first, second = (asyncio.create_task(run.get(site.url("/a"))) for _ in range(2))
        await until(lambda: site.requests)
        first.cancel()
        assert (await second).body == b"x"
