"""Users' patterns and templates."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.refs.providers import jsregex
from provlsp.refs.providers.templates import LocatorError, fill_pattern, fill_url, placeholders

# Each expected value is what `text.match(new RegExp(pattern, flags))?.[1]` gives in JavaScript.
DIALECT = [
    (r"(\d+)", "", "٣٤ 56", "56"),
    (r"(\w+)", "", "été", "t"),
    (r"\b(t)\b", "", "été", "t"),
    (r"(a)$", "", "a\n", None),
    (r"(a)$", "m", "a\r\nb", "a"),
    (r"^(b)", "m", "a\u2028b", "b"),
    (r"(a.b)", "", "a\rb", None),
    (r"(a.b)", "s", "a\nb", "a\nb"),
    (r"(a[^]b)", "", "a\nb", "a\nb"),
    (r"(a[])", "", "a]", None),
    (r"<p>([\s\S]*?)<\/p>", "", "<p>a\nb</p>c</p>", "a\nb"),
    (r"(?<q>['\"])x\k<q>", "", '\'x" "x"', '"'),
    (r"(?:(?:(a)|b)\1c)", "", "bc", ""),
    (r"(\s)", "", "\x1c\ufeff", "\ufeff"),
    (r"([^\S\n]+)", "", "a\n \tb", " \t"),
    (r"([\w-.]+)", "", " a-b.c ", "a-b.c"),
    (r"([[:a]+)", "", "x[:a", "[:a"),
    (r"(\p{Script=Greek}+)", "u", "abc αβγ", "αβγ"),
    (r"(\u{1F600}\ud83d\ude00)", "u", "😀😀", "😀😀"),
    (r"(a{,2}b{e})", "", "a{,2}b{e}", "a{,2}b{e}"),
    (r"(\A\Z\x41\cJ)", "", "AZA\n", "AZA\n"),
    (r"(?<=\$\d*)(\.\d{2})", "", "$12.50", ".50"),
    (r"(ÉTÉ)", "i", "été", "été"),
    (r"(b)", "y", "ab", None),
]


@pytest.mark.parametrize(("pattern", "flags", "text", "expected"), DIALECT)
def test_javascript_dialect(pattern, flags, text, expected):
    assert next(iter(jsregex.captures(pattern, flags, 1, text, every=False)), None) == expected


@pytest.mark.parametrize(
    "pattern", ["(a", "a)", "[a", "a++", "(?P<x>a)", "(?i)a", "(?R)", "a\\", "(a{9999}){9999}", "(" * 2000 + ")" * 2000]
)
def test_refused_patterns(pattern):
    with pytest.raises(jsregex.PatternError):
        jsregex.compiled(pattern)


@given(st.lists(st.sampled_from([*"()[]{}^$.*+?|-,\\ab09<>=!:kuxcpdS", "(?", "{2}", r"\p{L}", r"\u{"]), max_size=12))
def test_any_pattern_compiles_or_is_refused(pieces):
    with suppress(jsregex.PatternError):
        assert isinstance(jsregex.captures("".join(pieces), "", 0, "ab09", every=True), list)


@given(st.text(min_size=1))
def test_a_value_in_a_pattern_matches_only_itself(value):
    pattern = fill_pattern("^<({name})>{1}$", {"name": value})
    assert jsregex.captures(pattern, "", 1, f"<{value}>", every=False) == [value]
    assert jsregex.captures(pattern, "", 1, f"<{value}x>", every=False) == []


def test_braces_of_a_pattern_are_not_placeholders():
    assert placeholders(r"\p{L}{2,3}\u{abcd}[{x}]\{y}{id}", pattern=True) == ["id"]


@pytest.mark.parametrize(
    "template", ["https://{x}.example.org/a/b", "https://example.org{x}", "https://example.org/a/{x}/c"]
)
@given(pieces=st.lists(st.sampled_from([*"/\\@:.?#a", "..", "%2e%2E", "other.test"]), max_size=5))
def test_a_value_never_leaves_the_site(template, pieces):
    with suppress(LocatorError):
        url = fill_url(template, {"x": "".join(pieces)})
        assert re.match(r"https://([\w.-]*\.)?example\.org([/?]|$)", url)
        assert not re.search(r"/(\.|%2e){2}(/|$)", url, re.IGNORECASE)


def test_values_are_encoded_once_and_not_expanded_again():
    assert (
        fill_url("https://example.org/{a|url}?{b}", {"a": "é/{b} &", "b": "{a}"})
        == "https://example.org/%C3%A9%2F%7Bb%7D%20%26?{a}"
    )
