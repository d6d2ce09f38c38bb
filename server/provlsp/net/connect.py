"""Sending one request: resolve the host, check its addresses, and connect to one of those very addresses."""

import asyncio
import os
import socket
import ssl
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from functools import cached_property
from ipaddress import ip_address
from itertools import zip_longest
from urllib.request import getproxies

import httpx

from provlsp.core import remedies
from provlsp.net.guard import Address, is_local_name, literal_address, private_kind
from provlsp.net.limits import Limits
from provlsp.net.outcome import FailureKind, FetchError, UnknownHostError
from provlsp.net.proxy import proxy_for
from provlsp.net.threads import abandonable
from provlsp.net.urls import host_of, port_of

Resolver = Callable[[str], Awaitable[Sequence[str]]]

_CERTIFICATE_FILES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
_ADDRESSES_TRIED = 4


async def system_resolver(host: str) -> list[str]:
    found = await abandonable(lambda: socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
    return [str(info[4][0]) for info in found]


class Connector:
    def __init__(self, limits: Limits, resolver: Resolver, *, allow_private_network: bool) -> None:
        self._limits = limits
        self._resolver = resolver
        self._guarded = not allow_private_network
        self._proxies = getproxies()
        self._addresses: dict[str, list[Address]] = {}
        self._answered: set[Address] = set()
        self._transports: dict[tuple[str, str, str | None], httpx.AsyncHTTPTransport] = {}
        self._open = AsyncExitStack()

    async def close(self) -> None:
        await self._open.aclose()

    async def send(
        self, url: httpx.URL, headers: httpx.Headers, *, trusted: bool = False, content: bytes | None = None
    ) -> httpx.Response:
        """The response, with its body still to be read. A `trusted` address may be private."""
        guarded = self._guarded and not trusted
        host = host_of(url)
        if proxy := proxy_for(url.scheme, host, port_of(url), self._proxies):
            if guarded:
                await self._check_target(host)
            request = self._request(url, headers, content, self._limits.connect_timeout)
            return await self._transport(url, proxy).handle_async_request(request)
        *others, last = (await self._checked_addresses(host, guarded))[:_ADDRESSES_TRIED]
        for address in others:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await self._send_to(address, url, headers, content, self._limits.connect_timeout / 3)
        return await self._send_to(last, url, headers, content, self._limits.connect_timeout)

    async def is_private(self, host: str) -> bool:
        """By its form, or by its addresses if it has any."""
        if not literal_address(host) and is_local_name(host):
            return True
        try:
            return any(map(private_kind, await self._checked_addresses(host, guarded=False)))
        except FetchError:
            return False

    async def _send_to(
        self, address: Address, url: httpx.URL, headers: httpx.Headers, content: bytes | None, wait: float
    ) -> httpx.Response:
        request = self._request(url.copy_with(host=str(address)), headers, content, wait)
        request.extensions["sni_hostname"] = host_of(url).rstrip(".")  # the certificate must fit the name
        response = await self._transport(url, None).handle_async_request(request)
        self._answered.add(address)
        return response

    def _request(self, url: httpx.URL, headers: httpx.Headers, content: bytes | None, wait: float) -> httpx.Request:
        timeout = httpx.Timeout(self._limits.read_timeout, connect=wait)
        method = "GET" if content is None else "POST"
        return httpx.Request(method, url, headers=headers, content=content, extensions={"timeout": timeout.as_dict()})

    async def _check_target(self, host: str) -> None:
        """The proxy does the connecting, so all that can be checked is what the name means here."""
        if not literal_address(host) and is_local_name(host):
            raise _refusal(f"{host} is a name on a local network")
        try:
            await self._checked_addresses(host, guarded=True)
        except FetchError as error:
            # Where a proxy is the only way out, public names often do not resolve.
            if error.kind is FailureKind.REFUSED_ADDRESS:
                raise

    async def _checked_addresses(self, host: str, guarded: bool) -> list[Address]:
        literal = literal_address(host)
        if host not in self._addresses:
            self._addresses[host] = [literal] if literal else await self._resolve(host)
        addresses = sorted(self._addresses[host], key=lambda address: address not in self._answered)
        for address in addresses if guarded else ():
            if kind := private_kind(address):
                raise _refusal(f"{host} is {kind}" if literal else f"{host} leads to {address}, {kind}")
        return addresses

    async def _resolve(self, host: str) -> list[Address]:
        try:
            async with asyncio.timeout(self._limits.connect_timeout):
                found = [ip_address(text) for text in dict.fromkeys(await self._resolver(host))]
        except TimeoutError as error:
            raise FetchError(FailureKind.TIMEOUT, f"looking up the name {host} took too long", retry=True) from error
        except OSError as error:
            passing = error.errno == socket.EAI_AGAIN
            failure = FetchError if passing else UnknownHostError
            raise failure(FailureKind.NETWORK, f"the name {host} could not be looked up", retry=passing) from error
        if not found:
            raise UnknownHostError(FailureKind.NETWORK, f"the name {host} has no address")
        # The two families take turns, so that a broken route to one does not use up every try.
        first = [address for address in found if address.version == found[0].version]
        second = [address for address in found if address.version != found[0].version]
        return [address for pair in zip_longest(first, second) for address in pair if address]

    def _transport(self, url: httpx.URL, proxy: str | None) -> httpx.AsyncHTTPTransport:
        # A pool for each name: in a shared one, two names on one address would share a connection that was
        # certified for only one of them.
        key = url.scheme, host_of(url), proxy
        if key not in self._transports:
            trust = self._trust if url.scheme == "https" else self._no_trust
            try:
                transport = httpx.AsyncHTTPTransport(verify=trust, proxy=self._proxy(proxy) if proxy else None)
            except (ImportError, ValueError, httpx.InvalidURL) as error:
                reason = "the proxy variable must hold an http:// or https:// URL (SOCKS needs the socksio package)"
                raise FetchError(FailureKind.NETWORK, reason) from error
            self._open.push_async_callback(transport.aclose)
            self._transports[key] = transport
        return self._transports[key]

    def _proxy(self, url: str) -> httpx.Proxy:
        return httpx.Proxy(url, ssl_context=self._trust if url.startswith("https:") else None)

    @cached_property
    def _no_trust(self) -> ssl.SSLContext:
        """For plain HTTP: loading the certificates takes longer than a fetch."""
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    @cached_property
    def _trust(self) -> ssl.SSLContext:
        variable = next((name for name in _CERTIFICATE_FILES if os.environ.get(name)), None)
        if variable is None:
            return _system_trust()
        try:
            return ssl.create_default_context(
                cafile=os.environ[variable], capath=os.environ.get("SSL_CERT_DIR") or None
            )
        except OSError as error:
            reason = f"{variable} names {os.environ[variable]}, which is not a readable file of certificates"
            raise FetchError(FailureKind.NETWORK, reason) from error


def _system_trust() -> ssl.SSLContext:
    """The system's authorities, and certifi's for a system that has none."""
    import certifi
    import truststore

    # On Linux truststore reads these same files, but again for each connection.
    context = (
        ssl.create_default_context() if sys.platform == "linux" else truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )
    context.load_verify_locations(certifi.where())
    return context


def _refusal(reason: str) -> FetchError:
    return FetchError(FailureKind.REFUSED_ADDRESS, f"{reason}. If you trust this URL, {remedies.ALLOW_PRIVATE_NETWORK}")
