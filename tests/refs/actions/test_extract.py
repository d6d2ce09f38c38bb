import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.core.text import TextFile
from provlsp.refs.actions.drafting import draft_entries
from tests.support.project import provlsp, read_tree, write_files
from tests.support.web import serve

A, B = "https://a.example/x", "https://b.example/y"
Q, R = "the ferry ran all winter", "nobody kept the logbook"


def draft(markdown, existing=()):
    return draft_entries(TextFile("/d.md", markdown), list(existing))


def quotations(markdown):
    found = draft(markdown)
    linked = [(e["assert"]["contains"], e["locator"]["url"]) for e in found.added if e["source"] == "generic-html"]
    return linked + [(text, None) for _, text in found.unsourced]


@pytest.mark.parametrize(
    "marks",
    ['""', "''", "“”", "‘’", "«»", "»«", "„“", "„”", "””", "「」", ("« ", " »"), ("<q>", "</q>"), ("&quot;", "&quot;")],
)
def test_any_style_of_mark(marks):
    assert quotations(f"It's said {marks[0]}{Q}{marks[1]} ([log]({A})), isn't it?") == [(Q, A)]


@pytest.mark.parametrize(
    "markdown",
    [
        f'According to [the log]({A}), "{Q}".',
        f'"{Q}," says [the log]({A}).',
        f'"{Q}," wrote Dr. Oake in [the log]({A}). See [also]({B}).',
        f'[The log]({A}) is plain. "{Q}."',
        f'[Others]({B}) doubt that "{Q}" ([log]({A})).',
        f'["{Q}"]({A}) or [not]({B})',
        f'"[{Q}]({A})" or [not]({B})',
        f'"{Q}" <{A}>',
        f'"{Q}" ({A}).',
        f'"{Q}" [log][1]\n\n[1]: {A}',
        f'"{Q}."[^n] More [here]({B}).\n\n[^n]: The log, {A}.',
        f'"{Q}" <a href="{A}">log</a>',
        f'<blockquote cite="{A}">\n<p>{Q}</p>\n</blockquote>',
        f'"the *ferry* ran\n`all` **winter**" ([log]({A}))',
        f'"… {Q} …" ([log]({A}))',
        f'"[t]he ferry ran [*sic*] all winter" ([log]({A}))',
        f'- one\n  - "{Q}" — [log]({A})\n- [other]({B})',
        f'| a | b |\n|-|-|\n| "{Q}" | [log]({A}) |\n| x | [y]({B}) |',
        f'---\ntitle: "a title of many words"\n---\n"{Q}" ([log]({A}))'.replace("\n", "\r\n"),
        f"> {Q}\n> — [Oake]({A})",
        f'> “{Q}”\n>\n> -- Oake, "The Winter Ferry Log", {A}',
        f"> {Q}\n> - [Oake]({A})",
        f"> {Q}\n>\n> Source: <{A}>",
        f"> {Q}\n>\n> [Oake]({A})",
        f"> {Q} — [Oake]({A})",
        f"> {Q} ([Oake]({A}))",
        f"> {Q}[^n]\n\n[^n]: {A}",
        f'> {Q}\n\n— [Oake]({A}), "The Winter Ferry Log"',
        f"As [Oake]({A}) has it:\n\n> the ferry ran\n>\n> all winter\n\nBut see [this]({B}).",
        f"> the [ferry]({B}) ran all winter\n> — [Oake]({A})",
        f'> [!NOTE]\n> Mind that "{Q}" ([log]({A})).',
    ],
)
def test_a_quotation_finds_its_link(markdown):
    assert quotations(markdown) == [(Q, A)]


