"""Text that leaves no trace on the paper, and text that is struck out."""

import ctypes
import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from provlsp.page.pdf.drawing import around
from provlsp.page.pdf.model import Box, Glyph, upright

#: The darkest shade, of 255, that passes for the paper's own.
_PAPER = 245
_MOST_PIXELS = 4_000_000
_COLOUR = tuple(ctypes.c_uint() for _ in range(4))


def is_pale(drawn: Any) -> bool:
    """Whether an object's fill may not show on white. PDFium calls a gradient white too, so only a look can tell."""
    red, green, blue, alpha = _COLOUR
    if not pdfium.FPDFPageObj_GetFillColor(drawn, red, green, blue, alpha):
        return False
    return (255 - min(red.value, green.value, blue.value)) * alpha.value <= (255 - _PAPER) * 255


def are_blank(page: pypdfium2.PdfPage, boxes: list[Box]) -> list[bool]:
    """For each box, whether the page shows nothing there but white."""
    left, bottom, right, top = around([corner for box in boxes for corner in (box[:2], box[2:])])
    scale = min(2, math.sqrt(_MOST_PIXELS / max((right - left) * (top - bottom), 1)))
    shown, margin = page.get_bbox(), 4 / scale
    left, bottom = max(left - margin, shown[0]), max(bottom - margin, shown[1])
    right, top = min(right + margin, shown[2]), min(top + margin, shown[3])
    if min(right - left, top - bottom) * scale < 3:
        return [False] * len(boxes)
    crop = (left - shown[0], bottom - shown[1], shown[2] - right, shown[3] - top)
    picture = page.render(scale=scale, rotation=-page.get_rotation() % 360, crop=crop, grayscale=True)
    pixels = bytes(picture.buffer)

    def is_blank(box: Box) -> bool:
        # A neighbour's ink may run into the ends. Rows above and below count, since a white minus fills its own box.
        start, end = _pixels((box[0] - left) * scale + 1, (box[2] - left) * scale - 1, picture.width)
        rows = range(*_pixels((top - box[3]) * scale - 2, (top - box[1]) * scale + 2, picture.height))
        return all(min(pixels[row * picture.stride + start : row * picture.stride + end]) >= _PAPER for row in rows)

    return list(map(is_blank, boxes))


def _pixels(low: float, high: float, count: int) -> tuple[int, int]:
    """The range of at least one pixel."""
    middle = min(max(int((low + high) / 2), 0), count - 1)
    return min(max(int(low), 0), middle), max(min(int(high), count), middle + 1)


def struck_out(glyphs: list[Glyph], rules: list[Box]) -> Iterator[int]:
    """The places of the glyphs that a rule runs through, from the first to the last, as a chart's grid does not."""
    rows: defaultdict[tuple[int, float], list[int]] = defaultdict(list)
    done = 0
    for (turn, baseline), same in groupby(map(attrgetter("turn", "baseline"), glyphs if rules else ())):
        rows[turn, round(baseline)] += range(done, done := done + len(list(same)))
    across = {turn: _across(rules, turn) for turn in {turn for turn, _ in rows}}
    for (turn, _), row in rows.items():
        size, baseline = max(glyphs[row[0]].size, glyphs[row[-1]].size), glyphs[row[0]].baseline
        high, low = (bisect(across[turn], (baseline - rise * size,)) for rise in (0.45, 0.18))
        for _, left, right, thickness in across[turn][high:low]:
            crossed = {at: glyphs[at] for at in row if 2 * left < glyphs[at].left + glyphs[at].right < 2 * right}
            if crossed and thickness < 0.3 * size and _fits(list(crossed.values()), left, right, size):
                yield from crossed


def _across(rules: list[Box], turn: int) -> list[tuple[float, float, float, float]]:
    """From the top down, the height, ends and thickness of each rule that runs as text of this turn does."""
    boxes = (upright(rule, turn) for rule in rules)
    return sorted(
        (-(low + high) / 2, left, right, high - low) for left, low, right, high in boxes if right - left > high - low
    )


def _fits(crossed: list[Glyph], left: float, right: float, size: float) -> bool:
    start, end = min(glyph.left for glyph in crossed), max(glyph.right for glyph in crossed)
    is_full = sum(glyph.right - glyph.left for glyph in crossed) > 0.5 * (right - left) > 0.4 * (end - start)
    return is_full and start - left < size and right - end < size
