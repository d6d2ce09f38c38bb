import json

import pytest

from tests.support.agent import FALSE, PAGE, TRUE
from tests.support.library import HEADER, LEDGER
from tests.support.project import provlsp, read_tree, write_files
from tests.support.web import serve

CLAIM = {"id": "CLAIM-A", "quote": TRUE, "statement": "It is low.", "domain": "Water"}


def test_each_claim_stands_alone_and_each_page_is_fetched_once(tmp_path):
    write_files(tmp_path, {LEDGER: HEADER})
    with serve({"/dam": PAGE}) as site:
        changes = [{}, {"quote": FALSE}, {"url": site.url("/gone")}, {"domain": None}, {"quote": "a second pipeline"}]
        claims = [CLAIM | {"id": f"CLAIM-{n}", "url": site.url("/dam")} | each for n, each in enumerate(changes)]
        flags = ["--batch", "-", "--allow-private-network"]
        done = provlsp(tmp_path, "capture", *flags, "--format", "json", input=json.dumps(claims))
        assert sorted(site.paths) == ["/dam", "/gone"]
        again = provlsp(tmp_path, "capture", *flags, input=json.dumps(claims[:2]))
    results = json.loads(done.stdout)["claims"]
    assert done.returncode == 1
    assert [each["outcome"] for each in results] == ["captured", "not-captured", "not-captured", "lacking", "captured"]
    assert (results[1]["nearest"], results[3]["needs"]) == (TRUE, ["domain"])
    rows = (tmp_path / LEDGER).read_text("utf-8").splitlines()[2:]
    assert [row.split()[1] for row in rows] == ["CLAIM-0", "CLAIM-4"]
    assert provlsp(tmp_path, "check").returncode == 0
    assert "is already filled in" in again.stdout
    assert again.stdout.endswith("Captured 0 of 2 claims.\n")


@pytest.mark.parametrize(
    ("batch", "said"),
    [
        ([], "Give from 1 to 200"),
        ([CLAIM] * 201, "Give from 1 to 200"),
        ([CLAIM, CLAIM | {"id": "claim-a"}], "given 2 times"),
        ([CLAIM | {"qoute": ""}], 'many.json: "claims.0.qoute" is not an argument'),
        ([{"quote": TRUE}], '"claims.0.id" is missing'),
        (CLAIM, "must be of the type list"),
        ("[{", "many.json:1"),
    ],
)
def test_a_bad_batch_is_refused_whole(tmp_path, batch, said):
    write_files(tmp_path, {LEDGER: HEADER, "many.json": batch, "saved.html": PAGE})
    before = read_tree(tmp_path)
    done = provlsp(tmp_path, "capture", "--batch", "many.json")
    assert (done.returncode, read_tree(tmp_path)) == (2, before)
    assert said in done.stderr
