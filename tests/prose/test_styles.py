import json

import pytest

from tests.prose.reading import BIB, A, cited, letters, problems, read

BOTH = [("The mill shut.", "A"), ("The weir held.", "B")]
WORKS = "\n\n#### **Works cited**\n\n1. Mill \\- News, accessed March 4, 2024, [$A]($A)\n2. Weir, <$B>\n"


@pytest.mark.parametrize(
    "text",
    [
        "The mill shut ([Mill 'news' \\| Post]($A)). The weir held ([source]($B)).",
        "The mill shut. ([a.example]($A)) The weir held. ([Pell, 2021]($B))",
        "The mill shut (see [one]($A), p. 4). The weir held (Source: $B).",
        "The mill shut. [a]($A) The weir held. [b.example]($B)",
        "The mill shut.[\\[1\\]]($A) The weir held. [[2]]($B)",
        "The mill shut [1]($A). The weir held<sup>[2]($B)</sup>.",
        'The mill shut ([Post][1]). The weir held ([Gazette][2]).\n\n[1]: $A "Mill"\n[2]: $B',
        "The mill shut.[1] The weir held [2].\n\nCitations:\n[1] $A\n[2] $B",
        "The mill shut. [1] The weir held. [2]\n\n[1] $A - Mill\n[2] $B - Weir",
        "The mill shut[1]. The weir held[2].\n\n[1] Mill: $A [2] Weir: $B",
        "The mill shut \\[1\\]. The weir held \\[2\\].\n\n**References**\n\n- \\[1\\] [Mill]($A)\n- \\[2\\] [Weir]($B)",
        "The mill shut [1]. The weir held [2].\n\n[1]: $A\n[2]: $B",
        "The mill shut [1]. The weir held [2, p. 4].\n\n---\n\n1. [Mill]($A)\n2. [Weir]($B)",
        "The mill shut [1].\n\n### Sources\n[1] $A\n\n## Next\n\nThe weir held [1].\n\n### Sources\n[1] $B",
        "The mill shut [1].\n\nSources:\n\n1. $A\n\nThe weir held [1].\n\nSources:\n\n1. $B",
        "The mill shut [1]. The weir held [2].\n\n## 7. Sources\n\n| # | Link |\n|-|-|\n| 1 | $A |\n| 2 | $B |",
        "The mill shut [[1]](#r1). The weir held [2](#r2).\n\n## References\n\n1. $A\n2. $B",
        "The mill shut.<sup>1</sup> The weir held.²" + WORKS,
        "The mill shut.^1^ The weir held【2】." + WORKS,
        "The mill shut.1 The weir held.2" + WORKS,
        "The mill shut.1 The weir held.2\n\n#### Works cited\n\n> 1. Mill, <$A>\n> 2. Weir, <$B>\n\n![][image1]\n\n[image1]: <data:image/png;base64,AAAA>",
        "The mill shut.1 The weir held.2\n\n[^1]: Mill, $A\n[^2]: Weir, $B",
        "The mill shut.[^a] The weir held.[^B]\n\n[^a]: “Mill,” Post, 2020, $A.\n[^b]: See\n\n    [this][w].\n\n[w]: $B",
        'The mill shut.[^1_1] The weir held.[^1_2]\n<span style="display:none">[^1_3]</span>\n\n<div align="center">⁂</div>\n\n[^1_1]: $A\n\n[^1_2]: $B\n\n[^1_3]: $C',
        "The mill shut.^[See $A.] The weir held.^[[Weir]($B), p. 4.]",
        "The mill shut [see @oake2020, p. 5]. The weir held [-@pell].",
        "The mill shut\n[@url:$A].\nThe weir held [@tag:weir].\n\n[@tag:weir]: url:$B",
        "The mill shut {cite}`oake2020`. The weir held {cite:p}`{see}pell{p. 4}`.",
        "```{note}\n:class: tip\nThe mill shut {cite}`oake2020`.\n```\n\n% The [draft]($C).\n\n::: {.callout-note}\nThe weir held [@pell].\n:::",
        '<p>The mill shut (<a href="$A">Post</a>).</p>\n<p>The weir held ([Gazette]($B)).</p>\n<!-- é $C -->',
        "The mill shut. Source: [The Post]($A)\n\n- The weir held.\n  - **Source:** $B",
        "The mill shut (Oake et al., 2019) [1]. The weir held [2].\n\n[1] $A\n[2] $B",
        "The mill shut. [\\[1\\]]($A) The weir held. [\\[2\\]]($B)\n\n[\\[1\\]]($A) Mill news\n\n<$A>",
        "**The mill shut.**1 The weir ~~held~~.2" + WORKS,
        "The mill shut (1). The weir held (2)." + WORKS,
        "The mill shut [Source: Post]($A). The weir held [Pell, 2021]($B).",
        "The mill shut [1]. The weir held [2].\n\n## Sources\n\n1. Mill\n   - URL: $A\n\n[2] Weir\n\n$B",
        "![The mill shut [@oake2020].](mill.png)\n\nThe weir held [@pell].",
        "!!! note\n\n    The mill\n    shut ([Post]($A)).\n\n## Weirs\n\n    - One\n    - The weir held ([Post]($B)).",
        "The mill shut.\n\n([Post]($A))\n\nThe weir held.  \n[Source]($B)",
        "The mill shut (Oake, 2020). The weir held (see Pell & de Vries, 2021, p. 4).\n\n## References\n\nOake, M. (2020). *Mill*. Post. $A\n\nPell, J., & de Vries, A. (2021). Weir. $B",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_ways_of_citing(text, newline):
    document = read(text.replace("\n", newline), others={"works.bib": BIB})
    assert (cited(document), problems(document)) == (BOTH, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It shut.[2][1]\n\n[1]: $A\n[2]: $B", [("It shut.", "BA")]),
        ("It shut [1–3].\n\n[1] $A\n[2] $B\n[3] $C", [("It shut.", "ABC")]),
        ("It shut [1], [2].\n\n[1] $A\n[2] $B", [("It shut.", "AB")]),
        ("It shut.[^n]\n\n[^n]: “Mill.” $A; “Weir.” $B.", [("It shut.", "AB")]),
        ("It shut.[^a] It fell.[^b]\n\n[^a]: $A\n[^b]: Ibid., 4.", [("It shut.", "A"), ("It fell.", "A")]),
        ("It shut[^n] ([Post]($A)). It fell.[^n]\n\n[^n]: A mere remark.", [("It shut.", "A")]),
        ("[The mill]($A) shut. [`weir`]($B) is a tool.", [("The mill shut.", "A"), ("weir is a tool.", "B")]),
        (
            "Dr. Oake of the U.S. Navy left, e.g. in May ([x]($A)).",
            [("Dr. Oake of the U.S. Navy left, e.g. in May.", "A")],
        ),
        ("It grew (up 40% on [last year]($A)).", [("It grew (up 40% on last year).", "A")]),
        ("| Mill | Source |\n|-|-|\n| It shut. It fell. | [Post]($A) |", [("It shut. It fell.", "A")]),
        ("| Mill | Note |\n|-|-|\n| Old | It shut ([Post | News]($A)) |", None),
        ("# Sources\n\nWe used [a survey]($A) of mills.", [("We used a survey of mills.", "A")]),
        ("## The mill[^1]\n\n[^1]: $A", [("The mill", "A")]),
        ("水车停了。[1]堤坝还在[2]。\n\n## 参考文献\n\n1. $A\n2. $B", [("水车停了。", "A"), ("堤坝还在。", "B")]),
        ("As @fig-map shows, @oake2020 [p. 5] is right.", [("As @fig-map shows, @oake2020 is right.", "A")]),
    ],
)
def test_statements_and_their_sources(text, expected):
    document = read(text, others={"works.bib": BIB})
    assert cited(document) == expected if expected else letters(document.sources) == "A"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It shut in 2024.1 Nobody came.", [("It shut in 2024.", "A")]),
        ("It runs on version 2.1 of the tool.2", [("It runs on version 2.1 of the tool.", "B")]),
        ("It cost $1.2 billion on May 2, 2020.1", [("It cost $1.2 billion on May 2, 2020.", "A")]),
        ("It ground flour 1, and then oats.2", [("It ground flour, and then oats.", "AB")]),
        ("It had 2 wheels, aged 1, in Phase 2.1 The end.", [("It had 2 wheels, aged 1, in Phase 2.", "A")]),
        (
            "It fell.1\n\n| Mill | Fee | Wheels |\n|-|-|-|\n| Old | Free for pupils 2 | 1 |",
            [("It fell.", "A"), ("Old | Free for pupils | 1", "B")],
        ),
        ("It fell.1\n\n| Mill | Source |\n|-|-|\n| Old | 2 |", [("It fell.", "A"), ("Old", "B")]),
        ("It had wheels 2, then more [1].", [("It had wheels 2, then more.", "A")]),
    ],
)
def test_bare_digits_are_told_from_figures(text, expected):
    assert cited(read(text + WORKS)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Read `args[1]` and `$A`.\n\n```\nx [2] $A\n```\n\n    [3] $A\n\n```{python}\n$A\n```",
        "Take args[1], x in [1, 5], the year [2019], 4 m² and [[a wiki link]].\n\n- [x] done",
        "[Up](#top), [next](next.md), [mail](mailto:a@b.example), ![chart]($A), [![badge]($B)]($C) <!-- $A -->",
        "So $x_{[1]} = a [2]$ and\n\n$$\ny = b [3]\n$$",
        "Write to a@b.example or @someone. It opened (March 2020) and shut (Oake, 2021).",
        "---\nurl: $A\n---\n\n## Sources of error\n\n- Rounding\n\n## Contents\n\n- Sources\n- Index",
    ],
)
def test_what_cites_nothing(text):
    document = read(text)
    assert (document.citations, document.sources, document.problems) == ((), (), ())


