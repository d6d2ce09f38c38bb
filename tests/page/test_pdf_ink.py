import pytest

from provlsp.match import marks
from provlsp.match.ladder import contains
from provlsp.match.prepared import SearchText
from provlsp.page.excerpt import misleading
from tests.page.test_pdf import text_of
from tests.support.pdfs import at, pdf, picture_of, stream

COURIER = "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"
SEEN, OTHER = "The lock is open to all boats.", "It is safe."
DARK = "q 0.2 g 60 590 200 30 re f Q "


@pytest.mark.parametrize("entries", ["", "/Rotate 90", "/Rotate 270/CropBox[30 50 500 750]"])
@pytest.mark.parametrize(
    ("content", "is_seen"),
    [
        (at(72, 600, OTHER, before="1 g"), False),
        (at(72, 600, OTHER, before="0 0 0 0 k"), False),
        (at(72, 600, OTHER, before="0.99 0.98 1 rg"), False),
        ("q 1 g 0 0 612 650 re f Q " + at(72, 600, OTHER, before="1 g"), False),
        (DARK + at(72, 500, OTHER, before="1 g"), False),
        (at(72, 600, OTHER, size=0.3), False),
        (at(720, 6000, OTHER, size=3, before="0.1 0 0 0.1 0 0 cm"), False),
        (at(72, 600, OTHER * 5, before="3 Tr"), False),
        (at(72, 600, OTHER, size=3), True),
        (at(72, 600, OTHER, before="0.85 g"), True),
        (at(72, 600, OTHER, before="1 g 2 Tr"), True),
        (DARK + at(72, 600, OTHER, before="1 g"), True),
        ("q 1 1 0 rg 60 590 200 30 re f Q " + at(72, 600, OTHER, before="1 g"), True),
    ],
)
def test_text_counts_only_if_it_shows(content, is_seen, entries):
    lines = text_of(pdf(at(72, 700, SEEN) + content, entries=entries)).splitlines()
    assert set(lines) == ({SEEN, OTHER} if is_seen else {SEEN})


@pytest.mark.parametrize("size", [7, 12, 28])
@pytest.mark.parametrize("sign", "-.l")
def test_a_white_sign_that_fills_its_box_stays(sign, size):
    assert text_of(pdf(DARK + at(72, 596, sign, size=size, before="1 g"))) == sign


def test_transparent_text_counts_only_over_ink():
    content = DARK + at(72, 600, SEEN, before="/Clear gs") + at(72, 500, OTHER, before="/Clear gs")
    body = pdf(content).replace(b"/XObject<<>>", b"/ExtGState<</Clear<</ca 0>>>>")
    assert text_of(body) == SEEN


@pytest.mark.parametrize(("ink", "mark"), [("1 g", ""), ("3 Tr", marks.OCR)])
@pytest.mark.parametrize("side", [200, 600])
def test_text_over_a_picture_stays(ink, mark, side):
    image, _ = picture_of("0 0 612 792 re f")
    body = pdf(f"q {side} 0 0 {side} 0 0 cm /X4 Do Q " + at(20, 100, *[SEEN] * 15, size=5, before=ink), objects=[image])
    assert text_of(body) == mark + "\n".join([SEEN] * 15)


def test_a_white_word_in_a_line_goes_and_leaves_its_gap():
    assert text_of(pdf(at(72, 700, "at lock 1) Tj 1 g (and) Tj 0 g (5 men"))) == "at lock 1 5 men"


def toll(drawn, **options):
    """Each letter is 6 wide, so that "never" runs from 172 to 202 and "paid" from 100 to 124."""
    return text_of(pdf(at(100, 700, "The toll is never", "paid in coin.") + drawn, font=COURIER, **options))


@pytest.mark.parametrize(
    ("drawn", "options"),
    [
        ("172 703 m 202 703 l S", {}),
        ("172 702.5 30 0.6 re f", {}),
        ("172 702 33 0.4 re f 172 703.5 33 0.4 re f", {}),
        (
            "q 2 0 0 2 0 0 cm /X4 Do Q",
            {"objects": [stream("0 1 15 .3 re f", "/Subtype/Form/BBox[0 0 99 9]/Matrix[1 0 0 1 86 350]")]},
        ),
        (
            "",
            {
                "entries": "/Annots[<</Subtype/StrikeOut/Rect[172 697 202 709]/QuadPoints[172 709 202 709 172 697 202 697]>>]"
            },
        ),
    ],
)
def test_struck_text_may_be_left_out_and_misleads_if_it_is_quoted(drawn, options):
    source = SearchText(toll(drawn, **options))
    assert source.text == f"The toll is {marks.STRUCK_START}never{marks.STRUCK_END}\npaid in coin."
    assert contains("The toll is paid in coin", source).passed
    assert misleading(source, "toll is never paid", contains("toll is never paid", source))


def test_a_struck_passage_runs_over_a_line_end():
    text = toll("154 703 48 .5 re f 100 691 24 .5 re f")
    assert text == f"The toll {marks.STRUCK_START}is never\npaid{marks.STRUCK_END} in coin."


def test_turned_text_is_struck_by_a_turned_line():
    body = pdf("0 1 -1 0 0 0 cm " + at(100, -300, "never") + "100 -297 30 .5 re f", font=COURIER)
    assert text_of(body) == f"{marks.STRUCK_START}never{marks.STRUCK_END}"


@pytest.mark.parametrize(
    "drawn",
    [
        "172 698.5 30 0.5 re f",  # an underline
        "172 706 30 0.5 re f",  # a bar over a variable
        "q 1 1 0 rg 172 698 30 10 re f Q",  # a highlight
        "60 703 m 400 703 l S",  # a chart's grid
        "206 703 m 230 703 l S",  # a legend's sample
        "175 695 m 175 711 l S",
    ],
)
def test_other_lines_strike_nothing(drawn):
    assert toll(drawn) == "The toll is never\npaid in coin."
