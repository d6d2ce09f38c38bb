"""Quick fixes, capture and re-fetch."""

import asyncio
import threading

import pytest
from lsprotocol import types

from tests.support.library import HEADER, IN_ORDER, LEDGER, RECEIPT, SENTENCE, URL, lead, library, receipt, row
from tests.support.project import read_tree, write_files
from tests.support.web import hang, serve

LOCAL = {"allowPrivateNetwork": True}
EVIDENCE = ["missing-field"] * 4
PAGE = f"<p>{SENTENCE}</p><p>A later survey found that the reservoir had lost a tenth of its depth to silt since it was built.</p>"


@pytest.fixture
def site():
    with serve({"/dam": PAGE}) as site:
        yield site


@pytest.mark.parametrize("profile", ["neovim", "visual-studio-code", "emacs"])
async def test_scaffolding_one_and_all(start_editor, profile):
    editor = await start_editor({LEDGER: HEADER + row() + row("CLAIM-2") + row("CLAIM-3") + lead()}, profile=profile)
    await editor.choose(LEDGER, "CLAIM-DAM-1", "Scaffold receipt")
    asked = await editor.expect(RECEIPT, *EVIDENCE)
    assert [each.message.split()[0] for each in asked] == ["fetched_at", "tool", "result", "excerpt"]
    await editor.choose(LEDGER, "CLAIM-2", "Scaffold all 2 missing")
    await editor.expect(LEDGER, "unverified-claim")
    await editor.expect(RECEIPT.replace("DAM-1", "3"), *EVIDENCE)


async def test_a_scaffold_never_replaces_a_file(start_editor, tmp_path):
    editor = await start_editor({LEDGER: IN_ORDER[LEDGER]})
    offered = (await editor.actions(LEDGER, "CLAIM-DAM-1"))["Scaffold receipt for CLAIM-DAM-1"]
    write_files(tmp_path, {RECEIPT: "mine"})
    assert not (await editor.client.code_action_resolve_async(offered)).edit.document_changes
    assert not any(title.startswith("Scaffold") for title in await editor.actions(LEDGER, "CLAIM-DAM-1"))


async def test_scaffolding_hundreds(start_editor, tmp_path):
    editor = await start_editor({LEDGER: HEADER + "".join(row(f"CLAIM-{n}") for n in range(201))})
    assert (await editor.choose(LEDGER, "CLAIM-0", "Scaffold all 201"))["ok"]
    await editor.expect(LEDGER)
    assert len(read_tree(tmp_path)) == 202


async def test_fix_all_and_the_choices_it_leaves(start_editor):
    editor = await start_editor(library((row(), row(url=f"<{URL}/>", status="Verified")), ("\n  ", "\n")))
    (on_save,) = (await editor.actions(LEDGER, "#", only=["source.fixAll"])).values()
    assert [editor.name(change.text_document.uri) for change in on_save.edit.document_changes] == [LEDGER]
    await editor.choose(LEDGER, "Verified", "Fix all that is safe")
    await editor.expect(LEDGER, "url-drift")
    await editor.expect(RECEIPT, "url-drift")
    await editor.choose(RECEIPT, URL, "Use the receipt's URL")
    await editor.expect(LEDGER)
    assert editor.texts == IN_ORDER


@pytest.mark.parametrize("settings", [{}, {"pyproject.toml": "[tool.provlsp]\nexclude = []"}])
async def test_silencing_waits_for_a_reason(start_editor, settings):
    editor = await start_editor(library(("1,350", "1,900"), **settings))
    name = next(iter(settings), "provlsp.toml")
    await editor.choose(LEDGER, "1,900", "Silence figure-not-in-excerpt")
    await editor.expect(name, "invalid-settings")
    await editor.expect(LEDGER, "figure-not-in-excerpt")
    editor.replace(name, 'reason = ""', 'reason = "Rounded."')
    await editor.expect(LEDGER)


