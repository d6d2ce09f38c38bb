import json

import pytest

from provlsp.library.actions.refetch import Target, select_sample
from tests.support.library import HEADER, LEDGER, SENTENCE, lead, receipt, row
from tests.support.project import provlsp, read_tree, write_files
from tests.support.web import redirect, reply, serve

ROUTES = {
    "found": f"<p>{SENTENCE}</p>",
    "moved": redirect("/found"),
    "changed": f"<p>{SENTENCE.replace('1,350', '&lt;b&gt;980')}</p>",
    "absent": "<p>Opening hours are posted at the gate.</p>",
    "bot": "<title>Just a moment...</title>Checking your browser",
    "paid": reply("Pay first", status=402),
    "gone": reply("Gone", status=410),
    "pending": reply("Your export is being prepared.", status=202),
    "members": redirect("/login"),
    "login": "<p>Enter your name and password.</p>",
    "removed": redirect("/"),
    "app": '<div id="app"></div><script src="/app.js"></script>',
}


@pytest.fixture
def site(tmp_path):
    with serve({"/": "<p>Welcome.</p>", **{f"/{name}": route for name, route in ROUTES.items()}}) as site:
        rows = [row(f"CLAIM-{name}", url=site.url(f"/{name}")) for name in ROUTES]
        files = {f"research/library/receipts/CLAIM-{name}.md": receipt(url=site.url(f"/{name}")) for name in ROUTES}
        write_files(
            tmp_path, {LEDGER: HEADER + "".join(rows) + row("CLAIM-bare") + lead() + "| CLAIM-half |\n", **files}
        )
        yield site


def refetch(root, *arguments):
    return provlsp(root, "refetch", "--allow-private-network", *arguments)


def test_each_claim_gets_its_outcome_and_no_evidence_changes(tmp_path, site):
    before = read_tree(tmp_path)
    done = refetch(tmp_path, "--format", "json")
    claims = {claim["id"][6:]: claim for claim in json.loads(done.stdout)["claims"]}
    assert {name: claim["outcome"] for name, claim in claims.items()} == {
        "found": "found",
        "moved": "found",
        "changed": "changed",
        "absent": "absent",
        "bot": "blocked",
        "paid": "blocked",
        "gone": "unreachable",
        "pending": "unreachable",
        "members": "blocked",
        "login": "absent",
        "removed": "unreachable",
        "app": "not-checkable",
        "bare": "not-checkable",
        "half": "not-checkable",
    }
    assert claims["moved"]["notes"] == [f"redirected to another page, {site.url('/found')}"]
    assert claims["changed"]["differences"][0]["excerpt"] == "1,350"
    assert [claims[name]["rung"] for name in ("bot", "gone", "app")] == [None] * 3
    assert (done.returncode, read_tree(tmp_path)) == (1, before)
    assert "1 UNVERIFIED claim" in done.stderr


def test_text_and_markdown_show_the_difference_and_the_dependents(tmp_path, site):
    text = refetch(tmp_path, "--only", "CLAIM-changed").stdout
    assert "[-1,350-]{+<b>980+}" in text
    assert "dependents affected: plan" in text
    markdown = refetch(tmp_path, "--only", "CLAIM-changed", "--format", "markdown").stdout
    assert r"~~1,350~~ **\<b\>980**" in markdown


def test_only_takes_known_ids(tmp_path, site):
    assert refetch(tmp_path, "--only", "CLAIM-found,CLAIM-moved").returncode == 0
    done = refetch(tmp_path, "--only", "CLAIM-fuond")
    assert done.returncode == 2
    assert "Did you mean CLAIM-found?" in done.stderr


def test_the_printed_seed_repeats_the_sample(tmp_path, site):
    first = json.loads(refetch(tmp_path, "--sample", "--format", "json").stdout)
    again = json.loads(refetch(tmp_path, "--sample", "--seed", first["seed"], "--format", "json").stdout)
    assert [claim["id"] for claim in first["claims"]] == [claim["id"] for claim in again["claims"]]


@pytest.mark.parametrize(("acted_on", "size"), [(2, 2), (3, 3), (15, 3), (16, 4), (100, 20)])
def test_sample_size(acted_on, size):
    targets = [Target(f"CLAIM-{n}", "", f"page {n % 50}", "plan" * (n < acted_on)) for n in range(120)]
    sample = select_sample(targets, 1)
    assert len({target.url for target in sample if target.dependents}) == len(sample) == size
    assert sorted(select_sample(targets[::-1], 1)) == sorted(sample)


def test_an_unreadable_row_is_in_every_sample(tmp_path, site):
    claims = json.loads(refetch(tmp_path, "--sample", "--format", "json").stdout)["claims"]
    assert (len(claims), claims[-1]["id"]) == (4, "CLAIM-half")


@pytest.mark.parametrize("excerpt", ["  the reservoir\n", f"  {SENTENCE}\nexcerpt: and an invented one\n"])
def test_a_receipt_that_could_prove_nothing_is_not_found(tmp_path, site, excerpt):
    url = site.url("/found")
    write_files(
        tmp_path / "inner",
        {"sources.md": HEADER + row("CLAIM-in", url=url), "receipts/CLAIM-in.md": receipt(excerpt, url=url)},
    )
    assert refetch(tmp_path, "--only", "CLAIM-in").stdout.startswith("not-checkable")
