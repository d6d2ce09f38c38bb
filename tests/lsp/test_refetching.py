"""What a re-fetch saw, how long it shows, and the ways on from it."""

from pathlib import Path

import pytest
from pygls.uris import to_fs_path

from tests.support.library import HEADER, LEDGER, RECEIPT, SENTENCE, receipt, row
from tests.support.web import reply, serve

LOCAL = {"allowPrivateNetwork": True, "allowBrowser": False}
PAGE = f"<p>The dam is old. {SENTENCE}</p><p>A later survey found that it had lost a tenth of its depth to silt.</p>"
CHANGED = PAGE.replace("dry summer", "hot summer")


@pytest.fixture
def site():
    with serve({"/dam": CHANGED, "/other": PAGE}) as site:
        yield site


@pytest.fixture
def start_changed(start_editor, site):
    """A claim whose page has changed, after a re-fetch."""

    async def start(files=None, **options):
        url = site.url("/dam")
        library = {LEDGER: HEADER + row(url=url, dependents="none"), RECEIPT: receipt(url=url)}
        editor = await start_editor(library | (files or {}), options=LOCAL | options)
        editor.result = await editor.choose(LEDGER, "Claim ID", "Re-fetch all")
        editor.open(RECEIPT)
        (editor.finding,) = await editor.expect(RECEIPT, "refetch-mismatch")
        return editor

    return start


async def test_a_mismatch_outlasts_a_note_a_rewrap_an_outage_and_a_rename(start_changed, site):
    editor = await start_changed()
    editor.type(RECEIPT, "My note.\n" + editor.text(RECEIPT))
    assert editor.covered(RECEIPT, (await editor.expect(RECEIPT, "refetch-mismatch"))[0].range) == "dry"
    editor.replace(RECEIPT, "enough\n  to last", "enough to\n  last")
    await editor.expect(RECEIPT, "refetch-mismatch")
    site.routes["/dam"] = reply("Not here.", status=404)
    await editor.command("provlsp.refetch")
    await editor.expect(RECEIPT, "refetch-mismatch", "refetch-inconclusive")
    editor.apply_edit(await editor.request("rename", LEDGER, "CLAIM-DAM-1", new_name="CLAIM-NEW"))
    renamed = RECEIPT.replace("DAM-1", "NEW")
    await editor.expect(renamed, "refetch-mismatch", "refetch-inconclusive")
    assert [(item.id, item.verdict) for item in (await editor.evidence())[0].items] == [("CLAIM-NEW", "failed")]
    site.routes["/dam"] = PAGE
    await editor.command("provlsp.refetch")
    await editor.expect(renamed, "refetch-found")
    editor.replace(renamed, "dry", "wet")
    await editor.expect(renamed)


@pytest.mark.parametrize("by_fix", [True, False])
async def test_the_new_passage_is_offered(start_changed, by_fix):
    editor = await start_changed()
    if by_fix:
        result = await editor.choose(RECEIPT, "dry", "Capture the page's new passage")
    else:
        result = await editor.command("provlsp.capture", id="CLAIM-DAM-1")
        assert "through a hot summer" in editor.questions[-1].message
    assert result["data"]["excerpt"] == SENTENCE.replace("dry", "hot")
    await editor.expect(RECEIPT)


async def test_a_capture_that_finds_the_words_ends_the_mismatch(start_changed, site):
    editor = await start_changed()
    site.routes["/dam"] = PAGE
    assert (await editor.command("provlsp.capture", id="CLAIM-DAM-1"))["ok"]
    await editor.expect(RECEIPT)


async def test_a_failed_capture_says_what_to_change(start_changed, site):
    editor = await start_changed(showResults=False)
    site.routes["/barred"] = reply("<title>Just a moment...</title>Verify you are human", status=403)

    async def failure(**given):
        return (await editor.command("provlsp.capture", id="CLAIM-DAM-1", force=True, **given))["data"]

    assert await failure() == {"mend": "quote", "nearest": SENTENCE.replace("dry", "hot")}
    assert (await failure(url=site.url("/mistyped")))["mend"] == "url"
    assert (await failure(url=site.url("/barred")))["mend"] == "fromFile"
    assert (await failure(url=site.url("/other"), published="1 May 1990"))["mend"] == "published"


async def test_files_that_cite_a_claim_are_its_dependents(start_changed):
    citing = {"plan.md": "See CLAIM-DAM-1.", "notes/a.md": "A CLAIM-DAM-1-based guess."}
    editor = await start_changed(citing | {"code.md": "```\nCLAIM-DAM-1\n```\n"})
    assert "Review notes/a.md, plan.md, then" in editor.finding.message
    assert "Dependents affected: notes/a.md, plan.md\n" in Path(to_fs_path(editor.result["report"])).read_text()
    assert len((await editor.command("provlsp.refetch", sample=True))["data"]["claims"]) == 1
    report = Path(to_fs_path((await editor.command("provlsp.report"))["report"]))
    assert "notes/a.md, plan.md" in report.read_text()


async def test_the_report_fails_a_claim_that_is_gone_from_its_page(start_changed):
    result = await (await start_changed()).command("provlsp.report")
    assert not result["ok"]
    assert "was not on the live page" in Path(to_fs_path(result["report"])).read_text()


async def test_a_fetch_is_never_carried_over_to_another_page(start_changed, site):
    editor = await start_changed()
    editor.replace(LEDGER, "/dam ", "/other ")
    await editor.expect(RECEIPT, "url-drift")
    for name in (LEDGER, RECEIPT):
        assert "Use the ledger's URL in the receipt" not in await editor.actions(name, "http")
    assert (await editor.choose(LEDGER, "http", "Capture again, from the ledger's URL"))["ok"]
    await editor.expect(RECEIPT)
    assert site.paths[-1] == "/other"
