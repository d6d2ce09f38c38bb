import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.sources.urls import differences, source_key

URL = "https://example.org/café?a=1&b=x+y"


@pytest.mark.parametrize(
    ("other", "ways"),
    [
        ("HTTPS://Example.ORG.:443/caf%c3%a9?b=x%20y&a=1", []),
        (URL + "&utm_source=chat", ["tracking"]),
        (URL + "#:~:text=tea", ["fragment"]),
        ("http://www.example.org/café/?a=1&b=x+y", ["scheme", "www", "trailing-slash"]),
        (URL.replace("café", "Café"), None),
        (URL.replace(".org", ".org:8443"), None),
        (URL + "&_gallery=2", None),
        (URL.replace("&", "%26"), None),
        ("https://[broken", None),
    ],
)
def test_differences_and_keys(other, ways):
    assert differences(URL, other) == differences(other, URL) == ways
    assert (source_key(URL) == source_key(other)) == (ways in ([], ["tracking"], ["fragment"]))


def test_an_application_s_route_is_a_source_of_its_own():
    assert source_key("https://example.org/#/a") != source_key("https://example.org/#/b")


def test_a_key_holds_no_password():
    assert source_key("https://me:secret@example.org") == "https://example.org/"


@given(st.text("hps:/?#&=%[]@.aé1 \ud800"))
def test_any_text_has_a_key(rest):
    assert differences("http://" + rest, "http://" + rest) == []
    assert source_key("http://" + rest)
