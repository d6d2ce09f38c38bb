"""The commands whose JSON no other test reads."""

import json
import shutil

import pytest

from provlsp.cli.main import main
from tests.support.project import REPOSITORY, write_files
from tests.support.web import serve


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    shutil.copytree(REPOSITORY / "fixtures/references", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main([*words, "--format", "json"])
        data = json.loads(capsys.readouterr().out)
        assert data["version"] == 1
        return status, data

    return run


def test_records(run, tmp_path):
    key, text = next(iter(json.loads((tmp_path / "embeds.json").read_bytes()).items()))
    assert run("embed", key) == (0, {"version": 1, "key": key, "text": text, "remarks": []})
    write_files(tmp_path, {"embeds.json": {key: text + " And more."}, "out.txt": "Something else."})
    status, data = run("qa-records", "--embeds", "embeds.json")
    assert (status, data["summary"]["errors"], data["findings"][-1]["rule"]) == (1, 1, "embed-drift")
    status, data = run("render-check", "--text", "out.txt", "--expect", "embeds.json")
    assert (status, data["ok"], data["files"][0]["strings"][0]["outcome"]) == (1, False, "missing")


def test_extract(run, tmp_path):
    write_files(
        tmp_path, {"d.md": 'See doi:10.5555/tide.1.\n\nShe said "the tide will not wait for the board to meet".\n'}
    )
    _, data = run("extract", "d.md", "--refs", "new.json")
    assert [each["locator"] for each in data["added"]] == [{"doi": "10.5555/tide.1"}]
    assert (data["unsourced"][0]["line"], data["written"]) == (3, ["new.json"])


def test_content_index(run, tmp_path):
    words = "The tide will not wait for the board to meet."
    with serve({"/": {"all": [{"n": 7, "text": words}]}}) as site:
        write_files(tmp_path, {"spec.json": {"url": site.url(), "array": "all", "id": "n", "text": "text"}})
        _, built = run("content-index", "build", "--corpus", "spec.json", "--allow-private-network")
    status, data = run("content-index", "query", "--index", built["index"], "--probe", words)
    assert (status, data["ids"], data["items"]) == (0, [7], 1)


def test_the_others(run):
    assert run("explain", "url-drift")[1]["rules"][0]["severity"] == "error"
    assert run("report", "--out", "r.html")[1]["written"] == ["r.html"]
    status, data = run("check-library", str(REPOSITORY / "fixtures/ferry"))
    assert (status, data["summary"]["errors"], data["summary"]["checked"]["claims"]) == (2, 1, 4)
