"""A whole PDF as text. This runs in the worker: nothing here limits its own time or memory."""

import time

import pypdfium2

from provlsp.match import marks
from provlsp.match.pages import SHAPED_SCRIPTS, UNKNOWN_GLYPH
from provlsp.page.pdf.fonts import Fonts
from provlsp.page.pdf.glyphs import read_layer
from provlsp.page.pdf.lines import lines_of
from provlsp.page.pdf.model import Line, Sheet

# A library's stamp, or a page number, is all the text layer that many scans have.
_MOST_STAMPED = 300
_FEWEST_OUTLINES = 200


def read_sheets(document: pypdfium2.PdfDocument, body: bytes) -> list[Sheet]:
    """Each page's text layer. A page that is a scan, or whose layer is mostly unknown glyphs, is marked as unread."""
    fonts = Fonts(body)
    sheets = []
    for number, page in enumerate(document):
        sheets.append(_sheet(page, number, fonts))
        page.close()
    if len(sheets) > 4 and not any(sheet.mark == marks.UNREAD for sheet in sheets[1:-1]):
        # Only the covers are pictures.
        return [sheet._replace(mark=sheet.mark.replace(marks.UNREAD, "")) for sheet in sheets]
    return sheets


def with_ocr(document: pypdfium2.PdfDocument, sheets: list[Sheet], most_pages: int, seconds: float) -> list[Sheet]:
    """The pages, with the first unread ones read by OCR. None is begun once the time is up."""
    from provlsp.page.pdf.ocr import recognised

    sheets, deadline = list(sheets), time.monotonic() + seconds
    for number in [number for number, sheet in enumerate(sheets) if sheet.mark == marks.UNREAD][:most_pages]:
        if time.monotonic() >= deadline:
            break
        read, layer = recognised(document[number]), sheets[number].lines
        if read.mark == marks.OCR and _letters(read.lines) > 1.25 * _letters(layer):
            sheets[number] = read
        elif read.mark == marks.OCR and not _is_damaged(_joined(layer)):
            # Over a photograph, the layer is all the text there is, and exact.
            sheets[number] = Sheet(layer)
    return sheets


def _letters(lines: list[Line]) -> int:
    return sum(map(str.isalpha, _joined(lines)))


def _joined(lines: list[Line]) -> str:
    return "".join(line.text for line in lines).replace(" ", "")


def _is_damaged(text: str) -> bool:
    return len(UNKNOWN_GLYPH.findall(text)) > max(0.3 * len(text), 10)


def _sheet(page: pypdfium2.PdfPage, number: int, fonts: Fonts) -> Sheet:
    layer = read_layer(page, number, fonts)
    lines = lines_of(layer.glyphs)
    text = _joined(lines)
    if _is_damaged(text):
        return Sheet(lines, marks.UNREAD)
    if layer.is_invisible:
        return Sheet(lines, marks.OCR)
    if len(text) < _MOST_STAMPED and layer.is_picture:
        return Sheet(lines, marks.UNREAD)
    # Letters that were turned into outlines are a picture too.
    if not text and pypdfium2.raw.FPDFPage_CountObjects(page) > _FEWEST_OUTLINES:
        return Sheet(lines, marks.UNREAD)
    return Sheet(lines, marks.SHAPED if SHAPED_SCRIPTS.search(text) else "")
