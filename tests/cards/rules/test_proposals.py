import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.cards.audit import bodies
from provlsp.cards.project import Pack
from provlsp.cards.schemas import SCHEMAS
from provlsp.core.edits import edited
from provlsp.core.files import Disk
from provlsp.core.findings import NewFile
from tests.cards.packs import (
    BOT,
    CONFIG,
    IDENTITY,
    LEDGER,
    LOG,
    PROPOSAL,
    TITLE,
    WHEN,
    card_path,
    check,
    kinds,
    lines,
    marked,
    proposed,
    recorded,
    source_id,
    workspace,
    write_pack,
)
from tests.support.project import REPOSITORY, write_files

GOOD = proposed(new_source_type="docs")
FAULTS = [
    (GOOD | {"reason": " "}, '" "'),
    (GOOD | {"new_source_type": "Docs"}, '"Docs"'),
    (GOOD | {"source_id": "src_1"}, '"src_1"'),
    (GOOD | {"url": None}, "null"),
    (proposed(new_pubisher="X"), '"new_pubisher"'),
    (proposed(new_publisher=""), '""'),
    (proposed(clear_severities=[BOT, "captcha"]), '"captcha"'),
    (proposed(clear_severities=[]), "[]"),
    (proposed(new_source_type=None), "null"),
    (proposed(), "{"),
    ({"source_id": source_id(1), "new_publisher": "X"}, "{"),
    ("docs", '"docs"'),
]


@pytest.mark.parametrize(("entry", "underlined"), FAULTS)
def test_a_fault_is_on_its_key_or_value_and_fails_the_schema(tmp_path, entry, underlined):
    write_pack(tmp_path, {})
    write_files(tmp_path, {PROPOSAL: [GOOD | {"_why": [1]}, entry]})
    assert marked(tmp_path) == [("invalid-override", underlined)]
    assert not jsonschema.Draft202012Validator(SCHEMAS["overrides"]()).is_valid([entry])


@pytest.mark.parametrize("time", ["yesterday", "20260302T080000Z", "2026-02-30", "0001-01-01T00:00+01:00"])
def test_a_time_must_be_one_that_both_tools_read(tmp_path, time):
    write_pack(tmp_path, {})
    assert marked(tmp_path, {PROPOSAL: json.dumps([GOOD | {"created_at": time}])}) == [
        ("invalid-override", f'"{time}"')
    ]


def test_an_entry_from_the_future_is_refused_in_a_proposal_and_named_in_the_ledger(tmp_path):
    write_pack(tmp_path, {})
    late = {"new_publisher": "Port", "created_at": "2962-01-01T00:00:00Z"}
    write_files(tmp_path, {PROPOSAL: [proposed(**late)], LEDGER: lines([recorded(**late)])})
    found = [(each.rule, each.severity, each.location.text) for each in check(tmp_path).findings]
    assert found == [("invalid-override", severity, '"2962-01-01T00:00:00Z"') for severity in ("warning", "error")]


def test_the_example_pack_fits_the_schemas():
    root = REPOSITORY / "fixtures/pack"
    jsonschema.validate(json.loads((root / PROPOSAL).read_text()), SCHEMAS["overrides"]())
    jsonschema.validate(json.loads((root / card_path(3)).read_text()), SCHEMAS["source-card"]())


def test_a_mistyped_id_gets_the_nearest_card(tmp_path):
    write_pack(tmp_path, {})
    write_files(tmp_path, {PROPOSAL: [GOOD | {"source_id": "src_00000000000f"}]})
    (finding,) = check(tmp_path).findings
    assert (finding.rule, TITLE in finding.message) == ("unknown-source", True)
    assert json.loads(edited(finding.location.source, finding.fixes[0].changes)) == [GOOD]


def test_ledger_lines_take_effect_only_if_research_os_reads_them(tmp_path):
    write_pack(tmp_path, {}, {})
    entries = [
        GOOD | {"url": "u", "operator": "ada", "created_at": WHEN},
        recorded(2, new_publisher="P", note="x"),
        recorded(9, new_publisher="P"),
    ]
    write_files(tmp_path, {LEDGER: lines(entries) + "\n \n"})
    assert kinds(tmp_path) == ["no_action", "override_applied"]
    assert [(each.rule, each.severity, each.location.line_number) for each in check(tmp_path).findings] == [
        ("invalid-override", "error", 1),
        ("invalid-override", "error", 2),
        ("unportable-file", "warning", 5),
        ("unknown-source", "warning", 3),
    ]


def test_which_files_are_proposals(tmp_path):
    bad = [GOOD | {"reason": ""}]
    listing = [{"source_id": source_id(1), "reason": "", "publisher": "P"}]
    write_pack(tmp_path / "pack", {})
    write_pack(tmp_path / "pack/inner", {}, {})
    files = {
        "pack/a/Overrides-2.json": [1],
        "pack/fixes.json": bad,
        "loose.json": bad,
        "pack/audits/stale-sources.json": listing,
    }
    write_files(
        tmp_path,
        files
        | {
            "other.json": [listing[0] | {"title": "T"}],
            "overrides.json": {},
            "pack/inner/overrides.json": [proposed(2, new_publisher="P")],
        },
    )
    found = {each.location.source.path for each in workspace(tmp_path).check().findings}
    assert found == {str(tmp_path / name) for name in ("pack/a/Overrides-2.json", "pack/fixes.json", "loose.json")}


