import pytest

from provlsp.page.read import Page
from provlsp.refs.actions.render_text import check_strings
from tests.support.project import REPOSITORY, provlsp, write_files

FERRY = "The ferry didn't stop in 15 winters."
UNCHECKED = "not checkable this way"
LOGS = REPOSITORY / "fixtures/render"


def outcome(string, text, profile=None, kind="text"):
    (result,) = check_strings({"a": string}, Page(kind, "", None, text), profile)
    return result.outcome


@pytest.mark.parametrize(
    ("string", "text", "expected"),
    [
        (FERRY, "So: The fer-\nry didn’t\nstop in 15 winters. More", "found"),
        (FERRY, "The ferry didn't\n7\n\nstop in 15 winters.", "found"),
        (FERRY, "The ferry didn't\n\n  7\n\fstop in 15 winters.", "found"),
        (FERRY, "The ferry didn't stop in\n15\n\nwinters.", "found"),
        (FERRY, "The ferry didn't stop in 115 winters.", "missing"),
        (FERRY, "The ferry didn't stop", "missing"),
        (FERRY, "", "missing"),
        (FERRY, "نص عربي فقط", "missing"),
        ("Müller's ferry", "Mller's ferry", "missing"),
        ("渡し船は動いた", "は動いた", "missing"),
        ("The ferry didn't … in 15 winters.", FERRY, "missing"),
        ("It is 10² m long", "It is 102 m long", "missing"),
        ("عبرت السفينة النهر", "ثم عبرت السفينة النهر", "found"),
        ("عبرت السفينة (12) النهر [sic].", "", UNCHECKED),
        ("המעבורת הפליגה", "", UNCHECKED),
        ("नाव चलती रही।", "", UNCHECKED),
        ("The word سفينة means a ship.", "The word ffff means a ship.", UNCHECKED),
        ("The word سفينة means a ship.", "The word ffff means a shop.", "missing"),
        ("The word سفينة means a ship.", "", "missing"),
        ("", FERRY, UNCHECKED),
    ],
)
def test_outcome(string, text, expected):
    assert outcome(string, text) == expected


def test_a_profile_loosens_the_comparison():
    assert [outcome("café", "cafe", profile) for profile in (None, "latin")] == ["missing", "found"]


def test_a_pdf_cannot_show_an_exponent():
    assert outcome("It is 10² m long", "It is 102 m long", kind="pdf") == UNCHECKED
    assert outcome("It is 10² m long", "It is 10 m long", kind="pdf") == "missing"


def one_page_pdf(text):
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 99]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        f"4 0 obj<<>>stream\nBT /F 9 Tf 9 9 Td ({text}) Tj ET\nendstream endobj\ntrailer<</Root 1 0 R>>"
    )


@pytest.mark.parametrize(
    ("name", "content", "status"),
    [
        ("out.pdf", one_page_pdf(FERRY), 0),
        ("out.pdf", one_page_pdf("Something else."), 1),
        ("out.pdf", one_page_pdf(""), 2),
        ("out.html", "<p>The <b>ferry</b> didn&rsquo;t stop in 15 winters.</p>", 0),
        ("out.html", f"<p>Title</p><p hidden>{FERRY}</p><!-- {FERRY} -->", 1),
        ("out.txt", FERRY.encode("utf-16"), 0),
        ("out.txt", b"caf\xe9 " + FERRY.encode(), 0),
        ("out.txt", b"\0\1\2\3" + FERRY.encode(), 2),
    ],
    ids=lambda value: value if value in ("out.pdf", "out.html", "out.txt") else "",
)
def test_kinds_of_output(tmp_path, name, content, status):
    write_files(tmp_path, {name: content, "embeds.json": {"a": FERRY}})
    assert provlsp(tmp_path, "render-check", "--text", name, "--expect", "embeds.json").returncode == status


def test_each_string_has_its_own_outcome(tmp_path):
    write_files(tmp_path, {"out.txt": FERRY, "embeds.json": {"a": FERRY, "b": "عبرت السفينة"}})
    call = ["render-check", "--text", "out.txt", "--expect", "embeds.json", "--log", LOGS / "notes-only.log"]
    done = provlsp(tmp_path, *call)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, f"out.txt: 1 of 2 strings found, 1 {UNCHECKED}.")
    assert provlsp(tmp_path, *call, "--log", LOGS / "pdflatex.log").returncode == 1
    write_files(tmp_path, {"embeds.json": {"b": "عبرت السفينة", "c\x1b": FERRY.replace("15", "16")}})
    done = provlsp(tmp_path, *call)
    assert done.returncode == 1
    assert 'c\\x1b: missing: "16" where the output has "15"' in done.stdout


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("", "nothing to check"),
        ("--text out.txt", "go together"),
        ("--log empty.log", "empty.log is empty"),
        ("--log absent.log", "absent.log does not exist"),
        ("--log out.pdf", "not a log"),
        ("--text out.txt --expect none.json", "none.json holds no string"),
        ("--text out.txt --expect wrong.json", "wrong.json:1:7"),
    ],
)
def test_nothing_checked_is_never_a_pass(tmp_path, call, said):
    files = {
        "out.txt": FERRY,
        "out.pdf": one_page_pdf("x"),
        "empty.log": "\n",
        "none.json": {},
        "wrong.json": '{"a": 1}',
    }
    write_files(tmp_path, files)
    done = provlsp(tmp_path, "render-check", *call.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr


@pytest.mark.parametrize(
    ("log", "status", "said"),
    [
        ("Dear Sam, the figures are attached.\n", 0, "not checked: nothing in it shows a build"),
        ("bash: line 3: lualatex: command not found\n", 1, "1 build error"),
        ("/bin/sh: 1: pdflatex: not found\n", 1, "1 build error"),
        ("make[1]: *** [book.pdf] Error 1\n", 1, "1 build error"),
    ],
)
def test_a_log_of_no_build_gets_no_all_clear(tmp_path, log, status, said):
    write_files(tmp_path, {"build.log": log})
    done = provlsp(tmp_path, "render-check", "--log", "build.log")
    assert (done.returncode, said in done.stdout) == (status, True)
