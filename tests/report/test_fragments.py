"""The form of a text fragment. tests/e2e/test_report_links.py shows that a browser follows it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.core.evidence import Passage
from provlsp.report.fragments import passage_link

URL = "https://tram.example/a"


def directive(text, before="", after=""):
    return passage_link(URL, Passage("", text, before, after)).removeprefix(f"{URL}#:~:")


def test_the_syntax_characters_are_encoded():
    assert directive("R&D, 5% e-bikes #1 é", after=".") == "text=R%26D%2C%205%25%20e%2Dbikes%20%231%20%C3%A9"


def test_a_long_passage_is_a_range_with_its_start_to_fall_back_on():
    words = "a b c d e f g h i j k l m n o p q r"
    assert directive(words).replace("%20", "") == "text=abcdefgh,klmnopqr&text=abcdefgh"


def test_the_words_before_tell_a_passage_from_its_repetition():
    assert directive("the fare is low", "Top\nOne two three four ").startswith("text=two%20three%20four-,the%20fare")


@pytest.mark.parametrize(
    ("url", "start"), [("#fares", "#fares:~:"), ("#", "#:~:"), ("#fares:~:text=old", "#fares:~:"), ("?q=1", "?q=1#:~:")]
)
def test_the_address_keeps_its_own_fragment(url, start):
    assert passage_link(URL + url, Passage("", "fare")) == f"{URL}{start}text=fare"


def test_a_passage_without_words_gives_the_plain_address():
    assert passage_link(URL, Passage("", "… [1]")) == URL


@given(st.text(), st.text())
def test_any_text_gives_a_well_formed_directive(text, before):
    term = r"(?:[\w.]|%[0-9A-F]{2})+"
    one = rf"text=(?:{term}-,)?{term}(?:,{term})?"
    assert re.fullmatch(rf"{re.escape(URL)}|{one}(?:&{one})?", directive(text, before), re.ASCII)
