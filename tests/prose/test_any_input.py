import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.prose import gathering
from tests.prose.reading import BIB, read

COMMON = [
    *"\"'“”()[]{}<>`*_\n .,—:|\\é😀\r\t%$&~^@1",
    "$W",
    "$A",
    "\n\n",
    "[1]",
    "[1] ",
    " said ",
    "(Oake, 2020)",
    "\ud800",
]
PIECES = {
    "d.md": [
        "[x]($B)",
        "> ",
        "- ",
        "1. ",
        "[^1]",
        "[^1]: ",
        "[1]: ",
        "<q>",
        "</q>",
        "<div>",
        "<aside>",
        "<!--",
        "&amp;",
        "```",
        "{note}",
        "{cite}",
        "# Sources\n",
        "|-|-|\n",
        "@pell",
        "![",
        "^[",
        "\0",
    ],
    "d.txt": ["> ", "1. ", "Sources\n", "[^1]: "],
    "d.tex": [
        "\\cite",
        "{pell}",
        "\\footnote{",
        "\\url",
        "\\href",
        "\\begin{quote}",
        "\\end{quote}",
        "\\begin{tabular}",
        "\\\\",
        "\\bibitem{a}",
        "``",
        "''",
        "\\verb",
        "\\section",
        "\\enquote",
        "\\begin",
        "\\'",
    ],
    "d.bib": ["@misc{a,", "title=", "author={", " and ", "@string{", "year=", "#", "url=", "},"],
    "d.json": ['[{"title":', '"author":', '"issued":', '"URL":', '"date-parts":', "null"],
}


@pytest.mark.parametrize("name", PIECES)
@given(data=st.data())
def test_any_text_is_read_and_every_place_lies_in_it(name, data):
    text = "".join(data.draw(st.lists(st.sampled_from(COMMON + PIECES[name] * 3), max_size=40)))
    document = read(text, name, {"works.bib": BIB})
    parts = [*document.citations, *document.sources, *document.problems, *document.uncited]
    parts += [
        each
        for citation in document.citations
        for each in (*citation.markers, *citation.quotations, citation.statement)
    ]
    for file, start, end in (part.location for part in parts):
        assert 0 <= start <= end <= len(file.text)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(gathering, "MAX_CHARACTERS", 10)
    assert read("It shut ([Post]($A)).").cause == "too-large"


def test_another_kind_of_file_is_refused():
    assert "Save it as" in read("x", "d.pdf").reason