@pytest.mark.parametrize(
    ("text", "kind", "marker"),
    [
        (
            "It shut. \ue200cite\ue202turn1search2\ue202turn0view0\ue201",
            "leftover",
            "\ue200cite\ue202turn1search2\ue202turn0view0\ue201",
        ),
        ("It shut. citeturn1search2turn0view0", "leftover", "citeturn1search2turn0view0"),
        ("It shut【7†L1-L4】.", "leftover", "【7†L1-L4】"),
        ("[cite_start]It shut [cite: 3, 4].", "leftover", "[cite: 3, 4]"),
        ("It shut. :contentReference[oaicite:0]{index=0}", "leftover", ":contentReference[oaicite:0]{index=0}"),
        ("It shut [4].", "unresolved", "[4]"),
        ("It shut [4].\n\n[1] $A", "unresolved", "[4]"),
        ("It shut.9" + WORKS, "unresolved", "9"),
        ("It shut.[^gone]", "unresolved", "[^gone]"),
        ("It shut [@nobody].", "unresolved", "[@nobody]"),
        ("It shut (Nye, 2001).\n\n## References\n\nOake, M. (2020). The mill. $A", "unresolved", "(Nye, 2001)"),
    ],
)
def test_a_marker_that_points_nowhere_is_still_a_citation(text, kind, marker):
    document = read(text)
    assert (cited(document), problems(document)) == ([("It shut.", "")], [(kind, marker)])


