"""Evidence that proves less than it seems to, and files that were once passed over."""

import pytest

from provlsp.library.model.snapshots import digest_of
from tests.support.library import IN_ORDER, LEDGER, SENTENCE, check, found, library, receipt

CELLS = ["CLAIM-DAM-2", "Water", "It leaks.", "https://water.example/leak", "unknown", "2025-07-01", "OPENED", "plan"]


def with_snapshot(text, **fields):
    files = {f"research/library/snapshots/{digest_of(text)}.txt": text}
    return library(receipt=receipt(snapshot=f"sha256:{digest_of(text)}", **fields), **files)


@pytest.mark.parametrize("line", [",".join(CELLS), "; ".join(CELLS), ",".join(f'"{cell}"' for cell in CELLS)])
def test_a_row_pasted_from_a_csv_file_is_reported(tmp_path, line):
    assert found(tmp_path, library(f"{IN_ORDER[LEDGER]}\n{line}\n")) == [("ledger-row", line)]


@pytest.mark.parametrize(
    "line",
    [
        "CLAIM-A, CLAIM-B, CLAIM-C, CLAIM-D, CLAIM-E, CLAIM-F and CLAIM-G are to come.",
        "CLAIM-DAM-1 was, we think, first, and so, opened, in, May.",
    ],
)
def test_prose_with_commas_is_no_row(tmp_path, line):
    assert found(tmp_path, library(f"{IN_ORDER[LEDGER]}\n{line}\n")) == []


def test_a_snapshot_of_the_excerpt_alone_backs_nothing(tmp_path):
    results = check(tmp_path, with_snapshot(f"“{SENTENCE}”\n"))
    assert [each.rule for each in results.findings] == ["snapshot-only-excerpt"]
    assert results.projects[0].counts["excerpts_backed_by_snapshot"] == 0


def test_the_summary_counts_saved_files_apart(tmp_path):
    result = "saved by the user, not fetched by provlsp (file dam.html)"
    (checked,) = check(tmp_path, with_snapshot(f"The dam\n{SENTENCE}\n", result=result)).projects
    assert checked.counts["excerpts_from_saved_files"] == 1
    assert "0 fetched and 1 read from a saved file" in checked.summary


@pytest.mark.parametrize(("text", "rules"), [('[{"source": "café"}]', ["unreadable-file"]), ('["café"]', [])])
def test_a_manifest_in_another_encoding_is_reported_if_it_is_ours(tmp_path, text, rules):
    assert [rule for rule, _ in found(tmp_path, IN_ORDER | {"refs.json": text.encode("cp1252")})] == rules
