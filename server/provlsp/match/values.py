"""Differences that a comparison overlooks, where they change a value: 106 for 10⁶, MW for mW, i- for i--, 2 for √2."""

import re

from provlsp.match import marks
from provlsp.match.characters import SHIFTED_DIGITS
from provlsp.match.result import NOTE_CASE, NOTE_SUPERSCRIPT

_SHIFTED = rf"\d[\d.,]*[⁺⁻₊₋⁽]*[{SHIFTED_DIGITS}]+⁾?"
# After punctuation, a footnote mark is plainly no part of the number.
_MARK_AFTER_STOP = rf"(?<=[.,])(?:{marks.INLINE_ASIDE.pattern})+"
_MEASURE = r"(?i)\d[\s-]*([mpkgt]?(?:bps|bit|b)|[mp](?:wh|w|v|ah|a|j|pa|hz|sv|ω|ohm|m|g|l|s|n|t|f))\b"
_DOUBLE_HYPHEN = r"\w+--(?![\w-])|(?<![\w-])--[^\W\d][\w-]*"


def changed_value(quoted: str, passage: str, notes: tuple[str, ...]) -> str | None:
    """The value as the passage has it, if the words that matched it give another."""
    if "√" in passage and passage.count("√") > quoted.count("√"):
        roots = re.findall(r"√\S*", marks.readable(passage))
        return next((root for root in roots if root not in quoted), "√")
    if NOTE_SUPERSCRIPT in notes:
        for value in re.findall(_SHIFTED, shown := marks.readable(re.sub(_MARK_AFTER_STOP, "", passage))):
            if quoted.count(value) < shown.count(value):
                return str(value)
    if NOTE_CASE in notes and (unit := _changed_unit(quoted, marks.readable(passage))):
        return unit
    if "--" in passage or "--" in quoted:
        return _changed_hyphens(quoted, marks.readable(passage))
    return None


def _changed_unit(quoted: str, passage: str) -> str | None:
    for ours, theirs in zip(re.findall(_MEASURE, quoted), re.findall(_MEASURE, passage), strict=False):
        # A heading in capitals says MG for mg, and nobody reads megagrams.
        if ours.lower() != theirs.lower() or (quoted.isupper() and theirs.islower()):
            continue
        # Milli or mega, pico or peta, bit or byte, metre or mole.
        if any(one != other and one in "mMpPbB" for one, other in zip(ours, theirs, strict=True)):
            return str(theirs)
    return None


def _changed_hyphens(quoted: str, passage: str) -> str | None:
    """Two hyphens may be a dash, but not where one hyphen stands for them: that is another operator or option."""
    for double in re.findall(_DOUBLE_HYPHEN, passage):
        single = re.escape(double).replace(r"\-\-", "[-–—]" if double[0] == "-" else "-", 1)
        if quoted.count(double) < passage.count(double) and re.search(rf"(?<![\w-]){single}(?![\w-])", quoted):
            return str(double)
    for double in re.findall(_DOUBLE_HYPHEN, quoted):
        single = double.replace("--", "-", 1)
        if double not in passage and re.search(rf"(?<![\w-]){re.escape(single)}(?![\w-])", passage):
            return str(single)
    return None