async def test_capture_without_an_input_box(start_editor, site, tmp_path):
    editor = await start_editor({LEDGER: HEADER + row(url=site.url("/dam"), published="unknown")}, options=LOCAL)
    editor.type(LEDGER, "Unsaved words.\n\n" + editor.text(LEDGER))
    assert (await editor.choose(LEDGER, "CLAIM-DAM-1", "Capture from the page"))["data"] == {"needs": ["quote"]}
    editor.type(RECEIPT, "My note.\n" + editor.text(RECEIPT) + "  the reservoir\n")
    editor.answers = [0]
    assert (await editor.choose(RECEIPT, "the reservoir", "Capture from the page"))["ok"]
    assert [action.title[:16] for action in editor.questions[0].actions] == ["1. On 7 June 202", "2. A later surve"]
    await editor.expect(RECEIPT)
    await editor.expect(LEDGER)
    assert (editor.text(RECEIPT)[:8], editor.text(LEDGER)[:14]) == ("My note.", "Unsaved words.")
    assert "Unsaved" not in (tmp_path / LEDGER).read_text()

    target = await editor.request("definition", RECEIPT, "megalitres")
    assert editor.covered(editor.name(target.uri), target.range) == SENTENCE
    editor.replace(RECEIPT, "dry", "wet")
    assert editor.covered(RECEIPT, (await editor.expect(RECEIPT, "excerpt-not-on-page"))[0].range) == "wet"


async def test_capture_tells_a_prompting_client_what_it_needs(start_editor, site):
    editor = await start_editor({LEDGER: HEADER}, options=LOCAL | {"showResults": False})
    given = {"id": "CLAIM-DAM-1"}
    assert (await editor.command("provlsp.capture", **given))["data"]["needs"] == [
        "url",
        "statement",
        "domain",
        "quote",
    ]
    given |= {"url": site.url("/dam"), "statement": "Silt.", "domain": "Water", "quote": "the reservoir"}
    assert len((await editor.command("provlsp.capture", **given))["data"]["candidates"]) == 2
    assert (await editor.command("provlsp.capture", **given, candidate=2))["report"] == editor.uri(RECEIPT)
    assert (await editor.command("provlsp.capture", **given, candidate=2))["data"] == {"needs": ["force"]}
    assert "must be of the type" in (await editor.command("provlsp.capture", id=7))["message"]
    assert editor.client.messages == []


async def test_typing_during_a_capture_is_never_overwritten(start_editor, site):
    typed = threading.Event()
    site.routes["/dam"] = lambda request: typed.wait(30) and PAGE
    editor = await start_editor({LEDGER: HEADER + row(url=site.url("/dam"))}, options=LOCAL)
    editor.open(RECEIPT, "excerpt: dry summer")
    capture = asyncio.create_task(editor.command("provlsp.capture", uri=editor.uri(RECEIPT)))
    await editor.until(lambda: site.requests)
    editor.type(RECEIPT, "excerpt: dry summer, I think")
    await editor.actions(RECEIPT, "dry")
    typed.set()
    assert "edited during the fetch" in (await capture)["message"]
    assert editor.text(RECEIPT) == "excerpt: dry summer, I think"


@pytest.mark.parametrize(
    ("options", "said"), [({}, "the setting allowPrivateNetwork"), (LOCAL | {"allowNetwork": False}, "not trusted")]
)
async def test_nothing_is_fetched_unless_the_client_allows_it(start_editor, site, options, said):
    editor = await start_editor({LEDGER: HEADER + row(url=site.url("/dam"))}, options=options)
    assert said in (await editor.command("provlsp.capture", id="CLAIM-DAM-1", quote="dry summer"))["message"]
    assert site.requests == []


