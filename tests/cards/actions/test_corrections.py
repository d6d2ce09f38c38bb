import json
import os

import pytest

from tests.cards.accidents import ACCIDENTS, APPLY
from tests.cards.packs import (
    CONFIG,
    LEDGER,
    LOG,
    PROPOSAL,
    REBUILDS,
    WHEN,
    card_path,
    check,
    lines,
    proposed,
    read_lines,
    recorded,
    report,
    source_id,
    write_pack,
)
from tests.support.project import provlsp, read_tree, write_files

GOOD = proposed(new_source_type="docs")
EARLIER = lines([recorded(new_publisher="Häfen\u2028")])


@pytest.fixture
def pack(tmp_path):
    write_pack(
        tmp_path,
        {},
        {"url": "https://reddit.com/a", "own": {"k": [1.5]}},
        {},
        {"log": None, "url": "https://reddit.com/b"},
    )
    write_files(tmp_path, {PROPOSAL: [GOOD], LEDGER: EARLIER})
    return tmp_path


def test_dry_run_shows_the_changes_and_writes_nothing(pack):
    before = read_tree(pack)
    done = provlsp(pack, "audit", "--from", PROPOSAL, "--rebuild-cards")
    assert f"{source_id(1)}: type secondary → docs" in done.stdout
    assert "Would rewrite 2 cards" in done.stdout
    assert json.loads(provlsp(pack, "audit", "--from", PROPOSAL, "--json").stdout)["dry_run"]
    assert (done.returncode, read_tree(pack)) == (0, before)


@pytest.mark.parametrize("written", ["2026-06-01T12:00+02:00", "2026-06-01T10:00Z"])
def test_entries_are_completed(pack, written):
    dated = proposed(3, new_publisher=None, created_at=written, operator="bo", _note="x")
    write_files(pack, {PROPOSAL: [GOOD, dated], "research.yaml": "research_os_version: 0.10\n"})
    done = provlsp(pack, *APPLY, "--operator", "Ada L", "--json")
    assert json.loads(done.stdout)["totals"]["cards_with_overrides"] == 2
    _, first, second = read_lines(pack / LEDGER)
    assert first == recorded(
        new_source_type="docs", operator="Ada L", pack_version="0.10", created_at=first["created_at"]
    )
    assert second == recorded(
        3, new_publisher=None, operator="bo", pack_version="0.10", created_at="2026-06-01T10:00:00.000Z"
    )


def test_the_preview_says_which_entries_were_applied_before(pack):
    write_files(pack, {PROPOSAL: [GOOD | {"source_id": source_id(3)}, proposed(new_publisher="Häfen\u2028")]})
    changes = json.loads(provlsp(pack, "audit", "--from", PROPOSAL, "--json").stdout)["changes"]
    assert ["repeats an entry" in change for change in changes] == [False, True]


@pytest.mark.parametrize("frozen", [False, True])
def test_fixing_never_changes_an_append_only_file_or_a_frozen_pack(pack, frozen):
    alias = "audit: {severity_thresholds: {extraction_word_count_ratio: {max_body_words: 20}}}\n"
    commas = {name: ",}".join((pack / name).read_text("utf-8").rsplit("}", 1)) for name in (LOG, LEDGER, card_path(1))}
    write_files(pack, commas | {LEDGER: commas[LEDGER] + " \n", "research.yaml": CONFIG + alias})
    write_files(pack, {"audits/freeze-receipt.json": {}} if frozen else {})
    offered = {os.path.basename(each.location.source.path) for each in check(pack).findings if each.fixes}
    assert offered == set() if frozen else offered >= {os.path.basename(LOG), os.path.basename(LEDGER)}
    before = read_tree(pack)
    provlsp(pack, "check", "--fix")
    changed = {name for name, data in read_tree(pack).items() if data != before[name]}
    assert changed == (set() if frozen else {card_path(1), "research.yaml"})


def test_the_operator_is_gits_user_else_the_login(pack):
    env = os.environ | {"GIT_CONFIG_GLOBAL": str(pack / "gitconfig"), "GIT_CONFIG_NOSYSTEM": "1", "LOGNAME": "login"}
    env = {name: value for name, value in env.items() if not name.startswith("GIT_CONFIG_COUNT")}
    provlsp(pack, *APPLY, env=env)
    write_files(pack, {"gitconfig": "[user]\nname = Ada L\n"})
    provlsp(pack, *APPLY, env=env)
    assert [entry["operator"] for entry in read_lines(pack / LEDGER)[1:]] == ["login", "Ada L"]


