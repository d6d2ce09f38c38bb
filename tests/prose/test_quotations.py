import pytest

from tests.prose.reading import BIB, WORDS, quoted, read


@pytest.mark.parametrize(
    "text",
    [
        'The miller wrote that "$W" ([Post]($A)).',
        "“$W,” the miller said [1].\n\n[1] $A",
        "[The log]($A) admits: ‘$W.’ [A tool]($B) came later.",
        'According to the study, "$W" ([Post]($A)).',
        'She went on to say "$W" ([Post]($A)).',
        'Users say "$W" ([Post]($A)).',
        'For example, the log says "$W" ([Post]($A)).',
        'It says "$W". Nobody minded. It is old ([Post]($A)).',
        'It says "$W" {cite}`oake2020`, and then names [a licence]($B).',
        'One says "$W" [1], which is disputed [2].\n\n[1] $A\n[2] $B',
        "Der Müller schrieb: „$W“ ([Post]($A)).",
        '| Mill | Words | Source |\n|-|-|-|\n| Old | "$W" | [Post]($A) |',
        'It shut.[^n]\n\n[^n]: [The log]($A) puts it this way, and says "$W".',
        "> $W\n>\n> — Oake, [“The Mill at War”]($A)",
        "> “$W.” [1]\n\n[1] $A",
        "> $W\n\n— [Oake]($A)",
        "As [Oake]($A) has it:\n\n> $W",
        "Oake is plain [@oake2020]:\n\n> $W",
        '<aside>$W.<p>— @oake, ["The Mill"]($A)</p></aside>',
        '<aside class="pull">\n\n$W.\n\n<p>— @oake, ["The Mill"]($A)</p>\n</aside>',
        "```{epigraph}\n$W\n\n-- [Oake]($A)\n```",
        '> **Note:** the log says "$W" ([Post]($A)).',
        "The miller wrote that ''$W'' ([Post]($A)).",
        "The miller wrote that ‘‘$W.’’ [1]\n\n[1] $A",
        "!!! quote\n    $W\n\n    — [Oake]($A)",
        '!!! quote "Öake’s log"\r\n\r\n    $W\r\n\r\n    — [Oake]($A)\r\n\r\nIt shut ([Post]($B)).',
        'It shut ([Post]($B)).\n\n???+ quote "[Oake]($A)"\n\n\t$W\n\nIt opened.',
        "As [Oake]($A) has it:\n\n!!! quote\n\n    $W",
        'As [Oake]($A) has it:\n\n!!! quote "The log"\n\n    $W',
        '!!! note\n\n    !!! quote "[Oake]($A)"\n\n        $W\n\n    It shut ([Post]($B)).',
        '=== "Mill"\r\n\r\n\t??? tip "More"\r\n\r\n\t\t!!! quote\r\n\t\t\t$W\r\n\r\n\t\t\t— [Oake]($A)\r\n',
        "- It shut.\n\n    !!! quote\n\n        $W\n\n        — [Oake]($A)",
        "!!! tip\n\n    > $W\n    >\n    > — [Oake]($A)",
        '!!! note "See [Pell]($B)"\n\n    It says "$W".[^n]\n\n        print("$W") [9]\n\n[^n]: $A',
        "> [!note]\n> > [!quote] [Oake]($A)\n> > $W\n>\n> It shut.",
        'She had this to say: "$W" ([Post]($A)).',
        'Asked to respond she said "$W" ([Post]($A)).',
        "> [!quote] The log\n> $W\n> — [Oake]($A)",
        "As [Oake]($A) has it:\n\n> [!quote] The log\n> $W",
        "It shut ([Post]($B)).\n\n> [!cite]- [Oake]($A)\n>\n> $W\n\nIt opened.",
        "> [!quote] Oake [@oake2020]\r\n> $W",
        '```\n!!! quote "[Pell]($B)"\n    An example\n```\n\n> $W\n> — [Oake]($A)',
    ],
)
def test_words_plainly_given_as_the_source_s(text):
    document = read(text, others={"works.bib": BIB})
    assert quoted(document) == [(WORDS, "A", True)]
    assert [each.location.text for citation in document.citations for each in citation.quotations] == [WORDS]


