"""research-os itself reads what provlsp wrote, and reports the same. Install it with `npm ci` in oracle/."""

import json
import random
import shutil
import subprocess

import pytest

from provlsp.cards.model.models import SEVERITY_NAMES, SOURCE_TYPES
from tests.cards.accidents import ACCIDENTS, APPLY
from tests.cards.packs import (
    BOT,
    CONFIG,
    LEDGER,
    PROPOSAL,
    REBUILDS,
    RESEARCH_OS,
    kinds,
    page,
    proposed,
    read_lines,
    recorded,
    write_pack,
)
from tests.cards.urls import HINTS
from tests.support.project import REPOSITORY, provlsp, read_tree, write_files

THRESHOLDS = "audit:\n  severity_thresholds:\n    bot_check:\n      max_fetch_duration_ms_with_small_body: 40\n"
BODIES = [
    page(),
    page(),
    page(),
    page("Robot check. Access denied."),
    page("tide " * 50, head="<style>p {}</style>"),
    page("tide " * 60, head=f"<script>{'x' * 700}</script>"),
    page("tide " * 150),
    page(title="Sign in"),
    None,
]


def research_os(root, *arguments):
    assert RESEARCH_OS.exists(), "Run `npm ci --ignore-scripts` in tests/e2e/oracle."
    command = [RESEARCH_OS, "source-card", "audit", "--pack", root, *arguments]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert done.returncode == 0, done.stderr


def assert_same_report(root):
    ours = json.loads(provlsp(root, "audit", "--json").stdout)
    research_os(root)
    theirs = json.loads((root / "audits/source-card-audit.json").read_text("utf-8"))
    assert "generator" not in theirs
    assert theirs["totals"].items() <= ours["totals"].items()
    for mine, row in zip(ours["findings"], theirs["findings"], strict=True):
        assert {key: mine[key] for key in row} == row


def write_random_pack(root, seed):
    pick = random.Random(seed).choice
    sources = [
        {
            "url": url,
            "body": pick(BODIES),
            "source_type": pick(SOURCE_TYPES),
            "publisher": pick(["Häfen", None]),
            "key_points": pick([[], [], ["point " * 850]]),
            "log": pick([None, {}, {}, {"fetch_duration_ms": 30}, {"fetch_duration_ms": 70}]),
        }
        for url in [*HINTS] * 2
    ]
    write_pack(root, *sources)
    changes = [{"new_source_type": each} for each in SOURCE_TYPES] + [{"new_publisher": each} for each in ("港", None)]
    changes += [{"clear_severities": [each]} for each in SEVERITY_NAMES]
    dates = [{}, {}, {"created_at": "2026-04-01T09:00:00+05:00"}, {"created_at": "2026-04-01T06:00:00.000Z"}]
    numbers = range(1, len(sources) + 1)
    write_files(root, {PROPOSAL: [proposed(pick(numbers), **pick(changes) | pick(dates)) for _ in numbers]})


@pytest.mark.parametrize("seed", [1, 2])
def test_a_corrected_and_rebuilt_pack_gets_the_same_report(tmp_path, seed):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    write_random_pack(ours, seed)
    write_files(ours, {"research.yaml": CONFIG + THRESHOLDS})
    provlsp(ours, "check", "--fix")
    assert provlsp(ours, *APPLY).returncode == 0
    assert_same_report(ours)
    shutil.copytree(ours, theirs)
    assert provlsp(ours, "audit", "--rebuild-cards").returncode == 0
    assert_same_report(ours)

    research_os(theirs, "--rebuild-cards")
    assert timeless(read_lines(ours / REBUILDS)) == timeless(read_lines(theirs / REBUILDS))
    assert timeless(cards(ours)) == timeless(cards(theirs))
    rebuilt = cards(ours)
    research_os(ours, "--rebuild-cards")
    assert cards(ours) == rebuilt


def cards(root):
    return [json.loads(data) for _, data in sorted(read_tree(root / "evidence/source-cards").items())]


def timeless(records):
    return [record | dict.fromkeys(["rebuild_id", "rebuilt_at", "extracted_at"]) for record in records]


def test_the_example_pack(tmp_path):
    root = shutil.copytree(REPOSITORY / "fixtures/pack", tmp_path / "pack")
    assert provlsp(root, *APPLY, "--rebuild-cards").returncode == 0
    research_os(root)
    theirs = json.loads((root / "audits/source-card-audit.json").read_text("utf-8"))
    settled = ["no_action", "override_applied", "override_applied", BOT, "override_applied"]
    assert [row["kind"] for row in theirs["findings"]] == kinds(root) == settled


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_both_tools_read_the_ledger_after_an_accident(tmp_path, accident):
    write_pack(tmp_path, {})
    write_files(tmp_path, {PROPOSAL: [recorded(new_source_type="docs")]})
    research_os(tmp_path, "--apply", "--from", PROPOSAL)
    earlier = (tmp_path / LEDGER).read_bytes()
    accident(tmp_path)
    assert (tmp_path / LEDGER).read_bytes().startswith(earlier)
    assert_same_report(tmp_path)
