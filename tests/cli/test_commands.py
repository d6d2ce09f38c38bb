import os
import re
import shutil
import subprocess
import sys

import pytest

from provlsp import __version__
from provlsp.cli.main import COMMANDS
from provlsp.engine.rulebook import GROUPS, all_rules
from tests.support.library import HEADER, IN_ORDER, LEDGER, URL, lead, library, row
from tests.support.project import REPOSITORY, check_json, provlsp, read_tree, write_files


def test_text_underlines_the_value(tmp_path):
    write_files(tmp_path, library((row(), row(statement="水 \x1b[m", dependents="", accessed="soon"))))
    done = provlsp(tmp_path, "check")
    heading, place, line, carets = done.stdout.splitlines()[:4]
    assert (done.returncode, heading[:24], place) == (1, "error[invalid-accessed]:", f" --> {LEDGER}:5:75")
    assert carets.index("^^^^") == line.index("soon") + 1  # the wide character takes two columns
    assert "\x1b" not in done.stdout
    assert "\x1b[1;31m" in provlsp(tmp_path, "check", env=os.environ | {"FORCE_COLOR": "1"}).stdout


def test_json_places_findings_and_says_what_was_not_checked(tmp_path):
    write_files(tmp_path, library(receipt=(URL, URL + "/")))
    report = check_json(tmp_path)
    (finding,) = report["findings"]
    assert [finding[key] for key in ("path", "line", "column", "end_column", "fixable")] == [LEDGER, 5, 53, 78, True]
    assert (finding["related"][0]["line"], finding["related"][0]["column"]) == (1, 6)
    assert (report["version"], report["summary"]["errors"], report["summary"]["checked"]["claims"]) == (1, 1, 1)
    assert "without a snapshot" in report["summary"]["not_checked"][0]


def test_strict_fails_on_a_warning_and_diff_writes_nothing(tmp_path):
    write_files(tmp_path, library(("OPENED | plan |\n", "Verified | plan |")))
    before = read_tree(tmp_path)
    assert [provlsp(tmp_path, "check", *flags).returncode for flags in ([], ["--strict"])] == [0, 1]
    patch = provlsp(tmp_path, "check", "--fix", "--diff").stdout
    assert read_tree(tmp_path) == before
    assert "-" + row(status="Verified") + "\\ No newline at end of file\n+" + row() in patch


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check"], "nothing to check"),
        (["check", "gone"], "gone does not exist"),
        (["check", "--format", "xml"], "invalid choice"),
        (["chekc"], "Did you mean 'check'"),
        ([], "a command is needed"),
        (["explain", "url-drif"], "Did you mean 'url-drift'"),
        (["refetch"], "no library"),
        (["check-library"], "DIR"),
    ],
)
def test_a_wrong_call_is_one_line(tmp_path, arguments, said):
    done = provlsp(tmp_path, *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert said in done.stderr


@pytest.mark.parametrize("name", [name for group in COMMANDS.values() for name in group])
def test_each_command_has_help(tmp_path, name):
    assert provlsp(tmp_path, name, "--help").stdout.startswith(f"usage: provlsp {name}")


def test_version(tmp_path):
    assert provlsp(tmp_path, "--version").stdout == f"provlsp {__version__}\n"


def test_gate_lines(tmp_path):
    write_files(tmp_path, library(IN_ORDER[LEDGER] + lead(), **{"provlsp.toml": "rules.missing-receipt = 'off'"}))
    passed = provlsp(tmp_path, "check-library", ".")
    assert re.fullmatch(
        r"UNVERIFIED CLAIM-DAM-2: .*\nPASS library: 1 OPENED, 1 UNVERIFIED, 2 claims; receipt consistency only\n",
        passed.stdout,
    )
    write_files(tmp_path, {LEDGER: IN_ORDER[LEDGER] + lead() + row("CLAIM-9") + row("x")})
    failed = provlsp(tmp_path, "check-library", ".")
    assert (passed.returncode, failed.returncode, failed.stdout) == (0, 2, "")
    assert [line.split(": ")[0] for line in failed.stderr.splitlines()] == [
        "FAIL CLAIM-9",
        "FAIL sources.md:8",
        "UNVERIFIED CLAIM-DAM-2",
    ]
    assert provlsp(tmp_path, "check-library", "elsewhere").stderr.startswith("FAIL sources.md:1: ")


def test_init_starts_a_library_once(tmp_path):
    assert provlsp(tmp_path, "init", "site").returncode == 0
    assert (tmp_path / "site" / LEDGER).read_text().endswith(HEADER)
    assert provlsp(tmp_path, "init", "site").returncode == 2


def test_the_rule_reference_is_current(tmp_path):
    assert sum(map(len, GROUPS.values())) == len(all_rules())
    assert provlsp(tmp_path, "explain", "--markdown").stdout == (REPOSITORY / "docs/rules.md").read_text(
        encoding="utf-8"
    )
    assert all_rules()["url-drift"].summary in provlsp(tmp_path, "explain", "url-drift").stdout


def test_checking_a_plain_library_imports_nothing_heavy(tmp_path):
    write_files(
        tmp_path,
        library(IN_ORDER[LEDGER] + lead() + row("CLAIM-9"), **{"pyproject.toml": "[project]", "refs.json": {}}),
    )
    script = "import sys; from provlsp.cli.main import main; main(['check']); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    ).stdout.split()
    assert "provlsp.library.model.ledger" in modules
    assert {"pygls", "lsprotocol", "httpx", "pydantic", "mistune", "rich"}.isdisjoint(modules)


def test_an_empty_pack_and_an_empty_manifest_are_said_to_be_unchecked(tmp_path):
    write_files(tmp_path, {"pack/evidence/source-cards/.keep": "", "paper/refs.json": {"refs": []}})
    assert check_json(tmp_path)["summary"]["not_checked"] == [
        "pack/evidence/source-cards: There is no card, so nothing was audited.",
        "paper/refs.json: anything, since it has no reference.",
    ]


def test_a_merge_conflict_in_the_ledger_is_named(tmp_path):
    write_files(tmp_path, library(f"{IN_ORDER[LEDGER]}<<<<<<< HEAD\n{lead()}=======\n>>>>>>> other\n"))
    assert [each["rule"] for each in check_json(tmp_path)["findings"]] == ["merge-conflict", "ledger-row"]


def test_the_example_tells_its_story(tmp_path):
    example = shutil.copytree(REPOSITORY / "fixtures/ferry", tmp_path / "ferry")
    assert [(each["rule"], each["id"]) for each in check_json(example)["findings"]] == [
        ("excerpt-not-on-page", "CLAIM-FERRY-02"),
        ("unverified-claim", "CLAIM-FERRY-04"),
    ]
    provlsp(
        example,
        "capture",
        "CLAIM-FERRY-02",
        "--from-file",
        "pages/annual-report.html",
        "--quote",
        "cover the cost",
        "--force",
    )
    assert provlsp(example, "check", "--strict").returncode == 0
