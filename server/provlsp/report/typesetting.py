"""Setting users' text so that it reads as it was written, in any script."""

from __future__ import annotations

import re

from markupsafe import Markup

from provlsp.match.marks import readable

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")
# Controls, unencodable surrogates, and the two overrides, with which "120" can be made to read "021".
_DECEPTIVE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")


def visible(value: object) -> object:
    """Applied to everything that the template prints."""
    if not isinstance(value, str) or value.isprintable():
        return value
    return type(value)(_DECEPTIVE.sub(lambda found: ascii(found[0])[1:-1], readable(str(value))))


def compact(text: str) -> str:
    """Page text with no empty lines between its blocks."""
    return re.sub(r"\n\s*\n", "\n", text)


def direction(text: str) -> str:
    """A browser goes by the first letter, which is wrong for an Arabic sentence that opens with a Latin name."""
    right_to_left = 0 if text.isascii() else len(_RIGHT_TO_LEFT.findall(text))
    return "rtl" if right_to_left and 2 * right_to_left > sum(map(str.isalpha, text)) else "auto"


def isolated(sentence: str) -> Markup | str:
    """One of our sentences, with the right-to-left text that it quotes kept from reordering its neighbours."""
    if sentence.isascii() or not _RIGHT_TO_LEFT.search(sentence):
        return sentence
    pieces = re.split('("[^"]*")', sentence)
    return Markup().join(
        Markup('<bdi dir="{}">{}</bdi>').format(direction(piece), piece) if number % 2 else piece
        for number, piece in enumerate(pieces)
    )
