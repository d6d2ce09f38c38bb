import json

import pytest

from provlsp.core.edits import edited
from provlsp.documents.editor.evidence import standing_of_source
from provlsp.documents.editor.papers import about_paper
from provlsp.operations.disk import DiskHost
from provlsp.operations.documents import DocumentsResult, Given
from provlsp.sources.scholarly.asking import ORIGINS
from tests.scholarly.catalogues import PAPER, PREPRINT
from tests.support.documents import checked, rules
from tests.support.project import write_files
from tests.support.web import redirect, reply

FLAGS = ("--allow-private-network", "--no-browser")
BIB = r"""@article{marsh,
  title = {Salt Marshes as Sea Walls: {E}vidence from Forty Estuaries},
  author = {Ortega, In{\'e}s and van Dam, P.},
  journal = {J. Estuar. Eng.},
  year = 2018,
  doi = {10.5555/JEE.18.4},
}
"""
CSL = {
    "id": "marsh", "type": "article-journal", "title": PAPER.title, "container-title": PAPER.venue, "DOI": PAPER.doi,
    "author": [{"family": "Ortega", "given": "I."}, {"family": "van Dam", "given": "P."}], "issued": {"date-parts": [[2018]]},
}  # fmt: skip
TYPED = f"Marshes help (Ortega & van Dam, 2018).\n\n## References\n\nOrtega, I., & van Dam, P. (2018). {PAPER.title}. *{PAPER.venue}*, 4(2), 1–9.\n"
SAID = "a marsh of eighty metres took half the height out of a storm wave"
TEXT = (
    f"<h1>{PAPER.title}</h1><p>We measured waves at forty sites. On average {SAID}. Dykes behind it lasted longer.</p>"
)


@pytest.fixture
def verify(catalogues, provlsp, tmp_path):
    def verify(files, *flags):
        write_files(tmp_path, files)
        provlsp("verify", next(iter(files)), *FLAGS, *flags)
        return offline(next(iter(files)))

    return verify


def offline(name):
    return DocumentsResult(Given([name]).open(DiskHost()))


def marks(result):
    return [(each.rule, each.severity, each.location.text) for each in result.findings if not each.mirror]


def quoting(words, link=f"https://doi.org/{PAPER.doi}"):
    return {"d.md": f'The authors found that "{words}" ([study]({link})).\n'}


def test_a_listed_paper_is_looked_up_once_and_not_read(verify, catalogues):
    result = verify({"works.bib": BIB})
    asked = list(catalogues.site.paths)
    assert (marks(result), result.sources[0].reference.outcome) == ([], "confirmed")
    verify({"works.bib": BIB})
    assert (catalogues.site.paths, set(catalogues.asked)) == (asked, {"crossref", "openalex"})


@pytest.mark.parametrize(
    ("name", "text", "right", "wrong"),
    [
        ("works.bib", BIB, "2018", "2011"),
        ("works.bib", BIB, "Salt Marshes as Sea Walls: {E}vidence from Forty Estuaries", "Salt marshes as sea walls: evidence from nine estuaries"),
        ("works.bib", BIB, r"Ortega, In{\'e}s and van Dam, P.", "Ortega, I."),
        ("works.bib", BIB, "J. Estuar. Eng.", "Nature"),
        ("works.bib", BIB, "10.5555/JEE.18.4", "10.5555-JEE.18.4"),
        ("works.bib", "@string{nature = {Nature}}\n" + BIB, "{J. Estuar. Eng.}", "nature"),
        ("works.json", json.dumps([CSL]), "2018", "2011"),
        ("works.json", json.dumps([CSL]), PAPER.venue, "Nature"),
        ("works.json", json.dumps([CSL]), json.dumps(CSL["author"]), '[{"family": "Roe"}]'),
        ("d.md", TYPED, PAPER.venue, "Journal of Inland Waters"),
    ],
)  # fmt: skip
def test_an_edit_is_underlined_offline_and_its_fix_mends_it(verify, catalogues, tmp_path, name, text, right, wrong):
    assert marks(verify({name: text})) == []
    catalogues.site.requests.clear()
    write_files(tmp_path, {name: text.replace(right, wrong)})
    result = offline(name)
    assert marks(result) == [("reference-mismatch", "error", wrong)]
    (fix,) = next(each for each in result.findings if not each.mirror).fixes
    write_files(tmp_path, {name: edited(fix.changes[0].location.source, fix.changes)})
    assert (marks(offline(name)), fix.safe, catalogues.site.requests) == ([], False, [])


def test_a_fix_escapes_what_tex_would_read(verify, catalogues):
    catalogues.papers = [PAPER.but(venue="Coasts & Ports, 100% $x_1$")]
    assert verify({"works.bib": BIB}).findings[0].fixes[0].changes[0].text == r"Coasts \& Ports, 100\% $x_1$"


