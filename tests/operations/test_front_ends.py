"""Each operation, through every front end that offers it, gives the same result and writes the same files."""

import json
import re
import shutil
from contextlib import AsyncExitStack, chdir
from typing import NamedTuple

import pytest

import provlsp as api
from provlsp.lsp.actions.table import COMMANDS
from provlsp.mcp.tools import TOOLS
from provlsp.operations import OPERATIONS, operation
from tests.support.agent import FALSE, PAGE, TRUE, agent_in, draft
from tests.support.lsp import Editor
from tests.support.project import REPOSITORY, provlsp, read_tree, write_files
from tests.support.web import serve

LOCAL = "--allow-private-network"
LEDGER = "new/research/library/sources.md"
# Times, random ids, and hashes over them.
VARYING = r'\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*Z?|rbld_\w+|(?<="checksum": ")[^"]+'


class Step(NamedTuple):
    """How each front end asks. `uri` and `fromFile` are given as relative paths."""

    operation: str
    cli: list
    lsp: tuple | None = None
    mcp: tuple | None = None
    api: tuple | None = None


def flags(arguments):
    return [word for name, value in arguments.items() for word in (f"--{name}", value)]


def steps(url):
    claim = {"url": url, "quote": TRUE, "statement": "It is low.", "domain": "Water"}
    many = [{"id": "CLAIM-D", **claim, "quote": "a second pipeline"}, {"id": "CLAIM-E", **claim, "quote": FALSE}]
    in_library, in_pack = {"uri": LEDGER}, {"uri": "pack", "confirmed": True}

    def capture(name, cli=(), lsp=(), mcp=(), **changes):
        given = {**claim, **changes}
        return Step(
            "capture",
            ["capture", name, *flags(given), *cli, LOCAL],
            ("provlsp.capture", {"id": name, **given, **in_library, **dict(lsp)}),
            ("capture", {"id": name, **given, **dict(mcp)}),
        )

    return many, [
        Step("init", ["init", "new"], ("provlsp.init", {"uri": "new"}), ("init", {"path": "new"})),
        capture("CLAIM-A"),
        capture("CLAIM-B", quote=FALSE),
        capture(
            "CLAIM-C",
            ["--from-file", "saved.html", "--no-snapshot"],
            {"fromFile": "saved.html", "snapshot": False},
            {"from_file": "saved.html", "snapshot": False},
        ),
        Step("capture_many", ["capture", "--batch", "many.json", LOCAL], mcp=("capture_many", {"claims": many})),
        Step("refetch", ["refetch", LOCAL], ("provlsp.refetch", in_library), ("refetch", {})),
        Step(
            "verify_references",
            ["verify", "--refs", "refs.json", LOCAL],
            ("provlsp.verify", {"uri": "refs.json"}),
            ("verify_references", {}),
        ),
        Step(
            "verify_documents",
            ["verify", "d.md", LOCAL],
            ("provlsp.verifyDocument", {"uri": "d.md"}),
            ("verify", {"paths": ["d.md"]}),
            ("verify", {"paths": ["d.md"], "allow_private_network": True}),
        ),
        Step("citations", ["citations", "d.md"], mcp=("citations", {"paths": ["d.md"]})),
        Step(
            "apply_overrides",
            ["audit", "--pack", "pack", "--from", "pack/proposed-overrides.json", "--apply", "--operator", "Ada"],
            ("provlsp.applyOverrides", {**in_pack, "operator": "Ada"}),
        ),
        Step("rebuild_cards", ["audit", "--pack", "pack", "--rebuild-cards"], ("provlsp.rebuildCards", in_pack)),
        Step("audit", ["audit", "--pack", "pack"], ("provlsp.audit", in_pack)),
        Step("gate", ["gate", LOCAL], mcp=("gate", {})),
        Step("check", ["check", "d.md"], mcp=("check", {"paths": ["d.md"]}), api=("check", {"paths": "d.md"})),
    ]


