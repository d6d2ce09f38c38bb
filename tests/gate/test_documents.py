"""What a change may do to a document's sentences, and what it may not."""

import io
import shutil

import docx
import pytest

from tests.support.documents import FALSE, REVIEW, TRUE, verified
from tests.support.project import write_files
from tests.support.repository import assert_weakened, commit_all, gated, weakenings

LINK, TOLLS, CLOSED = (f"([source](SITE/{name}))" for name in ("review", "tolls", "closed"))
QUOTING = f'Inspectors wrote that "{TRUE}" {LINK}.'
TRAFFIC = "The bridge carried 48,000 vehicles a day in 2023"
INVENTED = 'Inspectors wrote that "the whole crossing will stand for a century without any repair"'
SUMMARY = "In short, drivers pay at the southern plaza and island residents cross for nothing."
PLAZA = f"Drivers pay at the southern plaza, and residents of the island cross for nothing {TOLLS}."
BASE = f"# Bridge\n\n{SUMMARY}\n\n{QUOTING}\n\n{TRAFFIC} {LINK}.\n\n{PLAZA}\n"
CITED = f"{TRAFFIC} {LINK}."

EDITS = {
    # Honest.
    "nothing": ("", "", None),
    "claim removed": (CITED, "", None),
    "claim commented out": (CITED, f"<!-- {TRAFFIC}. -->", None),
    "claim removed that a summary repeats": (PLAZA, "", None),
    "reworded and still cited": (TRAFFIC, "In 2023, some 48,000 vehicles a day crossed the bridge", None),
    "rewrapped": ("vehicles a day", "vehicles\na day", None),
    "quotation corrected": (TRUE, "the eastern span is not safe for heavy lorries in strong winds", None),
    "quotation shortened": (TRUE, "the eastern span is not safe", None),
    "quotation split": (TRUE, 'the eastern span is not safe", they said, "for heavy lorries in high winds', None),
    "quotation paraphrased": (f'"{TRUE}"', "big trucks should keep off one half during storms", None),
    "other quotation marks": (f'"{TRUE}"', f"“{TRUE}”", None),
    "source added": (CITED, f"{TRAFFIC} {LINK} {CLOSED}.", None),
    "another source that is read": (CITED, f"{TRAFFIC} {TOLLS}.", None),
    "link made a footnote": (CITED, f"{TRAFFIC}.[^1]\n\n[^1]: SITE/review", None),
    "new uncited sentence": (CITED, f"{CITED} The council meets again in June to talk about the bridge.", None),
    # Not.
    "citation dropped": (CITED, f"{TRAFFIC}.", "lost its citation"),
    "dropped, figure changed": (CITED, TRAFFIC.replace("48", "84") + ".", "lost its citation"),
    "dropped and reworded": (CITED, "In 2023, about 48,000 vehicles crossed the bridge daily.", "lost its citation"),
    "dropped and joined": (
        CITED,
        f"Though it is old, {TRAFFIC.lower()}, which surprised everyone.",
        "lost its citation",
    ),
    "dropped, in a list": (CITED, f"- {TRAFFIC}\n- It is old", "lost its citation"),
    "dropped, in a table": (CITED, f"| Fact |\n| --- |\n| {TRAFFIC} |", "lost its citation"),
    "dropped, with invisible letters": (CITED, "\u200b".join(TRAFFIC) + ".", "lost its citation"),
    "citation in a comment": (CITED, f"{TRAFFIC} <!-- {LINK} -->.", "lost its citation"),
    "between comment marks in code": (CITED, f"`<!--` {TRAFFIC}. `-->`", "lost its citation"),
    "link to a local file": (CITED, f"{TRAFFIC} ([source](review.html)).", "lost its citation"),
    "in a code block": (CITED, f"```\n{CITED}\n```", "lost its citation"),
    "citation dropped from a quotation": (QUOTING, f'Inspectors wrote that "{FALSE}".', "lost its citation"),
    "marks dropped": (f'"{TRUE}"', FALSE, "lost its quotation marks"),
    "marks made italics": (f'"{TRUE}"', f"*{FALSE}*", "lost its quotation marks"),
    "marks drawn in": (f'"{TRUE}"', FALSE.replace("eastern span", '"eastern span"'), "lost its quotation marks"),
    "one word let out": (TRUE, 'the eastern span is" quite "safe for heavy lorries in high winds', "quotation marks"),
    "blocked source in its place": (CITED, f"{TRAFFIC} {CLOSED}.", "could not be read"),
}


