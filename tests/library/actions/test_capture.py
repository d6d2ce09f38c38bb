import quopri
import subprocess
import time

import pytest

from provlsp.core.text import TextFile
from provlsp.library.model.receipt import Receipt
from tests.support.library import HEADER, LEDGER, RECEIPT, SENTENCE, apply_fix, check, found, lead, receipt, row
from tests.support.project import COMMAND, provlsp, read_tree, write_files
from tests.support.web import redirect, reply, serve

PAGE = f"""<title>Dam</title><p>Updated 2 July 2025</p><h1>The dam</h1><p>Rain was scarce. {SENTENCE} Pumps were tested.</p>
<p>The northern spillway was repaired last winter, at a cost that the council has yet to publish.</p>
<p>The southern spillway was repaired this spring, at a cost that the council has since published.</p>"""
LOCAL = "--allow-private-network"
NEW_ROW = ("--statement", "It held 1,350 | less.", "--domain", "Water")


@pytest.fixture
def site(tmp_path):
    write_files(tmp_path, {LEDGER: HEADER})
    with serve({"/dam": PAGE}) as site:
        yield site


def capture(root, site, quote="1,350 megalitres", *more, path="/dam"):
    return provlsp(root, "capture", "CLAIM-DAM-1", "--url", site.url(path), "--quote", quote, *NEW_ROW, LOCAL, *more)


def fields(root):
    return Receipt(TextFile("", (root / RECEIPT).read_text())).values


def test_a_few_words_become_a_checked_claim(tmp_path, site):
    started = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    assert capture(tmp_path, site, "HELD 1,350  megalitres").returncode == 0
    values = fields(tmp_path)
    assert (values["excerpt"], values["result"], values["published"]) == (SENTENCE, "200", "unknown")
    assert values["fetched_at"] >= started
    results = check(tmp_path)
    assert results.findings == []
    assert "1 of 1 excerpt backed by a snapshot" in results.projects[0].summary


def test_an_existing_lead_is_opened_and_other_lines_stay(tmp_path, site):
    own = row(url=site.url("/dam"), status="UNVERIFIED", dependents="none")
    before = f"\ufeffNotes \n\n{HEADER}{own}{lead()}\nEnd".replace("\n", "\r\n")
    write_files(tmp_path, {LEDGER: before})
    assert provlsp(tmp_path, "capture", "CLAIM-DAM-1", "--quote", "dry summer", LOCAL).returncode == 0
    today = fields(tmp_path)["fetched_at"][:10]
    assert read_tree(tmp_path)[LEDGER].decode() == before.replace("2025-07-01 | UNVERIFIED", f"{today} | OPENED", 1)


def test_the_excerpt_reaches_to_the_date(tmp_path, site):
    assert capture(tmp_path, site, "dry summer", "--published", "2 July 2025").returncode == 0
    assert fields(tmp_path)["excerpt"] == f"Updated 2 July 2025 The dam Rain was scarce. {SENTENCE}"
    assert found(tmp_path) == []


def test_an_ambiguous_quote_lists_its_candidates(tmp_path, site):
    done = capture(tmp_path, site, "spillway was repaired")
    assert done.returncode == 1
    assert "--candidate 1: The northern" in done.stderr
    assert capture(tmp_path, site, "spillway was repaired", "--candidate", "2").returncode == 0
    assert fields(tmp_path)["excerpt"].startswith("The southern spillway")


@pytest.mark.parametrize(
    ("route", "arguments", "said"),
    [
        (
            reply("Your export is being prepared.", status=202),
            [],
            "could not be looked for: the server answered HTTP 202",
        ),
        (PAGE, [SENTENCE.replace("not ", "")], "which is not enough"),
        (PAGE, ["350 megalitres"], "not on the page"),
        (PAGE, ["dry summer", "--published", "3 July 2025"], "does not show the date"),
        (PAGE, ["dry summer", "--published", "2 JULY 2025"], '"2 July 2025"'),
        (reply(PAGE, status=404), [], "404"),
        ("<title>Just a moment...</title>Checking your browser", ["Checking your browser"], "--from-file"),
        ('<div id="root"></div><script src="/app.js"></script>', [], "JavaScript"),
        (
            "<h1>404 Not Found</h1><p>Sorry, the page that you asked for could not be found. It may have been moved or deleted.</p>",
            ["could not be found"],
            "error page",
        ),
        ("<p>Only 1,350 megalitres.</p>", [], "fewer than the 80"),
    ],
)
def test_a_failure_writes_nothing(tmp_path, site, route, arguments, said):
    site.routes["/dam"] = route
    done = capture(tmp_path, site, *arguments)
    assert (done.returncode, read_tree(tmp_path)) == (1, {LEDGER: HEADER.encode()})
    assert said in done.stderr


def test_a_filled_receipt_needs_force_and_keeps_its_notes(tmp_path, site):
    write_files(tmp_path, {LEDGER: HEADER + row(), RECEIPT: f"Research as of July\n\n{receipt()}notes: mine"})
    refused = capture(tmp_path, site)
    assert (refused.returncode, site.paths) == (2, [])
    assert "--force" in refused.stderr
    assert capture(tmp_path, site, "dry summer", "--force").returncode == 0
    text = (tmp_path / RECEIPT).read_text()
    assert text.startswith(f"Research as of July\n\nurl: {site.url('/dam')}\n")
    assert text.endswith(f"  {SENTENCE}\nnotes: mine")
    assert found(tmp_path) == []


