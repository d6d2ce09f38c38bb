"""`verify DOCUMENT`, `citations` and `check`, as they are typed."""

import json
import signal
import subprocess
import sys
import threading

import docx
import pytest

from provlsp.documents.layout import SUFFIXES
from provlsp.prose.reader import FORMATS
from tests.support.documents import FALSE, TRUE, checked, quoting, rules, verified
from tests.support.project import COMMAND, provlsp, read_tree, write_files
from tests.support.web import hang, redirect, reply

LOCAL = ("--allow-private-network", "--no-browser")


def test_the_source_stands_under_the_documents_words(tmp_path, site):
    write_files(tmp_path, {"d.md": quoting(site, FALSE)})
    done = provlsp(tmp_path, "verify", "d.md", *LOCAL)
    lines = done.stdout.splitlines()
    assert (done.returncode, lines[1]) == (1, " --> d.md:1:44")
    assert lines[0].endswith('"quite" where the source has "not".')
    assert TRUE in lines[5]
    assert "  1 quotation   1 changed" in lines
    assert provlsp(tmp_path, "check").stdout.splitlines()[:6] == lines[:6]


def test_json_sarif_and_annotations(tmp_path, site):
    write_files(tmp_path, {"d.md": quoting(site, FALSE)})
    data = json.loads(provlsp(tmp_path, "verify", "d.md", "--format", "json", *LOCAL).stdout)
    (citation,), (source,) = data["citations"], data["sources"]
    assert (citation["statement"], citation["quotes"][0]["nearest"]) == (f'Inspectors wrote that "{FALSE}".', TRUE)
    assert (source["outcome"], source["route"], source["reference"], data["ok"]) == ("read", "http", None, False)
    assert json.loads(provlsp(tmp_path, "citations", "d.md", "--format", "json").stdout) == data
    (run,) = json.loads(provlsp(tmp_path, "check", "--format", "sarif").stdout)["runs"]
    assert "quote-not-in-source" in [result["ruleId"] for result in run["results"]]
    assert "file=d.md,line=1" in provlsp(tmp_path, "verify", "d.md", "--format", "github", *LOCAL).stdout


def test_standard_input_stores_nothing(tmp_path, site):
    done = provlsp(tmp_path, "verify", "-", *LOCAL, input=quoting(site, FALSE))
    assert (done.returncode, TRUE in done.stdout, read_tree(tmp_path)) == (1, True, {})


def test_citations_fetches_and_stores_nothing(tmp_path, site):
    write_files(tmp_path, files := {"d.md": quoting(site).encode()})
    done = provlsp(tmp_path, "citations", "d.md")
    assert (done.returncode, "not fetched" in done.stdout, site.paths, read_tree(tmp_path)) == (0, True, [], files)


def test_reading_nothing_is_no_pass(tmp_path, site):
    site.routes["/review"] = reply("Forbidden", status=403)
    write_files(tmp_path, {"d.md": quoting(site)})
    done = provlsp(tmp_path, "verify", "d.md", *LOCAL)
    assert (done.returncode, "nothing is confirmed" in done.stdout) == (1, True)
    assert not verified(
        tmp_path, {"d.md": quoting(site) + "\nIt has a plaza ([t](" + site.url("/tolls") + ")).\n"}, strict=True
    ).ok


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("verify plain.md", "no citation"),
        ("citations plain.md", "no citation"),
        ("verify lost.md", "does not exist"),
        ("verify .", "is a folder"),
        ("verify a.pdf", "is not Markdown"),
        ("verify plain.md --only a", "--only is for a manifest"),
        ("verify --refresh", "--refresh is for documents"),
        ("verify", "provlsp verify report.md"),
        ("verify plain.md --bibliography lost.bib", "lost.bib does not exist"),
        ("check plain.md", "never verified"),
    ],
)
def test_a_wrong_call_says_what_to_do_and_writes_nothing(tmp_path, words, said):
    write_files(tmp_path, files := {"plain.md": b"Nothing is cited.\n", "a.pdf": b"%PDF-"})
    done = provlsp(tmp_path, *words.split())
    assert (done.returncode, said in done.stderr, read_tree(tmp_path)) == (2, True, files), done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_an_interrupt_keeps_what_was_read(tmp_path, site):
    site.routes["/slow"] = hang()
    write_files(tmp_path, {"d.md": quoting(site) + "\n" + quoting(site, path="/slow")})
    command = [*COMMAND, "verify", "d.md", *LOCAL]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),  # noqa: PLW1509
    ) as running:
        while not list(tmp_path.glob(".provlsp/sources/*.json")) and running.poll() is None:
            threading.Event().wait(0.02)
        running.send_signal(signal.SIGINT)
        assert (running.wait(60), "is kept" in running.stderr.read()) == (130, True)
    counts = checked(tmp_path).projects[0].counts
    assert (counts["quotations_found"], counts["sources_not_fetched"]) == (1, 1)


