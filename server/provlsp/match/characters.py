"""How a profile reads one character.

A character is *solid* or part of a *gap*. Solid characters alone make a text's skeleton, which is what a search looks
for. Gaps (white space, and dashes or punctuation where the profile is lenient about them) are compared afterwards, in
context. A character folds the same wherever it stands, so a place in the skeleton can be traced back to the text.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, cached_property
from typing import Literal, NamedTuple

from provlsp.match import marks
from provlsp.match.numbers import LOWERED, RAISED


class Rules(NamedTuple):
    """What a profile ignores."""

    #: `kept` as it is, `collapsed` to one space, `loose` (it counts only between words) or `ignored`.
    spacing: Literal["kept", "collapsed", "loose", "ignored"] = "collapsed"
    compatibility: bool = True
    case: bool = True
    accents: bool = False
    typography: bool = False
    punctuation: bool = False
    arabic: bool = False
    numbers_only: bool = False


_DASHES = "-‐‑‒–—―−⁃⸺⸻﹘־"
_SINGLE_QUOTES = "'‘’‚‛′‵‹›`´ʼʹ׳"
_DOUBLE_QUOTES = '"“”„‟″‶«»〝〞〟「」『』״'
_ARABIC = {"ٱ": "ا", "ٲ": "ا", "ٳ": "ا", "ى": "ي", "ة": "ه", "ـ": "", "ۥ": "", "ۦ": "", "٫": "."}
# One sign with two code points. Decoders of the Japanese character sets disagree about the last two.
_TWINS = {"⁄": "/", "‐": "-", "〜": "~", "‖": "∥"}
_MEANINGFUL_PUNCTUATION = "%‰‱٪"
_BREAKS = "\n\r\v\f\x85\u2028\u2029"
# Not the start of an aside: with a space before it, a footnote mark would read as a number of the sentence.
_SOFT_BREAKS = marks.MAYBE_SPACE + marks.ASIDE_END + marks.STRUCK_END
#: Stands in a gap for any punctuation that the profile ignores and that is never part of a number.
PUNCTUATION = ";"
#: Punctuation that such a profile ignores everywhere but between two digits.
NUMBER_JOINERS = ".,·/:"
SHIFTED_DIGITS = RAISED + LOWERED
# In the skeleton these are one; the comparison in context tells 10² from 102, 5' from 5", and ı from i.
_ALIKE = {'"': "'", "ı": "i"} | {char: str(index % 10) for index, char in enumerate(SHIFTED_DIGITS)}
_ASCII = bytes(range(128))
_BULK = 2000
_MAX_REPLACEMENTS = 150


class _Table(dict[int, str | None]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str | None:
        self[code] = folded = self._convert(chr(code)) or None
        return folded


class Alphabet:
    """The translation tables of one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._gap_chars = "" if rules.spacing == "kept" else " \n"
        self._gap_chars += (marks.MAYBE_SPACE + marks.JOINABLE) * rules.compatibility + "-" * rules.typography
        self._gap_chars += f"'{NUMBER_JOINERS}{PUNCTUATION}" * rules.punctuation
        self.gap = re.compile(f"[{re.escape(self._gap_chars)}]+" if self._gap_chars else "(?!)")
        #: Gives solid characters and gaps.
        self.folding = _Table(self._fold)
        #: Gives solid characters alone.
        self.solid = _Table(self._solid)

    def width(self, char: str) -> int:
        """How many characters of the skeleton this one makes."""
        return len(self.solid[ord(char)] or "")

    def skeleton(self, text: str) -> str:
        """The text's solid characters."""
        return self.ordered(text.translate(self.solid))

    def skeletons(self, texts: list[str]) -> list[str]:
        """The solid characters of many texts, with combining marks not yet in order.

        `str.translate` is slow beyond ASCII, so ASCII is folded as bytes and each other character by one `replace`.
        """
        joined = "\0".join(texts)
        if len(joined) > _BULK and joined.count("\0") == len(texts) - 1:
            data = joined.encode("utf-8", "surrogatepass")
            others = _distinct(data.translate(None, _ASCII).decode("utf-8", "surrogatepass"))
            changing = [char for char in others if self.solid[ord(char)] != char]
            if len(changing) <= _MAX_REPLACEMENTS:
                data = data.translate(*self._ascii)
                joined = data.decode("utf-8", "surrogatepass")
                for char in changing:
                    joined = joined.replace(char, self.solid[ord(char)] or "")
                return joined.split("\0")
        return [text.translate(self.solid) for text in texts]

    @cached_property
    def _ascii(self) -> tuple[bytes, bytes]:
        """The arguments of `bytes.translate`: a table, and what to delete."""
        table = bytes(ord(self.solid[code] or "\0") for code in _ASCII) + bytes(range(128, 256))
        return table, bytes(code for code in _ASCII if not self.solid[code])

    def ordered(self, folded: str) -> str:
        """Put combining marks in their canonical order, which changes no length."""
        return folded if self.rules.spacing == "kept" else unicodedata.normalize("NFD", folded)

    def _solid(self, char: str) -> str:
        solid = [piece for piece in self._fold(char) if piece not in self._gap_chars]
        if self.rules.compatibility:
            solid = [_ALIKE.get(piece, piece) if piece != '"' or self.rules.typography else piece for piece in solid]
        return "".join(solid)

    def _fold(self, char: str) -> str:
        rules = self.rules
        if rules.spacing == "kept":
            return char
        if char.isspace():
            return "\n" if char in _BREAKS else " "
        if not rules.compatibility:
            return unicodedata.normalize("NFD", char)
        if char in _SOFT_BREAKS:
            return marks.MAYBE_SPACE
        if char in SHIFTED_DIGITS + marks.JOINABLE:
            return char
        if rules.typography and char in _SINGLE_QUOTES + _DOUBLE_QUOTES:
            return self._simplify(char)
        plain = unicodedata.normalize("NFKD", char)
        if rules.accents:  # folding its case would make a letter of the iota subscript
            plain = plain.replace("\u0345", "")
        if rules.case:
            plain = "i" if char == "İ" else unicodedata.normalize("NFKD", plain.casefold())
        if plain != char and unicodedata.category(char) == "No":
            plain = " " + plain  # 1½ is not 11/2
        return "".join(map(self._simplify, plain))

    def _simplify(self, char: str) -> str:
        rules = self.rules
        char = _TWINS.get(char, char)
        category = unicodedata.category(char)
        if _is_invisible(char, category):
            return ""
        if rules.arabic:
            char = _ARABIC.get(char, str(unicodedata.decimal(char, char)))
        if rules.accents and char and _is_accent(char, category):
            return ""
        if not rules.typography or not char:
            return char
        if char in _DASHES:
            return "-"
        if char in _SINGLE_QUOTES:
            return "'"
        if char in _DOUBLE_QUOTES:
            return PUNCTUATION if rules.punctuation else '"'
        if rules.punctuation and (category[0] == "P" or char in "۞۩"):
            return char if char in NUMBER_JOINERS + _MEANINGFUL_PUNCTUATION else PUNCTUATION
        return char


def _distinct(text: str) -> set[str]:
    """`set(text)`, which for a long text is found faster from a sample and a search for what the sample missed."""
    if len(text) < 50_000:
        return set(text)
    sample = set(text[::97])
    return sample.union(re.findall(f"[^{re.escape(''.join(sample))}]", text))


def _is_invisible(char: str, category: str) -> bool:
    if char == "\u202e":  # it shows the characters after it backwards: 15 as 51
        return False
    return category == "Cf" or "\ufe00" <= char <= "\ufe0f" or "\U000e0100" <= char <= "\U000e01ef" or char == "\u034f"


def _is_accent(char: str, category: str) -> bool:
    # The marks of Indic scripts, Thai and kana spell the word, and the stroke of ≠ negates it: those stay.
    return (
        category == "Mn" and char != "\u0338" and (char < "\u0900" or "\u1ab0" <= char < "\u2100" or char == "\ufb1e")
    )


@cache
def alphabet(rules: Rules) -> Alphabet:
    """The shared tables for these rules."""
    return Alphabet(rules)