async def test_cancelling_the_progress_stops_a_capture(start_editor, site, tmp_path):
    site.routes["/dam"] = hang()
    editor = await start_editor({LEDGER: HEADER + row(url=site.url("/dam"))}, options=LOCAL)
    capture = asyncio.create_task(editor.command("provlsp.capture", id="CLAIM-DAM-1", quote="dry summer"))
    await editor.until(lambda: site.requests)
    (token,) = editor.client.progress_reports
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    assert (await capture)["cancelled"]
    assert list(read_tree(tmp_path)) == [LEDGER]


async def test_commands_find_their_project_or_say_why_not(start_editor):
    editor = await start_editor()
    assert "There is no library" in (await editor.command("provlsp.refetch"))["message"]
    for folder in ("a", "b"):
        assert (await editor.command("provlsp.init", uri=editor.uri(folder)))["report"] == editor.uri(
            f"{folder}/{LEDGER}"
        )
        await editor.expect(f"{folder}/{LEDGER}", "ledger-empty")
    assert "2 projects fit" in (await editor.command("provlsp.refetch"))["message"]
    assert "no OPENED claim" in (await editor.command("provlsp.refetch", uri=editor.uri("a")))["message"]


async def test_no_command_runs_on_faulty_settings(start_editor):
    editor = await start_editor(IN_ORDER | {"provlsp.toml": "contakt = 'a'"})
    assert 'Did you mean "contact"' in (await editor.command("provlsp.refetch"))["message"]


async def test_a_seed_repeats_a_sample(start_editor, site):
    rows = "".join(row(f"CLAIM-{n}", url=site.url("/dam")) for n in range(30))
    editor = await start_editor({LEDGER: HEADER + rows}, options=LOCAL)
    first = (await editor.command("provlsp.refetch", sample=True))["data"]
    again = (await editor.command("provlsp.refetch", sample=True, seed=first["seed"]))["data"]
    assert [each["id"] for each in again["claims"]] == [each["id"] for each in first["claims"]]
    assert "--" not in (await editor.command("provlsp.refetch", seed=1))["message"]


@pytest.mark.parametrize(("old", "new"), [("CLAIM-dám.1", "CLAIM-dam-1"), ("D-01", "CLAIM-D-01")])
async def test_the_fix_for_an_unsafe_id_is_a_rename(start_editor, tmp_path, old, new):
    text = "See {0}, a {0}-based guess, {1}2 and https://a.example/{1}.\n"
    files = {LEDGER: HEADER + row(old), RECEIPT.replace("CLAIM-DAM-1", old): receipt(), "a.md": text.format(old, old)}
    editor = await start_editor(files)
    await editor.choose(LEDGER, old, f"Change the ID to {new}")
    await editor.expect(LEDGER)
    assert editor.text("a.md") == text.format(new, old)
    assert [path.name for path in (tmp_path / RECEIPT).parent.iterdir()] == [f"{new}.md"]


@pytest.mark.parametrize(("old", "has"), [("7", "7"), ("claim DÁM/1", "CLAIM-DAM-1")])
async def test_an_unsafe_id_takes_its_receipt_and_no_other_words(start_editor, old, has):
    files = {LEDGER: HEADER + row(old), RECEIPT.replace("CLAIM-DAM-1", has): receipt(), "a.md": "On 7 June."}
    editor = await start_editor(files)
    await editor.choose(LEDGER, old, "Change the ID")
    await editor.expect(LEDGER)
    assert (editor.text("a.md"), editor.text(LEDGER).count("CLAIM-")) == ("On 7 June.", 1)


async def test_a_rename_takes_in_an_id_with_an_ending(start_editor):
    editor = await start_editor(IN_ORDER | {"a.md": "A CLAIM-DAM-1-based guess, unlike CLAIM-DAM-1-b."})
    editor.apply_edit(await editor.request("rename", "a.md", "CLAIM", new_name="CLAIM-NEW"))
    assert editor.text("a.md") == "A CLAIM-NEW-based guess, unlike CLAIM-DAM-1-b."
