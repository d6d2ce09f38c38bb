"""Columns of prose that a PDF draws row by row, so that each row holds parts of different sentences."""

from collections import Counter
from itertools import groupby, pairwise

from provlsp.page.pdf.model import Glyph

Row = list[Glyph]

#: As a share of the font's size.
_GUTTER = 0.8
_FEWEST_ROWS = 5
_FEWEST_GLYPHS = 20


def by_column(rows: list[Row]) -> list[Row]:
    """The rows, with those that cross a gutter between two columns of prose cut there and put in reading order."""
    starts = Counter(start for row in rows for start in _starts(row))
    for start, count in starts.most_common(3):
        if count >= _FEWEST_ROWS and len(cut := _cut(rows, start - 1)) > len(rows):
            return cut
    return rows


def _starts(row: Row) -> set[int]:
    """Where a column may start: after a wide gap, with words on both sides."""
    return {
        round(glyph.left)
        for before, glyph in pairwise(_inked(row[_FEWEST_GLYPHS:-_FEWEST_GLYPHS]))
        if glyph.left - before.right > _GUTTER * glyph.size
    }


def _cut(rows: list[Row], edge: float) -> list[Row]:
    def is_clear(row: Row) -> bool:
        return not any(glyph.left < edge < glyph.right + _GUTTER / 2 * glyph.size for glyph in _inked(row))

    found: list[Row] = []
    for clear, same in groupby(rows, is_clear):
        stretch = list(same)
        left = [part for row in stretch if _inked(part := [glyph for glyph in row if glyph.left < edge])]
        right = [part for row in stretch if _inked(part := [glyph for glyph in row if glyph.left >= edge])]
        found += by_column(left) + by_column(right) if clear and _is_prose(left) and _is_prose(right) else stretch
    return found


def _is_prose(rows: list[Row]) -> bool:
    """The lines of a paragraph fill their column and seldom start with a capital, unlike the cells of a table."""
    lines = list(map(_inked, rows))
    widths = [line[-1].right - line[0].left for line in lines]
    full = 0.8 * max(widths, default=0)
    count = sum(
        width > full and len(line) >= _FEWEST_GLYPHS and line[0].text.islower()
        for line, width in zip(lines, widths, strict=True)
    )
    return len(lines) >= _FEWEST_ROWS and 2 * count > len(lines)


def _inked(row: Row) -> Row:
    return [glyph for glyph in row if glyph.text.strip()]
