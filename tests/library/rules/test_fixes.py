import pytest

from tests.support.library import (
    EXCERPT,
    HEADER,
    IN_ORDER,
    LEDGER,
    RECEIPT,
    URL,
    apply_fix,
    check,
    found,
    lead,
    library,
    receipt,
    row,
    safely_fixed,
)
from tests.support.project import provlsp, read_tree, write_files


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "files",
    [
        library((URL, f"<{URL}>")),
        library((URL, f"**[dam]({URL})**")),
        library(("CLAIM-DAM-1", "[`CLAIM-DAM-1`](receipts/CLAIM-DAM-1.md)")),
        library(("OPENED", "*Verified*")),
        library((row(), row()[2:-3] + "\n")),
        library((row(), "\n\n" + row())),
        library((row(), "| | | | | | | | |\n" + row())),
        library(receipt=("\n  ", "\n")),
        library(receipt=("excerpt: |\n ", "excerpt:")),
        library(receipt=receipt(url=f'"{URL}"', fetched_at="'2025-07-01T08:00:00+00:00'").replace("|", "|-")),
    ],
)
def test_safe_fixes_restore_the_plain_form(tmp_path, files, newline):
    write_files(tmp_path, {name: text.replace("\n", newline) for name, text in files.items()})
    fixed = safely_fixed(tmp_path)
    assert fixed.results.findings == []
    ((source, text),) = fixed.texts.items()
    assert text == IN_ORDER[LEDGER if source.path.endswith("sources.md") else RECEIPT].replace("\n", newline)


@pytest.mark.parametrize(
    "files",
    [
        library((URL, URL + "/")),
        library((URL, f"[https://other.example/]({URL})")),
        library((URL, f"[water.example/da]({URL})")),
        library(receipt=receipt("\nNotes: I recall " + EXCERPT.replace("  ", ""))),
        library(receipt=receipt(EXCERPT.replace("  ", "") + "\n## Notes\n\nMy own view.\n")),
        library(receipt=("excerpt: |", "excerpt: | # verbatim")),
        library(("7 June", "8 June")),
        library(("2025-07-01", "2025-09-01")),
        library(IN_ORDER[LEDGER] + row("CLAIM-DAM-3") + row("CLAIM-a b")),
    ],
)
def test_no_safe_fix_touches_evidence(tmp_path, files):
    assert any(finding.fixes for finding in check(tmp_path, files).findings)
    assert safely_fixed(tmp_path).texts == {}


def test_indenting_stops_at_the_next_field_and_at_trailing_notes(tmp_path):
    head, tail = receipt().replace("tool: wget\n", ""), "\nnotes: mine\ntool: wget\n"
    write_files(tmp_path, library(receipt=head.replace("\n  ", "\n") + tail))
    assert list(safely_fixed(tmp_path).texts.values()) == [head + tail]


def test_fix_keeps_the_encoding(tmp_path):
    write_files(tmp_path, library(IN_ORDER[LEDGER].replace("OPENED", "Verified").encode("utf-16")))
    assert provlsp(tmp_path, "check", "--fix", "--strict").returncode == 0
    assert read_tree(tmp_path)[LEDGER] == IN_ORDER[LEDGER].encode("utf-16")


@pytest.mark.parametrize(
    ("files", "title"),
    [
        (library((URL, URL + "/")), "Use the receipt's URL"),
        (library(receipt=(URL, URL + "/")), "Use the ledger's URL"),
        (library(("7 June 2025", "2025-06-07")), "Use the receipt's date"),
        (library(("| 7 June 2025 |", "| |")), "Use the receipt's date"),
        (library(receipt=("published: 7", "published: 8")), "Use the ledger's date"),
        (library(("2025-07-01", "2025-09-01")), "Set Accessed"),
        (library(("Dependents", "Users")), "Rename the column"),
        (library(receipt=(f"url: {URL}\n", "")), "Add the url field"),
        (library(receipt=(f"url: {URL}", "url:")), "Take url"),
        (library(receipt=("fetched_at:", "Fetched at:")), "Write fetched_at:"),
    ],
)
def test_chosen_fixes(tmp_path, files, title):
    write_files(tmp_path, files)
    apply_fix(tmp_path, title)
    assert read_tree(tmp_path) == {name: text.encode() for name, text in IN_ORDER.items()}


def test_a_scaffold_asks_for_exactly_the_evidence(tmp_path):
    write_files(tmp_path, {LEDGER: IN_ORDER[LEDGER]})
    apply_fix(tmp_path, "Scaffold receipt")
    assert found(tmp_path) == [("missing-field", f"{name}:") for name in ("fetched_at", "tool", "result", "excerpt")]


@pytest.mark.parametrize(
    "ledger",
    [
        HEADER + lead().rstrip(),
        (HEADER + lead()).replace("| C", "> | C").replace("\n| -", "\n> | -") + "\nEnd.",
        "# Sources",
    ],
)
def test_an_orphan_gets_a_row_that_asks_for_its_statement(tmp_path, ledger):
    write_files(tmp_path, library(ledger, receipt(EXCERPT)))
    apply_fix(tmp_path, "Add a row")
    assert [rule for rule, _ in found(tmp_path) if rule != "unverified-claim"] == ["missing-cell"] * 2