@pytest.mark.parametrize(
    ("markdown", "second"),
    [
        (f'[One]({A}) says "{Q}", while [two]({B}) says "{R}".', B),
        (f'"{Q}," says [one]({A}), and "{R}," says [two]({B}).', B),
        (f'[One]({A}) says "{Q}." [Two]({B}) says "{R}."', B),
        (f'[One]({A}) says "{Q}" and "{R}".', A),
        (f'"{Q}" and "{R}" ([one]({A})).', A),
        (f'One says "{Q}" ([log]({A})). Others say "{R}".', None),
        (f'"{Q}" ([log]({A}))\n\n"{R}" ([notes](notes.md), [x](javascript:x))', None),
        (f"> {Q}\n> — [Oake]({A})\n\nThen:\n\n> {R}\n> — Anon", None),
    ],
)
def test_two_quotations_keep_their_own_links(markdown, second):
    assert quotations(markdown) == [(Q, A), (R, second)]


@pytest.mark.parametrize(
    "text",
    [
        "It ran all winter.",
        "he said “no” twice",
        "the ferry's crew and the pilots' union",
        "fish & chips < 5",
        "冬も渡し船は動いた",
    ],
)
def test_the_words_are_kept(text):
    assert quotations(f"‘{text}’ ([log]({A}))") == [(text, A)]


def test_a_bare_url_keeps_its_brackets_and_underscores():
    assert quotations(f'"{Q}" (see {A}/_a_/B_(c)).') == [(Q, f"{A}/_a_/B_(c)")]


@pytest.mark.parametrize(
    "markdown",
    [
        f'```\n"{Q}" {A} 10.1234/abc\n```',
        f'    "{Q}" {A} 10.1234/abc',
        f'`"{Q}"` and `10.1234/abc` and <code>"{Q}"</code> [x]({A})',
        f'<!-- "{Q}" {A} 10.1234/abc -->',
        f'![a "{Q}"]({A} "{Q}")',
        f'The so-called "ice road" is in [the log]({A}).',
        "A 5\" nail and a 6\" one, the '90s and the sailors' songs, rock 'n' roll.",
        f"{A}/10.1234/abc and 110.1234/5",
    ],
)
def test_what_is_no_citation(markdown):
    found = draft(markdown)
    assert (found.added, found.unsourced) == ([], [])


@pytest.mark.parametrize(
    ("markdown", "dois"),
    [
        ("See doi:10.1234/a_b_c.", ["10.1234/a_b_c"]),
        ("(DOI 10.1234/S01(97)1-0), **10.1234/b**", ["10.1234/S01(97)1-0", "10.1234/b"]),
        ("(https://doi.org/10.1234/S01(97)1-0).", ["10.1234/S01(97)1-0"]),
        ("[Oake](https://dx.doi.org/10.1234%2Fabc?via=x#top)", ["10.1234/abc"]),
        ("[10.1234/abc](https://doi.org/10.1234/abc), <https://doi.org/10.1234/ABC>", ["10.1234/abc"]),
        ("10.1234/(SICI)1(1998)17:15<16::AID-X9>3.0.CO;2-2;", ["10.1234/(SICI)1(1998)17:15<16::AID-X9>3.0.CO;2-2"]),
        ("[10.1234/a.b;10.1234/a-b]", ["10.1234/a.b", "10.1234/a-b"]),
        ("> 10.1234/a\n\nx[^1]\n\n[^1]: 10.1234/b", ["10.1234/a", "10.1234/b"]),
    ],
)
def test_dois(markdown, dois):
    added = [entry for entry in draft(markdown).added if entry["source"] == "crossref-doi"]
    assert [entry["locator"]["doi"] for entry in added] == dois
    assert len({entry["id"] for entry in added}) == len(dois)


def test_unsourced_quotations_have_their_lines():
    assert draft(f'# T\n\nSay\n"{Q}".\n\n> {R}\n\n"the *ferry* ran all winter"').unsourced == [(4, Q), (6, R), (8, Q)]


def test_entries_written_by_hand_or_corrected_are_recognised():
    markdown = f'10.1234/abc\n\n"{Q}" ([log]({A}#p2))\n\n"{R}" ([log]({B}))'
    corrected = draft(markdown).added[2] | {"assert": {"contains": "nobody kept a logbook"}}
    by_hand = [
        {"id": "a", "source": "crossref-doi", "locator": {"doi": "10.1234/ABC"}},
        {"id": ["odd"], "source": "generic-html", "locator": {"url": A}, "assert": [{"contains": Q + "."}, 3]},
    ]
    found = draft(markdown, [*by_hand, corrected])
    assert (found.added, found.already_listed) == ([], 3)


