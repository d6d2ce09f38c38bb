"""The one comparison of addresses. Pure."""

from typing import Literal, NamedTuple
from urllib.parse import quote, unquote_to_bytes, urlsplit

from provlsp.core.urls import is_tracking, route_in

Way = Literal["scheme", "www", "trailing-slash", "tracking", "fragment"]

_PORTS = {"http": 80, "https": 443}


class _Parts(NamedTuple):
    """In one spelling: letter case, escapes, a default port and the order of parameters make no difference."""

    scheme: str
    host: str
    path: str
    query: list[str]
    tracking: list[str]
    fragment: str


def differences(first: str, second: str) -> list[Way] | None:
    """The ways, beyond spelling, in which two addresses of one page differ. None if they are different pages."""
    one, two = _parts(first), _parts(second)
    if one is None or two is None:
        return [] if first == second else None
    if len({(each.host.removeprefix("www."), each.path.rstrip("/"), *each.query) for each in (one, two)}) > 1:
        return None
    ways: dict[Way, bool] = {
        "scheme": one.scheme != two.scheme,
        "www": one.host != two.host,
        "trailing-slash": one.path != two.path,
        "tracking": one.tracking != two.tracking,
        "fragment": one.fragment != two.fragment,
    }
    return [way for way, differs in ways.items() if differs]


def source_key(url: str) -> str:
    """Equal for addresses that differ only in spelling, fragment and tracking parameters. It holds no password."""
    if (parts := _parts(url)) is None:
        return url.strip()
    route = route_in(parts.fragment)
    return f"{parts.scheme}://{parts.host}{parts.path}{'?' * bool(parts.query)}{'&'.join(parts.query)}{route}"


def without_tracking(url: str) -> str:
    """The address as it was written, less its tracking parameters and fragment."""
    base, _, query = url.partition("#")[0].partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair and not is_tracking(pair))
    return f"{base}?{kept}" if kept else base


def _parts(url: str) -> _Parts | None:
    try:
        parts = urlsplit(url.strip())
        port = "" if parts.port in (None, _PORTS.get(parts.scheme)) else f":{parts.port}"
        host = (parts.hostname or "").rstrip(".")
        if not host:
            return None
        host = f"[{host}]" if ":" in host else host if host.isascii() else host.encode("idna").decode()
        pairs = [pair for pair in parts.query.replace("+", " ").split("&") if pair]
        pairs = ["=".join(map(_spelt, pair.partition("=")[::2])) for pair in pairs]
        path = _spelt(parts.path) or "/"
    except ValueError:
        return None
    kept, tracking = ([pair for pair in sorted(pairs) if is_tracking(pair) is wanted] for wanted in (False, True))
    return _Parts(parts.scheme, host + port, path, kept, tracking, parts.fragment)


def _spelt(part: str) -> str:
    return quote(unquote_to_bytes(part), safe="/:@!$'()*,;+")