@pytest.mark.parametrize("saved", [EARLIER.rstrip("\n").encode(), EARLIER.encode("utf-16"), EARLIER.replace("\n", "\r").encode("utf-8-sig")])  # fmt: skip
def test_the_ledger_ends_up_as_plain_utf8_lines(pack, saved):
    write_files(pack, {LEDGER: saved})
    assert provlsp(pack, *APPLY).returncode == 0
    assert (pack / LEDGER).read_bytes().startswith(EARLIER.encode())
    assert len(read_lines(pack / LEDGER)) == 2


@pytest.mark.parametrize(
    ("files", "arguments", "said"),
    [
        ({PROPOSAL: [GOOD, GOOD | {"reason": ""}, GOOD | {"source_id": source_id(99)}]}, APPLY, "2 faults"),
        ({PROPOSAL: json.dumps([GOOD])[:-1]}, APPLY, "never closed"),
        ({PROPOSAL: GOOD}, APPLY, "a list"),
        ({card_path(1): "{}"}, APPLY, "is broken"),
        ({LEDGER: EARLIER + '{"source_id": "sr'}, APPLY, f"{LEDGER}:2:"),
        ({LEDGER: "{}\n"}, ["audit", "--rebuild-cards"], f"{LEDGER}:1:"),
        ({"audits/freeze-receipt.json": {}}, APPLY, "frozen"),
        ({"audits/freeze-receipt.json": {}}, ["audit", "--rebuild-cards"], "frozen"),
        ({}, ["audit", "--apply"], "--from"),
        ({}, ["audit", "--apply", "--from", "absent.json"], "absent.json does not exist"),
    ],
)
def test_a_refusal_changes_nothing(pack, files, arguments, said):
    write_files(pack, files)
    before = read_tree(pack)
    done = provlsp(pack, *arguments)
    assert (done.returncode, read_tree(pack)) == (2, before)
    assert said in done.stderr


@pytest.mark.parametrize(
    ("name", "arguments"), [("audits", ["audit"]), (LEDGER, APPLY), (REBUILDS, ["audit", "--rebuild-cards"])]
)
def test_nothing_is_written_through_a_link(pack, tmp_path_factory, name, arguments):
    outside = tmp_path_factory.mktemp("outside")
    write_files(outside, {"file": ""})
    (pack / name).unlink(missing_ok=True)
    (pack / name).symlink_to(outside if name == "audits" else outside / "file")
    assert (provlsp(pack, *arguments).returncode, read_tree(outside)) == (2, {"file": b""})


def test_rebuild_keeps_unknown_keys_and_is_idempotent(pack):
    before = read_tree(pack)
    assert "1 skipped" in provlsp(pack, "audit", "--rebuild-cards").stdout
    once = read_tree(pack)
    assert {name for name in once if once[name] != before.get(name)} == {card_path(1), card_path(2), REBUILDS}
    card = json.loads(once[card_path(2)])
    fresh = {
        "source_type": "forum",
        "rule_hint": "fallback:known-forum",
        "precedence_level": 6,
        "extracted_at": card["extracted_at"],
    }
    assert once[card_path(2)].decode() == json.dumps(json.loads(before[card_path(2)]) | fresh, indent=2)
    assert card["extracted_at"] != WHEN
    provlsp(pack, "audit", "--rebuild-cards")
    assert read_tree(pack) | {REBUILDS: b""} == once | {REBUILDS: b""}
    ledger = read_lines(pack / REBUILDS)
    assert [entry["changed_fields"] for entry in ledger] == [["publisher"], ["source_type"], [], [], [], []]
    assert ledger[0]["overrides_applied"] == [
        {"source_id": source_id(1), "created_at": WHEN, "new_publisher": "Häfen\u2028"}
    ]


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_leaves_whole_batches_and_no_lock(pack, accident):
    landed = accident(pack)
    assert (pack / LEDGER).read_bytes().startswith(EARLIER.encode())
    assert len(read_lines(pack / LEDGER)) == 1 + landed
    assert provlsp(pack, *APPLY).returncode == 0
    assert report(pack)["problems"] == []
