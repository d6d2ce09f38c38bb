"""Which proxy the environment names for a URL. Pure."""

from collections.abc import Mapping
from ipaddress import ip_address, ip_network


def proxy_for(scheme: str, host: str, port: int, proxies: Mapping[str, str]) -> str | None:
    """`proxies` is what `urllib.request.getproxies` returns."""
    proxy = proxies.get(scheme) or proxies.get("all")
    exceptions = proxies.get("no", "").lower().replace(",", " ").split()
    if not proxy or any(_covers(entry, host.rstrip("."), port) for entry in exceptions):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _covers(entry: str, host: str, port: int) -> bool:
    if entry == "*":
        return True
    if entry.count(":") == 1 or "]:" in entry:
        entry, _, only_port = entry.rpartition(":")
        if only_port != str(port):
            return False
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host}".endswith("." + entry.strip("*."))
    try:
        return address in ip_network(entry.strip("[]"), strict=False)
    except ValueError:
        return False