def test_a_bibliography_that_was_named_is_remembered(tmp_path, site):
    files = {
        "d.md": f'Inspectors wrote that "{FALSE}" [@review].\n',
        "w.bib": f"@misc{{review, url={{{site.url('/review')}}}}}",
    }
    verified(tmp_path, files, bibliographies=[str(tmp_path / "w.bib")])
    assert rules(checked(tmp_path)) == rules(verified(tmp_path, {}, "d.md")) == ["quote-not-in-source"]
    assert rules(checked(tmp_path, {"w.bib": b"\xff\x00\xfe"})) == ["citation-unresolved"]


def test_the_settings_name_documents_and_exclude_them(tmp_path, site):
    files = {"docs/a.md": quoting(site), "docs/data.json": "{}", "docs/old/b.md": quoting(site), "c.md": quoting(site)}
    results = checked(tmp_path, files | {"provlsp.toml": 'documents = ["docs/**"]\nexclude = ["old"]\n'})
    assert ([each.project.anchor for each in results.projects], rules(results)) == (
        [str(tmp_path / "docs/a.md")],
        ["source-unchecked"],
    )
    verified(tmp_path, {}, "docs/a.md", "docs/old/b.md")
    assert (len(checked(tmp_path).projects), rules(checked(tmp_path))) == (1, [])


def test_a_store_that_git_ignores_is_still_used(tmp_path, site):
    verified(tmp_path, {"a/d.md": quoting(site, FALSE), ".gitignore": ".provlsp\n"})
    assert rules(checked(tmp_path)) == ["quote-not-in-source"]


def test_a_document_that_is_lost_or_emptied_is_told(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site)})
    assert "no citation" in checked(tmp_path, {"d.md": "Nothing.\n"}).not_checked[0]
    (tmp_path / "d.md").unlink()
    result = checked(tmp_path, {"renamed.md": quoting(site, FALSE)})
    assert (rules(result), result.fails(), result.fails(strict=True)) == (["document-missing"], False, True)
    assert rules(checked(tmp_path, {"d.md/notes": ""})) == ["unsafe-path"]


def test_a_lost_bibliography_is_told(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site), "w.bib": "@misc{a, title={A}}"}, bibliographies=[tmp_path / "w.bib"])
    (tmp_path / "w.bib").unlink()
    assert "w.bib, a bibliography of " in checked(tmp_path).not_checked[0]


def test_a_library_does_not_pass_a_document_that_was_never_verified(tmp_path, site):
    write_files(tmp_path, {"d.md": quoting(site, FALSE)})
    provlsp(tmp_path, "init")
    assert "Not checked: d.md was never verified" in provlsp(tmp_path, "check", "d.md").stdout


def test_a_word_document_is_placed_by_paragraph_and_never_edited(tmp_path, site):
    word = docx.Document()
    for text in ("The bridge", f"Inspectors wrote that “{FALSE}” [1].", "Sources", f"[1] {site.url('/review')}"):
        word.add_paragraph(text)
    word.save(tmp_path / "d.docx")
    shown = provlsp(tmp_path, "verify", "d.docx", *LOCAL).stdout
    assert ("--> d.docx, paragraph 2" in shown, "in the editor" in shown) == (True, False)


def test_one_wrong_figure_is_one_finding(tmp_path, site):
    result = verified(
        tmp_path, {"d.md": f"The bridge carried 58,000 vehicles a day ([review]({site.url('/review')})).\n"}
    )
    assert [finding.rule for finding in result.findings] == ["figure-not-in-source"]


@pytest.mark.parametrize("later", [redirect("/"), reply("Forbidden", status=403)])
def test_neither_a_front_page_nor_an_old_text_counts_as_a_reading(tmp_path, site, later):
    site.routes |= {"/": site.routes["/tolls"], "/news/2020/review": site.routes["/review"]}
    assert verified(tmp_path, {"a/d.md": quoting(site, path="/news/2020/review")}).ok
    site.routes["/news/2020/review"] = later
    assert verified(tmp_path, {}, "a/d.md", refresh=True).is_fruitless
    assert verified(tmp_path, {"b/d.md": quoting(site, path="/news/2020/review")}).is_fruitless


def test_every_format_that_is_read_is_also_found():
    assert set(SUFFIXES) == set(FORMATS)


def test_check_imports_nothing_heavy(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site)})
    script = "import sys; from provlsp.cli.main import main; main(['check']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert not {"pydantic", "httpx", "pygls", "asyncio", "selectolax"} & set(done.stdout.split())
