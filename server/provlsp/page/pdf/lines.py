"""From glyphs to lines of text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from provlsp.match import marks
from provlsp.page.pdf import bidi
from provlsp.page.pdf.columns import by_column
from provlsp.page.pdf.model import Glyph, Line
from provlsp.page.pdf.raised import lowered, raised

#: The least gap between two words, and between two cells of a table, as shares of the font's size.
_WORD_GAP = 0.14
_CELL_GAP = 2.0
_COMBINING = {"¨": "\u0308", "ˆ": "\u0302", "ˇ": "\u030c", "´": "\u0301", "˜": "\u0303"}
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_UNKNOWN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_STRUCK_AGAIN = re.compile(rf"{marks.STRUCK_END}([\s{marks.JOINABLE}{marks.MAYBE_SPACE}]*){marks.STRUCK_START}")
_HANGUL = re.compile("[가-힣]")


def lines_of(glyphs: list[Glyph]) -> list[Line]:
    """The page's lines, each in reading order."""
    letters = [glyph.text for glyph in glyphs if glyph.text.isalpha()]
    leftward = len(bidi.LEFTWARD.findall("".join(letters)))
    share = leftward / len(letters) if leftward else 0
    has_spaces = share > 0 and 20 * sum(glyph.text == " " and bidi.is_drawn(glyph) for glyph in glyphs) > len(letters)
    lines = (_line(row, share, has_spaces) for row in by_column(list(_rows(glyphs, share > 0))))
    return [line for line in lines if line.text]


def _rows(glyphs: list[Glyph], both_ways: bool) -> Iterator[list[Glyph]]:
    row: list[Glyph] = []
    largest = None
    for glyph in glyphs:
        if not glyph.text.strip():
            if row:
                row.append(glyph)
            continue
        # Most glyphs simply follow on the same line.
        if largest and (glyph.baseline != largest.baseline or glyph.turn != largest.turn or glyph.right < row[-1].left):
            size = max(largest.size, glyph.size)
            goes_back = not both_ways and glyph.right < row[-1].left - 3 * size
            if glyph.turn != largest.turn or abs(glyph.baseline - largest.baseline) > 0.65 * size or goes_back:
                yield row
                row, largest = [], None
        row.append(glyph)
        # The first word after a large initial sets the line's height.
        if not largest or glyph.size > largest.size or largest.size > 2 * glyph.size:
            largest = glyph
    if row:
        yield row


def _line(row: list[Glyph], leftward: float, has_spaces: bool) -> Line:
    """`leftward` is the share of the page's letters that run from right to left."""
    inked = [glyph for glyph in row if glyph.text.strip()]
    heights: Counter[tuple[float, float]] = Counter()
    for (size, baseline), count in Counter(map(attrgetter("size", "baseline"), inked)).items():
        heights[round(size, 1), round(baseline, 1)] += count
    # In a short line the raised digits may outnumber the letters.
    size, baseline = max(heights, key=lambda height: (heights[height] * 5 > len(inked), height[0], heights[height]))
    ordered = sorted(inked, key=attrgetter("left"))
    has_cells = any(after.left - before.right > _CELL_GAP * size for before, after in pairwise(ordered))
    if leftward and any(bidi.LEFTWARD.match(glyph.text) for glyph in inked):
        row = bidi.in_reading_order(row, _WORD_GAP * size, is_leftward=leftward > 0.3, has_spaces=has_spaces)
    text = _tidy(_text(row, size))
    return Line(text, ordered[0].left, max(glyph.right for glyph in inked), baseline, size, row[0].turn, has_cells)


def _text(row: list[Glyph], size: float) -> str:
    """The row in stretches on the line (level 0), above it (1) or below it (-1), each stored in its own way."""
    levels: list[int] = []
    pieces: list[str] = []
    base = None
    for at, glyph in enumerate(row):
        letters = "" if glyph.text in marks.RESERVED else glyph.text
        if glyph.is_struck and letters.strip():
            letters = marks.STRUCK_START + letters + marks.STRUCK_END
        space = _space(row[at - 1], glyph, size) if at else ""
        # The cells of a table's row stand at heights of their own, so only a neighbour gives the line.
        if not base or abs(glyph.left - row[at - 1].right) > size:
            following = (near for near in row[at : at + 6] if abs(near.left - glyph.left) < 3 * size)
            base = next((near for near in following if near.size > 1.1 * glyph.size and near.text.strip()), glyph)
        level = _level(glyph, base) if letters.strip() else levels[-1] if levels and glyph.size < 0.92 * size else 0
        if not level and letters.strip():
            base = glyph
        if levels and level == levels[-1]:
            pieces[-1] += space + letters
        else:
            levels.append(level)
            pieces.append(space + letters)
    text = ""
    for at, (level, piece) in enumerate(zip(levels, pieces, strict=True)):
        after = "".join(pieces[at + 1 : at + 2])
        text += raised(piece, text, after) if level > 0 else lowered(piece, text) if level < 0 else piece
    return text


def _level(glyph: Glyph, base: Glyph) -> int:
    if glyph.baseline == base.baseline:
        return 0
    rise = (base.baseline - glyph.baseline) / (base.size or 1)
    if glyph.size < 0.92 * base.size:
        return 1 if rise > 0.17 else -1 if rise < -0.08 else 0
    # A typewriter raises an exponent without making it smaller.
    return int(rise > 0.25 and base.text.isdigit() and glyph.text in "0123456789-−")


def _space(before: Glyph, glyph: Glyph, size: float) -> str:
    is_apart = glyph.left - before.right > _WORD_GAP * size
    if not glyph.gap:
        # PDFium misses some spaces beside a wide letter, but letters may be spaced out too.
        return marks.MAYBE_SPACE if is_apart and (before.text + glyph.text).isalpha() and glyph.text < "\u0590" else ""
    if glyph.gap == "\n" and not is_apart and glyph.right > before.left:  # it also ends a line at a raised mark
        return ""
    # Korean is set with a gap beside Latin, which is no space.
    return " " + marks.JOINABLE if bool(_HANGUL.match(before.text)) != bool(_HANGUL.match(glyph.text)) else " "


def struck_as_one(text: str) -> str:
    """With one pair of marks round struck text that only spaces part."""
    return _STRUCK_AGAIN.sub(r"\1", text) if marks.STRUCK_END in text else text


def _tidy(text: str) -> str:
    # Some fonts give one hyphen three values.
    text = struck_as_one(text).replace("--‐", "-")
    # PDFium gives a character beyond U+FFFF in two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub(r"[ \t\n\r\v\f]+", " ", _UNKNOWN.sub("\ufffd", text.translate(_LIGATURES))).strip()
    return re.sub("[¨ˆˇ˜][A-Za-zı]|´[AEIOUaeiouı]", _accented, re.sub("\xad$", "-", text))


def _accented(pair: re.Match[str]) -> str:
    """TeX's older fonts draw an accent and then its letter."""
    accent, letter = pair[0][0], pair[0][1]
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])
    return composed if len(composed) == 1 else pair[0]
