import pytest

from tests.support.lsp import Editor
from tests.support.project import write_files


@pytest.fixture
async def start_editor(tmp_path):
    """`await start_editor(files, **options)` writes the files to tmp_path and starts a server on them."""
    started = []

    async def start(files=None, **options):
        write_files(tmp_path, files or {})
        started.append(await Editor(tmp_path).start(**options))
        return started[-1]

    yield start
    for editor in started:
        await editor.stop()
