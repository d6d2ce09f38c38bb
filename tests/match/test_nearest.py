"""The nearest passage is what a fix puts in place of a misquotation, so its edges must read well."""

import pytest

from provlsp.match.prepared import SearchText
from provlsp.page.excerpt import find_excerpt
from tests.support.library import SENTENCE


@pytest.mark.parametrize("before", ["The dam is old. ", "Is it old?\n\n", 'He said "it is old." ', ""])
@pytest.mark.parametrize("quote", ["Sadly {}", "Remarkably, {}", "Yes. {}", "{} Really."])
def test_words_added_at_an_edge_bring_in_nothing_from_another_sentence(before, quote):
    comparison = find_excerpt(SearchText(f"{before}{SENTENCE} Next comes the rain."), quote.format(SENTENCE))
    assert (comparison.passed, comparison.nearest) == (False, SENTENCE)
    assert [difference.op for difference in comparison.differences] == ["delete"]


def test_a_changed_first_word_is_still_set_against_the_sources():
    assert find_excerpt(SearchText(f"It is old. {SENTENCE}"), SENTENCE.replace("On", "By")).nearest == SENTENCE
