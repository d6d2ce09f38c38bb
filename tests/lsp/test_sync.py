"""Diagnostics follow the buffers and the disk."""

import shutil
import sys

import pytest
from lsprotocol import types

from tests.support.library import HEADER, IN_ORDER, LEDGER, RECEIPT, URL, lead, library, receipt, row
from tests.support.project import REPOSITORY, check_json, write_files


async def test_typing_in_one_file_updates_the_other(start_editor):
    editor = await start_editor(IN_ORDER)
    editor.replace(RECEIPT, URL, URL + "/")
    (drift,) = await editor.expect(LEDGER, "url-drift")
    assert (drift.source, drift.related_information[0].location.uri) == ("provlsp", editor.uri(RECEIPT))
    await editor.expect(RECEIPT, "url-drift")
    editor.replace(LEDGER, URL, URL + "/")
    await editor.expect(RECEIPT)
    editor.close(RECEIPT)  # unsaved, so the disk counts again
    await editor.expect(RECEIPT, "url-drift")
    editor.close(LEDGER)
    await editor.expect(LEDGER)
    await editor.expect(RECEIPT)


async def test_outside_changes_are_seen_without_a_watcher(start_editor, tmp_path):
    editor = await start_editor({"notes.md": "| Claim ID |\n| - |\n", "docs/sources.md": "# Reading"})
    editor.open("notes.md")
    editor.open("docs/sources.md")
    write_files(tmp_path / "new", {LEDGER: IN_ORDER[LEDGER]})
    await editor.expect(f"new/{LEDGER}", "missing-receipt")
    write_files(tmp_path / "new", {RECEIPT: receipt(tool="")})
    await editor.expect(f"new/{RECEIPT}", "missing-field")
    await editor.expect(f"new/{LEDGER}")
    shutil.rmtree(tmp_path / "new")
    await editor.expect(f"new/{RECEIPT}")
    assert all(name.startswith("new/") for name in editor.published)


async def test_roots_come_and_go(start_editor):
    editor = await start_editor({f"{root}/sources.md": HEADER + lead() for root in "abc"}, roots=["a", "b"])
    for root in "ab":
        await editor.expect(f"{root}/sources.md", "unverified-claim")
    assert "c/sources.md" not in editor.published
    added, removed = ([types.WorkspaceFolder(editor.uri(root), root)] for root in "ca")
    event = types.WorkspaceFoldersChangeEvent(added, removed)
    editor.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
    await editor.expect("c/sources.md", "unverified-claim")
    await editor.expect("a/sources.md")


async def test_without_a_root_an_open_file_brings_its_project(start_editor):
    editor = await start_editor(library(("OPENED", "done"), **{"a b/plän.md": "CLAIM-NO-1"}), roots=[])
    editor.open(RECEIPT)
    await editor.expect(LEDGER, "invalid-status")
    await editor.expect("a b/plän.md", "unknown-claim")
    editor.close(RECEIPT)
    await editor.expect(LEDGER)


async def test_a_ledger_that_was_never_saved_and_one_that_is_excluded(start_editor):
    editor = await start_editor({"provlsp.toml": "exclude = ['old']"})
    editor.open("old/sources.md", HEADER + row())
    editor.open("sources.md", HEADER + row())
    await editor.expect("sources.md", "missing-receipt")
    assert list(editor.published) == ["sources.md"]
    editor.type("provlsp.toml", "rules.missing-receipt = 'off'\nexclud = []")
    await editor.expect("provlsp.toml", "invalid-settings")
    await editor.expect("sources.md")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_positions(start_editor, encoding):
    editor = await start_editor(IN_ORDER, encoding=encoding)
    assert editor.initialized.capabilities.position_encoding == encoding
    editor.open(RECEIPT, "\ufeff" + receipt(url="😀"))
    editor.open(LEDGER, f"A\u2028B\f\x85\n\n{HEADER}{row(domain='😀é水', status='Verified')}".replace("\n", "\r\n"))
    diagnostics = await editor.expect(LEDGER, "legacy-status", "url-drift")
    assert {editor.covered(LEDGER, each.range) for each in diagnostics} == {"Verified", URL}
    assert editor.covered(RECEIPT, (await editor.expect(RECEIPT, "url-drift"))[0].range) == "😀"
    await editor.choose(LEDGER, "Verified", "Write OPENED")
    assert editor.text(LEDGER).endswith(row(domain="😀é水").replace("\n", "\r\n"))


async def test_a_flood_is_capped_with_errors_first(start_editor):
    editor = await start_editor({"sources.md": HEADER + "".join(lead(f"CLAIM-{n}") for n in range(1200)) + row()})
    diagnostics = await editor.expect("sources.md", "missing-receipt", "too-many-findings", *["unverified-claim"] * 999)
    assert "1,201" in diagnostics[-1].message


async def test_a_failing_rule_is_shown_once_and_the_others_go_on(start_editor):
    script = "from provlsp.library.rules import rows; rows.ids = lambda ledger: 1 / 0; from provlsp.lsp.server import serve; serve()"
    editor = await start_editor(IN_ORDER, command=[sys.executable, "-c", script])
    await editor.expect(LEDGER, "internal-error")
    editor.replace(LEDGER, "OPENED", "done")
    await editor.expect(LEDGER, "internal-error", "invalid-status")
    assert len(editor.client.messages) == 1
    assert ["ZeroDivisionError" in each.message for each in editor.client.log_messages] == [True]


async def test_status_evidence_and_a_bad_option(start_editor):
    editor = await start_editor(
        library(IN_ORDER[LEDGER] + lead() + row("CLAIM-3")),
        options={"statusNotifications": True, "allowPrivateNetwork": "yes"},
    )
    (project,) = (await editor.client.protocol.send_request_async("provlsp/evidence", {})).projects
    assert [(item.state, item.verdict) for item in project.items] == [
        ("OPENED, no snapshot", "unchecked"),
        ("UNVERIFIED", "unchecked"),
        ("OPENED, no receipt", "failed"),
    ]
    status = (await editor.until(lambda: editor.statuses))[-1]
    assert (status.errors, status.projects[0].name) == (1, LEDGER)
    assert "must be true or false" in editor.client.messages[0].message


async def test_the_server_and_check_agree_on_every_example(start_editor, tmp_path):
    shutil.copytree(REPOSITORY / "fixtures", tmp_path / "all")
    editor = await start_editor(
        library(("OPENED", "done"), ("tool: wget", "tool:"), **{"plan.md": "😀 CLAIM-NO-1"}), encoding="utf-32"
    )
    expected = {
        (each["path"], each["line"], each["column"], each["rule"], each["message"])
        for each in check_json(tmp_path)["findings"]
    }

    def shown():
        return {
            (name, d.range.start.line + 1, d.range.start.character + 1, d.code, d.message)
            for name in editor.published
            for d in editor.diagnostics(name)
        }

    await editor.until(lambda: shown() == expected)
    assert len(expected) > 5
