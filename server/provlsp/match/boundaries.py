"""Where a quotation may start and end: a cut must not make another number or word of what the source says."""

import re
import unicodedata

from provlsp.core.patterns import lazy_regex
from provlsp.match import marks
from provlsp.match.numbers import FRACTIONS, HAN_NUMERALS, NUMBER, RAISED
from provlsp.match.scripts import is_alphabetic, is_unspaced

_REACH = 48
_INVISIBLE = lazy_regex(
    f"[\xad\u200b-\u200f\u202a-\u202e\u2060{marks.SHIFTED}{marks.JOINABLE}\u2066-\u2069\u061c\ufeff]"
)
# Numbers of several parts that `NUMBER` reads apart.
_COMPOUND_NUMBERS = (
    r"(?<![\d.,])[1-9]\d{0,2}(?: \d{3}(?!\d))+",  # 12 500
    r"[０-９]{1,3}(?:，[０-９]{3}(?!\d))+",  # after other digits, that comma parts two clauses
    r"(?<!\d)\d{1,3}(?:[/⁄:∶](?!(?:19|20)\d\d(?!\d))\d+)+",  # 1/2, 10:30; a year may be cut from a date
    rf"(?<![\d.,])\d{{1,2}}[ \xa0\u2009\u202f](?:[{FRACTIONS}]|\d[/⁄]\d(?![\d/]))",  # 1 ½
    rf"[\d{HAN_NUMERALS}]{{2,}}",  # 3万
    rf"[{HAN_NUMERALS}][点點][{HAN_NUMERALS}]",  # 三点五
    r"\d[십백천만억조]+(?: ?\d)?",  # 3만 5000
    r"\d،\d{3}(?!\d)",  # the Arabic comma, for thousands
    r"(?:[负負]|マイナス|零下)\d|[▲△]\d(?=[\d,.]*[百千万億兆円%％])",  # minus signs; elsewhere ▲ is a bullet
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
# Words of several parts, one of which alone says something else.
_COMPOUND_WORD = (
    rf"(?i)\b(?:non|un|anti|not|no|nicht|niet|não|не|{_TENS})[-‐‑]\n?\w|\w[-‐‑](?:free|less|frei)\b"
    r"|n['’ʼ]t\b|\bn['’]\w|[^\W\d_]-\n(?-i:[a-zß-ÿа-я])"
    r"|\w\+\+(?!\w)|(?<!\w)(?:\w--(?![\w-])|[cf]#)"  # C++, i--, C#
    r"|(?:[不没沒无無未]|(?<![南北东東西])非|ไม่)\w"  # 南非 is South Africa
    r"|\b[불비무미][가-힣]|\b(?:نمی|نا)\w|(?<![ऀ-ॿ])(?:अन?|ना|बे|गैर-?|निर्)[ऀ-ॿ]"
)


def cut(text: str, at: int, *, words: bool = True) -> str | None:
    """What a quotation that starts or ends at this place would cut, such as `the number 115`; None if nothing."""
    if at <= 0 or at >= len(text):
        return None
    if _is_plainly_between_words(text, at):
        return None
    before, after = _sides(text, at)
    if not before or not after:
        return None
    around, at = before + after, len(before)
    for pattern in (NUMBER, *map(re.compile, _COMPOUND_NUMBERS)):
        if number := _spanning(pattern, around, at):
            return f"the number {number}"
    if words and (_joins(before, after) or _spanning(re.compile(_COMPOUND_WORD), around, at)):
        head = re.split(r"[^\w'’-]", before.replace("-\n", "-"))[-1][-20:]
        return "the word " + head + re.split(r"[^\w'’\u0300-\u036f+#-]", after.replace("-\n", "-"))[0][:20]
    return None


def false_start(text: str, at: int) -> str | None:
    """Why a quotation that starts here would open with a number that the source does not give; None if it would not."""
    lead = text[max(at - 2, 0) : at].removesuffix(marks.ASIDE_START)[-1:]
    if not lead.strip() or lead in marks.RESERVED + "([":
        return None
    if text[at] in RAISED or (text[at].isdigit() and text[at - 1] == marks.ASIDE_START):
        return "it starts at a footnote mark or an exponent"
    if (
        text[at] in "-‐‑‒–—"
        and text[at + 1 : at + 2].isdigit()
        and (lead.isdigit() or (lead.isalpha() and not is_unspaced(lead)) or lead in "%)°")
    ):
        return "it starts at a dash that is no minus sign in the source"
    return None


def _is_plainly_between_words(text: str, at: int) -> bool:
    near = text[max(at - 2, 0) : at + 2]
    if not near.isascii():
        return False
    if text[at - 1].isalpha() and text[at] in ".,;:!?" and not text[at + 1 : at + 2].strip():
        return True
    return text[at - 1 : at + 1].strip() != text[at - 1 : at + 1] and not re.search(r"\d\s\d|-\n", near)


def _sides(text: str, at: int) -> tuple[str, str]:
    """The text on each side of the place, as a reader sees it."""
    before, after = text[max(at - _REACH, 0) : at], text[at : at + _REACH]
    last, first = before.rstrip(marks.MAYBE_SPACE)[-1:], after.lstrip(marks.MAYBE_SPACE)[:1]
    if marks.MAYBE_SPACE in (before[-1], after[0]) and marks.look_apart(last, first):
        return "", ""
    before, after = marks.without_struck(before), marks.without_struck(after)
    before, after = (_INVISIBLE.sub("", marks.INLINE_ASIDE.sub("", side)) for side in (before, after))
    return before, after


def _spanning(pattern: re.Pattern[str], text: str, at: int) -> str | None:
    return next((match[0] for match in pattern.finditer(text) if match.start() < at < match.end()), None)


def _joins(before: str, after: str) -> bool:
    first = after[0]
    if unicodedata.category(first) in ("Mn", "Mc") and not "\ufe00" <= first <= "\ufe0f":
        return True
    if "\u1160" <= first <= "\u11ff":  # the vowel or the last consonant of a decomposed Korean syllable
        return True
    last = next((char for char in reversed(before) if not unicodedata.combining(char)), " ")
    if first == "⁻":
        return last.isalnum()
    return all(is_alphabetic(char) or char.isdigit() for char in (last, first))
