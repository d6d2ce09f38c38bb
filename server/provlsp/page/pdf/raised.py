"""Telling a citation mark, which a quotation may leave out, from an exponent, which it may not."""

import re

from provlsp.match import marks
from provlsp.match.numbers import CURRENCIES, RAISED
from provlsp.match.scripts import is_unspaced
from provlsp.page.shifted import DOWN, UP

_SIGNS_UP = str.maketrans("+-−–", "⁺⁻⁻⁻")
_LABEL = r"(?:[1-9]\d{0,2}(?: ?[–−-] ?[1-9]\d{0,2})?|[a-z]|[*∗†‡§¶]{1,3})"
_LABELS = rf"{_LABEL}(?: ?[,;] ?{_LABEL})*"
_MARK = re.compile(rf"(?:\[{_LABELS}\],?)+|\(?{_LABELS}\)|{_LABELS},?")
#: Words that take a power.
_POWERED = re.compile(
    r"(?i)(?:[kcdmnpµμ]?[ms]|ft|in|yd|mi|kg|hz|sec|min|cos|sin|tan|log|exp|chi|eta|rho|tau|sigma|omega"
    r"|inch(?:es)?|f[eo]{2}t|yards?|miles?|(?:[a-z]+)?met(?:er|re)s?|seconds?|height|pixels?)"
)


def raised(piece: str, before: str, after: str) -> str:
    """Raised text as it is stored, given what its line has before and after it."""
    label = piece.strip()
    lead, _, trail = piece.partition(label)
    seen = marks.readable(before[-80:])
    if _MARK.fullmatch(label) and _is_mark(label, (seen + lead), trail + after):
        # After a number, a viewer copies the mark as more digits.
        shown = label if label[0] == "[" else label.translate(UP)
        if re.search(r"\d\W?$", seen):
            shown = re.sub(f"[{RAISED}]+", rf"\g<0>{marks.SHIFTED}", shown)
        return marks.ASIDE_START + shown + marks.ASIDE_END + (trail or lead) * (after[:1] not in ".,;:)")
    if re.search(r"[^\W\d]{4}", label):  # small words that are set a little high
        return piece
    if re.fullmatch(r"[-−–+]? ?\d+", label):
        label = label.replace(" ", "").translate(_SIGNS_UP)
    return lead + label.translate(UP) + trail


def lowered(piece: str, before: str) -> str:
    """Lowered digits matter only beside a number, which they would change."""
    return piece.translate(DOWN) if before[-1:].isdigit() else piece


def _is_mark(label: str, before: str, after: str) -> bool:
    # Before a word or a number it is a footnote's own label, an isotope's mass or a numerator.
    if not before.strip() or (re.match(r"[\w/⁄]", after) and not _is_cjk(after[0])):
        return False
    before = before.rstrip()
    if label[0] in "[†‡§¶":
        return True
    if re.search(r"\d$", before):
        # A year or a name (COVID-19) has no power.
        is_named = re.search(r"(?:(?<![\w.,])(?:1[5-9]|20)\d\d|[A-Z][A-Za-z]{2,}-?\d+)$", before)
        return bool(is_named) and not re.search(rf"[{CURRENCIES}] ?\d+$", before)
    if before[-1] in ".,;:!?%”’\"'»。，、；：）」":
        return not re.search(rf"[{CURRENCIES}] ?[\d,]+[.,]$", before)
    label = label.strip("()")
    may_be_power = len(label) == 1 and label not in "456789"
    if before[-1] in ")]":
        inside = re.split(r"[(\[]", before[:-1])[-1]
        is_formula = re.search(r"[+−×*/^=]|\s[-–]\s", inside) or not re.search(r"[^\W\d]{2}", inside)
        return not (is_formula and re.fullmatch(r"\w{1,3}|\*", label)) and not (may_be_power and len(inside) < 4)
    word = re.search(r"[^\W\d_]*$", before)
    if not word or not word[0]:
        return False
    if _is_cjk(word[0][-1]):
        return not (may_be_power and word[0][-1] in "米尺里秒")
    if _POWERED.fullmatch(word[0]) and len(label) == 1:
        return False
    return len(word[0]) >= (4 if may_be_power else 2) or re.search(r"\d\d.\d|\d.\d\d", label) is not None


def _is_cjk(char: str) -> bool:
    return is_unspaced(char) or "가" <= char <= "힣"
