import asyncio
import json

import pytest
from lsprotocol import types

from tests.cards.packs import (
    BOT,
    IDENTITY,
    LEDGER,
    LOG,
    PROPOSAL,
    TITLE,
    WORDS,
    card_path,
    lines,
    proposed,
    read_lines,
    recorded,
    source_id,
    write_pack,
)
from tests.support.project import read_tree, write_files

CARD = card_path(1)


@pytest.fixture
def pack(tmp_path):
    write_pack(tmp_path, {"url": "https://docs.tides.example/a"}, {"title": "Tidal *gauges* 🌊"})
    return tmp_path


async def test_from_a_finding_to_override_applied(pack, start_editor):
    editor = await start_editor()
    editor.open(CARD)
    (finding,) = await editor.expect(CARD, "source-type-mismatch")
    assert editor.covered(CARD, finding.range) == '"secondary"'

    await editor.choose(CARD, '"secondary"', 'Draft an override: set the type to "docs"')
    assert json.loads(editor.text(PROPOSAL)) == [{"source_id": source_id(1), "new_source_type": "docs", "reason": ""}]
    (blank,) = await editor.expect(PROPOSAL, "invalid-override")
    assert editor.covered(PROPOSAL, blank.range) == '""'
    refused = await editor.choose(PROPOSAL, "source_id", "Apply these overrides")
    assert (refused["ok"], editor.questions) == (False, [])

    editor.replace(PROPOSAL, '""', '"It is the manual."')
    await editor.expect(PROPOSAL)
    editor.answers = [None]
    await editor.choose(PROPOSAL, "source_id", "Apply these overrides")
    assert "type secondary → docs" in editor.questions[-1].message
    assert not (pack / LEDGER).exists()
    assert (await editor.choose(PROPOSAL, "source_id", "Apply these overrides"))["ok"]
    await editor.expect(CARD)
    assert read_lines(pack / LEDGER)[0]["reason"] == "It is the manual."

    hover = (await editor.request("hover", PROPOSAL, source_id(1), 5)).contents.value
    assert "`override_applied`" in hover
    assert "Type: **docs** by override; the card has secondary" in hover
    audited = await editor.choose(CARD, "title", "Audit pack")
    assert audited["report"] == editor.uri("audits/source-card-audit.md")
    assert (
        json.loads((pack / "audits/source-card-audit.json").read_text("utf-8"))["findings"][0]["kind"]
        == "override_applied"
    )

    assert (await editor.choose(CARD, "title", "Rebuild cards"))["data"] == {"changed": [source_id(1)]}
    assert "Rewrite 1 card" in editor.questions[-1].message
    assert json.loads((pack / CARD).read_text())["source_type"] == "docs"


async def completed(editor, name, text):
    """The completions at the | in `text`, by label."""
    editor.type(name, text.replace("|", ""))
    found = await editor.request("completion", name, "", text.index("|"))
    return {item.label: item for item in getattr(found, "items", found) or ()}


async def test_completion_in_half_typed_files(pack, start_editor):
    editor = await start_editor()
    ids = await completed(editor, PROPOSAL, '[{"source_id": "src_|}]')
    assert {label: item.detail for label, item in ids.items()} == {
        source_id(1): TITLE,
        source_id(2): "Tidal *gauges* 🌊",
    }
    assert ids[source_id(1)].label_details.description == TITLE
    editor.apply_edits(PROPOSAL, [ids[source_id(2)].text_edit])
    assert json.loads(editor.text(PROPOSAL)) == [{"source_id": source_id(2)}]

    assert "benchmark" in await completed(editor, PROPOSAL, '[{"new_source_type": |}]')
    assert set(await completed(editor, PROPOSAL, f'[{{"clear_severities": ["{BOT}", "|"]}}]')) == {WORDS, IDENTITY}
    keys = await completed(editor, PROPOSAL, '[{"reason": "🌊", "|"}]')
    assert ("new_publisher" in keys, "reason" in keys) == (True, False)
    assert source_id(1) in await completed(editor, LEDGER, '{}\n{"source_id": "|"}')
    thresholds = await completed(
        editor, "research.yaml", "audit:\n  severity_thresholds:\n    identity_mismatch:\n      min|"
    )
    assert [item.text_edit.new_text for item in thresholds.values()] == ["min_overlap_threshold: 0.2"]