def steady(value, root):
    text = value.decode() if isinstance(value, bytes) else json.dumps(value, sort_keys=True)
    return re.sub(VARYING, "*", re.sub(rf"{re.escape(str(root.parents[1]))}/\w+", "ROOT", text))


def files_in(root):
    files = read_tree(root)
    if records := files.get("verification/records.json"):
        # A run's id comes from its checksums, and so from the second in which it fetched.
        run = json.loads(records)["run"].encode()
        files = {name: data.replace(run, b"RUN") for name, data in files.items()}
    return {name: steady(data, root) for name, data in files.items()}


async def test_every_front_end_agrees_with_the_command_line(tmp_path):
    roots = {name: tmp_path / name / "work" for name in ("cli", "lsp", "mcp", "api")}
    async with AsyncExitStack() as stack:
        url = stack.enter_context(serve({"/dam": PAGE})).url("/dam")
        many, script = steps(url)
        entry = {"id": "dam", "source": "generic-html", "locator": {"url": url}, "assert": {"contains": FALSE}}
        for root in roots.values():
            write_files(root, {"d.md": draft(url, FALSE), "refs.json": [entry], "saved.html": PAGE, "many.json": many})
            shutil.copytree(REPOSITORY / "fixtures/pack", root / "pack")
        editor = await Editor(roots["lsp"]).start(options={"allowPrivateNetwork": True, "showResults": False})
        stack.push_async_callback(editor.stop)
        agent = await stack.enter_async_context(agent_in(roots["mcp"], LOCAL))

        async def in_editor(command, arguments):
            uris = {key: editor.uri(arguments[key]) for key in ("uri", "fromFile") if key in arguments}
            result = await editor.command(command, **arguments | uris)
            return result["ok"], result["data"] if command == "provlsp.refetch" else None

        async def as_agent(tool, arguments):
            answer = await agent.call(tool, **arguments)
            return answer["ok"], answer

        async def in_python(function, arguments):
            with chdir(roots["api"]):
                result = getattr(api, function)(**arguments)
            return result.ok, result.to_json()

        for step in script:
            # With JSON, these two would go on to audit.
            is_json = step.operation not in ("apply_overrides", "rebuild_cards")
            done = provlsp(roots["cli"], *step.cli, *["--format", "json"] * is_json)
            assert done.returncode < 2, done.stderr
            expected = json.loads(done.stdout) if is_json else {}
            for name, run in (("lsp", in_editor), ("mcp", as_agent), ("api", in_python)):
                call, root = getattr(step, name), roots[name]
                if call is None or (name == "lsp" and call[0] not in COMMANDS):
                    shutil.copytree(roots["cli"], root, dirs_exist_ok=True)
                    continue
                ok, data = await run(*call)
                assert ok == (done.returncode == 0), (step.operation, name)
                if data and name == "lsp":  # its working folder is not the project's
                    assert [each["outcome"] for each in data["claims"]] == [
                        each["outcome"] for each in expected["claims"]
                    ]
                elif data:
                    assert steady({key: data[key] for key in expected}, root) == steady(expected, roots["cli"])
                assert files_in(root) == files_in(roots["cli"]), (step.operation, name)
    receipts = roots["cli"] / "new/research/library/receipts"
    assert sorted(read_tree(receipts)) == ["CLAIM-A.md", "CLAIM-C.md", "CLAIM-D.md"]


def test_the_script_has_every_tool_that_the_command_line_has_too():
    offered = {tool.operation.name for tool in TOOLS.values()} - {"check_quote", "find_passages"}
    assert offered <= {step.operation for step in steps("")[1]}


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_has_its_modules_name_and_cannot_be_told_the_policy(name):
    found = operation(name)
    assert found.name == name
    assert not [field for field in found.params.__dataclass_fields__ if re.search("network|browser|policy", field)]
