import json

import pytest

from tests.prose.reading import A, cited, problems, read

TITLE, VENUE = "Water mills: who paid for the wheel", "Journal of River Works"


def described(source):
    entry = source.entry
    return entry.title, [name.partition(",")[0] for name in entry.authors], entry.year, entry.venue


@pytest.mark.parametrize(
    "typed",
    [
        f"Núñez, A. B., & de Vries, T. (2019). {TITLE}. *{VENUE}*, *10*(1), 14–29.",
        f"Núñez, A.B. and de Vries, T. (2019) '{TITLE}', {VENUE}, 10(1), pp. 14-29.",
        f"Núñez, Ana, and Tom de Vries. 2019. “{TITLE}.” {VENUE} 10 (1): 14–29.",
        f'Núñez, Ana, and Tom de Vries. "{TITLE}." *{VENUE}*, vol. 10, no. 1, 2019, pp. 14-29.',
        f"A. B. Núñez and T. de Vries, “{TITLE},” {VENUE}, vol. 10, pp. 1914–1929, 2019.",
        f"Núñez AB, de Vries T. {TITLE}. {VENUE}. 2019;10(1):14-29.",
        f"Núñez, A. & de Vries, T. {TITLE}. *{VENUE}* **10**, 14–29 (2019).",
        f"Ana Núñez and Tom de Vries. {TITLE}. *{VENUE}*, 10(1):14–29, 2019.",
    ],
)
def test_typed_references(typed):
    document = read(
        f"Mills cost money (Nunez & de Vries, 2019).\n\n## References\n\n{typed} https://doi.org/10.1234/rw.14"
    )
    (source,) = document.citations[0].sources
    assert (described(source), source.entry.kind, source.doi) == (
        (TITLE, ["Núñez", "de Vries"], 2019, VENUE),
        "article",
        "10.1234/rw.14",
    )
    assert [source.entry.places[field].text for field in ("title", "year", "venue", "doi")] == [
        TITLE,
        "2019",
        VENUE,
        "10.1234/rw.14",
    ]


def test_narrative_citations_and_letters():
    works = "\n\n# References\n\nOake, M., et al. (2020a). Mills. Post.\nOake, M., et al. (2020b). Weirs. Post."
    document = read("However, Oake et al. (2020b) disagree." + works)
    assert [(each.entry.title, each.entry.more_authors) for each in document.citations[0].sources] == [("Weirs", True)]


def test_a_web_page_in_a_list_is_no_reference():
    (source,) = read("## References\n\n- Mill Trust. (2024). Opening times. Mill Trust. $A").sources
    assert (source.url, source.entry) == (A, None)


def test_bibitem():
    text = "\\bibitem{n} A.~N{\\'u}{\\~n}ez.\n\\newblock Water mills.\n\\newblock In {\\em Proceedings of Rivers}, pages 1--9, 2019."
    (source,) = read(text, "d.tex").sources
    assert (source.key, described(source)) == ("n", ("Water mills", ["Núñez"], 2019, "Proceedings of Rivers"))


BIB = r"""% a comment with an @sign
@String{rw = "Journal of " # {River Works}}
@Article{nunez,
  % note = {old},
  Author = {N{\'u}{\~n}ez, Ana and Tom de Vries and {Mill and Weir Trust} and others},
  title = "Water {M}ills \& 4% of {\em weirs}",
  journal = rw, date = {2019-05},
  doi = {https://doi.org/10.1234/rw\_14},
}
@misc{broken, title = {Never closed,
@misc{comma, title = {Lost}
  year = {2001}}
@misc(page, howpublished = {\url{$A}}, urldate = {2024-03-04}, eprint = {2101.00001})
@misc{page, title = {The same key}}
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_bibtex(newline):
    document = read(BIB.replace("\n", newline), "works.bib")
    article, page, repeated = document.sources
    assert described(article) == (
        "Water Mills & 4% of weirs",
        ["Núñez", "de Vries", "Mill and Weir Trust"],
        2019,
        VENUE,
    )
    assert (article.entry.kind, article.entry.more_authors, article.doi) == ("article", True, "10.1234/rw_14")
    assert [article.entry.places[field].text for field in ("title", "year", "venue")] == [
        r"Water {M}ills \& 4% of {\em weirs}",
        "2019",
        "rw",
    ]
    assert (page.url, page.location.text, page.arxiv, page.accessed) == (A, A, "2101.00001", "2024-03-04")
    assert repeated.id != page.id
    assert [problem.location.line_number for problem in document.problems] == [10, 11]


def test_a_key_whose_entry_is_broken_says_where():
    (problem,) = read("It shut [@broken].", others={"works.bib": BIB}).problems
    assert "line 10 of works.bib" in problem.message


def test_csl_json():
    people = [{"family": "Vries", "non-dropping-particle": "de", "given": "Tom"}, {"literal": "Mill Trust"}]
    item = {"id": "v", "type": "article-journal", "title": TITLE, "author": people, "container-title": VENUE, "URL": A}
    works = json.dumps([item | {"issued": {"date-parts": [[2019, 5]]}}, 3], indent=1)
    (source,) = (alone := read(works, "works.json")).sources
    assert described(source) == (TITLE, ["de Vries", "Mill Trust"], 2019, VENUE)
    assert ([source.entry.places[field].text for field in ("title", "year")], problems(alone)) == (
        [TITLE, "2019"],
        [("unreadable", "3")],
    )
    assert cited(read("---\nbibliography: [works.json]\n---\nIt shut [@v].", others={"works.json": works})) == [
        ("It shut.", "A")
    ]


def test_a_missing_bibliography_is_named_and_watched():
    document = read("---\ntitle: a: b\nbibliography: gone.bib\n---\nIt shut [@v].")
    assert problems(document) == [("unreadable", "gone.bib"), ("unresolved", "[@v]")]
    assert document.paths[-1].endswith("gone.bib")
    assert [(source.key, source.is_missing) for source in document.sources] == [("v", True)]


@pytest.mark.parametrize("written", ["4 July 2024", "Jul. 4, 2024", "4. Juli 2024", "4 juillet 2024"])
def test_a_date_of_access_names_its_month(written):
    assert read(f"It shut [1].\n\n[1] The Mill, $A (accessed {written})").sources[0].accessed == "2024-07-04"


def test_a_name_that_starts_as_a_month_does_is_an_author():
    document = read("It shut (Martin 2020) and opened (March 2020).\n\n# References\n\nMartin, J. (2020). The Mill. $A")
    assert [marker.location.text for marker in document.citations[0].markers] == ["(Martin 2020)"]
