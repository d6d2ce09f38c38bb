"""With a real browser, which the fetcher serves from loopback."""

import json
import socket
from dataclasses import replace

import pytest

from provlsp.library.actions import refetch_output
from provlsp.sources.reading import SourceRequest
from provlsp.sources.services import Services
from tests.refs.desk import Desk
from tests.sources.formats import captured, refetched, verified
from tests.sources.pages import NOT_FREE, PROSE, QUICK, QUOTE, article, html, read, reader
from tests.support.web import hang, redirect, reply

TEXT = json.dumps(f"<p>{QUOTE}</p>{PROSE}")
SHOW = f"root.innerHTML = {TEXT};"
PATIENT = replace(QUICK, browser_timeout=120)


def shell(script, head=""):
    return html(
        f"<noscript>Please enable JavaScript.</noscript><div id=root></div><script>{script}</script>", head=head
    )


def test_every_format_reads_it_and_says_how(tmp_path, site):
    site.routes.update(
        {
            "/a": shell("fetch('/old').then(r => r.text()).then(t => root.innerHTML = t)"),
            "/old": redirect("/text"),
            "/text": json.loads(TEXT),
        }
    )
    url = site.url("/a")
    (claim,) = refetch_output.as_json([refetched(url, browser=True)], None)["claims"]
    assert (claim["outcome"], claim["route"], claim["notes"]) == ("found", "browser", ["read in a browser"])
    record = verified(Desk(tmp_path, site), url, browser=True)
    assert (record["status"], record["fetchedVia"], record["notices"]) == (
        "VERIFIED",
        "browser",
        ["The source was read in a browser."],
    )
    assert "result: 200 (read in a browser)" in captured(tmp_path, url, browser=True).changes[1].text
    assert all(request.headers["user-agent"].startswith("provlsp/") for request in site.requests)


SCRIPTS = {
    "on a timer": (f"setTimeout(() => {{ {SHOW} }}, 1200)", None, True),
    "in a shadow root": (f"root.attachShadow({{mode: 'open'}}).innerHTML = {TEXT}", None, True),
    "by a POST": ("fetch('/query', {method: 'POST', body: 'q'}).then(r => r.text()).then(t => root.innerHTML = t)", None, True),
    "by its fragment": (f"if (location.hash == '#/frost') {SHOW}", None, True),
    "after a question": (f"alert('Hello'); {SHOW}", None, True),
    "elsewhere": ("location.replace('/article')", None, True),
    "in part": (f"fetch('/down'); {SHOW}", "needs-javascript", True),
    "as a crash": ("root.innerHTML = '<p>' + 'Please try again later. '.repeat(20); throw Error()", "needs-javascript", False),
    "never": ("", "needs-javascript", False),
    "as missing": ("root.innerHTML = '<h1>Page not found</h1>'", "gone", False),
    "as missing, for an outage": ("fetch('/down').then(() => root.innerHTML = '<h1>Page not found</h1>')", "needs-javascript", False),
    "after a bot check": (f"if (document.cookie) {{ {SHOW} }} else {{ document.cookie = 'ok=1'; location.reload() }}", "bot-check", False),
}  # fmt: skip


async def test_what_scripts_show(site):
    site.routes.update({"/article": article(), "/down": reply("", status=500)})
    site.routes["/query"] = lambda request: json.loads(TEXT) if request.body == b"q" else ""
    seen = {}
    async with reader(limits=PATIENT) as sources:
        for name, (script, _, _) in SCRIPTS.items():
            site.routes["/a"] = shell(script)
            reading = await sources.read(SourceRequest(site.url("/a#/frost")))
            seen[name] = reading.obstacle and reading.obstacle.kind, QUOTE in reading.text
    assert seen == {name: case[1:] for name, case in SCRIPTS.items()}


def test_a_page_reaches_no_private_address(site, other):
    """The page itself comes from a mirror, the one private address that is allowed."""
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.2", 0))
        udp.setblocking(False)
        ways = f"""const to = '{other.base}/';
            for (const way of [() => fetch(to), () => new WebSocket(to.replace('http', 'ws')), () => new EventSource(to),
                () => navigator.sendBeacon(to), () => open(to), () => navigator.serviceWorker.register('/worker.js'),
                () => new Worker(URL.createObjectURL(new Blob([`fetch('${{to}}'); new WebSocket('${{to.replace('http', 'ws')}}')`]))),
                () => new SharedWorker(URL.createObjectURL(new Blob([`fetch('${{to}}')`]))),
                () => {{ const peer = new RTCPeerConnection({{iceServers: [{{urls: 'stun:127.0.0.2:{udp.getsockname()[1]}'}}]}});
                    peer.createDataChannel('a'); peer.setLocalDescription() }}]) try {{ way() }} catch {{}}"""
        tags = f"<link rel=prefetch href={other.base}><script src={other.base}></script><iframe src={other.base}></iframe><img src={other.base}>"
        site.routes["/a"] = shell(ways + SHOW, head=tags)
        reading = read(
            "https://doi.org/a", allow_private_network=False, services=Services({"doi": site.base}), limits=PATIENT
        )
        assert (reading.how.route, QUOTE in reading.text, other.paths) == ("browser", True, [])
        with pytest.raises(BlockingIOError):
            udp.recv(100)


def test_a_page_cannot_read_another_site(site, other):
    other.routes["/"] = "secret"
    steal = f"for (const to of ['{other.url()}', '/away']) fetch(to).then(r => r.text()).then(t => root.append(t));"
    site.routes.update({"/a": shell(SHOW + steal), "/away": redirect(other.url())})
    text = read(site.url("/a"), limits=PATIENT).text
    assert (QUOTE in text, "secret" in text, len(other.paths) > 0) == (True, False, True)


@pytest.mark.parametrize(
    ("script", "limit"),
    [
        ("for (;;);", {"browser_timeout": 1}),
        ("fetch('/slow')", {"browser_timeout": 1}),
        (SHOW, {"browser_bytes": 100}),
        (f"fetch('/a'); {SHOW}", {"browser_requests": 0}),
    ],
    ids=["endless", "waiting", "large", "greedy"],
)
def test_a_limit_costs_one_page(site, script, limit):
    site.routes.update({"/a": shell(script), "/slow": hang()})
    assert read(site.url("/a"), limits=replace(QUICK, **limit)).obstacle.kind == "needs-javascript"


def test_a_paywall_is_not_rendered(site):
    site.routes["/a"] = shell(SHOW, head=NOT_FREE)
    reading = read(site.url("/a"))
    assert (reading.how.route, reading.obstacle.kind) == ("http", "paywall")


def test_without_a_browser_the_remedy_is_named(site, monkeypatch):
    site.routes["/a"] = shell(SHOW)
    assert "--no-browser" in read(site.url("/a"), browser=False).obstacle.remedy
    monkeypatch.setenv("PROVLSP_BROWSER", "/no/such/browser")
    assert "Install Chrome" in read(site.url("/a")).obstacle.remedy
    monkeypatch.setattr("provlsp.core.extras.is_installed", lambda *_: False)
    assert "[browser]" in read(site.url("/a")).obstacle.remedy


def test_a_page_gains_no_way_into_a_private_mirror(site, other):
    site.routes["/a"] = shell(f"fetch('https://api.crossref.org/works').finally(() => {{ {SHOW} }}).catch(() => 0)")
    services = Services({"doi": site.base, "crossref": other.base})
    reading = read("https://doi.org/a", allow_private_network=False, services=services, limits=PATIENT)
    assert (QUOTE in reading.text, other.paths) == (True, [])
