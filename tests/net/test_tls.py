"""HTTPS with an authority of the test's own, directly and through a proxy's tunnel."""

import asyncio
import ssl
from contextlib import asynccontextmanager, closing

import pytest
import trustme

from tests.net.test_fetcher import fetch, names
from tests.support.web import redirect, serve


@pytest.fixture
def authority(tmp_path, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    made = trustme.CA()
    made.cert_pem.write_to_path(tmp_path / "authority.pem")
    return made


def certified(authority, name):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(name).configure_cert(context)
    return context


@asynccontextmanager
async def proxy(site, tls=None):
    """Tunnels every CONNECT to `site`. Gives its own address, and the requests that it got."""
    heads = []

    async def pipe(source, sink):
        with closing(sink):
            while data := await source.read(65536):
                sink.write(data)

    async def tunnel(from_client, to_client):
        heads.append((await from_client.readuntil(b"\r\n\r\n")).decode())
        from_site, to_site = await asyncio.open_connection(site.host, site.port)
        to_client.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pipe(from_client, to_site), pipe(from_site, to_client), return_exceptions=True)

    async with await asyncio.start_server(tunnel, "127.0.0.1", 0, ssl=tls) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", heads


async def test_the_system_s_authorities_are_trusted(authority, monkeypatch):
    with serve({"/": "text"}, tls=certified(authority, "127.0.0.1")) as site:
        assert "certificate is not trusted" in (await fetch(site.url())).message
        monkeypatch.setattr("sys.platform", "linux")
        monkeypatch.setattr(
            ssl.SSLContext, "load_default_certs", lambda context, *_: authority.configure_trust(context)
        )
        assert (await fetch(site.url())).body == b"text"


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_through_a_tunnel(authority, tmp_path, monkeypatch, scheme):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with serve({"/": redirect("/b"), "/b": "text"}, tls=certified(authority, "a.test")) as site:
        async with proxy(site, certified(authority, "127.0.0.1") if scheme == "https" else None) as (address, heads):
            monkeypatch.setenv("HTTPS_PROXY", f"{scheme}://me:pw@{address}")
            guarded = {"allow_private_network": False, "resolver": names(inside=[site.host])}
            assert (await fetch("https://a.test/", {"X-Key": "secret"}, **guarded)).body == b"text"
            assert "mismatch" in (await fetch("https://b.test/", **guarded)).message
            assert (await fetch("https://inside.test/", **guarded)).kind == "refused-address"
    assert {head.split()[1] for head in heads} == {"a.test:443", "b.test:443"}
    assert all("Basic bWU6cHc=" in head and "secret" not in head for head in heads)
    assert not any("proxy-authorization" in request.headers for request in site.requests)
