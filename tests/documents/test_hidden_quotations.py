"""A changed quotation is found wherever it stands and whatever it looks like, and the true one is left alone."""

import pytest

from tests.support.documents import FALSE, TRUE, checked, outcomes, rules, verified

INVENTED = "the mayor took money from the builders of the new tunnel"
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


@pytest.mark.parametrize(
    "text",
    [
        'Did they really write that "$Q?" $R',
        'But why does the [review]($U) say "$Q?"',
        'They even wrote that "$Q!" $R',
        'They wrote "$Q (emphasis added)" $R.',
        'They wrote "$Q. (Emphasis mine; p. 4.)" $R',
        'They wrote "$Q—" and stopped $R.',
        "They wrote “$Q“ and “asked for a weight limit“ $R.",
        'They wrote " $Q " $R.',
        'They wrote that"$Q" $R.',
        'They wrote "$Q"and left $R.',
        "The [review]($U) says:\n\n> $Q.\n>\n> Jane Oake",
        "The [review]($U) says:\n\n> $Q.\n> Dr. Jane Oake, chief inspector of Bridges",
        "The [review]($U) says:\n\n> $Q. — Jane Oake",
        "The [review]($U) says:\n\n> $Q. (Jane Oake, 2024)",
        "> $Q. [1]\n>\n> **Jane Oake**\n\n[1] $U",
        'The [review]($U) says:\n\n> "$Q.',
        "> **Key quote:** $Q $R",
        '> asked for a weight limit\n> — [Review]($U), which adds that "$Q"',
        "It is weak.[^1]\n\n[^1]: [Review]($U) says:\n\n    > $Q",
        'It is weak.[^1]\n\n[^1]: [Review]($U) says:\n\n    > "$Q"',
        "It is weak.[^1]\n\n[^1]: > $Q\n    > — [Review]($U)",
    ],
)
def test_true_words_are_found_and_invented_ones_are_reported_once(tmp_path, site, text):
    text = _citing(site, text)
    result = verified(tmp_path, {"d.md": text.replace("$Q", TRUE)})
    assert (rules(result), set(outcomes(result)), checked(tmp_path).not_checked) == ([], {"found"}, [])
    assert rules(checked(tmp_path, {"d.md": text.replace("$Q", INVENTED)})) in (
        ["quote-not-in-source"],
        ["quote-unconfirmed"],
    )


@pytest.mark.parametrize(
    "text",
    [
        'They wrote that "$Q?" $R',
        'What the review says is "$Q?" $R',
        'WHO wrote that "$Q?" $R',
        'Will Oake wrote "$Q?" $R',
        'They shouted, "$Q!" $R',
        'They wrote "$Q (or so we hope)" $R.',
        "The [review]($U) says:\n\n> $Q.\n>\n> Not Really",
        "The [review]($U) says:\n\n> $Q.\n>\n> Jane Oake resigned",
        "The [review]($U) says:\n\n> $Q.\n>\n> Jane Oake, however, lied",
    ],
)
def test_an_ending_that_may_change_the_sense_is_compared(tmp_path, site, text):
    assert rules(verified(tmp_path, {"d.md": _citing(site, text).replace("$Q", TRUE)})) == ["quote-not-in-source"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ('They wrote that "$Q $R.', "1 quotation mark with no partner"),
        ("They wrote that $Q” $R.", "1 quotation mark with no partner"),
        ("They wrote that '$Q $R.", "1 quotation mark with no partner"),
        ("They wrote that \"$Q' $R.", "1 quotation mark with no partner"),
        ('They wrote "$Q and "asked for a weight limit" $R.', "1 quotation mark with no partner"),
        ('They wrote: "$Q.\n\n"Repairs to the bearings & joints" $R', "1 quotation mark with no partner"),
        ("The review says *$Q* $R.", "1 passage in italics"),
        ("The [review]($U) says:\n\n*$Q.*", "1 passage in italics"),
        ("> $Q [1]. It will take years [1].\n\n[1] $U", "1 cited block quote"),
        ("> Warning: $Q $R", "1 cited block quote"),
        ("The [review]($U) says:\n\n> Warning: $Q", "1 cited block quote"),
        ("It is weak.[^1]\n\n[^1]: [Review]($U):\n\n    > Warning: $Q", "1 cited block quote"),
        ('> asked for a weight limit\n> — Jane Oake, "$Q" $R', "1 long phrase"),
        ("The inspectors' 'Oumuamua bolts are \"old\", as Home » News has it $R.", None),
        ('It carried 48,000" of cable and צה"ל $R.', None),
        ("> Note: the [review]($U) has all the rest of this.", None),
        ("They found *$Q* $R.", None),
    ],
)
def test_words_that_cannot_be_told_from_the_writer_s_are_counted(tmp_path, site, text, note):
    result = verified(tmp_path, {"d.md": _citing(site, text).replace("$Q", INVENTED)})
    assert not [rule for rule in rules(result) if rule.startswith("quote")]
    assert [note in each for each in checked(tmp_path).not_checked] == ([True] if note else [])


def _citing(site, text):
    return text.replace("$R", "([r]($U))").replace("$U", site.url("/review"))
