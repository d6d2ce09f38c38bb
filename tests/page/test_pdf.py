import pypdfium2
import pytest

from provlsp.match import marks, pages
from provlsp.match.interruptions import notes_last
from provlsp.match.ladder import contains
from provlsp.match.prepared import SearchText
from provlsp.match.profiles import EXCERPT
from provlsp.page.excerpt import misleading
from provlsp.page.pdf import read_pdf
from provlsp.page.pdf.document import read_sheets
from provlsp.page.pdf.flow import flowed
from provlsp.page.read import read_page
from tests.support.pdfs import at, in_script, pdf, picture_of, stream

FILLER = ["Lighters carried the grain up the river in every month of the year,"] * 6
BROKEN = "and the inspectors who came in the spring wrote that the lock was"
RESUMED = ["safe for barges of any size, as it had been since it was first built", "by the canal company."]
SENTENCE = "wrote that the lock was safe for barges of any size"
FIRST, SECOND = at(72, 200, *FILLER, BROKEN), at(72, 700, *RESUMED, *FILLER)
LOWER = at(72, 500, *RESUMED, *FILLER)
NOTE = at(72, 90, "^{1} The keeper did not agree, and called the upper gate", "rotten and unfit", size=8)


def text_of(body):
    """As the worker reads it, without the cost of a process."""
    with pypdfium2.PdfDocument(body) as document:
        return flowed(read_sheets(document, body))


def look(body, quote, profile=EXCERPT):
    return contains(quote, SearchText(text_of(body), profile))


def line(text):
    return pdf(at(72, 700, text))


def foot(text):
    return at(300, 40, text, size=9)


def head(text):
    return at(72, 750, text)


INTERRUPTED = {
    "page numbers": [FIRST + foot("41"), SECOND + foot("42")],
    "roman page numbers": [FIRST + foot("ix"), SECOND + foot("x")],
    "one page number": [FIRST, foot("2") + SECOND],
    "running heads": [head("Canal Review, page 7 of 9") + FIRST, head("Canal Review, page 8 of 9") + SECOND],
    "heads that differ": [head("Locks") + at(520, 750, "7") + FIRST, head("8") + at(480, 750, "Weirs") + SECOND],
    "a sideways banner": [
        page + at(100, -590, "Downloaded by a reader", before="0 1 -1 0 0 0 cm") for page in (FIRST, SECOND)
    ],
    "a footnote": [FIRST + NOTE + foot("1"), SECOND + foot("2")],
    "a footnote drawn first": [FIRST, NOTE + SECOND],
    "a note without a label": [FIRST + at(72, 90, "Received in March; accepted in May.", size=8), SECOND],
    "an imprint": [FIRST + at(72, 90, "\\251 The Canal Society. All rights reserved, in every country."), SECOND],
    "a margin note": [FIRST + at(470, 400, "See the map", size=8), SECOND],
    "a figure": [
        FIRST,
        at(150, 650, "Depth", "0 5 10", size=7) + at(72, 540, "Figure 2: The lock at low water.") + LOWER,
    ],
    "a page of tables": [FIRST, at(72, 700, "Table 1. Tolls", "Grain 4", "Coal 7", size=8), SECOND],
    "a column": [at(20, 200, *FILLER, BROKEN) + at(20, 90, "^{1} In 1840.", size=8) + at(320, 700, *RESUMED)],
}


@pytest.mark.parametrize("name", INTERRUPTED)
@pytest.mark.parametrize("profile", [EXCERPT, "unicode"])
def test_a_sentence_is_read_across_what_interrupts_it(name, profile):
    source = SearchText(text_of(pdf(*INTERRUPTED[name])), profile)
    assert contains(SENTENCE, source).passed
    assert not contains(SENTENCE.replace("was ", ""), source).passed
    assert not contains(SENTENCE.replace("safe ", ""), source).passed
    whole = marks.readable(source.text)
    assert contains(whole[whole.index("wrote") : whole.index(" for barges")], source).passed