async def test_navigation_and_lenses(pack, start_editor):
    write_files(pack, {PROPOSAL: [proposed(2, new_publisher="P")]})
    editor = await start_editor()
    editor.open(PROPOSAL)
    target = await editor.request("definition", PROPOSAL, source_id(2))
    assert editor.name((target[0] if isinstance(target, list) else target).uri) == card_path(2)
    assert r"Tidal \*gauges\*" in (await editor.request("hover", PROPOSAL, source_id(2))).contents.value
    assert [symbol.name for symbol in await editor.request("documentSymbol", PROPOSAL)] == [source_id(2)]
    editor.open(LOG)
    assert editor.uri(f"evidence/raw/{source_id(1)}.html") in [
        link.target for link in await editor.request("documentLink", LOG)
    ]
    titles = [lens.command.title for lens in await editor.request("codeLens", PROPOSAL)]
    assert titles == ["Apply these overrides", "Audit pack", "Rebuild cards"]


async def test_a_frozen_pack_is_only_audited(pack, start_editor):
    write_files(pack, {PROPOSAL: [proposed(new_publisher="P")], "audits/freeze-receipt.json": {}})
    editor = await start_editor()
    editor.open(CARD)
    await editor.expect(CARD, "source-type-mismatch")
    assert [title for title in await editor.actions(CARD, '"secondary"') if "Silence" not in title] == ["Audit pack"]
    result = await editor.command("provlsp.applyOverrides", uri=editor.uri(PROPOSAL), confirmed=True)
    assert (result["ok"], "frozen" in result["message"], (pack / LEDGER).exists()) == (False, True, False)


async def test_thresholds_act_as_they_are_typed(pack, start_editor):
    editor = await start_editor()
    block = "audit:\n  severity_thresholds:\n    bot_check:\n      max_body_words_with_marker: many\n"
    editor.type("research.yaml", block)
    (finding,) = await editor.expect("research.yaml", "invalid-threshold")
    assert editor.covered("research.yaml", finding.range) == "many"
    editor.replace(
        "research.yaml",
        "max_body_words_with_marker: many",
        "max_bytes_for_fast_response: 9000\n      max_response_time_ms: 900",
    )
    await editor.expect(card_path(2), "bot-check-or-captcha-detected")


@pytest.mark.parametrize(("name", "command"), [(LEDGER, "provlsp.applyOverrides"), (CARD, "provlsp.rebuildCards")])
async def test_unsaved_edits_are_never_overwritten(pack, start_editor, name, command):
    write_files(pack, {PROPOSAL: [proposed(new_publisher="P")], LEDGER: lines([recorded(new_publisher="Harbour")])})
    before = read_tree(pack)
    editor = await start_editor()
    editor.replace(name, "Harbour", "Port")
    result = await editor.command(command, uri=editor.uri(name), confirmed=True)
    assert (result["ok"], "unsaved" in result["message"], read_tree(pack)) == (False, True, before)


async def test_a_proposal_outside_goes_to_the_pack_with_its_sources(tmp_path, start_editor):
    write_pack(tmp_path / "one", {})
    write_pack(tmp_path / "two", {}, {})
    editor = await start_editor()
    editor.open("fixes.json", json.dumps([proposed(2, new_publisher="P"), proposed(3, new_publisher="P")]))
    await editor.expect("fixes.json", "unknown-source")
    editor.type("fixes.json", json.dumps([proposed(1, new_publisher="P")]))
    assert "Several packs" in (await editor.choose("fixes.json", "reason", "Apply these overrides"))["message"]
    editor.type("fixes.json", json.dumps([proposed(2, new_publisher="P")]))
    assert (await editor.choose("fixes.json", "reason", "Apply these overrides"))["ok"]
    assert [(tmp_path / name / LEDGER).exists() for name in ("one", "two")] == [False, True]


