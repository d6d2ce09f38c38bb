"""Superscripts and subscripts as text."""

import re

from provlsp.match import marks
from provlsp.match.numbers import LOWERED, RAISED

UP = str.maketrans("0123456789", RAISED)
DOWN = str.maketrans("0123456789", LOWERED)
_RAISE = str.maketrans("0123456789+-−–()", RAISED + "⁺⁻⁻⁻⁽⁾")


def shifted(text: str, tag: str, before: str) -> str:
    """Raised or lowered text in the characters that Unicode has for it. H₂O and 18th need none."""
    after_number = re.search(r"\d[.,]?$", marks.readable(before[-8:])) is not None
    if tag == "sub":
        return text.translate(DOWN) + marks.SHIFTED if after_number and text.isdigit() else text
    if marks.ASIDE_START in text or not re.search("[0-9]", text):
        return text
    return re.sub(f"[{RAISED}⁺⁻⁽⁾]+", lambda run: run[0] + marks.SHIFTED * after_number, text.translate(_RAISE))
