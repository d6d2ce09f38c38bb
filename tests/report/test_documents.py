"""Documents and estimates on the page."""

import io

import docx
import pytest

from tests.report.manuscripts import briefing
from tests.report.test_page import headline, page_of, texts
from tests.support.documents import FALSE, ROUTES, TRUE, quoting, verified
from tests.support.pdfs import at, pdf
from tests.support.web import reply, serve


@pytest.fixture(scope="module")
def site():
    with serve(ROUTES) as served:
        yield served


@pytest.fixture(scope="module")
def page(site, tmp_path_factory):
    return shown(tmp_path_factory.mktemp("briefing"), {"briefing.md": briefing(site)})


def shown(root, files):
    verified(root / "work", files)
    return page_of(root / "work")


def looks(page):
    return [mark.attributes["class"].split()[1] for mark in page.css(".cited[id]")]


def words(page, selector):
    """Without the signs."""
    copy = page.clone()
    for tag in copy.css(".tag"):
        tag.decompose()
    return texts(copy, f".text {selector}")


def test_the_text_keeps_its_shape(page):
    assert words(page, ":is(h3, h4)") == ["The bridge", "Repairs", "Sources"]
    assert words(page, "p")[0].endswith('winds" [1]. Nobody has asked the ferry company.')
    assert (words(page, "em"), words(page, "code"), words(page, "th")) == (["what is known"], ["A9"], ["Matter", "Finding"])  # fmt: skip
    assert words(page, "td")[::2] == ["Bearings | joints", "Lighting"]
    assert [len(words(page, each)) for each in ("ul li", "ol li", "blockquote", "img")] == [2, 3, 1, 0]


def test_each_item_is_marked_once_and_leads_to_its_evidence(page):
    citations = ["estimated", "failed", "passed", "warning", "passed", "estimated", "failed"]
    assert looks(page) == [*citations, "passed", "passed", "failed"]
    assert texts(page, ".text .sign") == list("≈✕✓!✓≈✕✓✓✕")
    changed = page.css_first(page.css_first(".cited.failed").attributes["href"])
    assert texts(changed, ".diff :is(del, ins)") == ["quite", "not"]
    assert "/review, read on 20" in texts(changed, "figcaption")[1]
    assert texts(page, f"#item-{changed.attributes['data-rests-on']} .statement") == ["Bridge review"]


def test_an_estimate_shows_matching_and_missing_words_and_is_no_pass(page):
    assert "vehicles" in " ".join(texts(page, "#unchecked #item-1 .said b"))
    assert texts(page, "#item-1 .badge") == ["≈Estimate only"]
    assert "Oslo" in texts(page, "#item-4 .missing bdi")


def test_estimates_alone_give_no_green_headline(site, tmp_path):
    page = shown(tmp_path, {"d.md": f"The bridge carried 48,000 vehicles a day ([review]({site.url('/review')})).\n"})
    assert headline(page) == ("unchecked", "No errors, but support for 1 statement is only an estimate")


def test_each_changed_quotation_has_its_differences(site, tmp_path):
    both = quoting(site, f'{FALSE}" and that "Repairs to the bearings & joints will take nine years')
    assert texts(shown(tmp_path, {"d.md": both}), ".diff del") == ["quite", "nine"]


def test_the_live_link_leads_to_the_source_that_holds_the_passage(site, tmp_path):
    text = f'They wrote that "{TRUE}" [1][2].\n\nSources\n\n[1] {site.url("/tolls")}\n\n[2] {site.url("/review")}\n'
    page = shown(tmp_path, {"d.txt": text})
    assert page.css_first(".jump").attributes["href"].startswith(site.url("/review#"))


def test_a_sentence_written_twice_has_a_finding_each_time(site, tmp_path):
    page = shown(tmp_path, {"d.md": quoting(site, FALSE).replace("\n", " ") * 2})
    assert [len(each.css(".finding.failed")) for each in page.css("#failed article")] == [1, 1]


def test_latex_with_a_chapter_a_note_and_a_bibliography(site, tmp_path):
    files = {
        "main.tex": "\\section{Safety}\n\\input{one}\n\\bibliography{works}\n",
        "one.tex": f"They wrote that ``{FALSE}''\\footnote{{A remark.}} \\cite{{rev}}.\n\n"
        "\\begin{tabular}{ll} Year & Cost \\\\ 2023 & high \\end{tabular}\n",
        "works.bib": f"@misc{{rev, title={{Bridge review}}, author={{Ode, Ann}}, url={{{site.url('/review')}}}}}",
    }
    page = shown(tmp_path, files)
    assert words(page, ".cited.failed") == [f"They wrote that “{FALSE}”[1] [rev]."]
    assert words(page, ".listed") == ["[1] A remark.", "[rev] Ode Bridge review"]
    assert words(page, "td") == ["2023", "high"]
    assert texts(shown(tmp_path / "alone", {"works.bib": files["works.bib"]}), ".text .cited em") == ["Bridge review"]


def test_word(site, tmp_path):
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Safety")
    document.add_paragraph(f'They wrote that "{FALSE}" ({site.url("/review")}).', "List Bullet")
    document.add_table(1, 2).rows[0].cells[1].text = "Cost"
    document.save(saved)
    page = shown(tmp_path, {"d.docx": saved.getvalue()})
    assert (words(page, "h3"), words(page, "th"), len(words(page, "li .failed"))) == (["Safety"], ["", "Cost"], 1)


def test_markup_in_a_document_stays_text(site, tmp_path):
    text = f"# <img src=x>\n\n<script>alert(1)</script> is said here ({site.url('/review')}).\n"
    page = shown(tmp_path, {"d.txt": text})
    assert not page.css("main :is(img, script)")
    assert words(page, "h3") == ["<img src=x>"]


def test_a_passage_of_a_pdf_names_its_page(tmp_path):
    pages = at(72, 700, "The ferry sails at dawn on every day of the week."), at(72, 700, f"Inspectors found that {TRUE}.")  # fmt: skip
    with serve({"/review": reply(pdf(*pages), content_type="application/pdf")}) as site:
        page = shown(tmp_path, {"d.md": quoting(site)})
    assert ["page 2" in texts(page, where)[0] for where in ("figcaption", ".estimate figcaption")] == [True, True]
