"""What a page draws besides its letters, as far as that bears on them: clips, lines and pictures."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from provlsp.page.pdf.model import Box

_THICKEST_RULE = 6


class Drawing(NamedTuple):
    #: A figure is often a whole page of another PDF, clipped. This has the clip of each text object in one.
    windows: dict[int, Box]
    #: Thin shapes, any of which may strike text out.
    rules: list[Box]
    #: Whether images cover half of the page or more.
    is_picture: bool


def drawing_of(page: pypdfium2.PdfPage) -> Drawing:
    windows: dict[int, Box] = {}
    rules, area, shown = list(_strike_outs(page)), 0.0, page.get_bbox()
    # The page and its forms, each with the way from its coordinates to the page's.
    pending: list[tuple[Any, Any, Box | None]] = [(None, pypdfium2.PdfMatrix(), None)]
    while pending:
        form, matrix, window = pending.pop()
        for drawn in _objects(page, form):
            kind = pdfium.FPDFPageObj_GetType(drawn)
            if kind == pdfium.FPDF_PAGEOBJ_PATH:
                left, bottom, right, top = box = matrix.on_rect(*bounds(drawn)) if form else bounds(drawn)
                if min(right - left, top - bottom) < min(_THICKEST_RULE, max(right - left, top - bottom) / 2):
                    rules.append(box)
            elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                placed = _matrix(drawn).multiply(matrix)
                area += abs(placed.a * placed.d - placed.b * placed.c)
            elif kind == pdfium.FPDF_PAGEOBJ_FORM:
                clip = None if form else clip_of(drawn)
                pending.append((drawn, _matrix(drawn).multiply(matrix), _common(shown, clip) if clip else window))
            elif window:
                windows[address(drawn)] = window
    return Drawing(windows, rules, area >= 0.5 * page.get_width() * page.get_height())


def _objects(page: pypdfium2.PdfPage, form: Any) -> Iterator[Any]:
    if form:
        return (pdfium.FPDFFormObj_GetObject(form, at) for at in range(pdfium.FPDFFormObj_CountObjects(form)))
    return (pdfium.FPDFPage_GetObject(page.raw, at) for at in range(pdfium.FPDFPage_CountObjects(page.raw)))


def _strike_outs(page: pypdfium2.PdfPage) -> Iterator[Box]:
    """The lines of a reviewer's strike-out annotations: through the middle of each box, whichever way the text runs."""
    quad = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        note = pdfium.FPDFPage_GetAnnot(page.raw, index)
        if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for at in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, at, quad)
                left, bottom, right, top = around(
                    [(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4)]
                )
                x, y = (left + right) / 2, (bottom + top) / 2
                yield from ((left, y, right, y), (x, bottom, x, top))
        pdfium.FPDFPage_CloseAnnot(note)


def clip_of(drawn: Any) -> Box | None:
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
            found = _common(found, around(points)) if found else around(points)
    return found


def _matrix(drawn: Any) -> Any:
    pdfium.FPDFPageObj_GetMatrix(drawn, matrix := pdfium.FS_MATRIX())
    return pypdfium2.PdfMatrix.from_raw(matrix)


def bounds(drawn: Any) -> Box:
    left, bottom, right, top = ctypes.c_float(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
    return left.value, bottom.value, right.value, top.value


def address(drawn: Any) -> int:
    return ctypes.addressof(drawn.contents)


def around(points: list[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def meet(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def _common(one: Box, other: Box) -> Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])
