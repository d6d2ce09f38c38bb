import json

import pytest

from tests.support.library import HEADER, LEDGER, RECEIPT, apply_fix, check
from tests.support.project import provlsp, write_files
from tests.support.web import serve

START = "The water company told the council on Monday that mending the northern spillway will cost"
LOCAL = "--allow-private-network"


@pytest.fixture
def site(tmp_path):
    write_files(tmp_path, {LEDGER: HEADER})
    with serve({"/dam": f"<h1>Dam</h1><p>{START} <s>£2</s> £3 million. <del>{START} nothing.</del>"}) as site:
        yield site


def capture(root, site, quote):
    row = ("--statement", "It is dear.", "--domain", "Water")
    return provlsp(root, "capture", "CLAIM-DAM-1", "--url", site.url("/dam"), "--quote", quote, *row, LOCAL)


def refetched(root):
    return json.loads(provlsp(root, "refetch", "--all", "--format", "json", LOCAL).stdout)["claims"][0]


def test_a_cut_is_widened_by_capture_and_by_the_fix_and_named_by_refetch(tmp_path, site):
    assert capture(tmp_path, site, f"{START} £3").returncode == 0
    whole = (tmp_path / RECEIPT).read_text(encoding="utf-8")
    assert f"{START} £3 million\n" in whole
    assert check(tmp_path).findings == []

    [finding] = check(tmp_path, {RECEIPT: whole.replace("£3 million", "£3")}).findings
    assert finding.rule == "excerpt-misleading"
    assert '"will cost £3 million"' in finding.message
    assert "£3 million" in refetched(tmp_path)["notes"][0]
    apply_fix(tmp_path, "Widen")
    assert (tmp_path / RECEIPT).read_text(encoding="utf-8") == whole

    write_files(tmp_path, {RECEIPT: whole.replace("£3 million", "£2")})
    assert refetched(tmp_path)["outcome"] == "changed"


def test_capture_refuses_what_is_struck_out(tmp_path, site):
    done = capture(tmp_path, site, f"{START} nothing.")
    assert done.returncode == 1
    assert "struck out" in done.stderr
    assert not (tmp_path / RECEIPT).exists()
