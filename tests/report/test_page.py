"""What the page says. tests/e2e/test_report.py shows how it behaves in a browser."""

import shutil
import subprocess
import sys

import pytest
from selectolax.lexbor import LexborHTMLParser

from provlsp.core.text import TextFile
from provlsp.engine.workspace import Workspace
from provlsp.library.project import Library
from provlsp.report.writing import write_report
from tests.report import samples
from tests.report.samples import HEADER, LEDGER, PAGES, RIDERS, append_rows, receipt_path, replace_in, row
from tests.support.project import REPOSITORY, check_json, provlsp, read_tree, write_files
from tests.support.web import serve

URL = "https://tram.example/night"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    root = tmp_path_factory.mktemp("made")
    with serve(PAGES) as site:
        samples.mixed_project(root / "mixed", site)
        samples.capture(root / "sound", "CLAIM-TRAM-01", site.url("/tram"), RIDERS)
    return root


@pytest.fixture
def sound(made, tmp_path):
    """A library whose one claim passes."""
    return shutil.copytree(made / "sound", tmp_path / "sound")


@pytest.fixture(scope="module")
def mixed(made):
    return page_of(made / "mixed")


def page_of(*folders):
    workspace, out = Workspace.of_paths(map(str, folders)), folders[0].parent / "report.html"
    write_report(workspace, workspace.check(), str(out))
    return LexborHTMLParser(out.read_text(encoding="utf-8"))


def texts(node, selector):
    return [" ".join(each.text().split()) for each in node.css(selector)]


def item(page, name):
    [found] = (article for article in page.css("article") if texts(article, "h3") == [name])
    return found


def headline(page):
    return page.css_first(".masthead").attributes["class"].split()[1], page.css_first("h1").text(deep=False)


def test_failures_come_first_and_the_totals_agree(mixed):
    verdicts = [article.attributes["data-verdict"] for article in mixed.css("article")]
    assert verdicts == ["failed"] * 6 + ["warning"] * 3 + ["unchecked"] * 2 + ["passed"] * 5
    assert texts(mixed, ".totals strong") == ["6", "3", "2", "5"]
    assert headline(mixed) == ("failed", "6 of 16 items failed")


def test_every_finding_of_check_stands_once(made, mixed):
    checked = check_json(made / "mixed")
    shown = [texts(each, ".where")[0] for each in mixed.css(".finding") if texts(each, "b") != ["Silenced"]]
    assert sorted(shown) == sorted(f"{f['rule']} · {f['path']}:{f['line']}" for f in checked["findings"])
    assert texts(mixed, "#gaps li") == checked["summary"]["not_checked"]
    assert texts(mixed, "#other code") == ["unknown-claim"]


def test_an_excerpt_is_marked_in_its_context(mixed):
    claim = item(mixed, "CLAIM-TRAM-01")
    assert texts(claim, "mark") == [RIDERS]
    assert f"no way home. {RIDERS} Fridays were" in texts(claim, "blockquote")[0]


def test_an_excerpt_without_a_snapshot_is_neither_marked_nor_passed(mixed):
    claim = item(mixed, "CLAIM-TRAM-06")
    assert (claim.attributes["data-verdict"], texts(claim, "mark")) == ("unchecked", [])
    assert texts(claim, "blockquote") == [samples.FARES]


def test_differences_and_rungs_are_shown(mixed):
    assert texts(item(mixed, "CLAIM-TRAM-02"), ".diff del, .diff ins") == ["40", "14"]
    assert texts(item(mixed, "depot"), ".diff ins") == ["not"]
    assert "content-match" in texts(item(mixed, "depot"), "dl")[0]


def test_a_silenced_warning_is_shown_and_counted(mixed):
    assert "figure-not-in-excerpt (1)" in texts(mixed, "#silenced")[0]
    assert texts(item(mixed, "CLAIM-TRAM-04"), ".finding b") == ["Silenced"]
    assert "Reason given: Ten times the fare." in texts(mixed, "#silenced")[0]


