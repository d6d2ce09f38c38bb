import asyncio
import json

import pytest
from lsprotocol import types

from tests.refs.desk import FERRY, RECORDS, providers, ref
from tests.support.web import hang, serve

LOCAL = {"allowPrivateNetwork": True}


@pytest.fixture
def site():
    with serve({"/a": {"text": FERRY, "title": "Harbour minutes"}, "/slow": hang()}) as site:
        yield site


def manifest(*refs):
    return json.dumps({"refs": refs}, indent=2)


async def test_type_a_reference_verify_it_and_see_the_result(start_editor, site):
    editor = await start_editor({"refs.json": manifest(), "providers.json": providers(site.base)}, options=LOCAL)
    editor.open("refs.json")
    editor.type("refs.json", manifest(ref(source="apl", asserts={"contains": "the old ferry is fit"})))
    await editor.expect("refs.json", "unknown-provider")
    await editor.choose("refs.json", "apl", 'Change to "api"')
    await editor.expect("refs.json", "not-verified")
    assert site.paths == []

    result = await editor.choose("refs.json", '"a"', "Verify this reference")
    assert (result["ok"], result["report"]) == (False, editor.uri("verification/records.md"))
    (mismatch,) = await editor.expect("refs.json", "ref-mismatch")
    assert editor.covered("refs.json", mismatch.range) == '"the old ferry is fit"'
    assert '"not" is left out' in mismatch.message
    assert (editor.root / "refs.json").read_text() == manifest()

    editor.replace("refs.json", "is fit", "is not fit")
    await editor.expect("refs.json")
    hover = (await editor.request("hover", "refs.json", '"a"', 1)).contents.value
    record = json.loads((editor.root / RECORDS).read_text())["records"][0]
    assert all(part in hover for part in ("VERIFIED", record["fetchedUtc"], FERRY))
    assert site.paths == ["/a"]

    editor.open("embeds.json", '{"a.title": "Harbor minutes"}')
    await editor.expect("embeds.json", "embed-drift")
    await editor.choose("embeds.json", "Harbor", "Use the verified string")
    await editor.expect("embeds.json")
    assert json.loads(editor.text("embeds.json")) == {"a.title": "Harbour minutes"}

    editor.replace("providers.json", '"path": "text"', '"path": "title"')
    await editor.expect("refs.json", "stale-record")


async def test_cancel_stops_the_fetching_and_writes_nothing(start_editor, site):
    slow = [ref(f"slow?{number}") for number in range(12)]
    editor = await start_editor(
        {"refs.json": manifest(ref(), *slow), "providers.json": providers(site.base)}, options=LOCAL
    )
    editor.open("refs.json")
    running = asyncio.create_task(editor.choose("refs.json", "refs", "Verify all"))
    await editor.until(lambda: len(site.requests) == 5)
    (token,) = editor.client.progress_reports
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    assert (await running)["cancelled"]
    assert not (editor.root / "verification").exists()

    assert (await editor.command("provlsp.verify", ids=["a"]))["ok"]
    await editor.expect("refs.json", *["not-verified"] * 12)
    assert len(site.requests) == 6


async def test_refusals_are_results(start_editor, site):
    editor = await start_editor({"refs.json": manifest(ref()), "providers.json": providers(site.base)})
    editor.open("refs.json")
    for ids, complaint in (("a", "must be of the type list"), (["b"], "no reference"), (["a"], "FAILED")):
        result = await editor.command("provlsp.verify", ids=ids)
        assert (result["ok"], complaint in result["message"]) == (False, True)
    assert site.paths == []
