"""The words of an excerpt that its markup keeps from being compared."""

import html
import re

from provlsp.match.profiles import EXCERPT, fold
from provlsp.match.scripts import UNSPACED

_CODE = r"(?is)<(script|style)\b[^<>]*>(.*?)(?:</\1[^<>]*>|\Z)|<!--(.*?)(?:-->|\Z)"
_TAG = r"""</?[a-zA-Z](?:"[^"]*"|'[^']*'|[^<>"'])*>"""
_WORD = r"(?<![\w./:#=-])(?:[^\W\d_]+(?:['’][^\W\d_]+)?|\d[\d,.]*%?)(?![\w/=(-])"
# Lists of names, which look like words.
_NAMES = r"""(?i)\b(?:class|rel|d|viewbox|points|sizes|srcset|style)\s*=\s*(?:"([^"]*)"|'([^']*)')"""


def unread_words(excerpt: str, text: str, page: str) -> list[str]:
    """What a person who reads the excerpt would take for the page's words, although `text`, its reduction, lacks them.

    These are hidden elements, and phrases in attributes, comments and scripts that the page does not show either.
    """
    outside = re.sub(_CODE, " ", excerpt)
    asides = [found[2] or found[3] or "" for found in re.finditer(_CODE, excerpt)]
    phrases = [phrase for aside in asides for phrase in _phrases(aside, 3)]
    for tag in re.findall(_TAG, outside):
        phrases += _phrases(re.sub(_NAMES, "", tag).partition(" ")[2], 3)
        phrases += [
            phrase
            for names in re.findall(_NAMES, tag)
            for phrase in _phrases("".join(names), 6)
            if len(re.findall(r"[^\W\d_]{2,}", phrase)) > 4
        ]
    shown = fold(text, "latin-alnum").replace(" ", "")
    hidden = [
        words
        for words in (html.unescape(between).strip() for between in re.split(_TAG, outside))
        if not any(map(str.isdigit, words)) or len(words) > 8  # markup may raise digits, or make a mark of them
        if fold(words, "latin-alnum").replace(" ", "") not in shown
    ]
    on_page = fold(page, EXCERPT) if phrases else ""
    return hidden + [phrase for phrase in phrases if fold(phrase, EXCERPT) not in on_page]


def _phrases(code: str, least: int) -> list[str]:
    prose = rf"{_WORD}(?:[,;:.]?\s+{_WORD}){{{least - 1},}}|[{UNSPACED}]{{{2 * least},}}"
    return [phrase for phrase in re.findall(prose, html.unescape(code)) if any(map(str.isalpha, phrase))]