def test_a_list_alone_gives_sources_and_no_citations():
    document = read("# Mills\n\nThey shut.\n\n- [Lock]($C)\n\n## Sources\n\n- $A\n- Weirs (2024): $B.\n- notes.pdf")
    assert (document.citations, letters(document.sources)) == ((), "CAB?")


def test_mentions_of_one_page_are_one_source():
    document = read("It shut ([a]($A?utm_source=chat#:~:text=,the%20mill)). It fell ([a]($A#top)).")
    first, second = (citation.sources[0] for citation in document.citations)
    assert (len(document.sources), first.id, first.fragment, second.fragment) == (
        1,
        second.id,
        "text=,the%20mill",
        None,
    )
    assert second.location.text == f"{A}#top"


def test_identifiers_and_the_date_of_access():
    document = read("See doi:10.1234/a_b, arXiv:2101.00001v2 and PMID: 123456.1" + WORKS)
    assert [(each.doi, each.arxiv, each.pmid, each.accessed) for each in document.sources][:4] == [
        ("10.1234/a_b", None, None, None),
        (None, "2101.00001v2", None, None),
        (None, None, "123456", None),
        (None, None, None, "2024-03-04"),
    ]


def test_an_address_by_reference_is_placed_at_its_definition():
    (source,) = read("The [mill][m] shut.\n\n[m]: $A 'Mill'").sources
    assert (source.location.line_number, source.location.text) == (3, A)


def test_storm_keeps_its_numbers_beside_the_article():
    index = json.dumps({"url_to_unified_index": {"$A": 1, "$B": 2, "$C": 3}})
    document = read("# Mills\nThe mill shut.[1] The weir held[2].", "article.txt", {"url_to_info.json": index})
    assert (cited(document), letters(document.sources)) == (BOTH, "ABC")
    assert document.paths[-1].endswith("url_to_info.json")


def test_plain_text():
    text = "Mills\n=====\n\n    The mill\n    shut [1]. The weir held ($B).\n\nReferences\n----------\n1. A *long*\n   title, $A\n"
    assert cited(read(text, "d.txt")) == BOTH


def test_included_markdown_and_the_bibliography_of_its_project():
    others = {
        "_quarto.yml": "project: book\nbibliography:\n  - refs/all.bib\n",
        "refs/all.bib": BIB,
        "part/_b.qmd": "The weir held [@pell].",
    }
    document = read("The mill shut [@oake2020].\n\n{{< include _b.qmd >}}\n", "part/a.qmd", others)
    assert (cited(document), problems(document)) == (BOTH, [])


def test_an_edit_reads_only_its_own_block_again():
    before, after = (
        read(f"{opening} ([a]($A)).\n\nThe weir held ([b]($B)).") for opening in ("It shut", "It shut early")
    )
    assert before.citations[1].statement.spelling is after.citations[1].statement.spelling
    assert after.citations[1].location.text == before.citations[1].location.text
