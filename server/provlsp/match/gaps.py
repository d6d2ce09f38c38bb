"""What the space, dashes and punctuation between two solid characters amount to."""

import re
import unicodedata

from provlsp.match.characters import NUMBER_JOINERS, Alphabet, Rules
from provlsp.match.marks import JOINABLE, MAYBE_SPACE
from provlsp.match.numbers import CURRENCIES, LOWERED, RAISED, SPACED_MINUS
from provlsp.match.scripts import is_unspaced

#: How many characters on each side decide what a gap means.
CONTEXT = 4
_NUMBER_START = re.compile(rf"[{CURRENCIES}]?\.?[\d{RAISED}]")
# A formula is set with or without spaces round these, and means the same.
_OPERATORS = "=<>≤≥≈×÷±+"
_SHIFTED_RUN = re.compile(f"[{RAISED}{LOWERED}]+")


def with_gaps(text: str, letters: Alphabet) -> str:
    """The text as solid characters and gaps, the gaps not yet in their normal form."""
    if letters.rules.punctuation and "−" in text:  # apart from its number, the sign would be ignored like a dash
        text = re.sub(SPACED_MINUS, "−", text)
    folded = text.translate(letters.folding)
    return _level_shifted_digits(folded) if letters.rules.compatibility and not folded.isascii() else folded


def meaning(gap: str, before: str, after: str, rules: Rules) -> str:
    """The gap in its normal form, given the solid characters around it (none at the edge of a text)."""
    if gap == " " and rules.spacing != "ignored" and "a" <= before[-1:] <= "z" and "a" <= after[:1] <= "z":
        return gap  # by far the commonest case
    gap = gap.replace(MAYBE_SPACE, "").replace(JOINABLE, "").replace("\n", " ")
    if not gap:
        return ""
    if rules.punctuation:
        return _ignoring_punctuation(gap, before, after, rules)
    if "-" in gap:
        if _is_sign(gap, before, after):
            return " -" if before else "-"
        return "- " if not before and _NUMBER_START.match(after) else "-"
    if not before or not after:
        return ""
    if rules.compatibility and (before[-1] in _OPERATORS or after[0] in _OPERATORS):
        return ""
    if rules.spacing == "loose":
        return " " if _parts_words(before, after) or _parts_numbers(before, after) else ""
    return "" if is_unspaced(before[-1]) and is_unspaced(after[0]) and not _parts_numbers(before, after) else " "


def _ignoring_punctuation(gap: str, before: str, after: str, rules: Rules) -> str:
    if _NUMBER_START.match(after):
        follows_digit = before[-1:].isdigit()
        if follows_digit and len(gap) == 1 and gap in NUMBER_JOINERS:
            is_thousands = gap == "," and re.match(r"\d{3}(?!\d)", after) and not re.search(r"(?<!\d)0$", before)
            return "" if is_thousands else gap.replace("·", ".")
        point = "." if gap.endswith(".") and not gap.endswith("..") and (gap != "." or not before) else ""
        if _is_sign(gap.removesuffix(point), before, after):
            point = "-" + point
        if point or follows_digit:
            return " " + point if before else point
    if rules.spacing == "ignored" or not before or not after or gap == "'":
        return ""
    return " " if _parts_words(before, after) else ""


def _is_sign(gap: str, before: str, after: str) -> bool:
    """Whether the gap ends in a minus sign, rather than the dash of a range, a compound or a pause."""
    if not gap.endswith("-") or gap.endswith("--") or not _NUMBER_START.match(after):
        return False
    if gap != "-" or not before:
        return True
    return not (_is_spaced_letter(before[-1]) or before[-1] in ")]%°")


def _is_spaced_letter(char: str) -> bool:
    return char.isdigit() or (unicodedata.category(char)[0] in "LMN" and not is_unspaced(char))


def _parts_words(before: str, after: str) -> bool:
    return _is_spaced_letter(before[-1]) and _is_spaced_letter(after[0])


def _parts_numbers(before: str, after: str) -> bool:
    """Whether closing the gap would make one number of two (1. 5), or a decimal of a whole number (. 5)."""
    if after[0].isdigit():
        return before[-1].isdigit() or (before[-1] in ".,/:" and before[-2:-1].isdigit())
    return after[0] in ".," and after[1:2].isdigit() and (after[0] == "." or before[-1].isdigit())


def _level_shifted_digits(folded: str) -> str:
    """Bring raised and lowered digits to the line (m², H₂O), except beside a number, which they would change."""

    def level(run: re.Match[str]) -> str:
        start, end = run.span()
        mixed = any(char in RAISED for char in run[0]) and any(char in LOWERED for char in run[0])
        after_number = re.search(rf"\d{MAYBE_SPACE}*[-−+.,(]?$", folded[max(start - 4, 0) : start])
        if mixed or after_number or folded[end : end + 1].isdecimal():
            return run[0]
        return unicodedata.normalize("NFKC", run[0])

    return _SHIFTED_RUN.sub(level, folded)