@pytest.mark.parametrize("name", ["fixes.json", "pack/fixes.json"])
@pytest.mark.parametrize("rest", ["", ', "rea": ', ', "reasn": "x"', ', "reason": "x", "source_type": "docs"'])
def test_a_proposal_stays_one_while_a_key_is_typed(tmp_path, name, rest):
    write_pack(tmp_path / "pack", {})
    write_files(tmp_path, {name: f'[{{"source_id": "{source_id(1)}"{rest}}}]'})
    assert {each.location.source.path for each in workspace(tmp_path).check().findings} == {str(tmp_path / name)}


def test_a_draft_does_not_join_a_proposal_that_was_applied(tmp_path):
    write_pack(tmp_path, {"title": "Moths"}, {"publisher": None})
    old = {"clear_severities": [IDENTITY]}
    write_files(tmp_path, {PROPOSAL: [proposed(**old)], LEDGER: lines([recorded(**old, created_at="2026-01-01")])})
    (fix,) = next(each.fixes for each in check(tmp_path).findings if each.rule == "publisher-missing")
    assert fix.changes[0].path == str(tmp_path / "proposed-overrides-2.json")


def test_a_proposal_with_no_pack_says_what_was_not_checked(tmp_path):
    write_files(tmp_path, {"overrides.json": [GOOD]})
    results = workspace(tmp_path).check()
    assert (results.findings, len(results.not_checked)) == ([], 1)


@pytest.mark.parametrize("existing", [None, "", "[]", json.dumps([GOOD], indent="\t"), "[{"])
def test_a_draft_lacks_only_its_reason_and_is_offered_once(tmp_path, existing):
    write_pack(tmp_path, {"title": "Moths"})
    write_files(tmp_path, {} if existing is None else {PROPOSAL: existing})

    def offered():
        return next(each.fixes for each in check(tmp_path).findings if each.rule == "source-identity-mismatch")

    ((_, (change,), safe),) = offered()
    if isinstance(change, NewFile):
        path, text = change
        assert not Path(path).exists()
    else:
        path, text = change.location.source.path, edited(change.location.source, [change])
    Path(path).write_text(text)
    assert json.loads(text)[-1] == {"source_id": source_id(1), "clear_severities": [IDENTITY], "reason": ""}
    assert (safe, offered(), ("invalid-override", '""') in marked(tmp_path)) == (False, [], True)


def test_a_keystroke_parses_no_body(tmp_path, monkeypatch):
    write_pack(tmp_path, {}, {})
    parses, parser, disk = [], bodies.LexborHTMLParser, Disk()
    monkeypatch.setattr(bodies, "LexborHTMLParser", lambda text: parses.append(text) or parser(text))
    tuned = "audit: {severity_thresholds: {bot_check: {max_body_words_with_marker: 150}}}"
    for buffers in ({}, {PROPOSAL: "[{"}, {PROPOSAL: json.dumps([GOOD])}, {"research.yaml": tuned}):
        workspace(tmp_path, buffers, disk).check()
    assert len(parses) == 2


def test_rejecting_a_foreign_file_imports_no_parser(tmp_path):
    write_files(tmp_path, {"a.json": [{"name": "src_a"}]})
    script = (
        "import sys; from provlsp.cards.project import recognise_proposal; from provlsp.core.files import Files\n"
        "import provlsp.cards.catalog\n"
        "print(recognise_proposal(Files(), sys.argv[1], []), {'pydantic', 'yaml', 'selectolax'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.json"], text=True) == "None set()\n"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    root = tmp_path_factory.mktemp("pack")
    write_pack(root, {"publisher": None}, {"title": "Moths"})
    entry = recorded(2, clear_severities=[BOT], new_publisher="P", created_at="2026-01-01")
    config = CONFIG + "audit:\n  severity_thresholds:\n    bot_check:\n      max_response_time_ms: 20\n"
    write_files(root, {PROPOSAL: [GOOD, entry], LEDGER: lines([entry]), "research.yaml": config})
    return root


PIECES = st.sampled_from([*'{}[],:"\\\n\r -*&#0🌊', "null", "[]", "{}", '""', "\\ud800", "\0", "1e999"])


@given(st.sampled_from([PROPOSAL, LEDGER, LOG, card_path(1), "research.yaml"]), st.data())
def test_no_edit_breaks_the_check_or_the_editor(sample, name, data):
    text, at = (sample / name).read_text(), 0
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + "".join(data.draw(st.lists(PIECES, max_size=3)))
            + text[at + data.draw(st.sampled_from([0, 1, 6, 18, 9999])) :]
        )
    places = [each.location for each in check(sample, {name: text}).findings]
    context = workspace(sample, {name: text}).context(str(sample))
    editor, source = Pack(str(sample)).editor(context), context.files.read(str(sample / name))
    answers = [
        *editor.completions(source, at),
        *editor.symbols(source),
        *editor.links(source),
        editor.hover(source, at),
    ]
    places += [each.location for each in answers if each]
    assert all(0 <= start <= end <= len(place.text) for place, start, end in places)
