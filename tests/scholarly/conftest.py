import pytest

from provlsp.cli.main import main
from provlsp.sources.scholarly.asking import CONTACT, KEYS
from tests.scholarly.catalogues import serve_catalogues


@pytest.fixture
def catalogues(monkeypatch):
    for name in (CONTACT, *KEYS.values()):
        monkeypatch.delenv(name, raising=False)
    with serve_catalogues() as catalogues:
        monkeypatch.setenv("PROVLSP_SERVICES", catalogues.variable)
        yield catalogues


@pytest.fixture
def provlsp(tmp_path, monkeypatch, capsys):
    """The command line in this process and in tmp_path: its status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(words), "".join(capsys.readouterr()))
