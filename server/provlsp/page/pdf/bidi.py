"""Reading order for lines with Arabic or Hebrew. A PDF keeps only where each glyph stands."""

import re
import unicodedata
from itertools import groupby, pairwise

from provlsp.match import marks
from provlsp.page.pdf.model import Glyph

LEFTWARD = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# Over one letter for each glyph: L and R by direction, D a digit, S what may join digits, % what may cling to them.
_RIGHTWARD_RUN = re.compile(r"L(?:[^RA]*[LD])?|%?D+(?:SD+)*%?(?:L(?:[^RA]*[LD])?)?|A+(?:SA+)*")
_LEFTWARD_RUN = re.compile(r"[RA](?:[^L]*[RA])?")
_PAIRS = ("()", "[]", "{}", "«»")


def in_reading_order(row: list[Glyph], word_gap: float, *, is_leftward: bool) -> list[Glyph]:
    """The glyphs of a line, with `gap` set anew. `is_leftward` is the direction of the page."""
    seen = _left_to_right(row, word_gap)
    kinds = "".join(_kind(glyph.text[0]) for glyph in seen)
    for start, end in [(0, len(kinds))] if is_leftward else [run.span() for run in _LEFTWARD_RUN.finditer(kinds)]:
        for inner in _RIGHTWARD_RUN.finditer(kinds, start, end):
            low, high = _with_brackets(seen, *inner.span())
            seen[low:high] = seen[low:high][::-1]
        seen[start:end] = seen[start:end][::-1]
    return [glyph._replace(text=_facing(seen, at), gap="") for at, glyph in enumerate(seen)]


def _left_to_right(row: list[Glyph], word_gap: float) -> list[Glyph]:
    """Each letter with its vowel points, each ligature as one glyph, and a space for each gap."""
    letters: list[Glyph] = []
    points: list[Glyph] = []
    for _, same in groupby((glyph for glyph in row if glyph.text.strip()), lambda glyph: glyph[1:4]):
        first, *others = same
        text = first.text + "".join(glyph.text for glyph in others)
        # PDFium turns a stretch round letter by letter, and with it the letters of a ligature.
        glyph = first._replace(text=text[::-1] if LEFTWARD.match(text) else text)
        (points if all(map(unicodedata.combining, text)) else letters).append(glyph)
    letters.sort(key=lambda glyph: glyph.left + glyph.right)
    for point in points if letters else ():
        middle = (point.left + point.right) / 2
        at = min(range(len(letters)), key=lambda at: max(letters[at].left - middle, middle - letters[at].right))
        letters[at] = letters[at]._replace(text=letters[at].text + point.text)
    spaced = {before.left for before, glyph in pairwise(row) if glyph.text == " " and LEFTWARD.match(before.text)}
    seen: list[Glyph] = []
    for glyph in letters:
        gap = glyph.left - seen[-1].right if seen else 0
        if gap > word_gap or (seen and glyph.left in spaced and LEFTWARD.match(seen[-1].text)):
            seen.append(glyph._replace(text=" "))
        elif abs(gap) > word_gap / 10 and LEFTWARD.match(seen[-1].text) and (gap > 0 or seen[-1].text in "کگ"):
            # A stroke that overhangs, as that of ک does, can hide a space.
            seen.append(glyph._replace(text=marks.MAYBE_SPACE))
        seen.append(glyph)
    return seen or row


def _kind(char: str) -> str:
    kinds = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "A", "CS": "S", "ES": "S", "ET": "%"}
    return kinds.get(unicodedata.bidirectional(char), " ")


def _with_brackets(seen: list[Glyph], low: int, high: int) -> tuple[int, int]:
    """A run that opens a bracket takes in the one that closes it: `Graphics (SVG)`."""
    count = sum(glyph.text in "()" for glyph in seen[low:high])
    return low, high + (count % 2 == 1 and high < len(seen) and seen[high].text in "()")


def _facing(glyphs: list[Glyph], at: int) -> str:
    """Whether a bracket was mirrored depends on the font and on PDFium, so its neighbours say which it is."""
    text = glyphs[at].text
    for pair in _PAIRS:
        if text in pair:
            before = glyphs[at - 1].text if at else " "
            after = glyphs[at + 1].text if at + 1 < len(glyphs) else " "
            if before.isspace() != (after.isspace() or after in ".,:;،؛؟!"):
                return pair[0] if before.isspace() else pair[1]
    return text