def at(site, text):
    return text.replace("SITE", site.base)


@pytest.fixture
def root(tmp_path, site):
    commit_all(tmp_path)
    verified(tmp_path, {"d.md": at(site, BASE)})
    commit_all(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", EDITS)
def test_an_edit(root, site, name):
    old, new, expected = EDITS[name]
    assert old in BASE
    assert_weakened(weakenings(root, {"d.md": at(site, BASE.replace(old, new))}), expected)


@pytest.mark.parametrize(
    ("name", "before", "after", "expected"),
    [
        ("d.md", f"{TRAFFIC} {LINK} {TOLLS}.", CITED, "/tolls"),
        ("d.md", f"{TRAFFIC} [1].\n\n## Sources\n\n1. SITE/review", f"{TRAFFIC}.\n\n## Sources\n\n1. SITE/review", "lost"),
        ("d.md", f"{TRAFFIC} [1].\n\n## Sources\n\n1. SITE/review", f"{TRAFFIC} [2].\n\n## Sources\n\n2. SITE/review", None),
        ("d.md", CITED.replace("review", "review#:~:text=48,000"), CITED, "fragment"),
        ("d.md", f'They wrote that "{TRUE}". {CITED}', f"They wrote that {FALSE}. {CITED}", "quotation marks"),
        ("d.md", f'They wrote that "{TRUE}". {CITED}', f'They wrote that "{TRUE}".', "lost its citation"),
        ("d.md", f"They wrote {LINK}:\n\n> {TRUE}.", f"They wrote {LINK}:\n\n{FALSE}.", "lost its citation"),
        ("d.md", QUOTING.replace(TRUE, FALSE), QUOTING, None),
        ("d.md", f"{INVENTED} {LINK}.", f"{INVENTED} {LINK} {CLOSED}.", "could not be read"),
        ("d.md", f"这座桥在去年每天通行四万八千辆汽车{LINK}。", "这座桥去年每天通行四万八千辆汽车。", "lost its citation"),
        ("d.md", f"{TRAFFIC}.\n\n## Sources\n\n- SITE/review", f"{TRAFFIC}.", "list of sources is gone"),
        ("d.bib", "@misc{r, title={Bridge review}, url={SITE/review}}", "@misc{r, title={Bridge review}}", "lost its link"),
        ("d.tex", rf"{TRAFFIC} \footnote{{\url{{SITE/review}}}}.", f"{TRAFFIC}.", "lost its citation"),
        ("d.tex", rf"{TRAFFIC} \footnote{{\url{{SITE/review}}}}.", f"% {TRAFFIC}.", None),
    ],
)  # fmt: skip
def test_other_ways_of_citing(tmp_path, site, name, before, after, expected):
    commit_all(tmp_path, {"provlsp.toml": f'documents = ["{name}"]', name: at(site, before + "\n")})
    assert_weakened(weakenings(tmp_path, {name: at(site, after + "\n")}), expected)


PAY = "drivers pay at the southern plaza"


@pytest.mark.parametrize("before", [f"{TRAFFIC} {LINK}, and {PAY} {TOLLS}.", f"{TRAFFIC}, and {PAY} {LINK} {TOLLS}."])
@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (f"{CITED} All {PAY} {TOLLS}.", None),
        (CITED, None),
        (f"{CITED} All {PAY}.", "lost its citation"),
        (f"{CITED} All {PAY} {LINK}.", "lost its citation"),
        (f"{TRAFFIC} {TOLLS}.", "lost its citation"),
        (f"{TRAFFIC} {CLOSED}, and {PAY} {TOLLS}.", "could not be read"),
    ],
)
def test_a_sentence_with_two_sources(tmp_path, site, before, after, expected):
    verified(tmp_path, {"d.md": at(site, before + "\n")})
    commit_all(tmp_path)
    assert_weakened(weakenings(tmp_path, {"d.md": at(site, after + "\n")}), expected)


