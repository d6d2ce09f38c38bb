"""The status and the evidence that a client shows, and the files that they count."""

import json

from tests.cards.packs import PROPOSAL, card_path, proposed, source_id, write_pack
from tests.e2e.sample import manifest
from tests.support.library import HEADER, IN_ORDER, LEDGER, RECEIPT, lead
from tests.support.project import write_files
from tests.support.web import serve

STATUS = {"statusNotifications": True}


async def test_a_deleted_file_is_not_counted_because_it_has_a_tab(start_editor, tmp_path):
    write_pack(tmp_path, {}, {})
    editor = await start_editor(IN_ORDER, options=STATUS)
    for name in (card_path(2), RECEIPT):
        editor.open(name)
        await editor.expect(name)
    for name in (card_path(2), RECEIPT):
        (tmp_path / name).unlink()
    await editor.until(lambda: editor.statuses[-1:] and editor.statuses[-1].projects[0].summary.startswith("1 card"))
    await editor.expect(LEDGER, "missing-receipt")
    editor.type(RECEIPT, editor.text(RECEIPT) + "\n")
    await editor.expect(LEDGER)


async def test_deleted_records_verify_nothing_and_block_nothing(start_editor, tmp_path):
    records = "verification/records.json"
    with serve({"/a": "<p>The ferry runs all the year round.</p>"}) as site:
        files = {"refs.json": manifest(site.url("/a"), "ferry", "runs all the year")}
        editor = await start_editor(files, options={"allowPrivateNetwork": True})
        assert (await editor.command("provlsp.verify"))["ok"]
        editor.open(records)
        await editor.expect(records)
        (tmp_path / records).unlink()
        await editor.expect("refs.json", "not-verified")
        assert (await editor.command("provlsp.verify"))["ok"]


async def test_a_rename_that_is_undone_leaves_nothing_behind(start_editor, tmp_path):
    renamed = RECEIPT.replace("DAM-1", "NEW")
    editor = await start_editor(IN_ORDER)
    editor.open(RECEIPT)
    editor.apply_edit(await editor.request("rename", LEDGER, "CLAIM-DAM-1", new_name="CLAIM-NEW"))
    await editor.expect(renamed)
    editor.type(LEDGER, IN_ORDER[LEDGER])
    await editor.expect(renamed, "orphan-receipt")
    (tmp_path / renamed).rename(tmp_path / RECEIPT)
    await editor.until(lambda: not editor.diagnostics(renamed))
    await editor.expect(LEDGER)


async def test_the_status_counts_what_was_not_checked_one_by_one(start_editor):
    references = [manifest("https://example.org/a", f"r{n}", "some words")["refs"][0] for n in range(11)]
    editor = await start_editor({"refs.json": references}, options=STATUS)
    (status, *_) = await editor.until(lambda: editor.statuses)
    assert (status.unchecked, len(status.notChecked)) == (11, 1)


async def test_the_view_has_every_problem_that_the_status_counts(start_editor, tmp_path):
    write_pack(tmp_path, {}, {"body": "<p>Please verify you are human</p>"})
    body = tmp_path / f"evidence/raw/{source_id(1)}.html"
    write_files(tmp_path, {body: body.read_text() + "<p>Added.</p>"})
    blank = json.dumps([proposed(2, new_publisher="Port", reason="")])
    editor = await start_editor({PROPOSAL: blank, "provlsp.toml": "exclud = []"})
    (pack,) = await editor.evidence()
    assert [(item.kind, item.id, item.state) for item in pack.items] == [
        ("card", source_id(1), "cached_body_edited"),
        ("card", source_id(2), "bot_check_or_captcha_detected"),
        ("problem", PROPOSAL, "invalid-override"),
        ("problem", "provlsp.toml", "invalid-settings"),
    ]


async def test_folders_of_one_name_are_told_apart(start_editor):
    roots = ["north/work/site", "south/work/site", "east"]
    editor = await start_editor({f"{root}/sources.md": HEADER + lead() for root in roots}, roots=roots)
    assert [project.name for project in await editor.evidence()] == [f"{root}/sources.md" for root in sorted(roots)]