def test_only_a_sound_project_gets_a_green_headline(sound):
    assert headline(page_of(sound)) == ("passed", "The one claim passed")
    append_rows(sound, row("CLAIM-TRAM-02", "A lead.", URL, "UNVERIFIED"))
    assert headline(page_of(sound)) == ("unchecked", "No errors, but 1 of 2 claims is not checked")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"provlsp.toml": "exlude = []"}, ("failed", "1 error to mend")),
        ({"other/research/library/sources.md": b"\xe9\xff"}, ("failed", "1 error to mend")),
        ({"brief.md": "See CLAIM-TRAM-77."}, ("warning", "No errors, but 1 warning to look at")),
    ],
)
def test_a_finding_outside_every_item_decides_the_headline(sound, files, expected):
    write_files(sound, files)
    page = page_of(sound)
    assert (headline(page), len(page.css("#other .finding")), len(page.css("#passed article"))) == (expected, 1, 1)


def test_turning_an_error_off_does_not_turn_the_headline_green(sound):
    replace_in(sound / LEDGER, "/tram", "/bus")
    write_files(sound, {"provlsp.toml": '[rules]\nurl-drift = "off"\n'})
    page = page_of(sound)
    assert headline(page) == ("warning", "The settings hide 1 error")
    assert "The settings turn this rule off." in texts(page, "#silenced")[0]


def test_an_error_in_a_proposal_is_not_buried_under_its_passing_card(tmp_path):
    pack = shutil.copytree(REPOSITORY / "fixtures" / "pack", tmp_path / "pack")
    write_files(
        pack, {"more.json": [{"source_id": "src_000000000001", "new_source_type": "rumour", "reason": "Heard."}]}
    )
    page = page_of(pack)
    assert not item(page, "src_000000000001").css(".finding")
    assert "more.json" in texts(page, "#other .failed")[0]


def test_an_unreadable_row_carries_its_finding(sound):
    append_rows(sound, "| CLAIM-TRAM-02 | half a row |\n")
    assert texts(item(page_of(sound), "CLAIM-TRAM-02"), ".finding b") == ["Error"]


def test_an_empty_ledger_is_no_pass(tmp_path):
    write_files(tmp_path / "empty", {LEDGER: HEADER})
    assert headline(page_of(tmp_path / "empty"))[0] != "passed"


def test_a_failure_while_listing_evidence_is_an_error_on_the_page(sound, monkeypatch):
    monkeypatch.setattr(Library, "evidence", lambda *_, **__: 1 / 0)
    page = page_of(sound)
    assert (headline(page)[0], texts(page, "#other code")) == ("failed", ["internal-error"])


def test_two_libraries_keep_their_own_findings(sound):
    shutil.copytree(sound / "research", sound / "copy" / "research")
    replace_in(sound / "copy" / receipt_path("CLAIM-TRAM-01"), "3,100", "9,100")
    page = page_of(sound)
    assert [len(page.css(f"#{verdict} .finding")) for verdict in ("failed", "passed")] == [1, 0]


@pytest.mark.parametrize("working_folder", ["/", REPOSITORY])
@pytest.mark.parametrize("parts", [["mixed"], ["mixed", "sound"], [f"mixed/{LEDGER}"]])
def test_no_path_of_this_machine_is_in_the_page(made, monkeypatch, working_folder, parts):
    monkeypatch.chdir(working_folder)
    workspace, out = Workspace.of_paths(str(made / part) for part in parts), made / "paths.html"
    write_report(workspace, workspace.check(), str(out))
    html = out.read_text(encoding="utf-8")
    assert made.name not in html
    assert f"<li>{'mixed/' * (len(parts) - 1)}{LEDGER}: whether" in html