def test_an_edited_doi_is_unchecked_until_doi_org_denies_it(verify, tmp_path):
    verify({"works.bib": BIB})
    write_files(tmp_path, {"works.bib": (wrong := BIB.replace("18.4", "18.9"))})
    assert [each.rule for each in offline("works.bib").findings] == ["source-unchecked"]
    result = verify({"works.bib": wrong})
    assert marks(result) == [("reference-not-found", "error", "10.5555/JEE.18.9")]
    assert result.findings[0].fixes[0].changes[0].text == PAPER.doi


def test_a_doi_added_to_an_unconfirmed_book_is_looked_up(verify, catalogues):
    catalogues.papers = [PAPER.but(year=2005, doi="10.5555/first")]
    book = BIB.replace("@article", "@book")
    assert "by hand" in verify({"works.bib": book.replace("  doi = {10.5555/JEE.18.4},\n", "")}).findings[0].message
    catalogues.papers.append(PAPER)
    assert marks(verify({"works.bib": book})) == []


def test_two_entries_with_one_doi_are_each_judged(verify):
    result = verify({"works.bib": BIB + BIB.replace("marsh,", "twin,").replace("2018", "2001")})
    assert [each.reference.outcome for each in result.sources] == ["confirmed", "mismatch"]


@pytest.mark.parametrize(("kind", "severity"), [("article", "error"), ("book", "warning"), ("techreport", "warning")])
def test_an_absent_work(verify, kind, severity):
    result = verify({"works.bib": f"@{kind}{{a, title = {{Mussel beds}}, author = {{Roe, A.}}, year = 2001}}"})
    assert marks(result) == [("reference-not-found", severity, "Mussel beds")]


@pytest.mark.parametrize("kind", ["article", "online"])
def test_a_news_page_is_no_paper(verify, catalogues, kind):
    catalogues.pages["/news"] = "<title>Mussel beds return | The Courier</title><p>They are back in the bay.</p>"
    result = verify(
        {"works.bib": f"@{kind}{{a, title = {{Mussel beds return}}, url = {{{catalogues.site.url('/news')}}}}}"}
    )
    assert (marks(result), result.sources[0].reference) == ([], None)


@pytest.mark.parametrize(("status", "severity"), [(403, "warning"), (404, "error")])
def test_an_absent_article_with_a_link_that_cannot_be_read(verify, catalogues, status, severity):
    catalogues.pages["/news"] = reply("", status=status)
    result = verify({"works.bib": f"@article{{a, title = {{Mussel beds}}, url = {{{catalogues.site.url('/news')}}}}}"})
    assert ("reference-not-found", severity, "Mussel beds") in marks(result)


def test_a_typed_title_with_a_stop_in_it(verify, catalogues):
    catalogues.papers = [PAPER.but(title="Salt tolerance of Spartina vs. Salicornia. Part two")]
    assert marks(verify({"d.md": TYPED.replace(PAPER.title, catalogues.papers[0].title)})) == []


def test_a_retraction_outlasts_an_outage(verify, catalogues):
    catalogues.papers = [PAPER.but(updates=("retraction",))]
    verify({"works.bib": BIB})
    catalogues.instead = dict.fromkeys(ORIGINS, reply("", status=500))
    result = verify({"works.bib": BIB}, "--refresh")
    assert [each.rule for each in result.findings] == ["reference-retracted"]
    title, byline, standing, _ = about_paper(result.sources[0].reference)
    assert (title, standing) == (f"**{PAPER.title}**", "**Retracted**: retraction of 2020-05-01 (doi:10.5555/notice0).")
    assert byline.startswith(f"Ortega and van Dam · {PAPER.venue} · 2018")


def test_hover_on_a_key_shows_the_work_and_its_standing(verify, catalogues):
    catalogues.papers = [PAPER.but(updates=("expression_of_concern",))]
    text = "---\nbibliography: works.bib\n---\n\nMarshes calm waves [@marsh].\n"
    verify({"d.md": text, "works.bib": BIB})
    ((project, context, document),) = Given(["d.md"]).open(DiskHost())
    shown = project.editor(context).hover(document.file, text.index("marsh]")).markdown
    assert f"**{PAPER.title}**" in shown
    assert "**In doubt**: expression of concern" in shown


def test_an_edited_record_proves_nothing(verify, tmp_path):
    verify({"works.bib": BIB})
    (record,) = (tmp_path / ".provlsp/works").iterdir()
    record.write_text(record.read_text(encoding="utf-8").replace("2018", "2019"), encoding="utf-8")
    result = offline("works.bib")
    assert ([each.rule for each in result.findings], result.sources[0].reference.outcome) == (
        ["store-damaged"],
        "unchecked",
    )
    assert marks(verify({"works.bib": BIB})) == []


