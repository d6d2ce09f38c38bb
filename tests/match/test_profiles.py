import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.match.ladder import equals
from provlsp.match.numbers import numbers
from provlsp.match.prepared import SearchText
from provlsp.match.profiles import EMBED, EXCERPT, PROFILES, alphabet_of, dropped, fold

SAME = [
    ("unicode", "The  Ofﬁce\n", "the office"),
    ("unicode", "Haus\xadtür\u200b", "HAUSTÜR"),
    ("unicode", "cafe\u0301", "café"),
    ("unicode", "５ m² of H₂O", "5 m2 of H2O"),
    ("unicode", "東京の\n天気", "東京の天気"),
    ("unicode", "1½ cups", "1 1/2 cups"),
    ("diacritic-fold", "Dvořák", "dvorak"),
    ("latin", "“Wait…” — she said", '"Wait..." -- she said'),
    ("latin", "1990–95", "1990-95"),
    ("latin", "down −4", "down -4"),
    ("latin-alnum", "It's well-known, Bob!", "its well known bob"),
    ("latin-alnum", "1,200 votes", "1200 votes"),
    ("arabic", "إِلَى الْمَدْرَسَـةِ،", "الي المدرسه"),
    ("latin-alnum", "a risk of 3·5", "a risk of 3.5"),
    ("latin-alnum", "r = − 0.4", "r = -0.4"),
    ("latin-alnum", "and/or: 5", "and or 5"),
    ("numeric", "− 3·5", "-3.5"),
    ("arabic", "و قال ٱلرجل", "وقال الرجل"),
    ("hebrew", "עַל־הַשֻּׁלְחָן׃", "על השלחן"),
    ("greek", "Ὁ καλὸς λόγος·", "ο καλοσ λογοσ"),
    ("numeric", "about 1,250,000 (or ٣٫٥)", "1250000 3.5"),
    ("numeric", "1.250.000,5", "1\u202f250\u202f000.5"),
    (EXCERPT, "« Oui ! » dit-il", '"Oui!" dit-il'),
]
DIFFERENT = [
    ("identity", "a b", "a  b"),
    ("identity", "é", "e\u0301"),
    ("unicode", "10²", "102"),
    ("unicode", "101₂", "1012"),
    ("unicode", "1½", "11/2"),
    ("unicode", "résumé", "resume"),
    ("unicode", "now here", "nowhere"),
    ("diacritic-fold", "a ≠ b", "a = b"),
    ("diacritic-fold", "कुल", "कल"),
    ("diacritic-fold", "かき", "がき"),
    ("latin", "3 -5", "3-5"),
    ("latin", "re-sign", "resign"),
    ("latin-alnum", "now here", "nowhere"),
    ("latin-alnum", "p < 5", "p > 5"),
    ("latin-alnum", "5%", "5"),
    ("latin-alnum", "3/5", "3-5"),
    ("latin-alnum", "1/2", "1:2"),
    ("latin-alnum", "0,500", "0500"),
    ("arabic", "قال 12", "قال 13"),
    ("arabic", "قال الرجل", "قال not الرجل"),
    ("numeric", "7 80", "780"),
    ("numeric", "10²", "102"),
    (EXCERPT, "1. 5", "1.5"),
    (EXCERPT, "- 3", "-3"),
    (EMBED, "5 mW", "5 MW"),
    *[
        (profile, one, other)
        for profile in [*PROFILES, EXCERPT]
        for one, other in [
            ("at -4.5", "at 4.5"),
            ("-4", "4"),
            ("at 4.5", "at 45"),
            ("at .5", "at 5"),
            ("1 5", "15"),
            ("at − 4", "at 4"),
            ("3·5", "3-5"),
            ("(-4)", "(4)"),
        ]
    ],
]


@pytest.mark.parametrize(("profile", "one", "other"), SAME)
def test_the_same(profile, one, other):
    assert fold(one, profile) == fold(other, profile)
    assert equals(one, SearchText(other, profile)).rung == "normalized"
    assert equals(other, SearchText(one, profile)).passed


@pytest.mark.parametrize(("profile", "one", "other"), DIFFERENT)
def test_different(profile, one, other):
    assert fold(one, profile) != fold(other, profile)
    assert not equals(one, SearchText(other, profile)).passed
    assert not equals(other, SearchText(one, profile)).passed


def test_numbers_are_whole_and_signed():
    text = "From 3-5 to −2.50, then -$7, COVID-19, 12,34,567, 0,125 and 10⁻³."
    assert [number.value for number in numbers(text)] == ["3", "5", "-2.50", "-7", "19", "1234567", "0.125", "10⁻³"]


def test_what_a_profile_drops():
    assert dropped("40 beds (or so)", "numeric") == ["beds", "or", "so"]
    assert dropped("C# & F#", "latin-alnum") == ["#", "&"]
    assert dropped("12,500", "numeric") == dropped("Café, bar!", "latin-alnum") == dropped("C#", "unicode") == []


def test_an_unknown_profile_is_named():
    with pytest.raises(ValueError, match="'latn'"):
        fold("text", "latn")


@given(st.text(max_size=12), st.sampled_from([*PROFILES, EXCERPT, EMBED]))
def test_folding_in_bulk_gives_the_same(text, profile):
    letters = alphabet_of(profile)
    texts = [text, "Plain - text. " * 200]
    assert letters.skeletons(texts) == [text.translate(letters.solid) for text in texts]


def test_an_iota_subscript_is_a_mark_under_the_greek_profile():
    assert fold("τῇ ᾠδῇ", "greek") == fold("τη ωδη", "greek")
