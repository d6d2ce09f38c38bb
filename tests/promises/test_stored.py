"""What a release stored opens whole, and reading it changes nothing."""

import json
import shutil

import pytest

from tests.support.project import REPOSITORY, check_json, provlsp, read_tree


@pytest.fixture
def stored(tmp_path):
    root = shutil.copytree(REPOSITORY / "fixtures/released/c5de02b", tmp_path / "work")
    before = read_tree(root)
    yield root
    assert before.items() <= read_tree(root).items()


def test_check_reads_every_format_and_the_settings(stored):
    result = check_json(stored)
    assert [(each["rule"], each["id"]) for each in result["findings"] if each["severity"] != "info"] == [
        ("excerpt-not-on-page", "CLAIM-FERRY-02"),
        ("publisher-mismatch", "src_000000000001"),
        ("bot-check-or-captcha-detected", "src_000000000004"),
    ]
    counts = result["summary"]["checked"]
    assert (counts["claims"], counts["excerpts_backed_by_snapshot"], counts["cards"]) == (4, 2, 5)
    assert "2 VERIFIED" in result["summary"]["projects"][-1]["summary"]


def test_json_keeps_its_keys(stored):
    result = check_json(stored)
    assert result["version"] == 1
    assert {"errors", "warnings", "infos", "silenced", "checked", "not_checked", "projects"} <= {*result["summary"]}
    keys = "rule severity message id path line column end_line end_column fixable fixes related"
    assert {*keys.split()} <= {*result["findings"][0]}


def test_records_pass_their_own_check_and_give_their_text(stored):
    folder = stored / "references"
    done = provlsp(folder, "qa-records", "--records", "verification/records.json", "--embeds", "embeds.json")
    assert (done.returncode, done.stdout) == (0, "PASS: 2 records, 2 matching embeds; 0 errors, 0 warnings.\n")
    assert "the old ferry is not fit for winter service" in provlsp(folder, "embed", "minutes-7").stdout


def test_overrides_still_take_effect(stored):
    assert json.loads(provlsp(stored / "pack", "audit", "--json").stdout)["totals"]["cards_with_overrides"] == 3
