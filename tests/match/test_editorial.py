import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.match import marks
from provlsp.match.prepared import SearchText
from provlsp.page.excerpt import find_excerpt, misleading

SOURCE = SearchText(
    "The driver said that it is noisy at night and, in winter, mostly empty. The line is not safe for bicycles. "
    "Fares were raised by 12% in 2019 and the city [3] kept the money. No trams were sold. She walks to the depot."
)


def find(quote):
    return find_excerpt(SOURCE, quote, editorial=True)


@pytest.mark.parametrize(
    "quote",
    [
        "[t]he driver said that it is noisy",
        "[The tram] is noisy at night",
        "said that [the tram] is noisy at night",
        "it is noisy [sic] at night",
        "it is noisy at night [emphasis added]",
        "it is noisy (sic) at night",
        "it is noisy (emphasis added) at night",
        "[It's] noisy [at night]… mostly",
        "it is noisy at night.",
        "mostly empty,",
        "it is noisy . . . mostly empty",
        "She walk[ed] to the depot",
        "She walk[] to the depot",
        "The line [isn't] safe for bicycles",
        "[It is not] safe for bicycles",
        "[n]o trams were sold",
        "[f]ares were raised by 12% in 2019 and [the council] [3] kept the money",
        "Fares were raised by 12% [in 2019] and the city kept the money",
        "the city kept [it]",
    ],
)
def test_an_honest_bracket_passes(quote):
    result = find(quote)
    assert result.passed, result.reason
    assert misleading(SOURCE, quote, result) is None


@pytest.mark.parametrize(
    ("quote", "reason"),
    [
        ("it is [not] noisy at night", "adds a negation"),
        ("it is[n't] noisy at night", "adds a negation"),
        ("it is [rarely] noisy at night", "adds a negation"),
        ("[Never] noisy at night and, in winter", "adds a negation"),
        ("is noisy at night [never]", "adds a negation"),
        ("The line is not [un]safe for bicycles", "adds a negation"),
        ("The line [is] safe for bicycles", "hides a negation"),
        ("The line is [] safe for bicycles", "hides a negation"),
        ("The line is [sic] safe for bicycles", "stands where"),
        ("[The line is] safe for bicycles", "hides a negation"),
        ("[Some] trams were sold", "hides a negation"),
        ("Fares were raised by [20%] in 2019", "adds a figure"),
        ("Fares were raised [slightly] in 2019", "hides a figure"),
        ("Fares were raised by 12% in [2021]", "adds a figure"),
        ("Fares were raised by 12[0]% in 2019", "adds a figure"),
        ("said that [twelve trams] is noisy", "adds a figure"),
        ("She sprint[ed] to the depot", "stands where"),
        ("The driver said [that] Fares were raised", "stands where"),
        ("The line is … safe for bicycles", "hides a negation"),
        ("noisy … sold", "not in the sentence"),
    ],
)
def test_a_bracket_that_changes_the_sense_fails(quote, reason):
    result = find(quote)
    assert not result.passed
    assert reason in result.reason


@pytest.mark.parametrize(
    "quote", ["[The mayor resigned over] the [scandal]", "[all of it]", "[The tram] is quiet at night"]
)
def test_brackets_do_not_make_a_quotation_of_other_words(quote):
    assert not find(quote).passed


def test_a_remark_may_be_the_source_s_own_and_hides_nothing():
    source = SearchText("He wrote that it were (sic) noisy at night and, in winter, not safe.")
    assert find_excerpt(source, "it were (sic) noisy at night … in winter", editorial=True).passed
    assert not find_excerpt(source, "at night and, in winter, (sic) safe", editorial=True).passed


def test_brackets_are_for_documents_alone():
    assert not find_excerpt(SOURCE, "[The tram] is noisy at night").passed


def test_a_changed_capital_does_not_hide_a_cut():
    quote = "[S]afe for bicycles."
    assert misleading(SOURCE, quote, find(quote)).kind == "negation"


BITS = ["the", "not", "4", "million", " ", " ", "[", "]", "…", ". ", ",", "-", "%", "⁶", "\n", "不", *marks.RESERVED]
texts = st.lists(st.sampled_from(BITS), max_size=25).map("".join)


@given(texts, texts, texts, texts, st.booleans())
def test_any_quotation_gets_a_verdict_and_a_wording_that_is_found(before, words, after, added, editorial):
    page, quote = SearchText(before + words + after), marks.readable(words) + added[:4]
    caveat = misleading(page, quote, find_excerpt(page, quote, editorial=editorial))
    assert not (caveat and caveat.wording) or find_excerpt(page, caveat.wording, editorial=True).passed


DECK = SearchText(
    "The old deck is dangerous for cyclists. Most riders avoid the bridge. The board rejected the plan on Monday, and "
    "it takes the worst route. Our engineer said she may close it in spring. Repairs will take two years."
)


@pytest.mark.parametrize(
    ("quote", "wording"),
    [
        ("The old deck is [safe] for cyclists", "The old deck is dangerous for cyclists"),
        ("The board [approved] the plan", "The board rejected the plan"),
        ("[Few] riders avoid the bridge", "Most riders avoid the bridge"),
        ("it takes [the shortest] route", "it takes the worst route"),
        ("said she [will] close it", "said she may close it"),
        ("she may close it in [autumn]", "she may close it in spring"),
        ("Repairs will take two [weeks]", "Repairs will take two years"),
        ("The board [almost] rejected the plan", "The board rejected the plan"),
        ("The old deck is [only] dangerous for cyclists", "The old deck is dangerous for cyclists"),
        ("Repairs will take two years [allegedly]", "Repairs will take two years"),
        ("The old deck … [is sometimes] dangerous for cyclists", "The old deck is dangerous for cyclists"),
        ("The old deck is ... [safe] for cyclists", "The old deck is dangerous for cyclists"),
        ("The old deck is ... [safe]", "The old deck is dangerous for cyclists"),
        ("The board [approved] … on Monday", "The board rejected the plan on Monday"),
        ("The old deck … [is] dangerous for cyclists", None),
        ("The board … [rejects] the plan", None),
        ("The board rejected the plan … [but] it takes the worst route", None),
        ("Our engineer … [would] close it in spring", None),
        ("Most riders avoid the bridge … [despite] the plan on Monday", None),
        ("said she [might] close it", None),
        ("The board rejected the plan [in May]", None),
        ("[Most] … avoid the bridge", None),
        ("[The footway] is dangerous for cyclists", None),
        ("The board [rejects] the plan", None),
        ("and [the bus] [took] the worst route", None),
        ("[Ms Oake] said she may close [the bridge] in spring", None),
        ("is dangerous for cyclists [in the wet]", None),
        ("The board rejected the [toll] plan", None),
    ],
)
def test_a_bracket_that_says_something_else_misleads(quote, wording):
    caveat = misleading(DECK, quote, find_excerpt(DECK, quote, editorial=True))
    assert find_excerpt(DECK, quote, editorial=True).passed
    assert (caveat and (caveat.kind, caveat.wording)) == (wording and ("bracket", wording))
    assert not caveat or DECK.text[slice(*caveat.span)] == DECK.text[slice(*caveat.span)].strip()
