"""Documents in the editor, through the real server."""

import pytest
from lsprotocol import types

from tests.support.documents import FALSE, REVIEW, ROUTES, TRUE, quoting
from tests.support.web import reply, serve

NETWORK = {"allowPrivateNetwork": True, "allowBrowser": False, "statusNotifications": True}


@pytest.fixture
def site():
    with serve(dict(ROUTES)) as served:
        yield served


@pytest.fixture
def start_verified(start_editor):
    async def start(files):
        editor, name = await start_editor(files, options=NETWORK), next(iter(files))
        editor.open(name)
        editor.result = await editor.command("provlsp.verifyDocument", uri=editor.uri(name))
        assert editor.result["data"], (editor.result, editor.client.log_messages)
        return editor

    return start


async def test_the_lens_verifies_and_each_keystroke_is_then_checked_offline(start_editor, site):
    editor = await start_editor({"d.md": quoting(site, FALSE)}, options=NETWORK)
    editor.open("d.md")
    (lens,) = await editor.request("codeLens", "d.md")
    assert (lens.command.title, editor.diagnostics("d.md"), site.paths) == ("Verify This Document", [], [])
    result = await editor.command(lens.command.command, **lens.command.arguments[0])
    assert (result["ok"], result["data"]["counts"]["quotations_changed"]) == (False, 1)
    (wrong,) = await editor.expect("d.md", "quote-not-in-source")
    assert editor.covered("d.md", wrong.range) == "quite"
    (passage,) = wrong.related_information
    assert editor.covered(editor.name(passage.location.uri), passage.location.range) == TRUE
    await editor.choose("d.md", "quite", "Use the source's wording")
    await editor.expect("d.md")
    assert (editor.text("d.md"), site.paths) == (quoting(site), ["/review"])


@pytest.mark.parametrize(
    "text",
    [
        "# Notes\n\nNothing is cited [here](other.md).\n",
        "[![build](https://example.org/b.svg)](https://example.org/ci)\n\n    git clone https://example.org/x\n",
    ],
)
async def test_markdown_that_cites_nothing_is_offered_nothing(start_editor, text):
    editor = await start_editor({"notes.md": text})
    editor.open("notes.md")
    assert not await editor.request("codeLens", "notes.md")
    assert not await editor.actions("notes.md", text[:3])


async def test_other_markdown_gets_no_findings(start_verified, site):
    editor = await start_verified({"d.md": quoting(site), "other.md": quoting(site, FALSE)})
    editor.open("other.md")
    assert await editor.request("hover", "other.md", "quite") is None
    assert "other.md" not in editor.published


async def test_hover_and_definition_lead_to_the_passage(start_verified, site):
    text = (
        f"{quoting(site)}\nSome 48,000 vehicles crossed the bridge each day in 2023 [1].\n\n[1] {site.url('/review')}\n"
    )
    editor = await start_verified({"d.md": text})
    card = (await editor.request("hover", "d.md", "eastern")).contents.value
    assert all(part in card for part in ("**Quotation found**", f"**{TRUE}**", "Bridge review", "fetched 20"))
    card = (await editor.request("hover", "d.md", "[1].", 1)).contents.value
    assert "Estimate" in card
    assert "> The bridge carried 48,000 vehicles a day in 2023." in card.replace("**", "")
    for needle, passage in (("eastern", TRUE), ("crossed", "The bridge carried 48,000 vehicles a day in 2023.")):
        target = await editor.request("definition", "d.md", needle)
        assert editor.covered(editor.name(target.uri), target.range) == passage
    uses = await editor.request("references", "d.md", "[1].", 1, context=types.ReferenceContext(False))
    assert len(uses) == 2


async def test_a_page_cannot_put_markup_in_a_hover(start_verified, site):
    site.routes["/review"] = REVIEW.replace("and asked", "[click](command:x) &lt;img src=x&gt; and asked")
    editor = await start_verified({"d.md": quoting(site)})
    assert r"\[click\](command:x) \<img" in (await editor.request("hover", "d.md", "eastern")).contents.value


@pytest.mark.parametrize(
    ("typed", "closing", "expected"),
    [
        ("the eastern sp", '"', TRUE),
        ("the eastern span ", '"', TRUE),
        ("The Eastern span is", "", f"The Eastern span is{TRUE.partition(' is')[2]}"),
    ],
)
async def test_a_quotation_is_completed_from_its_source(start_verified, site, typed, closing, expected):
    editor = await start_verified({"d.md": quoting(site)})
    editor.replace("d.md", f'{TRUE}"', typed + closing)
    first, longer = await editor.request("completion", "d.md", typed, len(typed))
    assert longer.text_edit.new_text.endswith("a weight limit")
    editor.apply_edits("d.md", [first.text_edit])
    assert f'"{expected}{closing} (' in editor.text("d.md")


