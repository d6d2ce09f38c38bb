import pytest

from provlsp.prose.limits import MAX_INCLUDE_DEPTH
from tests.prose.reading import BIB, WORDS, cited, letters, problems, quoted, read


def tex(body, others=()):
    text = "\\documentclass{article}\n\\newcommand{\\see}[1]{\\cite{#1}}\n\\begin{document}\n" + body
    return read(
        text + "\n\\bibliography{works}\n\\end{document}\n\\cite{after}", "d.tex", {"works.bib": BIB, **dict(others)}
    )


@pytest.mark.parametrize(
    "body",
    [
        "The mill shut~\\cite{oake2020}. The \\emph{weir} held \\citep[see][p.~5]{pell}.",
        "\\section{Mills}\\label{s}\nThe mill % \\cite{no}\nshut \\autocite{oake2020}.\n\nThe weir held \\parencites[4]{pell}{pell}.",
        "\\setcitestyle{round}The mill shut \\mycite{oake2020}. The weir held \\citeonline{pell}.",
        "The mill shut.\\footnote{\\url{$A}} The weir held.\\footnote{See\n\n\\cite{pell}.}",
        "\\begin{itemize}\n\\item The mill shut (\\href{$A}{Post}).\n\\item The weir held \\cite{ pell }.\n\\end{itemize}",
        "\\begin{verbatim}\n\\cite{no}\n\\end{verbatim}\n\\iffalse \\cite{no} \\fi Use \\lstinline|\\cite{no}| or \\mintinline{tex}{\\cite{no}} or \\verb|\\cite{no}|. The mill shut \\cite{oake2020}. The weir held \\cite{Pell}.",
        "The mill shut \\cite{m}. The weir held \\cite{w}.\n\\begin{thebibliography}{9}\n\\bibitem[Oake(2020)]{m} Mill.\n\n\\url{$A}\n\\bibitem{w} \\href{$B}{Weir}\n\\end{thebibliography}",
        "\\begin{figure}[t]\\includegraphics[width=2cm]{a}\\caption{The mill shut \\cite{oake2020}.}\\end{figure} } The weir held \\cite{pell}.",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_ways_of_citing(body, newline):
    document = tex(body.replace("\n", newline))
    assert (cited(document), problems(document)) == ([("The mill shut.", "A"), ("The weir held.", "B")], [])


@pytest.mark.parametrize(
    "body",
    [
        "It says ``$W''~\\cite{oake2020}.",
        "It says `$W'~\\cite{oake2020}.",
        "\\citet{oake2020} write that \\enquote{$W}.",
        "It says \\textcquote[4]{oake2020}{$W}.",
        "As \\textcite{oake2020} has it:\n\\begin{quote}\n$W\n\\end{quote}",
    ],
)
def test_quotations(body):
    document = tex(body)
    assert quoted(document) == [(WORDS, "A", True)]
    assert document.citations[-1].quotations[0].location.text == WORDS


def test_markup_becomes_text():
    document = tex(
        "M\\\"uller's caf\\'{e} lost 4\\% in 2019--20, or $1.5$ {\\bf million}\\ldots{} \\unknown{too} \\cite{pell}."
    )
    assert cited(document) == [("Müller's café lost 4% in 2019–20, or 1.5 million… too.", "B")]


def test_an_address_keeps_its_percent_and_hash():
    (source,) = tex("It shut \\url{https://a.example/a%20b_c#:~:text=mill}. It fell.").sources
    assert (source.url, source.fragment) == ("https://a.example/a%20b_c", "text=mill")


def test_table_rows():
    body = "\\begin{tabular}{l|r}\nMill & 9 \\cite{oake2020} \\\\ \\hline\nWeir & 4 \\cite{pell}\n\\end{tabular}"
    assert cited(tex(body)) == [("Mill | 9", "A"), ("Weir | 4", "B")]


def test_only_cited_entries_are_sources():
    assert letters(tex("It shut \\cite{pell}.").sources) == "B"
    assert letters(tex("It shut \\cite{pell}. \\nocite{*}").sources) == "BA"


def test_the_list_that_bibtex_made_stands_in_for_a_missing_bibliography():
    made = "\\begin{thebibliography}{1}\n\\bibitem{m} Mill. \\url{$A}\n\\end{thebibliography}"
    document = read("It shut \\cite{m}.\n\\bibliography{IEEEabrv,gone}", "d.tex", {"d.bbl": made})
    assert (cited(document), problems(document)) == ([("It shut.", "A")], [])


def test_a_chapter_finds_the_bibliography_above_it():
    assert cited(read("It held \\cite{pell}.", "parts/one.tex", {"works.bib": BIB})) == [("It held.", "B")]


def test_included_files_are_read_in_their_places():
    document = tex(
        "\\input{parts/one}\nIt held \\cite{pell}.",
        {"parts/one.tex": "\\include{parts/two.tex}", "parts/two.tex": "It shut \\cite{oake2020}."},
    )
    assert cited(document) == [("It shut.", "A"), ("It held.", "B")]
    assert document.citations[0].location.source.path in document.paths[1:]


@pytest.mark.parametrize(
    ("others", "words"),
    [
        ({}, "a.tex does not exist"),
        ({"a": "token = 1 \\cite{pell}"}, "by its name"),
        ({"a.tex": "\\input{a}"}, "includes itself"),
        ({"a" * n + ".tex": "\\input{" + "a" * (n + 1) + "}" for n in range(1, MAX_INCLUDE_DEPTH + 3)}, "files deep"),
        ({"a.tex": "\\begin{verbatim} x"}, "never ended"),
        ({"a.tex": "{" * 5000}, "nested too deeply"),
    ],
)
def test_what_is_not_read_is_said(others, words):
    document = tex("\\input{a}\nIt held \\cite{pell}.", others)
    assert [(each.kind, words in each.message) for each in document.problems] == [("unreadable", True)]
    assert cited(document) == [("It held.", "B")]
