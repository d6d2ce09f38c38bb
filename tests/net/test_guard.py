"""The guard as a pure function: nothing here opens a socket."""

from ipaddress import IPv4Address, ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.net.guard import is_local_name, literal_address, private_kind
from provlsp.net.proxy import proxy_for
from provlsp.net.urls import keeps_headers, parse_url, user_agent

NOT_PUBLIC = {
    "loopback": "127.0.0.1 127.255.0.9 ::1 ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::",
    "this machine": "0.0.0.0 0.1.2.3 ::",
    "private": "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 fd00::1 fec0::1 ::ffff:10.0.0.1 64:ff9b:1::1",
    "link-local": "169.254.1.1 fe80::1 fe80::1%eth0 64:ff9b::a9fe:101",
    "shared": "100.64.0.0 100.127.255.255",
    "multicast": "224.0.0.1 ff02::1",
    "reserved": "255.255.255.255 198.18.0.1 192.0.0.8 ::127.0.0.1 ::ffff:0:7f00:1 2001::1 2001:db8::1",
}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, all in NOT_PUBLIC.items() for text in all.split()])
def test_address_is_not_public(kind, text):
    assert kind in private_kind(ip_address(text))


@pytest.mark.parametrize(
    "text", ["172.32.0.1", "100.128.0.0", "11.0.0.1", "2600::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"]
)
def test_address_is_public(text):
    assert private_kind(ip_address(text)) is None


@given(st.ip_addresses(v=4))
def test_every_spelling_is_the_same_address(address):
    a, b, c, d = address.packed
    number = int(address)
    for host in (str(number), hex(number), f"0{number:o}", f"{a}.{number & 0xFFFFFF}", f"0{a:o}.0X{b:x}.{c}.{d}."):
        assert literal_address(host) == address
    assert private_kind(ip_address(f"::ffff:{address}")) == private_kind(address)


@pytest.mark.parametrize("host", ["256.0.0.1", "1.2.3.4.5", "4294967296", "09.1.1.1", "a.1", "1..1"])
def test_a_number_that_is_no_address_is_no_name_either(host):
    with pytest.raises(ValueError):  # noqa: PT011
        literal_address(host)


def test_names():
    assert literal_address("1.2.3.example") is None
    assert literal_address("0") == IPv4Address("0.0.0.0")
    assert all(map(is_local_name, ["localhost", "LOCALHOST.", "a.localhost", "wiki", "printer.local", "db.internal"]))
    assert not is_local_name("localhost.example")


@pytest.mark.parametrize(
    ("no_proxy", "host", "direct"),
    [
        ("", "a.example", False),
        ("*", "a.example", True),
        ("x.test, A.example", "www.a.example", True),
        (".a.example", "a.example", True),
        ("*.a.example", "www.a.example", True),
        ("a.example", "nota.example", False),
        ("a.example:80", "a.example", True),
        ("a.example:81", "a.example", False),
        ("10.0.0.0/8", "10.1.2.3", True),
        ("0.1", "10.0.0.1", False),
        ("::1", "::1", True),
        ("[::1]:80", "::1", True),
    ],
)
def test_no_proxy(no_proxy, host, direct):
    assert proxy_for("http", host, 80, {"all": "proxy:3128", "no": no_proxy}) == (
        None if direct else "http://proxy:3128"
    )


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("https://a.example/x", "https://A.example:443/y", True),
        ("http://a.example/", "https://a.example/", True),
        ("https://a.example/", "http://a.example/", False),
        ("https://a.example/", "https://a.example:8443/", False),
        ("https://a.example/", "https://www.a.example/", False),
    ],
)
def test_where_headers_may_follow(old, new, kept):
    assert keeps_headers(parse_url(old), parse_url(new)) is kept


def test_a_contact_cannot_break_the_user_agent():
    assert "(citation checker; mailto:me@a.example)" in user_agent("me@a.example")
    assert user_agent("é\r\nX: y)").isprintable()