@pytest.mark.parametrize("name", ["works/*", "sources/*", "texts/*", "documents/*", ".gitattributes"])
@pytest.mark.parametrize("filling", [b"", b"\0" * 99], ids=["empty", "zeros"])
def test_what_a_power_cut_leaves_never_passes_and_is_mended(verify, catalogues, tmp_path, name, filling):
    catalogues.pages["/copy"] = TEXT
    catalogues.papers = [PAPER.but(updates=("retraction",), copy=(catalogues.site.url("/copy"), "publishedVersion"))]
    verify(quoting(SAID))
    (path,) = (tmp_path / ".provlsp").glob(name)
    path.write_bytes(filling)
    assert checked(tmp_path).fails()
    assert ("store-damaged" in rules(checked(tmp_path))) == (name != ".gitattributes")
    assert errors(verify(quoting(SAID))) == ["reference-retracted"]
    assert path.read_bytes() != filling


CHANGED, ELSEWHERE = SAID.replace("eighty", "twenty"), "no dyke has ever been worth what the province paid for it"


@pytest.mark.parametrize(
    ("version", "words", "outcome", "why"),
    [
        ("publishedVersion", SAID, "found", None),
        ("publishedVersion", CHANGED, "changed", "quote-not-in-source"),
        ("publishedVersion", ELSEWHERE, "absent", "quote-not-in-source"),
        ("submittedVersion", CHANGED, "unchecked", "only a preprint"),
        (None, SAID, "found", None),
        (None, CHANGED, "changed", "quote-not-in-source"),
        (None, ELSEWHERE, "unchecked", "only the abstract"),
    ],
)
def test_a_quotation_in_the_open_text(verify, catalogues, version, words, outcome, why):
    catalogues.pages["/copy"] = TEXT
    copy = (catalogues.site.url("/copy"), version) if version else ()
    catalogues.papers = [PAPER.but(copy=copy, abstract="" if version else f"We show that {SAID}.")]
    result = verify(quoting(words))
    assert (result.citations[0].quotes[0].outcome, result.sources[0].how.route) == (outcome, "open-access")
    said = " ".join(f"{each.rule} {each.message}" for each in result.findings)
    assert why in said if why else not said


def test_a_copy_of_another_paper_is_not_read_as_this_one(verify, catalogues):
    catalogues.pages["/copy"] = f"<h1>Dredging</h1><p>On average {SAID}.</p>"
    catalogues.papers = [PAPER.but(copy=(catalogues.site.url("/copy"), "publishedVersion"))]
    result = verify(quoting(SAID))
    assert result.citations[0].quotes[0].outcome == "unchecked"
    assert "no open copy" in result.findings[0].message


def test_a_landing_page_cannot_deny_a_quotation(verify, catalogues):
    catalogues.pages[f"/doi/{PAPER.doi}"] = TEXT
    assert verify(quoting(ELSEWHERE)).citations[0].quotes[0].outcome == "unchecked"


def test_links_to_arxiv_and_pubmed_go_through_their_services(verify, catalogues):
    catalogues.papers = [PREPRINT, PAPER.but(pmid="77", pmcid="PMC5", held_by=("europepmc",))]
    catalogues.pages["/arxiv/pdf/1703.00042v2"] = TEXT
    jats = f'<article><body><sec><p>On average {SAID}<xref ref-type="bibr">4</xref>.</p></sec></body><back><ref>{ELSEWHERE}</ref></back></article>'
    catalogues.pages["/europepmc/europepmc/webservices/rest/PMC5/fullTextXML"] = reply(jats, "application/xml")
    for link in ("https://arxiv.org/abs/1703.00042v2", "https://pubmed.ncbi.nlm.nih.gov/77/"):
        outcomes = [verify(quoting(words, link)).citations[0].quotes[0].outcome for words in (SAID, ELSEWHERE)]
        assert outcomes == ["found", "absent"], link


def test_answers_about_an_earlier_wording_go_once_no_document_rests_on_them(verify, tmp_path):
    def records():
        return sorted(json.loads(each.read_text())["key"] for each in (tmp_path / ".provlsp/works").iterdir())

    wrong = BIB.replace("18.4", "18.9")
    verify({"other.bib": wrong})
    verify({"works.bib": wrong})
    verify({"works.bib": BIB}, "--refresh")
    assert records() == ["marsh doi:10.5555/jee.18.4", "marsh doi:10.5555/jee.18.9"]
    verify({"works.bib": BIB, "other.bib": "@article{marsh, title = {"})
    assert len(records()) == 2
    assert marks(verify({"works.bib": BIB, "other.bib": BIB})) == []
    assert records() == ["marsh doi:10.5555/jee.18.4"]


