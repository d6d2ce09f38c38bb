import json

import pytest

from provlsp.core.errors import UserError
from provlsp.support.models import local
from tests.support.documents import checked, verified
from tests.support.web import reply, serve
from tests.weighing.citing import STATEMENT, citing, notes, stored_support


def saying(words):
    return {"choices": [{"message": {"role": "assistant", "content": words}}]}


@pytest.fixture
def endpoint(monkeypatch):
    with serve({"/v1/chat/completions": saying("SUPPORTED")}) as served:
        monkeypatch.setenv("PROVLSP_MODEL_URL", served.url("/v1/"))
        monkeypatch.setenv("PROVLSP_MODEL_NAME", "chatty")
        monkeypatch.setenv("PROVLSP_MODEL_KEY", "s3cret")
        yield served


def test_an_endpoint_is_asked_only_on_request_and_only_once(tmp_path, site, endpoint):
    by_words = verified(tmp_path, citing(site)).citations[0].support
    assert (by_words.method, endpoint.paths) == ("words", [])
    for _ in range(2):
        support = verified(tmp_path, citing(site), model=True).citations[0].support
    (request,) = endpoint.requests
    assert request.headers["authorization"] == "Bearer s3cret"
    assert json.loads(request.body)["model"] == "chatty"
    assert json.loads(json.loads(request.body)["messages"][1]["content"])["passages"].startswith("The bridge carried")
    assert (support.to_json()["method"], support.model) == ("model", "chatty")
    assert support.score > by_words.score
    assert not any(b"s3cret" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_judgement_is_shown_until_the_sentence_changes(tmp_path, site, endpoint):
    verified(tmp_path, citing(site) | {"provlsp.toml": "model = true\n"})
    (first,) = (tmp_path / ".provlsp/judgements").iterdir()
    assert stored_support(tmp_path).model == "chatty"
    checked(tmp_path, citing(site, STATEMENT + " abroad"))
    assert (stored_support(tmp_path).model, len(endpoint.requests)) == ("", 1)
    verified(tmp_path, {}, "d.md")
    (second,) = (tmp_path / ".provlsp/judgements").iterdir()
    assert second != first


def test_an_edited_judgement_is_reported_and_made_again(tmp_path, site, endpoint):
    verified(tmp_path, citing(site), model=True)
    (record,) = (tmp_path / ".provlsp/judgements").iterdir()
    record.write_text(record.read_text().replace("0.99", "1.0"))
    (finding,) = [each for each in checked(tmp_path).findings if each.rule == "store-damaged"]
    assert "with the model" in finding.message
    assert stored_support(tmp_path).model == ""
    assert verified(tmp_path, {}, "d.md", model=True).ok


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (saying("Not supported."), "one word"),
        (saying(None), "no chat completion"),
        ("<p>Welcome</p>", "no chat completion"),
        (reply({"error": "bad key"}, status=401), "401"),
    ],
)
def test_a_bad_answer_is_not_checked(tmp_path, site, endpoint, answer, said):
    endpoint.routes["/v1/chat/completions"] = answer
    result = verified(tmp_path, citing(site), model=True)
    assert result.citations[0].support.method == "words"
    assert said in notes(result)


def test_without_the_extra_it_says_how_to_install_it(tmp_path, site, monkeypatch):
    monkeypatch.setattr(local, "is_installed", lambda *modules: False)
    result = verified(tmp_path, citing(site), model=True)
    assert result.citations[0].support.method == "words"
    assert "1 statement against the model" in notes(result)
    assert "[model]" in notes(result)


def test_a_folder_must_exist(tmp_path, site):
    with pytest.raises(UserError, match="is no folder"):
        verified(tmp_path, citing(site) | {"provlsp.toml": 'model = "./models/nli"\n'})


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("SUPPORTED", "likely"), ("PARTIAL", "unsure"), ("UNSUPPORTED", "unsure"), ("CONTRADICTED", "unlikely")],
)
def test_shared_words_never_outvote_the_model(tmp_path, site, endpoint, answer, verdict):
    endpoint.routes["/v1/chat/completions"] = saying(answer)
    files = citing(site, "The bridge carried 48,000 vehicles a day in 2023")
    assert verified(tmp_path, files, model=True).citations[0].support.verdict == verdict
