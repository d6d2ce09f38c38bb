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


def in_reading_order(row: list[Glyph], word_gap: float, *, is_leftward: bool, has_spaces: bool) -> list[Glyph]:
    """The glyphs of a line, with their spaces. The flags are the page's: its direction, and whether it draws those."""
    seen = _left_to_right(row, word_gap, has_spaces)
    kinds = "".join(_kind(glyph.text[0]) for glyph in seen)
    if any(unicodedata.bidirectional(glyph.text[0]) == "AL" for glyph in seen):
        kinds = kinds.replace("%D", " D")  # in Arabic, a sign that is seen left of a number comes after it
    for start, end in [(0, len(kinds))] if is_leftward else [run.span() for run in _LEFTWARD_RUN.finditer(kinds)]:
        for inner in _RIGHTWARD_RUN.finditer(kinds, start, end):
            low, high = _with_brackets(seen, *inner.span())
            seen[low:high] = seen[low:high][::-1]
        seen[start:end] = seen[start:end][::-1]
    return [glyph._replace(text=_facing(seen, at), gap="") for at, glyph in enumerate(seen)]


def _left_to_right(row: list[Glyph], word_gap: float, has_spaces: bool) -> list[Glyph]:
    """The letters as they are seen, with a space for each gap."""
    letters = _letters([glyph for glyph in row if glyph.text.strip() or (has_spaces and is_drawn(glyph))])
    # PDFium loses some of the spaces that are drawn, and those leave a wide gap.
    word_gap *= 1.6 if has_spaces else 1
    spaced = {before.left for before, glyph in pairwise(row) if glyph.text == " " and LEFTWARD.match(before.text)}
    seen = letters[:1]
    for left, glyph in pairwise(letters):
        gap = glyph.left - left.right
        is_unsure = not has_spaces and LEFTWARD.match(left.text) and LEFTWARD.match(glyph.text)
        # A letter with its points is as wide as its ink alone, so the gap beside it looks larger.
        if has_spaces and word_gap < gap < 2 * word_gap and unicodedata.combining(left.text[-1]):
            seen.append(glyph._replace(text=marks.MAYBE_SPACE))
        elif gap > word_gap or (is_unsure and glyph.left in spaced):
            seen.append(glyph._replace(text=" "))
        elif is_unsure and abs(gap) > word_gap / 10 and (gap > 0 or left.text in "کگ"):
            # A stroke that overhangs, as that of ک does, can hide a space.
            seen.append(glyph._replace(text=marks.MAYBE_SPACE))
        seen.append(glyph)
    return seen or row


def is_drawn(glyph: Glyph) -> bool:
    """False for a space that PDFium made up, which has no width."""
    return glyph.right > glyph.left or bool(glyph.text.strip())


def _letters(row: list[Glyph]) -> list[Glyph]:
    """From left to right: each letter with its vowel points, and each ligature as one glyph."""
    letters: list[Glyph] = []
    points: list[Glyph] = []
    for _, same in groupby(row, lambda glyph: (glyph.left, glyph.right, glyph.baseline)):
        first, *others = same
        text = first.text + "".join(glyph.text for glyph in others)
        # PDFium turns a stretch round letter by letter, and with it the letters of a ligature.
        glyph = first._replace(text=text[::-1] if LEFTWARD.match(text) else text)
        (points if all(map(unicodedata.combining, text)) else letters).append(glyph)
    letters.sort(key=lambda glyph: glyph.left + glyph.right)
    for point in sorted(points, key=lambda point: -point.left) if letters else ():
        # Where a PDF spells out a cluster, PDFium shares its width out: the points then stand left of their letter.
        at = next((at for at, letter in enumerate(letters) if abs(letter.left - point.right) < 0.001), None)
        if at is not None:
            letters[at] = letters[at]._replace(left=point.left)
        else:
            middle = (point.left + point.right) / 2
            at = min(range(len(letters)), key=lambda at: max(letters[at].left - middle, middle - letters[at].right))
        letters[at] = letters[at]._replace(text=letters[at].text + point.text)
    return letters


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
