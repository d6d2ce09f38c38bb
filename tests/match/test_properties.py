import textwrap

from hypothesis import assume, given
from hypothesis import strategies as st

from provlsp.match import marks
from provlsp.match.crosscheck import cross_check
from provlsp.match.ladder import contains, equals
from provlsp.match.prepared import SearchText
from provlsp.match.profiles import EXCERPT, PROFILES, fold
from provlsp.match.result import diff_line, diff_pieces
from provlsp.match.runs import longest_run
from provlsp.match.sentences import grow_to_sentences

WORDS = [
    "ferry",
    "the",
    "not",
    "Straße,",
    "can’t",
    "café.",
    "“quay”",
    "well-known",
    "(море)",
    "ﬁsh",
    "البحر",
    "שלום",
    "7",
    "42%",
    "-3.5",
    "1,250",
    "2019–21",
]
words = st.lists(st.sampled_from(WORDS), min_size=3, max_size=60)
wordy_profiles = st.sampled_from([EXCERPT, *(name for name in PROFILES if name != "numeric")])
all_profiles = st.sampled_from([EXCERPT, *PROFILES])
awkward = st.text(
    st.sampled_from([*"ab1 .,-\n²…[]'é½ß不\0\u0301\xad", *marks.RESERVED, marks.MAYBE_SPACE]) | st.characters(),
    max_size=30,
)


@st.composite
def passages(draw):
    text = draw(words)
    start = draw(st.integers(0, len(text) - 1))
    return text, text[start : draw(st.integers(start + 1, len(text)))]


@given(passages(), wordy_profiles, st.integers(12, 40))
def test_a_passage_cut_between_words_is_found(cut, profile, width):
    text, passage = (" ".join(part) for part in cut)
    if profile != "identity":
        passage = textwrap.fill(passage.upper(), width, break_on_hyphens=False)
    result = contains(passage, SearchText(text, profile))
    assert result.passed
    assert fold(result.nearest, profile) == fold(passage, profile)


@given(passages(), wordy_profiles, st.data())
def test_a_changed_word_never_passes(cut, profile, data):
    text, passage = cut
    at = data.draw(st.integers(0, len(passage) - 1))
    passage[at : at + data.draw(st.integers(0, 1))] = ["never"]
    assert not contains(" ".join(passage), SearchText(" ".join(text), profile)).passed


@given(st.lists(st.integers(0, 10**7), min_size=1, max_size=8), all_profiles, st.data())
def test_a_changed_added_or_lost_digit_never_passes(values, profile, data):
    text = " and ".join(f"{value:,}" for value in values)
    at = data.draw(st.sampled_from([at for at, char in enumerate(text) if char.isdigit()]))
    changed = text[:at] + data.draw(st.text("0123456789", max_size=2)) + text[at + 1 :]
    assume(changed != text and all(word.strip(",") for word in changed.split(" ")))
    assume(len(values) == 1 or changed.replace(",", "") != text.replace(",", ""))
    assume(fold(changed, "numeric") != fold(text, "numeric"))
    assert not contains(changed, SearchText(f"We counted {text} fish.", profile)).passed


@given(
    st.lists(
        st.tuples(st.sampled_from(["ab", "a", "b1x"]), st.sampled_from(["1", "[2]", "c"]), st.booleans()),
        min_size=2,
        max_size=30,
    )
)
def test_each_footnote_mark_may_be_kept_or_left_out(noted):
    text = " ".join(f"{word}{marks.ASIDE_START}{mark}{marks.ASIDE_END}" for word, mark, _ in noted)
    assert contains(" ".join(word + mark * kept for word, mark, kept in noted), SearchText(text)).passed


def brute_force_run(one, other):
    return max(
        (end - start for start in range(len(one)) for end in range(start + 1, len(one) + 1) if one[start:end] in other),
        default=0,
    )


@given(st.text("ab", max_size=60), st.text("ab", max_size=200), st.integers(1, 12))
def test_the_longest_run_equals_brute_force(needle, haystack, floor):
    run, length = longest_run(needle, haystack, floor), brute_force_run(needle, haystack)
    assert (run and run.length) == (length if length >= floor else None)
    assert not run or needle[run.in_needle :][:length] == haystack[run.in_haystack :][:length]


@given(words, words, wordy_profiles)
def test_the_reported_run_equals_brute_force(one, other, profile):
    expected, source = " ".join(one[:12]), " ".join(other)
    assert contains(expected, SearchText(source, profile)).run == brute_force_run(
        fold(expected, profile), fold(source, profile)
    )


@given(awkward, awkward, all_profiles)
def test_any_text_gets_a_verdict_with_spans_inside_it(expected, text, profile):
    source = SearchText(text, profile)
    for result in (
        contains(expected, source),
        equals(expected, source, "weak"),
        cross_check(expected, text, profile).comparison,
    ):
        assert 0 <= result.ratio <= 1
        assert "\n" not in diff_line(result) + "".join(piece for _, piece in diff_pieces(expected, result))
        for difference in result.differences:
            assert 0 <= difference.expected_span[0] <= difference.expected_span[1] <= len(expected)
            assert 0 <= difference.source_span[0] <= difference.source_span[1] <= len(text)


@given(awkward, all_profiles)
def test_a_text_equals_itself(text, profile):
    assume(fold(text, profile).strip("- ") and SearchText(text, profile).skeleton)
    assert equals(text, SearchText(text, profile)).passed


@given(words, st.data())
def test_a_grown_passage_is_found_again(text, data):
    text = " ".join(text * 30)
    at = data.draw(st.integers(0, len(text) - 1))
    start, end = grow_to_sentences(text, (at, at + 1))
    assert end - start >= 80
    assert contains(text[start:end], SearchText(text)).passed
