"""Which addresses a URL from a stranger may lead to. Pure."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Address = IPv4Address | IPv6Address

# Spelt out because `is_global` differs between patch releases of Python, and counts multicast as global.
_NOT_PUBLIC = [
    (ip_network(network), kind)
    for kind, networks in {
        "a loopback address": "127.0.0.0/8 ::1/128",
        "an address of this machine": "0.0.0.0/8 ::/128",
        "a private address": "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7 fec0::/10 64:ff9b:1::/48",
        "a link-local address": "169.254.0.0/16 fe80::/10",
        "a carrier's shared address": "100.64.0.0/10",
        "a cloud platform's internal address": "168.63.129.16/32",
        "a multicast address": "224.0.0.0/4 ff00::/8",
        "a reserved address": "192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15 198.51.100.0/24 "
        "203.0.113.0/24 240.0.0.0/4 2001::/23 2001:db8::/32 3fff::/20",
    }.items()
    for network in networks.split()
]
_GLOBAL_UNICAST = ip_network("2000::/3")
_MAPPED, _NAT64 = ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96")
_LOCAL_SUFFIXES = (".localhost", ".localdomain", ".local", ".internal", ".home.arpa", ".lan", ".home", ".corp")
_NUMBER = re.compile(r"0x[0-9a-f]*|[0-9]+")


def private_kind(address: Address) -> str | None:
    """What keeps this address from being public, as in "a loopback address"; None if it is public."""
    if isinstance(address, IPv6Address):
        if address in _MAPPED or address in _NAT64:
            return private_kind(IPv4Address(int(address) & 0xFFFFFFFF))
        if address.sixtofour:
            return private_kind(address.sixtofour)
    for network, kind in _NOT_PUBLIC:
        if address in network:
            return kind
    return "a reserved address" if address.version == 6 and address not in _GLOBAL_UNICAST else None


def literal_address(host: str) -> Address | None:
    """The address that a host spells, in any form that a resolver or proxy takes: 127.1, 0x7f000001, 2130706433.

    None for a name. Raises ValueError for a host that ends in a number and is no address.
    """
    if ":" in host:
        return ip_address(host)
    parts = host.lower().removesuffix(".").split(".")
    if not _NUMBER.fullmatch(parts[-1]):
        return None
    *leading, last = map(_number, parts)
    if len(leading) > 3 or any(part > 255 for part in leading) or last >= 256 ** (4 - len(leading)):
        raise ValueError(host)
    return IPv4Address(last + sum(part << 8 * (3 - place) for place, part in enumerate(leading)))


def is_local_name(host: str) -> bool:
    """Whether a name belongs to a local network by its form alone."""
    name = host.lower().rstrip(".")
    return "." not in name or name.endswith(_LOCAL_SUFFIXES)


def _number(part: str) -> int:
    if not _NUMBER.fullmatch(part):
        raise ValueError(part)
    if part.startswith("0x"):
        return int(part[2:] or "0", 16)
    return int(part, 8 if part.startswith("0") else 10)