PIECES = [
    *"\"'“”«»()[]<>`*_\n .,—:|\\",
    Q,
    A,
    f"[x]({B})",
    "10.1234/a",
    "> ",
    "\n\n",
    "- ",
    "[^1]",
    "[^1]: ",
    "<q>",
    "</q>",
    "<![",
    "&#0;",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_document_settles_after_one_run(markdown):
    added = draft(markdown).added
    assert len({entry["id"] for entry in added}) == len(added)
    assert all(entry["assert"]["contains"] for entry in added if "assert" in entry)
    assert draft(markdown, added).added == []


DOCUMENT = f'"{Q}" ([log]({A})), doi:10.1234/abc.\n\nAnd "{R}\x1b[2J".\n'
OLD = '{"id": "caf\\u00e9",   "source": "x", "n": 1.50}'


@pytest.mark.parametrize(
    ("head", "tail", "encoding"),
    [
        ('{"meta": {}, "refs": [' + OLD, "]}", "utf-8"),
        ("[\r\n\t" + OLD, "\r\n]\r\n", "utf-8-sig"),
        ('{"refs": [\n  ' + OLD, '\n], "meta": 1}', "utf-16"),
        ('{"meta": {}', "}", "utf-8"),
    ],
)
def test_the_manifest_keeps_its_bytes_and_gains_nothing_twice(tmp_path, head, tail, encoding):
    write_files(tmp_path, {"d.md": DOCUMENT, "refs.json": (head + tail).encode(encoding)})
    first = provlsp(tmp_path, "extract", "d.md")
    after = read_tree(tmp_path)
    assert after["refs.json"].startswith(head.encode(encoding))
    assert after["refs.json"].decode(encoding).endswith(tail)
    value = json.loads(after["refs.json"])
    assert [e["source"] for e in (value if isinstance(value, list) else value["refs"])][-2:] == [
        "crossref-doi",
        "generic-html",
    ]
    assert (first.returncode, "\x1b" in first.stdout) == (0, False)
    assert f'd.md:3: no source is linked for "{R}' in first.stdout
    assert "0 references added to refs.json, 2 already there" in provlsp(tmp_path, "extract", "d.md").stdout
    assert read_tree(tmp_path) == after


@pytest.mark.parametrize(
    "manifest", ['{"refs": [', '{"refs": {}}', "[1]", "3", '{"name": "x"}', '[{"id": "a"}]', '{"refs": [], "refs": []}']
)
def test_a_broken_manifest_is_refused(tmp_path, manifest):
    write_files(tmp_path, {"d.md": DOCUMENT, "refs.json": manifest})
    done = provlsp(tmp_path, "extract", "d.md")
    assert (done.returncode, (tmp_path / "refs.json").read_text()) == (2, manifest)
    assert "refs.json:1:" in done.stderr


def test_nothing_to_add_writes_nothing(tmp_path):
    write_files(tmp_path, {"d.md": "Plain prose."})
    assert provlsp(tmp_path, "extract", "d.md").returncode == 0
    assert list(read_tree(tmp_path)) == ["d.md"]


def test_drafts_verify(tmp_path):
    with serve({"/log": "<p>That year the ferry didn’t stop, and the pilots kept a logbook.</p>"}) as site:
        link = f"[the log]({site.url('/log')})"
        write_files(tmp_path, {"d.md": f'{link} says "the ferry didn\'t stop." It adds "{R}" ({link}).'})
        provlsp(tmp_path, "extract", "d.md", "--refs", "new/refs.json")
        provlsp(tmp_path, "verify", "--refs", "new/refs.json", "--out", "out", "--allow-private-network")
    records = json.loads((tmp_path / "out/records.json").read_text(encoding="utf-8"))["records"]
    assert [record["status"] for record in records] == ["VERIFIED", "MISMATCH"]
