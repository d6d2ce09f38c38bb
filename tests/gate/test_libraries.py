"""What a change may do to a library's claims, and what it may not."""

import re
import shutil

import pytest

from tests.report.samples import FARES, LEDGER, PAGES, RIDERS, capture, receipt_path, replace_in
from tests.support.project import write_files
from tests.support.repository import assert_weakened, commit_all, gated, weakenings

NAME, RECEIPT = "CLAIM-TRAM-01", receipt_path("CLAIM-TRAM-01")
STATEMENT = 'The night tram carried 3,100 passengers a week, "twice what the council had planned for".'
SENTENCE = "Some 3,100 passengers took the night tram each week"
BRIEF = f"# Brief\n\n{SENTENCE} [{NAME}]. It runs until dawn.\n"


@pytest.fixture
def root(tmp_path, site):
    capture(tmp_path, NAME, site.url("/tram"), RIDERS, STATEMENT)
    commit_all(tmp_path, {"brief.md": BRIEF})
    return tmp_path


def with_excerpt(root, excerpt):
    text = (root / RECEIPT).read_text()
    write_files(root, {RECEIPT: re.sub(r"excerpt: \|\n(?:  .*\n)+", f"excerpt: |\n  {excerpt}\n", text)})


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (LEDGER, "transport", "trams", None),
        (LEDGER, "OPENED", "UNVERIFIED", "brief.md still rests on it"),
        (LEDGER, '"twice what the council had planned for"', "twice what the council had planned for", "marks"),
        (LEDGER, "/tram ", "/closed ", "could not be read"),
        (RECEIPT, "result: 200", "result: saved by the user", "saved file"),
        (RECEIPT, "snapshot:", "note:", "lost its snapshot"),
        ("brief.md", f" [{NAME}]", "", "lost its citation"),
        ("brief.md", f"[{NAME}]", f"<!-- {NAME} -->", "lost its citation"),
        ("brief.md", f"{SENTENCE} [{NAME}]", "Each week the night tram took 5,000 passengers", "lost its citation"),
        ("brief.md", NAME, "CLAIM-TRAM-XX", "lost its citation"),
        ("brief.md", f" [{NAME}].", f". [{NAME}]", None),
        ("brief.md", f"{SENTENCE} [{NAME}]. ", "", None),
    ],
)
def test_an_edit(root, path, old, new, expected):
    replace_in(root / path, old, new)
    assert_weakened(weakenings(root), expected)


@pytest.mark.parametrize(
    ("excerpt", "expected"),
    [(RIDERS[:-20], "cut down"), (FARES, "much less"), (f"{RIDERS} Fridays were the busiest nights.", None)],
)
def test_another_excerpt(root, excerpt, expected):
    with_excerpt(root, excerpt)
    assert_weakened(weakenings(root), expected)


def test_a_claim_may_go_or_be_downgraded_once_nothing_cites_it(root):
    ledger = (root / LEDGER).read_text()
    assert_weakened(weakenings(root, {LEDGER: ledger.partition(f"| {NAME}")[0], RECEIPT: None}), "still cited")
    assert weakenings(root, {"brief.md": "# Brief\n"}) == []
    assert weakenings(root, {LEDGER: ledger.replace("OPENED", "UNVERIFIED")}) == []


def test_clearing_the_dependents_frees_no_file_that_is_as_it_was(root):
    replace_in(root / LEDGER, "| none |", "| talk.md |")
    commit_all(root, {"brief.md": "# Brief\n", "talk.md": f"{SENTENCE}.\n"})
    replace_in(root / LEDGER, "OPENED | talk.md", "UNVERIFIED | none")
    assert_weakened(weakenings(root), "talk.md")
    assert weakenings(root, {"talk.md": "# Talk\n"}) == []


def test_a_new_id_or_folder_is_no_weakening_and_hides_none(root):
    for path in (LEDGER, "brief.md"):
        replace_in(root / path, NAME, "CLAIM-NIGHT-01")
    (root / RECEIPT).rename(root / receipt_path("CLAIM-NIGHT-01"))
    (root / "study").mkdir()
    for name in ("research", "brief.md"):
        shutil.move(root / name, root / "study")
    assert weakenings(root) == []
    replace_in(root / "study" / LEDGER, "OPENED", "UNVERIFIED")
    assert_weakened(weakenings(root), "no longer OPENED")


@pytest.mark.parametrize("pattern", ["research/", "brief.md"])
def test_neither_the_ledger_nor_what_cites_it_can_be_excluded(root, pattern):
    found = weakenings(root, {"provlsp.toml": f'exclude = ["{pattern}"]'})
    assert found
    assert all("excluded by the settings" in each for each in found)


def test_the_live_page_stands_in_for_the_snapshot(root, site):
    def rules():
        return [each.rule for each in gated(root).results.findings]

    shutil.rmtree(root / "research/library/snapshots")
    assert rules() == []
    replace_in(
        root / LEDGER, '"twice what the council had planned for".', 'and it says "nobody was ever late for work".'
    )
    assert rules() == ["quote-not-in-source"]
    site.routes["/tram"] = PAGES["/tram"].replace("3,100", "1,300")
    assert rules() == ["refetch-mismatch"]