def test_a_saved_page_says_so_and_no_snapshot_stores_none(tmp_path, site):
    write_files(tmp_path, {"saved.html": PAGE})
    assert capture(tmp_path, site, "dry summer", "--from-file", "saved.html", "--no-snapshot").returncode == 0
    assert "not fetched by provlsp" in fields(tmp_path)["result"]
    assert (site.paths, sorted(read_tree(tmp_path)), found(tmp_path)) == ([], [RECEIPT, LEDGER, "saved.html"], [])


def test_a_page_saved_as_a_single_file_is_read_as_a_page(tmp_path, site):
    page = quopri.encodestring(f"<meta charset=utf-8><p hidden>Secret</p><p>Café</p>{PAGE}".encode()).decode()
    head = 'From: <Saved by Blink>\nContent-Type: multipart/related;\n\ttype="text/html";\n\tboundary="b"\n\n'
    part = "--b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    write_files(tmp_path, {"saved.mhtml": f"{head}{part}{page}\n--b--\n".replace("\n", "\r\n")})
    assert capture(tmp_path, site, "dry summer", "--from-file", "saved.mhtml").returncode == 0
    assert fields(tmp_path)["excerpt"] == SENTENCE
    (snapshot,) = (data.decode() for name, data in read_tree(tmp_path).items() if name.endswith(".txt"))
    assert snapshot.startswith("Café\n")


@pytest.mark.parametrize(
    ("page", "quote", "start"),
    [
        ("<p>" + "خانه‌ها را می‌بیند. " * 9 + "پایان.", "پایان", "خانه‌ها را"),
        ("<p>" + "<ruby>内容<rt>ないよう</rt></ruby>を読んだ。" * 20 + "終わり。", "終わり", "内容を読んだ。内容を"),
        (
            f"<p>It fell to 5<sup><a href=#n>3</a></sup> per cent. {SENTENCE}<p>Contact",
            "fell to 5 per",
            "It fell to 5³ per",
        ),
    ],
    ids=["joiners", "ruby", "footnote"],
)
def test_the_excerpt_reads_as_the_page_does_and_is_long_enough(tmp_path, site, page, quote, start):
    site.routes["/dam"] = page
    assert capture(tmp_path, site, quote).returncode == 0
    assert (tmp_path / RECEIPT).read_text("utf-8").partition("excerpt: |\n  ")[2].startswith(start)
    assert {rule for rule, _ in found(tmp_path)} <= {"figure-not-in-excerpt"}


def test_a_redirect_is_recorded(tmp_path, site):
    site.routes["/old"] = redirect("/dam")
    capture(tmp_path, site, path="/old")
    assert fields(tmp_path)["result"] == f"200 (redirected to {site.url('/dam')})"


def test_captures_at_the_same_time_all_land(tmp_path, site):
    arguments = ["--url", site.url("/dam"), "--quote", "dry summer", *NEW_ROW, LOCAL]
    runs = [
        subprocess.Popen([*COMMAND, "capture", f"CLAIM-{n}", *arguments], cwd=tmp_path, stdout=subprocess.DEVNULL)
        for n in range(4)
    ]
    assert [run.wait() for run in runs] == [0] * 4
    results = check(tmp_path)
    assert (results.findings, results.projects[0].counts["excerpts_backed_by_snapshot"]) == ([], 4)


@pytest.mark.parametrize(
    ("old", "new", "underlined"),
    [("dry", "wet", "wet"), ("not enough", "enough", "is enough"), ("the town", "the whole town", "whole")],
)
def test_a_doctored_excerpt_is_underlined_and_restored(tmp_path, site, old, new, underlined):
    capture(tmp_path, site)
    true = (tmp_path / RECEIPT).read_text()
    write_files(tmp_path, {RECEIPT: true.replace(old, new)})
    assert found(tmp_path) == [("excerpt-not-on-page", underlined)]
    apply_fix(tmp_path, "Use the page's own wording")
    assert (tmp_path / RECEIPT).read_text() == true


def test_snapshot_damage(tmp_path, site):
    capture(tmp_path, site)
    (snapshot,) = (tmp_path / "research/library/snapshots").iterdir()
    text = snapshot.read_bytes()
    snapshot.write_bytes(text.replace(b"\n", b"\r\n"))
    assert found(tmp_path) == []
    snapshot.write_bytes(text.replace(b"Rain", b"Snow"))
    assert [rule for rule, _ in found(tmp_path)] == ["snapshot-damaged"]
    assert capture(tmp_path, site, "dry summer", "--force").returncode == 0
    assert snapshot.read_bytes() == text
    snapshot.unlink()
    assert [rule for rule, _ in found(tmp_path)] == ["snapshot-damaged"]
    write_files(tmp_path, {RECEIPT: (tmp_path / RECEIPT).read_text().replace("sha256:", "../../")})
    assert [rule for rule, _ in found(tmp_path)] == ["snapshot-damaged"]


def test_a_note_under_an_empty_excerpt_is_kept(tmp_path, site):
    write_files(tmp_path, {RECEIPT: "url:\nexcerpt: |\n\nTODO ask for last year's figures.\n"})
    assert capture(tmp_path, site).returncode == 0
    assert (tmp_path / RECEIPT).read_text().endswith(f"  {SENTENCE}\n\nTODO ask for last year's figures.\n")


def test_a_row_edited_during_the_fetch_keeps_the_edit(tmp_path, site):
    def edit_meanwhile(request):
        write_files(tmp_path, {LEDGER: HEADER + row(url=site.url("/dam"), domain="Dams")})
        return PAGE

    site.routes["/dam"] = edit_meanwhile
    write_files(tmp_path, {LEDGER: HEADER + row(url=site.url("/dam"))})
    assert provlsp(tmp_path, "capture", "CLAIM-DAM-1", "--quote", "dry summer", LOCAL).returncode == 0
    assert "| Dams |" in (tmp_path / LEDGER).read_text()