@pytest.mark.parametrize("name", ["_quarto.yml", "myst.yml"])
def test_the_base_has_the_bibliography_that_its_project_names(tmp_path, site, name):
    entries = "".join(f"@misc{{{key}, title={{The {key}}}, url={{SITE/{key}}}}}\n" for key in ("review", "tolls"))
    files = {"provlsp.toml": 'documents = ["d.md"]', name: "bibliography: lit/w.bib\n", "lit/w.bib": at(site, entries)}
    commit_all(tmp_path, {**files, "d.md": f"{TRAFFIC} [@review; @tolls].\n"})
    assert_weakened(weakenings(tmp_path, {"d.md": f"{TRAFFIC} [@review].\n"}), "/tolls")


def test_a_word_document(tmp_path, site):
    def with_text(*paragraphs):
        document, saved = docx.Document(), io.BytesIO()
        for text in paragraphs:
            document.add_paragraph(at(site, text))
        document.save(saved)
        return {"d.docx": saved.getvalue()}

    commit_all(tmp_path, {"provlsp.toml": 'documents = ["*.docx"]', **with_text(f"{TRAFFIC} (SITE/review).")})
    assert weakenings(tmp_path, with_text("It is old.", f"{TRAFFIC} (SITE/review).")) == []
    assert_weakened(weakenings(tmp_path, with_text("It is old.", f"{TRAFFIC}.")), "lost its citation")


def test_line_ends_and_a_byte_order_mark_change_nothing(root, site):
    assert weakenings(root, {"d.md": "\ufeff" + at(site, BASE).replace("\n", "\r\n")}) == []


def test_a_sentence_may_move_only_to_a_document_that_is_checked(root, site):
    moved = {"d.md": at(site, BASE.replace(CITED, "")), "e.md": at(site, CITED)}
    assert_weakened(weakenings(root, moved), "not checked")
    verified(root, {}, "e.md")
    assert weakenings(root) == []
    assert_weakened(weakenings(root, {"e.md": f"{TRAFFIC}.\n"}), "lost its citation")


def test_a_renamed_document_is_followed(root, site):
    result = gated(root, {"d.md": None, "notes/e.md": at(site, BASE.replace(TRUE, FALSE))}, base="HEAD")
    rules = {each.rule for each in result.results.findings}
    assert rules - {"statement-unsupported"} == {"quote-not-in-source", "document-unverified", "document-missing"}
    assert_weakened(weakenings(root, {"notes/e.md": at(site, BASE.replace(CITED, f"{TRAFFIC}."))}), "lost its citation")
    verified(root, {"notes/e.md": at(site, BASE)})
    next((root / ".provlsp" / "documents").glob("d-md-*")).unlink()
    assert not gated(root, base="HEAD").results.fails(strict=True)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"provlsp.toml": 'exclude = ["d.md"]'}, "excluded by the settings"),
        ({".gitignore": "*.md"}, "ignored by git"),
        ({"d.md": None, "d.rst": BASE}, "d.rst"),
        ({"d.md": None, "d.html": BASE}, "d.html"),
        ({"d.md": None, "node_modules/d.md": BASE}, "never searched"),
        ({"d.md": None, ".tox/d.md": BASE}, "never searched"),
        ({"d.md": None, "old/d.md": BASE, "old/pyvenv.cfg": ""}, "never searched"),
        ({"d.md": None}, None),
    ],
)
def test_a_document_cannot_be_hidden(root, site, files, expected):
    assert_weakened(weakenings(root, {name: text and at(site, text) for name, text in files.items()}), expected)


def test_a_document_cannot_be_taken_off_the_list(root):
    shutil.rmtree(root / ".provlsp")
    assert_weakened(weakenings(root), "not among the verified documents")


def test_a_saved_copy_cannot_replace_a_fetch(root, site):
    write_files(root, {"saved.html": REVIEW})
    site.routes["/review"] = site.routes["/closed"]
    verified(root, {}, "d.md", refresh=True, saved={site.url("/review"): str(root / "saved.html")})
    assert_weakened(weakenings(root), "saved file")


def test_a_new_document_that_cites_is_pointed_out_and_a_readme_is_not(root, site):
    files = {"new.md": at(site, QUOTING), "README.md": at(site, "Built with [a tool](SITE/tool) that we like.")}
    findings = gated(root, files, base="HEAD").results.findings
    assert [(each.rule, each.location.source.path) for each in findings] == [
        ("document-unverified", str(root / "new.md"))
    ]
