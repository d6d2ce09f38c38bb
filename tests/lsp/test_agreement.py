"""Whatever was typed or saved before, the server shows what a fresh check finds."""

import asyncio
import os
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from provlsp.core.remedies import reworded
from provlsp.engine.workspace import Workspace
from tests.support.lsp import Editor
from tests.support.project import REPOSITORY, write_files
from tests.support.spoiling import spoilt

FIXTURES = REPOSITORY / "fixtures"
NAMES = [
    "ferry/brief.md",
    "ferry/research/library/sources.md",
    "ferry/research/library/receipts/CLAIM-FERRY-01.md",
    "ferry/research/library/receipts/CLAIM-FERRY-03.md",
    "references/refs.json",
    "references/embeds.json",
    "references/verification/records.json",
    "pack/research.yaml",
    "pack/proposed-overrides.json",
    "pack/evidence/fetch-log.jsonl",
    "pack/evidence/source-cards/src_000000000002.json",
]
VERSIONS = st.one_of(*(st.tuples(st.just(name), spoilt((FIXTURES / name).read_text("utf-8"))) for name in NAMES))


@pytest.fixture
def server(tmp_path):
    """One process for all the cases, so that each starts from what the others have left in its caches."""
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    with asyncio.Runner() as runner:
        editor = runner.run(Editor(tmp_path).start(encoding="utf-32"))
        yield runner, editor
        runner.run(editor.stop())


def found_afresh(root):
    return {
        (os.path.relpath(path, root), each.location.line_number, each.rule, reworded(each.message, "editor"))
        for path, findings in Workspace.of_paths([root]).check().by_path.items()
        for each in findings
    }


def shown(editor):
    return {
        (os.path.normpath(name), each.range.start.line + 1, each.code, each.message)
        for name in editor.published
        for each in editor.diagnostics(name)
    }


@given(VERSIONS, st.booleans())
def test_the_server_agrees_with_a_fresh_check(server, version, is_typed):
    (runner, editor), (name, text) = server, version
    write_files(editor.root, {name: text})
    expected = found_afresh(editor.root)

    async def change():
        if is_typed:
            editor.type(name, text)
        elif name in editor.texts:
            editor.close(name)
        else:
            event = types.FileEvent(editor.uri(name), types.FileChangeType.Changed)
            editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
        await editor.until(lambda: shown(editor) == expected)

    runner.run(change())
    assert editor.client.log_messages == []
