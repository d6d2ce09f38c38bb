import json
from types import SimpleNamespace

import pytest

from provlsp.core.policy import Policy
from provlsp.mcp.confinement import AgentHost
from provlsp.mcp.tools import TOOLS
from provlsp.sources import reader
from tests.support.agent import FALSE, PAGE, TRUE, agent_in, draft
from tests.support.library import HEADER, LEDGER
from tests.support.project import read_tree, write_files
from tests.support.web import serve

LOCAL = "--allow-private-network"


@pytest.fixture
def site():
    with serve({"*": PAGE}) as site:
        yield site


async def test_nothing_outside_the_folder_is_read_or_written(tmp_path, site):
    work, outside, url = tmp_path / "work", tmp_path / "work-private", site.url("/private")
    entry = {"id": "private", "source": "generic-html", "locator": {"url": url}}
    write_files(
        outside,
        {
            "d.md": draft(url),
            "part.tex": f"The private plan stands \\url{{{url}}}.\n",
            "works.bib": f"@misc{{plan, title={{The private plan}}, url={{{url}}}}}\n",
            "refs.json": [entry],
            "page.html": PAGE,
            LEDGER: HEADER,
        },
    )
    body = "\\documentclass{article}\\begin{document}\n%s\n\\end{document}\n"
    own = f"It stands \\url{{{site.url('/own')}}}.\n"
    write_files(
        work,
        {
            "input.tex": body % (own + "\\input{../work-private/part}"),
            "linked.tex": body % (own + "\\input{out/part}"),
            "bib.tex": body % "It stands \\cite{plan}.\\bibliography{../work-private/works}",
            "front.md": "---\nbibliography: out/works.bib\n---\n\nIt stands [@plan].\n",
            "own.md": draft(site.url("/own")),
            LEDGER: HEADER,
        },
    )
    (work / "out").symlink_to(outside)
    (work / "link.md").symlink_to(outside / "d.md")
    (work / "refs.json").symlink_to(outside / "refs.json")
    before = read_tree(outside)
    claim = {"id": "CLAIM-A", "url": site.url("/own"), "quote": TRUE, "statement": "It is low.", "domain": "Water"}

    async with agent_in(work, LOCAL) as agent:
        for tool, arguments in (
            *(("verify", {"paths": [path]}) for path in ("../work-private/d.md", str(outside / "d.md"), "out/d.md")),
            ("verify", {"paths": ["link.md"]}),
            ("verify", {"paths": ["own.md"], "bibliographies": ["out/works.bib"]}),
            ("citations", {"paths": ["link.md"]}),
            ("check", {"paths": ["out"]}),
            ("check", {"paths": [".."], "fix": True}),
            ("init", {"path": "out/new"}),
            ("refetch", {"path": "out"}),
            ("verify_references", {}),
            ("capture", {**claim, "library": "out"}),
            ("capture", {**claim, "from_file": "out/page.html"}),
        ):
            assert "lies outside the folder" in await agent.refusal(tool, **arguments), (tool, arguments)
        assert "is not an argument" in await agent.refusal("verify_references", out="..")

        for name in ("input.tex", "linked.tex", "bib.tex", "front.md"):
            answer = await agent.call("verify", paths=[name])
            assert not answer["ok"], name
            assert "private plan" not in json.dumps(answer)
        assert "private plan" not in json.dumps(await agent.call("check"))
        many = await agent.call("capture_many", claims=[{**claim, "from_file": "out/page.html"}])
        assert "lies outside the folder" in many["claims"][0]["message"]

        (work / "research/library/receipts").symlink_to(outside)
        await agent.refusal("capture", **claim)
    assert read_tree(outside) == before
    assert "/private" not in site.paths


async def test_below_a_repositorys_top_its_settings_hold_and_nothing_is_stored(tmp_path, site):
    files = {"provlsp.toml": '[rules]\nquote-not-in-source = "warning"\n', "docs/d.md": draft(site.url(), FALSE)}
    write_files(tmp_path, files)
    async with agent_in(tmp_path, "docs", LOCAL) as agent:
        answer = await agent.call("verify", paths=["d.md"])
    assert [each["severity"] for each in answer["findings"] if each["rule"] == "quote-not-in-source"] == ["warning"]
    assert "Nothing was stored" in answer["summary"]["not_checked"][-1]
    assert read_tree(tmp_path).keys() == files.keys()


async def test_the_reader_s_advice_on_pace_reaches_the_agent(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "Fetcher", lambda notify, **_: notify("Give a contact."))

    async def run(params, host):
        host.reader(host.context(str(tmp_path)).settings)
        return SimpleNamespace(ok=True, summary=str, to_json=dict)

    tool = TOOLS["check"]._replace(run=run, advice=lambda answer: "Go on.")
    assert (await tool.answer({}, AgentHost(str(tmp_path), Policy())))["next"] == "Go on. Give a contact."
