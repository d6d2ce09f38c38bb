"""A changed quotation is found wherever it stands and whatever it looks like, and the true one is left alone."""

import pytest

from tests.support.documents import FALSE, TRUE, checked, rules, verified

MARKDOWN = [
    'Officials had to say "$Q" ([r]($U)).',
    'It is weak ([r]($U)). They wrote "$Q".',
    'It is weak.[^1]\n\n[^1]: "$Q." Review, $U',
    'It is weak [1].\n\n[1] Review, $U — "$Q"',
    '## Sources\n\n- [Review]($U)\n  - "$Q"\n  - A fair account',
    'The [review]($U) found:\n\n- "asked for a weight limit"\n- "$Q"',
    "The [review]($U) is blunt. It says:\n\n> $Q",
    "### [Review]($U)\n\n> $Q",
    "> $Q\n\nThat is from the [review]($U).",
    "> [!QUOTE]\n> $Q\n> — [Review]($U)",
    '| Who | Words |\n|-|-|\n| Inspectors | "$Q" |\n\nSource: [r]($U)',
    'They wrote: "$Q.\n\n"Repairs to the bearings & joints will take two years." ([r]($U))',
    'They wrote "$Q".\n\n## Sources\n\n- $U',
    "The [review]($U) says:\n\n> Warning: $Q",
    "The [review]($U) says:\n\n> $Q. (p. 4; emphasis added)",
    'The [review]($U) says:\n\n> **The Inspectors:** "$Q"',
    '> "asked for a weight limit"\n>\n> "$Q"\n>\n> — [Review]($U)',
    '> "$Q" — [Review]($U)\n>\n> "Drivers pay at the southern plaza" — [Tolls]($T)',
    '!!! note "What the town has to know"\n    They wrote "$Q" [1].\n\n[1] $U',
    'The [review]($U) says:\n\n> "$Q," the inspectors wrote.',
    'The [review]($U) says:\n\n> "$Q.\n>\n> "Repairs to the bearings & joints will take two years."',
    "> $Q.\n>\n> Jane Oake, [Review]($U)",
    "> $Q.\n> [Review]($U), May 2024",
    "They wrote ＂$Q＂ ([r]($U)).",
]
LATEX = [
    r"They wrote ``$Q'' {[}1{]}. \section{Sources} \begin{enumerate}\item \url{$U}\end{enumerate}",
    r"As \textcite{r} write, \begin{quote}$Q\end{quote}",
    r"\begin{quote}{\em $Q} \cite{r}\end{quote}",
    r"\begin{displayquote}[\cite{r}]$Q\end{displayquote}",
    r"\begin{displaycquote}[3]{r}$Q\end{displaycquote}",
    r"\begin{frame}{``$Q'' \cite{r}}\end{frame}",
    r"They wrote \foreignquote{english}{$Q} \parencites(see)()[3]{r}[4]{r}.",
    'They wrote "`$Q"\' \\volcite{2}[3]{r}.',
    r"They wrote \flqq $Q\frqq{} \cite<see>[p. 3]{r}.",
    r"They wrote <<$Q>> \cite{r}.",
    r"They wrote \lq\lq $Q\rq\rq{} \cite{r}.",
    r"It is weak.\footnote{See \cite{r}: ``$Q''.}",
]


@pytest.mark.parametrize(
    ("name", "text"), [*(("d.md", each) for each in MARKDOWN), *(("d.tex", each) for each in LATEX)]
)
def test_only_the_changed_words_are_a_finding(tmp_path, site, name, text):
    url = site.url("/review")
    text = text.replace("$U", url).replace("$T", site.url("/tolls"))
    files = {name: text.replace("$Q", TRUE), "works.bib": f"@online{{r, title = {{Review}}, url = {{{url}}}}}"}
    assert rules(verified(tmp_path, files)) == []
    findings = checked(tmp_path, {name: text.replace("$Q", FALSE)}).findings
    assert [(each.rule, each.location.text) for each in findings if each.rule != "statement-unsupported"] == [
        ("quote-not-in-source", "quite")
    ]


@pytest.mark.parametrize(
    "text",
    [
        'A driver might ask "is the eastern span open to me today?" ([r]($U)).',
        "Run the [tool]($U):\n\n```sh\nmake\n```\n\n> Mind that this takes an hour on a slow machine",
        'It is weak ([r]($U)). My aunt says "never cross a bridge in a gale".',
        'It is weak.[^1]\n\n[^1]: "The eastern span is not fit for heavy lorries," Post, $U',
    ],
)
def test_other_words_and_titles_are_left_alone(tmp_path, site, text):
    assert rules(verified(tmp_path, {"d.md": text.replace("$U", site.url("/review"))})) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('They find it "safe for heavy lorries". Nobody minded', ["quote-misleading"]),
        ('They find it is not "safe for heavy lorries". That is plain', []),
    ],
)
def test_only_its_own_sentence_supplies_what_a_quotation_lacks(tmp_path, site, text, expected):
    assert rules(verified(tmp_path, {"d.md": f"{text} ([r]({site.url('/review')}))."})) == expected


def test_long_phrases_that_are_passed_over_are_counted(tmp_path, site):
    lines = [
        'Staff are told "the mayor took money from the builders"',
        'It is a "white elephant"',
        'It is "A Disgrace to the Whole Town". Nobody minded',
        f'A driver might say "{FALSE}"',
    ]
    verified(tmp_path, {"d.md": "\n\n".join(f"{line} ([r]({site.url('/review')}))." for line in lines)})
    (note,) = checked(tmp_path).not_checked
    assert note.endswith("2 long phrases in quotation marks taken for a title, a term or imagined speech (lines 1, 5).")


def test_a_verdict_in_a_few_words_is_checked(tmp_path, site):
    text = f'Inspectors called the span a "national triumph" ([r]({site.url("/review")})).'
    assert rules(verified(tmp_path, {"d.md": text})) == ["quote-unconfirmed"]
