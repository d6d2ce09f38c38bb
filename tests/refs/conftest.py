import pytest

from provlsp.cli.main import main
from tests.refs.desk import FERRY, Desk
from tests.support.web import serve


@pytest.fixture
def desk(tmp_path):
    with serve({"/a": {"text": FERRY, "title": "Harbour minutes"}}) as site:
        yield Desk(tmp_path, site)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs the command line in this process, in tmp_path. Returns its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PROVLSP_DEBUG", "1")
    return lambda *words: (main(words), *capsys.readouterr())
