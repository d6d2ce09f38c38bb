"""The characters that a page shows, with their places, from PDFium."""

import ctypes
import math
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from provlsp.page.pdf.fonts import Fonts, Unmapped
from provlsp.page.pdf.model import Glyph

#: Left, bottom, right and top.
Box = tuple[float, float, float, float]


class Layer(NamedTuple):
    """A page's text layer."""

    glyphs: list[Glyph]
    #: Whether it is drawn without ink, as the text is that a scanner's OCR lays over the picture.
    is_invisible: bool


class _Run(NamedTuple):
    """What the characters of one text object share."""

    size: float
    turn: int
    baseline: float
    is_invisible: bool
    #: The part of the page in which it can be seen, if any.
    window: Box | None


def read_layer(page: pypdfium2.PdfPage, number: int, fonts: Fonts) -> Layer:
    """The glyphs in the order in which they are drawn, less those that are cropped, clipped or off the page."""
    text_page = page.get_textpage()
    text, box, shown = text_page.raw, pdfium.FS_RECTF(), page.get_bbox()
    windows = _windows_of_forms(page, shown)
    runs: dict[int, _Run] = {}
    glyphs: list[Glyph] = []
    unmapped: list[Unmapped] = []
    invisible: set[int] = set()
    gap = ""
    for index in range(text_page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(text, index)
        if code in (10, 13, 32) and pdfium.FPDFText_IsGenerated(text, index):
            gap = " " if code == 32 else "\n"
            continue
        if not (drawn := pdfium.FPDFText_GetTextObject(text, index)):
            continue
        if (run := runs.get(key := _address(drawn))) is None:
            run = runs[key] = _run(text, index, drawn, windows.get(key, shown))
        pdfium.FPDFText_GetLooseCharBox(text, index, box)
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        if not run.window or not _meet(run.window, (left, bottom, right, top)):
            # Words that run off the edge are lost, and what follows them must not close up.
            if glyphs and not gap and run.baseline == glyphs[-1].baseline and glyphs[-1].text not in " \ufffd":
                glyphs.append(glyphs[-1]._replace(text="\ufffd", gap=""))
            gap = gap or " "
            continue
        if code == 2 and pdfium.FPDFText_IsHyphen(text, index):
            code = ord("-")
        elif code > 0x10FFFF or not code or pdfium.FPDFText_HasUnicodeMapError(text, index):
            unmapped.append(Unmapped(len(glyphs), _font_name(text, index), code))
            code = 0xFFFD
        if run.turn:
            left, right = ((bottom, top), (-right, -left), (-top, -bottom))[run.turn - 1]
        if run.is_invisible:
            invisible.add(len(glyphs))
        glyphs.append(Glyph(chr(code), left, right, run.baseline, run.size, run.turn, gap))
        gap = ""
    for at, letters in fonts.spell(number, unmapped, glyphs).items():
        glyphs[at] = glyphs[at]._replace(text=letters)
    if invisible and (2 * len(invisible) > len(glyphs) or is_picture(page)):
        return Layer(glyphs, True)
    return Layer([glyph for at, glyph in enumerate(glyphs) if at not in invisible], False)


def is_picture(page: pypdfium2.PdfPage) -> bool:
    """Whether images cover half of the page or more."""
    area = 0.0
    for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]):
        matrix, form = image.get_matrix(), image.container
        while form is not None:
            matrix, form = matrix.multiply(form.get_matrix()), form.container
        area += abs(matrix.a * matrix.d - matrix.b * matrix.c)
    return bool(area >= 0.5 * page.get_width() * page.get_height())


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
    if clip := _clip(drawn):
        window = window if _meet(clip, _bounds(drawn)) else None
    is_invisible = pdfium.FPDFTextObj_GetTextRenderMode(drawn) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
    return _Run(size, turn, (-y.value, x.value, y.value, -x.value)[turn], is_invisible, window)


def _height(drawn: Any, turn: int) -> float:
    left, bottom, right, top = _bounds(drawn)
    return right - left if turn % 2 else top - bottom


def _windows_of_forms(page: pypdfium2.PdfPage, shown: Box) -> dict[int, Box | None]:
    """A figure is often a whole page of another PDF, clipped. This gives the clip for each text object in one."""
    windows: dict[int, Box | None] = {}
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        drawn = pdfium.FPDFPage_GetObject(page.raw, index)
        if pdfium.FPDFPageObj_GetType(drawn) == pdfium.FPDF_PAGEOBJ_FORM and (clip := _clip(drawn)):
            window, pending = _common(shown, clip), [drawn]
            while pending:
                windows[_address(inner := pending.pop())] = window
                count = pdfium.FPDFFormObj_CountObjects(inner)
                pending += [pdfium.FPDFFormObj_GetObject(inner, at) for at in range(count)]
    return windows


def _clip(drawn: Any) -> Box | None:
    """The box round an object's first and last clipping paths, in the coordinates of its bounds."""
    clip = pdfium.FPDFPageObj_GetClipPath(drawn)
    count = pdfium.FPDFClipPath_CountPaths(clip)
    x, y, found = ctypes.c_float(), ctypes.c_float(), None
    for path in {0, count - 1} if count > 0 else ():
        points = []
        # Only a rectangle crops; an outline may have thousands of points.
        if (segments := pdfium.FPDFClipPath_CountPathSegments(clip, path)) in (4, 5):
            for segment in range(segments):
                pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, path, segment), x, y)
                points.append((x.value, y.value))
            xs, ys = zip(*points, strict=True)
            box = (min(xs), min(ys), max(xs), max(ys))
            found = _common(found or box, box)
    return found


def _bounds(drawn: Any) -> Box:
    left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(drawn, *edges)
    return left.value, bottom.value, right.value, top.value


def _common(one: Box, other: Box) -> Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def _meet(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def _address(drawn: Any) -> int:
    return ctypes.addressof(drawn.contents)


def _font_name(text: Any, index: int) -> str:
    name = ctypes.create_string_buffer(256)
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), None)
    return name.value.decode("latin-1")