async def test_a_half_typed_proposal_outside_is_completed_from_every_pack(tmp_path, start_editor):
    write_pack(tmp_path / "one", {})
    write_pack(tmp_path / "two", {}, {})
    editor = await start_editor()
    await editor.command("provlsp.audit", uri=editor.uri("one"))  # by its end both packs are known
    assert set(await completed(editor, "fixes.json", '[{"source_id": "src_|"}]')) == {source_id(1), source_id(2)}
    assert "reason" in await completed(editor, "fixes.json", f'[{{"source_id": "{source_id(2)}", "rea|": ""}}]')
    await editor.expect("fixes.json", "invalid-override")


async def test_the_reports_are_of_the_saved_files(pack, start_editor):
    editor = await start_editor()
    editor.replace(CARD, '"secondary"', '"docs"')
    result = await editor.choose(CARD, "title", "Audit pack")
    assert result["data"]["totals"]["source_type_mismatches"] == 1
    assert "Unsaved edits in 1 file were left out." in result["message"]


@pytest.mark.parametrize("command", ["provlsp.applyOverrides", "provlsp.rebuildCards"])
async def test_a_cancelled_command_writes_nothing_even_if_its_question_is_then_answered(pack, start_editor, command):
    write_files(pack, {PROPOSAL: [proposed(new_publisher="P")]})
    before, asked, answer = read_tree(pack), asyncio.Event(), asyncio.Event()
    editor = await start_editor()
    del editor.client.protocol.fm.features[types.WINDOW_SHOW_MESSAGE_REQUEST]

    @editor.client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)
    async def hesitate(params):
        asked.set()
        await answer.wait()
        return params.actions[0]

    running = asyncio.create_task(editor.command(command, uri=editor.uri(PROPOSAL)))
    await editor.until(asked.is_set)
    (token,) = editor.client.progress_reports
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    assert (await running)["cancelled"]
    answer.set()
    assert (await editor.command("provlsp.audit"))["ok"]
    assert {name: data for name, data in read_tree(pack).items() if not name.startswith("audits/")} == before


async def test_overrides_go_to_the_active_pack_and_say_so(tmp_path, start_editor):
    write_pack(tmp_path / "rivers", {})
    write_pack(tmp_path / "tides", {})
    editor = await start_editor({"tides/corrections.json": [proposed(new_publisher="Port")]})
    refused = await editor.command("provlsp.applyOverrides", uri=editor.uri(f"rivers/{CARD}"))
    assert (refused["message"][:32], editor.questions) == ("The pack rivers has no proposal.", [])
    done = await editor.command("provlsp.applyOverrides", uri=editor.uri(f"tides/{CARD}"))
    for said in (editor.questions[0].message, done["message"]):
        assert "from corrections.json to the pack tides" in said


async def test_an_entry_that_would_have_no_effect_is_warned_of(pack, start_editor):
    entries = [proposed(2, new_publisher="Port"), proposed(2, new_publisher="Quay")]
    entries.append(proposed(1, new_source_type="forum", created_at="2020-01-01T00:00:00.000Z"))
    editor = await start_editor({LEDGER: lines([recorded(new_source_type="docs")]), PROPOSAL: entries})
    warnings = await editor.expect(PROPOSAL, "overruled-override", "overruled-override")
    assert [editor.covered(PROPOSAL, each.range) for each in warnings] == ['"Port"', '"forum"']
    assert (await editor.command("provlsp.applyOverrides"))["ok"]
    assert editor.questions[0].message.count("would have no effect") == 2
    await editor.expect(PROPOSAL)