PART_OF_THE_SENTENCE = {
    "a word alone at the foot": [FIRST + at(72, 116, "not"), SECOND],
    "a word alone at the head": [FIRST, at(72, 712, "not") + SECOND],
    "the same word ends two pages": [FIRST + at(72, 100, "not"), SECOND + at(72, 100, "not")],
    "a number that counts no pages": [FIRST + at(72, 100, "40"), SECOND + at(72, 100, "75")],
    "the page's number in the text": [FIRST + at(72, 116, "1"), SECOND],
    "a slightly smaller line": [FIRST, at(72, 712, "by no means", size=9) + SECOND],
    "a quotation in small type": [FIRST + at(100, 108, "in no way and at no time", size=8), SECOND],
    "small type at the head": [FIRST, at(72, 730, "in no way and at no time", size=8) + SECOND],
    "small type within a page": [at(72, 700, *FILLER, BROKEN) + at(72, 600, "never", size=8) + LOWER],
    "a paragraph on a figure, at the foot": [
        FIRST + at(72, 90, "Figure 2 shows that it was never", "so bad that it was not"),
        SECOND,
    ],
    "a heading": [FIRST, at(72, 730, "Other locks", size=14) + SECOND],
    "a paragraph that names a figure": [
        FIRST,
        at(72, 700, "Figure 3 shows how it leaked. Only the weir was", *FILLER),
        SECOND,
    ],
}


@pytest.mark.parametrize("name", PART_OF_THE_SENTENCE)
def test_what_may_belong_to_the_sentence_is_never_skipped(name):
    assert not look(pdf(*PART_OF_THE_SENTENCE[name]), SENTENCE).passed


def test_a_footnote_is_quoted_alone_and_never_spliced_in():
    body = pdf(*INTERRUPTED["a footnote"])
    assert look(body, "called the upper gate rotten and unfit").passed
    for quote in ("the lock was rotten and unfit", "and unfit safe for barges", "the lock was 1 The keeper did not"):
        assert not look(body, quote).passed, quote


@pytest.mark.parametrize(
    ("ending", "opening", "quote", "mended"),
    [
        (" not", "", "safe for barges of any size", "not safe for barges of any size"),
        (" worth $4", "million, and ", "the lock was worth $4", "the lock was worth $4 million"),
    ],
)
def test_a_cut_at_a_page_break_misleads_like_any_other(ending, opening, quote, mended):
    first, second = at(72, 200, *FILLER, BROKEN + ending), at(72, 700, opening + RESUMED[0], *FILLER)
    source = SearchText(text_of(pdf(first + NOTE + foot("1"), second + foot("2"))))
    assert misleading(source, quote, contains(quote, source)).wording.endswith(mended)


def test_an_ellipsis_neither_hides_a_negation_among_footnotes_nor_leads_into_one():
    assert look(pdf(*INTERRUPTED["a footnote"]), "wrote that the lock was … for barges of any size").omitted == (
        "safe",
    )
    assert not look(pdf(*INTERRUPTED["a footnote"]), "wrote that the lock was … rotten and unfit").passed
    negated = pdf(at(72, 200, *FILLER, BROKEN + " not") + NOTE, SECOND)
    assert not look(negated, "wrote that the lock was … safe for barges of any size").passed


def test_an_interruption_is_no_part_of_a_difference():
    body = pdf(at(72, 200, *FILLER, BROKEN + " un-") + NOTE + foot("1"), SECOND + foot("2"))
    miss = look(body, "wrote that the lock was unsafe for boats of any size")
    assert [(each.expected, each.source) for each in miss.differences] == [("boats", "barges")]
    assert miss.nearest == "wrote that the lock was un-\nsafe for barges of any size"


