"""Checking a URL, and what may be sent to it."""

import base64
import re
from collections.abc import Mapping

import httpx

from provlsp import __version__
from provlsp.net.body import ACCEPT_ENCODING
from provlsp.net.guard import literal_address
from provlsp.net.outcome import FailureKind, FetchError

_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9a-z-]+")
# These decide where a request goes and how its bytes are read.
_OURS = frozenset({"host", "accept-encoding", "connection", "content-length", "transfer-encoding", "upgrade"})


def parse_url(text: str, base: httpx.URL | None = None) -> httpx.URL:
    """An http or https URL without its fragment, in one spelling."""
    try:
        url = base.join(text.strip()) if base else httpx.URL(text.strip())
        if url.scheme not in ("http", "https"):
            raise FetchError(FailureKind.INVALID_URL, "only URLs that start with http:// or https:// are fetched")
        host = host_of(url)
        if address := literal_address(host):
            url = url.copy_with(host=str(address))
        elif not re.fullmatch(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*\.?", host):
            raise ValueError(f"{host!r} is no host name" if host else "it has no host")
        if not 0 < port_of(url) < 65536:
            raise ValueError("its port is out of range")
        url.host  # noqa: B018 (raises for a malformed internationalised name)
        return url.copy_with(fragment=None, raw_path=url.raw_path)
    except (httpx.InvalidURL, ValueError) as error:
        raise FetchError(FailureKind.INVALID_URL, f"the URL is not valid ({error})") from error


def host_of(url: httpx.URL) -> str:
    return url.raw_host.decode("ascii").lower()


def port_of(url: httpx.URL) -> int:
    return url.port if url.port is not None else {"http": 80, "https": 443}[url.scheme]


def keeps_headers(old: httpx.URL, new: httpx.URL) -> bool:
    """Whether a redirect stays with the party that the headers were meant for."""
    step = (old.scheme, port_of(old)), (new.scheme, port_of(new))
    return host_of(old) == host_of(new) and (step[0] == step[1] or step == (("http", 80), ("https", 443)))


def user_agent(contact: str | None) -> str:
    contact = re.sub(r"[^!-'*-~]+", " ", contact or "").strip()
    if "@" in contact and ":" not in contact:
        contact = f"mailto:{contact}"  # the form that Crossref looks for
    about = "; ".join(filter(None, ["citation checker", contact]))
    return f"provlsp/{__version__} ({about}) httpx/{httpx.__version__}"


def checked_headers(given: Mapping[str, str]) -> dict[str, str]:
    headers = {name.lower(): value.strip() for name, value in given.items() if name.lower() not in _OURS}
    for name, value in headers.items():
        if not _HEADER_NAME.fullmatch(name) or re.search(r"[\x00-\x08\n-\x1f\x7f\ud800-\udfff]", value):
            raise FetchError(FailureKind.INVALID_URL, f"the header {name!r} holds a character that HTTP does not allow")
    return headers


def request_headers(url: httpx.URL, given: Mapping[str, str], agent: str) -> httpx.Headers:
    headers = {"host": url.netloc.decode("ascii"), "accept": "*/*", "accept-encoding": ACCEPT_ENCODING}
    if url.userinfo:
        headers["authorization"] = "Basic " + base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
    headers |= given
    headers["user-agent"] = f"{given.get('user-agent', '')} {agent}".lstrip()
    return httpx.Headers({name.title(): value for name, value in headers.items()}, encoding="utf-8")
