"""Clients that can do less, and what the server takes for granted of the extension."""

import json
import re

from lsprotocol import types

from provlsp.core import remedies
from provlsp.documents.editor.invitation import _CITES
from provlsp.lsp.actions.table import COMMANDS
from tests.support.library import LEDGER, library
from tests.support.project import REPOSITORY

ACTIONS = "text_document.code_action"
EXTENSION = REPOSITORY / "vscode-extension"


async def test_a_client_without_action_literals_gets_commands_that_do_the_same(start_editor):
    editor = await start_editor(library(("OPENED", "Verified")), lacking=[f"{ACTIONS}.code_action_literal_support"])
    assert editor.initialized.capabilities.code_action_provider is True
    editor.open(LEDGER)
    assert {type(offer) for offer in (await editor.actions(LEDGER, "Verified")).values()} == {types.Command}
    assert (await editor.choose(LEDGER, "Verified", "Write OPENED"))["ok"]
    await editor.expect(LEDGER)


async def test_preference_resolving_and_markdown_are_only_for_clients_that_know_them(start_editor):
    files = library(("OPENED", "Verified"), **{"a.md": "CLAIM-DAM-1"})
    files[LEDGER] = files[LEDGER].replace("It held", "It *held* [all]")
    lacking = [f"{ACTIONS}.is_preferred_support", f"{ACTIONS}.resolve_support", "text_document.hover.content_format"]
    for is_able in (True, False):
        editor = await start_editor(files, profile="visual-studio-code", lacking=() if is_able else lacking)
        assert editor.initialized.capabilities.code_action_provider.resolve_provider is is_able
        assert bool((await editor.actions(LEDGER, "Verified"))["Write OPENED"].is_preferred) is is_able
        hover = (await editor.request("hover", "a.md", "CLAIM")).contents
        assert hover.kind == ("markdown" if is_able else "plaintext")
    assert hover.value.startswith("CLAIM-DAM-1 · Verified\n\nIt *held* [all] 1,350")
    assert "](" not in hover.value


def test_the_commands_and_settings_that_messages_name_are_in_the_extension():
    offered = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))["contributes"]
    named = remedies.reworded(
        "\n".join(value for name, value in vars(remedies).items() if name.isupper() and isinstance(value, str)),
        "editor",
    )
    titles = re.findall(r'(?<!quick fix )"([A-Z][^"]+)"', named)
    settings = [f"provlsp.{name}" for name in re.findall(r"the setting (\w+)", named)]
    assert titles
    assert settings
    assert set(titles) <= {command["title"] for command in offered["commands"]}
    assert {*settings, "provlsp.operator"} <= offered["configuration"]["properties"].keys()


def test_the_extension_knows_every_command():
    jobs = re.findall(r"^  (\w+): \{ doing", (EXTENSION / "src/commands/jobs.ts").read_text(), re.MULTILINE)
    assert {f"provlsp.{job}" for job in jobs} == {*COMMANDS, "provlsp.applyFix"}


def test_the_extension_invites_the_same_documents_as_the_server():
    pattern = "|".join(re.findall(r"String\.raw`(.*)`", (EXTENSION / "src/markers.ts").read_text()))
    assert pattern.replace(r"\x60", "`").replace(r"\u3010", "【").replace(r"\u2020", "†") == _CITES.pattern