def test_footnotes_can_be_moved_behind_the_text():
    text = notes_last(text_of(pdf(*INTERRUPTED["a footnote"])))
    assert "the lock was\nsafe for barges" in text
    assert text.endswith("\n\n¹ The keeper did not agree, and called the upper gate\nrotten and unfit")


def test_the_text_under_one_heading_is_no_aside_before_the_next():
    first, second = (at(72, 730, f"Notes on the {name} of the canal", size=14) for name in ("locks", "weirs"))
    body = pdf(first + at(72, 700, *FILLER), second + at(72, 700, *FILLER))
    assert marks.ASIDE_START not in text_of(body)


def test_a_manuscript_s_line_numbers_may_be_left_out_but_not_a_list_s():
    def numbered(rows):
        return pdf(
            "".join(at(40, 700 - 24 * row, row + 11) + at(72, 700 - 24 * row, text) for row, text in enumerate(rows))
        )

    assert look(numbered([*map(str.lower, FILLER * 2), BROKEN, *RESUMED]), SENTENCE).passed
    assert not look(numbered(FILLER * 3), "month of the year, Lighters carried").passed


@pytest.mark.parametrize("profile", [EXCERPT, "unicode", "latin"])
@pytest.mark.parametrize(
    ("content", "honest", "altered"),
    [
        ([at(72, 700, "a naviga-", "tion fee")], "a navigation fee", "a navigation-fee"),
        ([at(72, 700, "a naviga -", "tion fee")], "a navigation fee", "tion fees"),
        ([at(72, 700, "a flat-", "bottomed boat")], "a flat-bottomed boat", "a flat boat"),
        ([at(72, 700, "coal and/", "or grain")], "coal and/or grain", "coal and or grain"),
        ([at(72, 700, "for 3-", "5 days")], "for 3-5 days", "for 35 days"),
        ([at(72, 700, "it is un-") + foot("1"), at(72, 700, "safe now") + foot("2")], "it is unsafe now", "safe now"),
        ([at(72, 700, "we can-") + foot("1"), at(72, 700, "not pass") + foot("2")], "we cannot pass", "we can"),
        ([at(72, 700, "at lock 1") + foot("7"), at(72, 700, "5 men") + foot("8")], "at lock 1 5 men", "at lock 15 men"),
    ],
)
def test_line_ends(content, honest, altered, profile):
    assert look(pdf(*content), honest, profile).passed
    assert not look(pdf(*content), altered, profile).passed


@pytest.mark.parametrize(
    ("drawn", "quotes"),
    [
        ("the weir failed.^{12} It was", ["the weir failed. It was", "failed.12 It was", "failed.¹² It was"]),
        ("as surveys^{3,5-7} show", ["as surveys show", "as surveys3,5-7 show"]),
        ("built in 1840^{4}, it", ["built in 1840, it"]),
        ("the tolls \\(in pence\\)^{2} rose", ["the tolls (in pence) rose"]),
        ("about 10^{6} tons", ["about 10⁶ tons"]),
        ("about 10^{-3} tons", ["about 10⁻³ tons"]),
        ("of 40 m^{2} and CO_{2} too", ["of 40 m² and CO₂ too", "of 40 m2 and CO2 too"]),
        ("on the 4^{th} day", ["on the 4th day"]),
    ],
)
def test_raised_text_as_it_may_be_quoted(drawn, quotes):
    assert [quote for quote in quotes if not look(line(drawn), quote).passed] == []