async def test_nothing_is_completed_outside_quotation_marks(start_verified, site):
    editor = await start_verified({"d.md": quoting(site).replace(" ([", " of the eastern ([")})
    assert not await editor.request("completion", "d.md", " ([")


async def test_a_new_link_is_fetched_by_a_quick_fix(start_verified, site):
    editor = await start_verified({"d.md": quoting(site)})
    editor.type("d.md", editor.text("d.md") + f"\nResidents cross for nothing ([tolls]({site.url('/tolls')})).\n")
    (unread,) = await editor.expect("d.md", "source-unchecked")
    assert 'Run "Verify This Document"' in unread.message
    await editor.choose("d.md", "/tolls", "Fetch ")
    await editor.expect("d.md")
    assert site.paths == ["/review", "/tolls"]


async def test_a_blocked_page_is_read_from_a_saved_copy(start_verified, site):
    site.routes["/review"] = reply("Forbidden", status=403)
    editor = await start_verified({"d.md": quoting(site, FALSE), "review.html": REVIEW})
    await editor.expect("d.md", "source-unchecked")
    result = await editor.choose("d.md", "/review", "Read a Saved Copy")
    assert editor.questions[0].actions[0].title == "review.html"
    assert "read from a saved file" in result["message"]
    await editor.expect("d.md", "quote-not-in-source")


async def test_latex_is_followed_into_its_chapters_and_bibliography(start_verified, site):
    files = {
        "main.tex": "\\documentclass{article}\n\\begin{document}\n\\input{one}\n\\bibliography{works}\n\\end{document}\n",
        "one.tex": "It says ``Repairs to the bearings \\& joints will take two years''~\\cite{review}.\n",
        "works.bib": f"@misc{{review, url = {{{site.url('/review')}}}}}\n",
    }
    editor = await start_verified(files)
    assert editor.result["ok"]
    editor.open("one.tex")
    editor.replace("one.tex", "two years", "two years and cost 9\\% more")
    await editor.until(lambda: "quote-not-in-source" in [each.code for each in editor.diagnostics("one.tex")])
    assert "Quotation changed" in (await editor.request("hover", "one.tex", "bearings")).contents.value
    editor.replace("one.tex", "two years and cost 9\\% more", "two years and cost far more than planned")
    await editor.choose("one.tex", "far", "Use the source's wording")
    assert "and cost 5\\% more than planned''" in editor.text("one.tex")
    await editor.expect("one.tex")
    editor.type("works.bib", files["works.bib"].replace("{review,", "{other,"))
    await editor.expect("one.tex", "citation-unresolved")
    result = await editor.command("provlsp.verifyDocument", uri=editor.uri("one.tex"))
    assert len(list((editor.root / ".provlsp/documents").iterdir())) == 1, result


async def test_the_view_and_the_status_show_documents(start_verified, site):
    text = f"{quoting(site)}\nResidents of the island cross for nothing ([tolls]({site.url('/tolls')})).\n"
    editor = await start_verified({"d.md": f"{text}\nIt is new ([news]({site.url('/news')})).\n"})
    (project,) = (await editor.client.protocol.send_request_async("provlsp/evidence", {})).projects
    assert [(item.kind, item.state, item.verdict) for item in project.items] == [
        ("citation", "quotation found", "passed"),
        ("citation", "likely backed (estimate)", "unchecked"),
        ("citation", "source gone", "failed"),
        ("source", "read", "passed"),
        ("source", "read", "passed"),
        ("source", "gone", "failed"),
    ]
    await editor.until(lambda: editor.statuses and editor.statuses[-1].errors == 1)
    assert editor.statuses[-1].projects[0].kind == "document"


async def test_verify_takes_a_document_where_no_manifest_is(start_editor, site):
    editor = await start_editor({"d.md": quoting(site)}, options=NETWORK)
    assert (await editor.command("provlsp.verify", uri=editor.uri("d.md")))["ok"]


async def test_an_untrusted_workspace_fetches_and_stores_nothing(start_editor, site):
    editor = await start_editor({"d.md": quoting(site)}, options=NETWORK | {"allowNetwork": False})
    result = await editor.command("provlsp.verifyDocument", uri=editor.uri("d.md"))
    assert (result["ok"], site.paths, (editor.root / ".provlsp").exists()) == (False, [], False)
