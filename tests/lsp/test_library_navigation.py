import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.support.library import HEADER, IN_ORDER, LEDGER, RECEIPT, SENTENCE, URL, lead, library, receipt, row

PLAN = "notes/plan.md"
FILES = library(
    HEADER
    + row(statement="It held <b>1,350</b>.")
    + row("CLAIM-DAM-10", dependents="CLAIM-DAM-1", status="UNVERIFIED"),
    "About CLAIM-DAM-1\n" + receipt(f"  {SENTENCE} CLAIM-DAM-1\n"),
    **{
        PLAN: "😀 [CLAIM-DAM-1](../research/library/receipts/CLAIM-DAM-1.md), not CLAIM-DAM-10 or https://a.example/CLAIM-DAM-1\n"
    },
)


async def test_hover_definition_and_references(start_editor):
    editor = await start_editor(FILES)
    editor.open(PLAN)
    hover = await editor.request("hover", PLAN, "CLAIM-DAM-1", 3)
    assert editor.covered(PLAN, hover.range) == "CLAIM-DAM-1"
    assert all(
        part in hover.contents.value for part in ("OPENED", r"\<b\>1,350", f"]({URL})", f"> {SENTENCE}", "No snapshot")
    )
    assert await editor.request("hover", PLAN, "not", 1) is None
    assert (await editor.request("definition", PLAN, "CLAIM-DAM-1")).uri == editor.uri(RECEIPT)
    assert (await editor.request("definition", PLAN, "CLAIM-DAM-10")).uri == editor.uri(LEDGER)
    places = await editor.request("references", LEDGER, "CLAIM-DAM-1", context=types.ReferenceContext(False))
    assert sorted(editor.name(place.uri) for place in places) == [PLAN, PLAN, RECEIPT, LEDGER]


async def test_rename_moves_the_receipt_and_leaves_evidence_alone(start_editor):
    silence = '[[silence]]\nrule = "accessed-drift"\nid = "CLAIM-DAM-1"\nreason = "Known."\n'
    editor = await start_editor(FILES | {"provlsp.toml": silence})
    await editor.expect(PLAN, "cites-unverified")
    assert editor.covered(PLAN, await editor.request("prepareRename", PLAN, "CLAIM-DAM-1")) == "CLAIM-DAM-1"
    for refused in ("CLAIM-dam-10", "../x"):
        with pytest.raises(JsonRpcException, match=r"already has|cannot name"):
            await editor.request("rename", PLAN, "CLAIM-DAM-1", new_name=refused)
    editor.apply_edit(await editor.request("rename", PLAN, "CLAIM-DAM-1", new_name="CLAIM-NEW"))
    assert editor.text(PLAN) == FILES[PLAN].replace("CLAIM-DAM-1", "CLAIM-NEW", 2)
    assert editor.text(RECEIPT.replace("DAM-1", "NEW")) == FILES[RECEIPT].replace("CLAIM-DAM-1", "CLAIM-NEW", 1)
    assert editor.text("provlsp.toml") == silence.replace("DAM-1", "NEW")
    await editor.expect(LEDGER, "unverified-claim", "acted-on-unverified")


async def test_completion(start_editor):
    editor = await start_editor(
        library(IN_ORDER[LEDGER] + lead().replace("UNVERIFIED", "UN"), "tool: wget\n\n", **{PLAN: "See CLAIM-D."})
    )

    async def offered(name, needle, shift):
        return [item.text_edit.new_text for item in await editor.request("completion", name, needle, shift) or ()]

    assert await offered(PLAN, "CLAIM-D", 7) == ["CLAIM-DAM-1", "CLAIM-DAM-2"]
    assert await offered(PLAN, "See", 2) == []
    assert await offered(LEDGER, "UN |", 2) == ["OPENED", "UNVERIFIED"]
    assert await offered(RECEIPT, "\n\n", 1) == [
        f"url: {URL}",
        "fetched_at: ",
        "result: ",
        "published: 7 June 2025",
        "excerpt: |\n  ",
    ]


async def test_symbols_links_hints_and_lenses(start_editor):
    editor = await start_editor(
        library(
            IN_ORDER[LEDGER] + row("CLAIM-2", url="javascript:go()", statement="Silt."), receipt("  Too   short.\n")
        )
    )
    assert [symbol.name for symbol in await editor.request("documentSymbol", LEDGER)] == ["CLAIM-DAM-1", "CLAIM-2"]
    assert [
        symbol.name for symbol in await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("silt"))
    ] == ["CLAIM-2"]
    assert [link.target for link in await editor.request("documentLink", LEDGER)] == [URL]
    (hint,) = await editor.request("inlayHint", RECEIPT, range=types.Range(types.Position(0, 0), types.Position(99, 0)))
    assert (hint.label, hint.position) == ("10/80 characters", editor.position(RECEIPT, "short.", 6))
    assert [lens.command.title for lens in await editor.request("codeLens", RECEIPT)] == [
        "Re-fetch CLAIM-DAM-1",
        "Capture again, with a snapshot",
    ]


async def test_formatting_aligns_claim_tables_only(start_editor):
    other = "|a|b|\n|-|-|\n\n"
    editor = await start_editor(
        library(other + "> Claim ID|Domain\n> :-|-:\n> |CLAIM-DAM-1|水 \\| x|\n> | CLAIM-2 |\n")
    )
    options = types.FormattingOptions(2, True)
    editor.apply_edits(LEDGER, await editor.request("formatting", LEDGER, options=options))
    assert (
        editor.text(LEDGER)
        == other
        + "> | Claim ID    | Domain  |\n> | :---------- | ------: |\n> | CLAIM-DAM-1 | 水 \\| x |\n> | CLAIM-2 |\n"
    )
    assert not await editor.request("formatting", RECEIPT, options=options)