@pytest.mark.parametrize(
    "entry",
    [
        "Roe, A. 2019, ApJ, 870, 12",
        "Roe, A. (2010). *Nature*, 14, 201–207.",
        "Roe, A. (2010). Phys. Rev. Lett. 14, 201.",
        "Roe A. Phys Rev 12, 345.",
        "Roe, personal communication.",
    ],
)
def test_a_listed_entry_without_a_title_is_unchecked_aloud(verify, entry):
    result = verify({"d.md": f"{TYPED}\n{entry}\n"})
    assert [(rule, severity) for rule, severity, _ in marks(result)] == [("source-unchecked", "warning")]


def test_an_entry_without_a_title_is_confirmed_by_its_doi(verify):
    entry = f"Ortega, I., & van Dam, P. 2018, J. Estuar. Eng., 18, 4, doi:{PAPER.doi}"
    result = verify({"d.md": f"{TYPED}\n{entry}\n"})
    assert (marks(result), [each.reference.outcome for each in result.sources]) == ([], ["confirmed"] * 2)


LABELLED = (
    f"<title>RETRACTED: {PAPER.title}</title><h1>RETRACTED: {PAPER.title}</h1><p>Abstract. We measured waves.</p>"
)
WALLED = LABELLED + "<p>Subscribe to continue reading this article.</p>"


def errors(result):
    return [rule for rule, severity, _ in marks(result) if severity == "error"]


@pytest.mark.parametrize(
    ("updates", "expected"),
    [((), "retracted"), (("expression_of_concern",), "retracted"), (("retraction", "reinstatement"), "confirmed")],
)
def test_a_retraction_on_the_cited_page_counts_wherever_the_text_is_read(verify, catalogues, updates, expected):
    catalogues.pages.update({"/own": LABELLED, "/copy": TEXT})
    catalogues.papers = [PAPER.but(updates=updates, copy=(catalogues.site.url("/copy"), "publishedVersion"))]
    entry = BIB.replace("year =", f"url = {{{catalogues.site.url('/own')}}}, year =")
    files = {"d.md": f'They found that "{SAID}" [@marsh].\n', "works.bib": entry}
    for _ in range(2):
        result = verify(files, "--refresh")
        assert errors(result) == ["reference-retracted"] * (expected == "retracted")
        assert result.sources[0].reference.outcome == expected
        assert (standing_of_source(result.sources[0])[0] == "retracted") == (expected == "retracted")
        catalogues.pages["/own"] = reply("Forbidden", status=403)


@pytest.mark.parametrize(
    ("version", "label", "expected"),
    [("publishedVersion", "WITHDRAWN", 1), ("submittedVersion", "WITHDRAWN", 0), ("acceptedVersion", "RETRACTED", 1)],
)
def test_a_label_on_one_of_several_copies(verify, catalogues, version, label, expected):
    longer = TEXT + "<p>The sites lie along three coasts, and each was watched for a winter.</p>" * 3
    catalogues.pages.update({"/copy": WALLED.replace("RETRACTED", label), f"/doi/{PAPER.doi}": longer})
    catalogues.papers = [PAPER.but(copy=(catalogues.site.url("/copy"), version))]
    assert errors(verify(quoting(SAID))) == ["reference-retracted"] * expected


@pytest.mark.parametrize(
    "none_of_it",
    [reply("Forbidden", status=403), redirect("/"), '<div id="root">Loading…</div><script src="/app.js"></script>'],
)
def test_a_retraction_behind_a_later_paywall_stays_until_the_page_takes_it_back(verify, catalogues, none_of_it):
    catalogues.pages["/"] = "<title>Home</title><p>Welcome to our journals.</p>"
    for page, expected in ((TEXT, 0), (WALLED, 1), (none_of_it, 1), (TEXT, 0)):
        catalogues.pages["/own"] = page
        result = verify(quoting(SAID, catalogues.site.url("/own")), "--refresh")
        assert errors(result) == ["reference-retracted"] * expected


def test_a_listed_paper_that_comes_to_be_cited_awaits_fetching(verify, tmp_path):
    assert marks(verify({"d.md": TYPED.replace(" (Ortega & van Dam, 2018)", "")})) == []
    write_files(tmp_path, {"d.md": TYPED})
    assert ["is not fetched yet" in each.message for each in offline("d.md").findings if not each.mirror] == [True]
    assert marks(verify({"d.md": TYPED})) == []


@pytest.mark.parametrize(("kind", "verdict"), [("article", "failed"), ("book", "warning")])
def test_the_view_fails_an_absent_work_only_where_check_does(verify, kind, verdict):
    result = verify({"works.bib": f"@{kind}{{a, title={{Dunes that walk by night}}, author={{Lee, K.}}, year=2001}}"})
    assert standing_of_source(result.sources[0]) == ("in no catalogue", verdict)