@pytest.mark.parametrize(
    ("drawn", "altered"),
    [
        ("about 10^{6} tons", "about 10 tons"),
        ("about 10^{6} tons", "about 106 tons"),
        ("about 10^{-3} tons", "about 10³ tons"),
        ("about 2^{16} ways", "about 2 ways"),
        ("of 40 km^{2} in all", "of 40 km in all"),
        ("of 40 miles^{2} in all", "of 40 miles in all"),
        ("at 9 m s^{-1} or so", "at 9 m s or so"),
        ("so \\(a + b\\)^{4} grows", "so (a + b) grows"),
        ("so \\(1 + r\\)^{360} grows", "so (1 + r) grows"),
        ("so n^{p-2} grows", "so n grows"),
        ("the matrix A^{\\(1\\)} grows", "the matrix A grows"),
        ("its R^{2} was low", "its R was low"),
        ("dated by ^{14}C alone", "dated by C alone"),
        ("for $1999^{99} each", "for $1999 each"),
        ("it is^{not} safe", "it is safe"),
        ("in base 101_{2} only", "in base 1012 only"),
        ("the weir failed.^{12} It was", "the weir failed.13 It was"),
    ],
)
def test_raised_text_that_is_no_mark_must_be_quoted(drawn, altered):
    assert not look(line(drawn), altered).passed


def test_a_cell_that_stands_higher_than_its_row_is_not_raised():
    assert text_of(pdf(at(72, 700, "Engine") + at(200, 704, "Type 2", size=8))) == "Engine Type 2"


def test_only_what_the_page_shows_is_text():
    form = stream(at(72, 500, "axis label") + at(72, 400, "cut from the figure"), "/Subtype/Form/BBox[0 0 612 792]")
    content = at(72, 700, "The lock is open.") + at(72, 900, "off the page") + at(72, 20, "cropped")
    content += at(72, 650, "clipped", before="0 0 30 30 re W n") + at(72, 600, "inkless", before="3 Tr")
    body = pdf(content + "q 60 490 200 30 re W n /X4 Do Q", entries="/CropBox[0 50 612 792]", objects=[form])
    assert text_of(body) == "The lock is open.\naxis label"


def test_words_that_run_off_the_page_leave_a_hole():
    body = pdf(at(540, 700, "The lock is           not", "safe for barges."), entries="/CropBox[0 0 600 792]")
    assert not look(body, "The lock is safe for barges.").passed


def test_a_turned_page_reads_like_an_upright_one():
    turned = pdf(at(72, -100, "about 10^{6} tons of", "grain", before="0 1 -1 0 0 0 cm"), entries="/Rotate 90")
    assert text_of(turned) == "about 10⁶ tons of\ngrain"


@pytest.mark.parametrize(
    "sentence",
    ["הסכר נבנה בשנת 1840 ונסגר מאז.", "הסכר (הישן) של Canal Company נסגר.", "طول القناة 12.5 كيلومترا، وهي مغلقة."],
)
def test_right_to_left_text_is_in_reading_order(sentence):
    seen = sentence[::-1].translate(str.maketrans("()", ")("))
    for run in ("1840", "Canal Company", "12.5"):
        seen = seen.replace(run[::-1], run)
    assert marks.readable(text_of(in_script(seen))) == sentence


def test_a_hebrew_phrase_in_an_english_line():
    body = in_script("the old sign at the lock said " + "אין כניסה"[::-1] + " in red paint")
    assert look(body, "the lock said אין כניסה in red").passed


def test_korean_and_chinese_lines_break_anywhere():
    assert look(in_script("운하는 겨울에 닫", "히고 봄에", "열린다."), "겨울에 닫히고 봄에 열린다.").passed
    assert look(in_script("运河在冬天关", "闭。"), "运河在冬天关闭。").passed


def with_glyph_names(names):
    widths = " ".join(["500"] * 128)
    return f"<</Type/Font/Subtype/Type1/BaseFont/Lock/FirstChar 0/LastChar 127/Widths[{widths}]/Encoding<</Differences[{names}]>>>>"


def test_a_ligature_is_spelt_by_its_name():
    body = pdf(at(72, 700, "the \\001rst o\\003ce"), font=with_glyph_names("1/f_i 3/f_f_i"))
    assert text_of(body) == "the first office"