@pytest.mark.parametrize(
    "text",
    [
        'The mill was "idle for many weeks" that year ([Post]($A)).',
        'He called the plan "a reckless waste of water" ([Post]($A)).',
        'She asked "who paid for the wheel?" ([Post]($A)).',
        'It drew remarks like "$W" ([Post]($A)).',
        'According to the report "The wheel turned for nine weeks" ([Post]($A)).',
        '[The log]($A) is plain. It says "$W".',
        'It shut ([Post]($A)). The report adds that "$W".',
        'It shut [1]. "$W," she said.\n\n[1] $A',
        'The [log]($A) has two entries:\n\n- "$W"',
        'It says "$W" [1, 9].\n\n[1] $A',
        '[Oake](https://a.example/) said "$W".',
        "> $W ([Post]($A))",
        '> The "new" wheel turned for nine weeks ([Post]($A))',
        'It shut.[^n]\n\n[^n]: [The log]($A): "The wheel turned for nine weeks."',
        '## Sources\n\n- [The log]($A) calls it "a wheel that never turned"',
    ],
)
def test_words_that_may_be_the_source_s(text):
    assert [sure for _, _, sure in quoted(read(text))] == [False]


@pytest.mark.parametrize(
    "sentence",
    [
        'The "too old to mend" wheel broke',
        'It is a "white elephant"',
        'This is known as "running on dry stones"',
        'Her book "A Year at the Mill and What It Cost" sold well',
        '"Mills are All You Need," a paper written in May, came out',
        'It is described in the paper "What the mill cost the town"',
        'A paper titled "What the mill cost the town" came out',
        'A visitor might ask "when does the wheel start to turn?"',
        'Signs such as "keep off the old mill race" and "mind the step by the door" are common',
        'That is what you call "the slow death of mills"',
        "The millers' and the bakers' 5\" nails are from the '90s",
    ],
)
def test_what_is_no_quotation(sentence):
    document = read(sentence + ' ([Mills and "the rivers that turn them" | Post]($A)).')
    assert (len(document.citations), quoted(document)) == (1, [])


@pytest.mark.parametrize("text", ['"We are all in New York," she said', "„Die Mühle ist für Weizen zu alt“, sagte er"])
def test_capitals_do_not_make_a_title_of_a_sentence(text):
    assert [sure for _, _, sure in quoted(read(text + " ([Post]($A))."))] == [True]


@pytest.mark.parametrize("line", ["— and it broke.", "~40 men left."])
def test_a_block_quote_s_last_line_is_not_always_its_credit(line):
    assert quoted(read(f"> $W\n> {line}\n> — [Oake]($A)")) == [(f"{WORDS} {line[:-1]}", "A", True)]


def test_an_inline_note_may_quote_a_sentence():
    assert quoted(read('It shut.^[[The log]($A) says "The wheel broke in May".]')) == [
        ("The wheel broke in May", "A", True)
    ]


def test_a_remark_s_last_line_may_point_to_more():
    assert quoted(read("> Mills are slow.\n>\n> See [The log]($A)")) == []


def test_titles_in_notes_and_lists_are_no_quotations():
    document = read(
        "It shut [1].[^n]\n\n[^n]: Oake, “What the mill cost the town,” $A.\n\n[1] Pell: “Why the weir held for so long” $B"
    )
    assert (quoted(document), document.uncited) == ([], ())


def test_a_quotation_with_no_source_is_listed():
    document = read('It shut ([Post]($A)). Others said "$W".')
    assert (quoted(document), [each.text for each in document.uncited]) == ([], [WORDS])


def test_a_quotation_keeps_its_brackets_and_sentences_and_loses_its_markers():
    document = read('She said "[It] broke. We left[1] … for good." [1]\n\n[1] $A')
    assert quoted(document) == [("[It] broke. We left … for good", "A", True)]


def test_an_address_or_a_reference_inside_a_quotation_is_the_source_s_own():
    words = "see https://c.example/lock for the weir (Pell, 2021) and more"
    assert [each[0] for each in quoted(read(f'She said "{words}" ([Post]($A)).'))] == [words]


def test_text_without_spaces():
    assert quoted(read("报告指出：“水车那年只转了九个星期。后来停了。”[1]\n\n[1] $A")) == [
        ("水车那年只转了九个星期。后来停了", "A", True)
    ]


def test_each_word_can_be_found_and_replaced():
    text = "😀 é\n\n> - Ève said “the *wheel* turned\n>   for 9&nbsp;weeks \\& stopped” ([Post]($A))."
    words = read(text).citations[0].quotations[0].words

    def span(part):
        return words.text.index(part), words.text.index(part) + len(part)

    assert words.text == "the wheel turned for 9 weeks & stopped"
    assert [words.locate(*span(part)).text for part in ("wheel", "9 weeks", "stopped")] == [
        "wheel",
        "9&nbsp;weeks",
        "stopped",
    ]
    assert [words.is_plain(*span(part)) for part in ("wheel", "the wheel", "turned for")] == [True, False, False]
