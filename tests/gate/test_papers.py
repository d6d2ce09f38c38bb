"""Papers and archived copies: what the catalogues and the archive said before counts for nothing."""

import pytest

from tests.scholarly.catalogues import PAPER, serve_catalogues
from tests.support.documents import REVIEW, quoting, rules, verified
from tests.support.repository import gated
from tests.support.web import reply

ENTRY = f"@article{{a, title = {{{PAPER.title}}}, author = {{Ortega, I. and van Dam, P.}}, doi = {{{PAPER.doi}}}}}"
SAID = "a marsh of eighty metres took half the height out of a storm wave"


@pytest.fixture
def catalogues(monkeypatch):
    with serve_catalogues() as served:
        monkeypatch.setenv("PROVLSP_SERVICES", served.variable)
        yield served


def outcome(root):
    result = gated(root)
    return result.ok, sorted({each.rule for each in result.results.findings if each.severity == "error"})


def test_a_paper_is_looked_up_anew(tmp_path, catalogues):
    assert verified(tmp_path, {"works.bib": ENTRY}).ok
    assert outcome(tmp_path) == (True, [])
    catalogues.papers = [PAPER.but(updates=("retraction",))]
    assert outcome(tmp_path) == (False, ["reference-retracted"])
    catalogues.papers = []
    assert outcome(tmp_path) == (False, ["reference-not-found"])


def test_catalogues_that_turn_it_away_confirm_nothing(tmp_path, catalogues):
    assert verified(tmp_path, {"works.bib": ENTRY}).ok
    catalogues.instead = dict.fromkeys(catalogues.mirrors, reply("Forbidden", status=403))
    assert outcome(tmp_path) == (False, ["nothing-reached"])


def test_a_papers_text_is_read_anew(tmp_path, catalogues):
    text = f"<h1>{PAPER.title}</h1><p>We measured waves at forty sites. On average {SAID}. Dykes lasted longer.</p>"
    catalogues.pages["/copy"] = text
    catalogues.papers = [PAPER.but(copy=(catalogues.site.url("/copy"), "publishedVersion"))]
    assert verified(tmp_path, {"d.md": f'They found that "{SAID}" ([study](https://doi.org/{PAPER.doi})).\n'}).ok
    assert outcome(tmp_path) == (True, [])
    catalogues.pages["/copy"] = text.replace("eighty", "ninety")
    assert outcome(tmp_path) == (False, ["quote-not-in-source"])
    catalogues.pages["/copy"] = reply("Forbidden", status=403)
    result = gated(tmp_path)
    assert (result.ok, result.sources["not_confirmed"], rules(result.results)) == (True, 1, ["source-unchecked"])


def test_an_archived_copy_does_not_excuse_a_dead_link(tmp_path, site, catalogues):
    def archive(request):
        if "/cdx" not in request.path:
            return reply(REVIEW, headers={"Memento-Datetime": "Fri, 04 Mar 2022 05:06:07 GMT"})
        row = {"timestamp": "20220304050607", "original": site.url("/lost"), "statuscode": "200"}
        fields = request.query["fl"].split(",")
        return [fields, [row.get(field, "text/html") for field in fields]]

    catalogues.site.routes["*"] = archive
    assert rules(verified(tmp_path, {"d.md": quoting(site, path="/lost")})) == ["source-archived"]
    assert outcome(tmp_path) == (False, ["source-gone"])
