"""Titles and names without the markup, accents and case in which catalogues and bibliographies differ."""

import html
import re
import unicodedata
from functools import lru_cache

_TAG = re.compile(
    r"</?(?:[a-z]+:[\w-]+|i|b|u|em|strong|sub|sup|scp|sc|tt|span|p|br|h\d|italic|bold|title|inline-formula"
    r"|tex-math|math|font)(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(r"</?(?:jats:)?(?:p|br|h\d|title|sec)\b", re.IGNORECASE)
_LATEX_STYLE = re.compile(r"\\(?:text[a-z]{0,11}|math[a-z]{2,4}|emph|boldsymbol|operatorname|rm|it|bf|em|sc|tt)\b")
_LATEX_ACCENT = re.compile(r"\\(?:[\"'`^~=.]|[cuvHkrdb](?=[{ ])) ?")
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "&": " and ", "∞": "infty"}
)


def plain(markup: str) -> str:
    """A catalogue's text on one line. Some escape their entities twice."""
    text = html.unescape(html.unescape(markup))
    return " ".join(_TAG.sub(lambda tag: " " if _BLOCK_TAG.match(tag[0]) else "", text).split())


@lru_cache(maxsize=16384)
def words_of(text: str) -> tuple[str, ...]:
    """In lower case and without accents. `α`, `$\\alpha$` and `alpha` are one word."""
    text = _LATEX_ACCENT.sub("", _LATEX_STYLE.sub("", plain(text))).replace("\\ell", "l")
    text = unicodedata.normalize("NFKD", re.sub(r"[{}'’ʼ´\\]", "", text)).casefold().translate(_LETTERS)
    if not text.isascii():
        text = "".join(map(_bare_letter, text))
    return tuple(re.findall(r"[^\W_]+", text))


def _bare_letter(letter: str) -> str:
    if "α" <= letter <= "ω":
        return unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    return "" if unicodedata.category(letter).startswith("M") else letter


def is_contraction(short: str, word: str) -> bool:
    """`natl` of `national`, `tom` of `thomas`: the same first letter, and the rest in order."""
    rest = iter(word[1:])
    return short[:1] == word[:1] and all(letter in rest for letter in short[1:])
