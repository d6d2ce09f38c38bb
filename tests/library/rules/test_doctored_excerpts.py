"""No way of altering an excerpt gets through the whole of `check`."""

import tempfile

from hypothesis import given
from hypothesis import strategies as st

from provlsp.library.model.snapshots import digest_of
from provlsp.library.rules import snapshots as rule
from tests.support.library import check, library, receipt
from tests.support.project import provlsp, write_files

WORDS = ["the", "pier", "is", "old", "and", "it", "not", "safe", "tide", "wall", "was", "built", "of", "stone", "low"]
GAPS = ["", "", " [2]", " [2, 5]", " [7–9]", " [a]", " [citation needed]", " [2][3]", " (2019)"]
PIECES = st.lists(
    st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS), st.booleans(), st.sampled_from(["", "", ",", ";"])),
    min_size=6,
    max_size=24,
)


def captured(page, excerpt):
    page, excerpt = (
        f"On 7 June 2025 the surveyor, who had measured 1,350 megalitres, wrote that {each}" for each in (page, excerpt)
    )
    digest = digest_of(text := f"Harbour notes\n{page}\nPrinted in the spring.\n")
    files = {f"research/library/snapshots/{digest}.txt": text}
    return library(receipt=receipt(f"  {excerpt}\n", snapshot=f"sha256:{digest}"), **files)


def test_a_left_out_bracket_does_not_hide_a_dropped_negation(tmp_path):
    write_files(tmp_path, captured("the pier is old [2, 5], and it is not safe", "the pier is old, and it is safe"))
    done = provlsp(tmp_path, "check")
    assert done.returncode == 1
    assert done.stdout.count("error[excerpt-not-on-page]") == 1


@given(PIECES, st.data())
def test_one_changed_word_is_an_error_whichever_brackets_are_left_out(pieces, data):
    changed = data.draw(st.integers(0, len(pieces) - 1))
    other = data.draw(st.sampled_from(["never", "crane", "97"]))
    page = " ".join(word + gap + stop for word, gap, _, stop in pieces)
    excerpt = " ".join(
        (other if at == changed else word) + gap * is_kept + stop
        for at, (word, gap, is_kept, stop) in enumerate(pieces)
    )
    with tempfile.TemporaryDirectory() as root:
        results = check(root, captured(page, excerpt))
    assert results.fails()
    assert [each.rule for each in results.findings if each.severity == "error"] == ["excerpt-not-on-page"]


def test_an_excerpt_that_is_not_in_its_snapshot_fails_even_if_its_rule_says_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(rule, "_not_on_page", lambda *_: ())
    results = check(tmp_path, captured("the pier is old, and it is not safe", "the pier is old, and it is safe"))
    assert results.fails()
    assert [each.subject for each in results.findings if each.rule == "internal-error"] == ["CLAIM-DAM-1"]