def test_a_bitmap_font_is_read_as_tex_wrote_it():
    names = "".join(f"/a{code}" for code in range(128))
    procedures = "".join(f"/a{code} 4 0 R" for code in range(128))
    font = f"<</Type/Font/Subtype/Type3/FontBBox[0 0 1 1]/FontMatrix[1 0 0 1 0 0]/FirstChar 0/LastChar 127/Widths[{'.5 ' * 128}]"
    font += f"/Encoding<</Differences[0{names}]>>/CharProcs<<{procedures}>>>>"
    body = pdf(
        at(72, 700, "the \\014rst barge came a\\015oat"),
        font=font,
        objects=[stream(".5 0 0 0 .4 .7 d1 0 0 .4 .7 re f")],
    )
    assert text_of(body) == "the first barge came afloat"


def test_an_unknown_glyph_is_never_dropped_and_excuses_only_itself():
    body = pdf(
        at(72, 700, "the water in the upper lock stood at \\0015 degrees all night"), font=with_glyph_names("1/g77")
    )
    for quote in ("stood at 5 degrees all night", "stood at ≥5 degrees all night"):
        assert "damaged" in look(body, f"the water in the upper lock {quote}").doubt
    altered = look(body, "the water in the lower lock stood at ≥5 degrees all night")
    assert (altered.passed, altered.doubt) == (False, None)


def test_a_layer_that_a_scanner_added_counts_as_ocr():
    image, drawn = picture_of("")
    body = pdf(drawn + at(72, 700, "The lock was c1osed for the whole of that winter.", before="3 Tr"), objects=[image])
    assert look(body, "for the whole of that winter").passed
    assert "OCR" in look(body, "The lock was closed for the whole of that winter.").doubt
    assert look(body, "Nobody ever paid any toll on this canal.").doubt is None


def test_the_page_of_a_match_counts_empty_pages():
    text = read_page(pdf("", FIRST, SECOND), None).text.strip()
    assert pages.shown(text, contains("Lighters carried", SearchText(text)).span) == "page 2"
    assert pages.shown(text, contains(SENTENCE, SearchText(text)).span) == "pages 2-3"
    assert pages.shown("A text without pages", (0, 6)) == ""


def test_a_soft_hyphen_that_is_drawn_is_a_hyphen():
    assert text_of(in_script("at \xad5 degrees for 3\xad5 days")) == "at -5 degrees for 3-5 days"
    assert text_of(in_script("a flat-\xad‐bottomed boat")) == "a flat-bottomed boat"


def in_rows(*columns):
    rows = enumerate(zip(*columns, strict=True))
    return pdf("".join(at(20 + 195 * x, 700 - 12 * y, text) for y, row in rows for x, text in enumerate(row)))


@pytest.mark.parametrize("count", [2, 3])
def test_columns_that_are_drawn_row_by_row_are_read_one_by_one(count):
    columns = [[f"the {name} at mile {mile} was found to be" for mile in range(6)] for name in ("lock", "weir", "quay")]
    assert text_of(in_rows(*columns[:count])).splitlines() == [text for each in columns[:count] for text in each]


def test_a_table_is_read_row_by_row():
    body = in_rows(
        [f"The lock at mile {mile} of the canal" for mile in range(6)], ["was found to be safe for barges"] * 6
    )
    assert look(body, "The lock at mile 3 of the canal was found to be safe").passed


@pytest.mark.parametrize(
    "notice",
    [
        ["Please wait...", "If this message is not eventually", "replaced by the proper contents of the document"],
        ["For the best experience, open this PDF portfolio in", "Acrobat X or Adobe Reader X, or later."],
    ],
)
def test_the_page_that_stands_in_for_a_form_or_a_portfolio_is_not_the_source(notice):
    assert read_page(pdf(at(72, 700, *notice)), None).uncheckable.cause == "unreadable-pdf"


def test_read_pdf_gives_plain_text():
    assert read_pdf(pdf(at(72, 700, "Locks.^{1}") + foot("1"), at(72, 700, "Weirs."))) == (None, "Locks.¹\n1\n\nWeirs.")
