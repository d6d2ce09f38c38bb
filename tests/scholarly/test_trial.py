import json

from tests.scholarly.catalogues import PAPER
from tests.support.web import reply

LOCAL = "--allow-private-network"
KNOWN = [
    PAPER.but(
        title="Augmenting large language models with chemistry tools",
        authors=("Andres Bran",),
        doi="10.1038/s42256-024-00832-8",
        pmid="38799228",
        held_by=("crossref", "openalex", "europepmc"),
        copy=("https://papers.example/a.pdf", "publishedVersion"),
    ),
    PAPER.but(doi="10.1016/s0140-6736(97)11096-0", updates=("retraction",), noticed=("retraction",), flagged=True),
    PAPER.but(
        title="Attention is all you need",
        authors=("Ashish Vaswani",),
        doi="",
        arxiv="1706.03762",
        held_by=("arxiv", "datacite", "semanticscholar"),
    ),
]


def test_every_service_answers(catalogues, provlsp, monkeypatch):
    monkeypatch.setenv("PROVLSP_CONTACT", "a@b.example")
    catalogues.papers, catalogues.instead["wayback"] = KNOWN, [["timestamp"], ["20020120142510"]]
    status, output = provlsp("services", LOCAL)
    assert (status, output.splitlines()[-1]) == (0, "14 questions: 14 answered.")


def test_each_trouble_is_named(catalogues, provlsp):
    catalogues.papers = KNOWN
    catalogues.instead |= {
        "arxiv": reply("<p>Hello</p>"),
        "openalex": {"results": []},
        "wayback": reply("", status=403),
    }
    status, output = provlsp("services", "--format", "json", LOCAL)
    troubles = {
        each["service"]: each["outcome"] for each in json.loads(output)["trials"] if each["outcome"] != "answered"
    }
    assert (status, troubles) == (1, {"arxiv": "failed", "openalex": "unexpected", "unpaywall": "not-asked", "wayback": "failed"})  # fmt: skip


def test_asking_nobody_is_no_pass(provlsp):
    status, output = provlsp("services")
    assert (status, output.splitlines()[-1]) == (1, "14 questions: 14 not asked.")
