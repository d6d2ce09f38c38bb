"""The characters that a page shows, with their places, from PDFium."""

import ctypes
import math
from collections import defaultdict
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from provlsp.page.pdf.drawing import address, around, bounds, clip_of, drawing_of, meet
from provlsp.page.pdf.fonts import Fonts, Unmapped
from provlsp.page.pdf.ink import are_blank, is_pale, struck_out
from provlsp.page.pdf.model import Box, Glyph, upright

#: In points. The smallest print that is meant to be read has about four.
_LEAST_SIZE = 1


class Layer(NamedTuple):
    """A page's text layer."""

    glyphs: list[Glyph]
    #: Whether it is drawn without ink, as the text is that a scanner's OCR lays over the picture.
    is_invisible: bool
    is_picture: bool


class _Run(NamedTuple):
    """What the characters of one text object share."""

    size: float
    turn: int
    baseline: float
    is_invisible: bool
    #: The part of the page in which it can be seen, if any.
    window: Box | None
    is_pale: bool


def read_layer(page: pypdfium2.PdfPage, number: int, fonts: Fonts) -> Layer:
    """The glyphs in the order in which they are drawn, less those that a reader cannot see."""
    text_page = page.get_textpage()
    text, box, shown = text_page.raw, pdfium.FS_RECTF(), page.get_bbox()
    drawing = drawing_of(page)
    runs: dict[int, _Run] = {}
    glyphs: list[Glyph] = []
    unmapped: list[Unmapped] = []
    # Glyphs that may show nothing, each by its place here and its place in PDFium's text.
    inkless: dict[int, int] = {}
    pale: dict[int, int] = {}
    gap = ""
    for index in range(text_page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(text, index)
        if code in (10, 13, 32) and pdfium.FPDFText_IsGenerated(text, index):
            gap = " " if code == 32 else "\n"
            continue
        if not (drawn := pdfium.FPDFText_GetTextObject(text, index)):
            continue
        if (run := runs.get(key := address(drawn))) is None:
            run = runs[key] = _run(text, index, drawn, drawing.windows.get(key, shown))
        pdfium.FPDFText_GetLooseCharBox(text, index, box)
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        # In a bitmap font a lone full stop or minus is as low as a speck, but wider.
        is_speck = run.size < _LEAST_SIZE and (top - bottom if run.turn % 2 else right - left) < _LEAST_SIZE
        if is_speck or not run.window or not meet(run.window, (left, bottom, right, top)):
            # Words that run off the edge are lost, and what follows them must not close up.
            if glyphs and not gap and run.baseline == glyphs[-1].baseline and glyphs[-1].text not in " \ufffd":
                glyphs.append(glyphs[-1]._replace(text="\ufffd", gap=""))
            gap = gap or " "
            continue
        if code == 2 and pdfium.FPDFText_IsHyphen(text, index):
            code = ord("-")
        elif code == 0xAD and min(right - left, top - bottom) > 0.1 * run.size:
            code = ord("-")  # many fonts give their hyphen, which is their minus too, the value of the soft one
        elif code > 0x10FFFF or not code or pdfium.FPDFText_HasUnicodeMapError(text, index):
            unmapped.append(Unmapped(len(glyphs), _font_name(text, index), code))
            code = 0xFFFD
        if run.turn:
            left, _, right, _ = upright((left, bottom, right, top), run.turn)
        if run.is_invisible or run.is_pale:
            (inkless if run.is_invisible else pale)[len(glyphs)] = index
        glyphs.append(Glyph(chr(code), left, right, run.baseline, run.size, run.turn, gap))
        gap = ""
    for at, letters in fonts.spell(number, unmapped, glyphs).items():
        glyphs[at] = glyphs[at]._replace(text=letters)
    for at in set(struck_out(glyphs, drawing.rules)):
        glyphs[at] = glyphs[at]._replace(is_struck=True)
    if drawing.is_picture:  # which is slow to draw, and seldom white
        return Layer(glyphs, bool(inkless), True)
    unseen = _unseen(page, text, glyphs, pale)
    # Such a layer may also lie over a small scan, or over letters that were turned into outlines.
    is_invisible = 2 * len(inkless) > len(glyphs) and 2 * len(_unseen(page, text, glyphs, inkless)) < len(inkless)
    return Layer(_without(glyphs, unseen if is_invisible else unseen | set(inkless)), is_invisible, False)


def _unseen(page: pypdfium2.PdfPage, text: Any, glyphs: list[Glyph], faint: dict[int, int]) -> set[int]:
    """Those of the faint glyphs where the page is blank. Neighbours on a line go or stay together."""
    left, right, bottom, top = edges = [ctypes.c_double() for _ in range(4)]
    boxes: dict[Box, list[int]] = defaultdict(list)
    for _, same in groupby(enumerate(faint), lambda pair: (pair[1] - pair[0], round(glyphs[pair[1]].baseline))):
        places, corners = [at for _, at in same], []
        for at in places:
            if glyphs[at].text.strip() and pdfium.FPDFText_GetCharBox(text, faint[at], *edges):
                corners += [(left.value, bottom.value), (right.value, top.value)]
        if corners:
            boxes[around(corners)] += places
    blank = are_blank(page, list(boxes)) if boxes else []
    return {at for places, is_blank in zip(boxes.values(), blank, strict=True) if is_blank for at in places}


def _without(glyphs: list[Glyph], unseen: set[int]) -> list[Glyph]:
    """What stands on the two sides of an unseen glyph does not close up."""
    if not unseen:
        return glyphs
    return [
        glyph._replace(gap=" ") if at - 1 in unseen else glyph for at, glyph in enumerate(glyphs) if at not in unseen
    ]


def _run(text: Any, index: int, drawn: Any, window: Box | None) -> _Run:
    matrix, x, y = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    pdfium.FPDFText_GetCharOrigin(text, index, x, y)
    nominal = pdfium.FPDFText_GetFontSize(text, index)
    # The height across the baseline, which a slant does not change.
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    turn = round(math.atan2(matrix.b * nominal, matrix.a * nominal) / (math.pi / 2)) % 4
    size = abs(nominal) * scale
    if size < 2:  # a bitmap font keeps its scale to itself
        size = max(size, _height(drawn, turn))
    if clip := clip_of(drawn):
        window = window if meet(clip, bounds(drawn)) else None
    is_invisible = pdfium.FPDFTextObj_GetTextRenderMode(drawn) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
    return _Run(size, turn, (-y.value, x.value, y.value, -x.value)[turn], is_invisible, window, is_pale(drawn))


def _height(drawn: Any, turn: int) -> float:
    _, bottom, _, top = upright(bounds(drawn), turn)
    return top - bottom


def _font_name(text: Any, index: int) -> str:
    name = ctypes.create_string_buffer(256)
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), None)
    return name.value.decode("latin-1")