def test_the_command_exits_0_on_failures_and_writes_only_the_page(sound):
    (sound / receipt_path("CLAIM-TRAM-01")).unlink()
    before = read_tree(sound)
    done = provlsp(sound, "report", "--out", "new/page.html")
    assert done.returncode == 0
    assert done.stdout.startswith("Wrote new/page.html: 1 of 1 claim failed (")
    assert [name for name, data in read_tree(sound).items() if before.get(name) != data] == ["new/page.html"]
    assert provlsp(sound, "report", "--out", "new/page.html").returncode == 0


def test_nothing_to_report_on_exits_2(tmp_path):
    done = provlsp(tmp_path, "report", "--out", "page.html")
    assert (done.returncode, read_tree(tmp_path)) == (2, {})


@pytest.mark.parametrize("out", [LEDGER, "research", "pack/evidence/raw/src_000000000001.html", f"{LEDGER}/a.html"])
def test_evidence_is_never_overwritten(made, out):
    before = read_tree(made / "mixed")
    done = provlsp(made / "mixed", "report", "--out", out)
    assert (done.returncode, read_tree(made / "mixed")) == (2, before)
    assert out in done.stderr


def test_only_an_earlier_report_is_replaced(sound):
    write_files(sound, {"saved.html": "<p>A source that was saved.</p>"})
    before = read_tree(sound)
    assert provlsp(sound, "report", "--out", "saved.html").returncode == 2
    assert read_tree(sound) == before
    assert [provlsp(sound, "report", "--out", "again.html").returncode for _ in range(2)] == [0, 0]


def test_check_does_not_import_the_report(sound):
    command = [sys.executable, "-X", "importtime", "-m", "provlsp", "check"]
    imports = subprocess.run(command, cwd=sound, capture_output=True, text=True, check=True).stderr
    assert "provlsp.engine" in imports
    assert "jinja2" not in imports
    assert "provlsp.report" not in imports


def test_an_invented_statement_over_a_true_excerpt_gets_no_green_headline(sound):
    [statement] = texts(page_of(sound), ".statement")
    replace_in(sound / LEDGER, statement, "The mayor of Oslo opened a ceramics museum.")
    page = page_of(sound)
    assert headline(page) == ("unchecked", "No errors, but support for 1 statement is in doubt")
    assert "Oslo" in texts(page, ".missing bdi")


def test_unsaved_edits_are_named(sound):
    workspace, out, ledger = Workspace.of_paths([str(sound)]), sound.parent / "report.html", str(sound / LEDGER)
    workspace.files.buffers[ledger] = TextFile(ledger, (sound / LEDGER).read_text("utf-8") + "\nA note.\n")
    assert "with unsaved edits" in write_report(workspace, workspace.check(), str(out))
    assert texts(LexborHTMLParser(out.read_text("utf-8")), "#unsaved code") == [LEDGER]


def test_two_folders_of_one_name_are_told_apart(sound, tmp_path):
    page = page_of(*(shutil.copytree(sound, tmp_path / parent / "study") for parent in ("north", "south")))
    assert texts(page, ".projects code") == [f"north/study/{LEDGER}", f"south/study/{LEDGER}"]


def test_a_file_that_cites_a_claim_is_its_dependent(sound):
    write_files(sound, {"brief.md": "See CLAIM-TRAM-01."})
    assert any(each.startswith("Dependents") and "brief.md" in each for each in texts(page_of(sound), "dl div"))


def test_each_assertion_that_fails_has_its_differences(tmp_path):
    with serve(PAGES) as site:
        quotes = [RIDERS, RIDERS.replace("3,100", "9,100"), RIDERS.replace("3,100", "7,700")]
        entry = samples.reference("a", site.url("/tram"), "") | {"assert": [{"contains": each} for each in quotes]}
        write_files(tmp_path / "refs", {"refs.json": {"refs": [entry]}})
        provlsp(tmp_path / "refs", "verify", "--allow-private-network")
    assert texts(page_of(tmp_path / "refs"), ".diff del") == ["9,100", "7,700"]
