"""Links that scroll a live page to a passage, by a URL text fragment.

A browser finds a term only if it lies in one block, starts and ends between words, and is spelt as the page spells it.
"""

from __future__ import annotations

import re
from urllib.parse import quote

from provlsp.core.evidence import Passage

_TERM_WORDS = 8
_PREFIX_WORDS = 3
_DISTINCTIVE_LENGTH = 16

_BREAKS = "|".join(
    [
        r"[\t-\r\x85\u2028\u2029]",  # the end of a block or a cell
        r"(?<=[.!?]) |(?<=[。，、；！？])",  # where one may have been, in text that was stored as one line
        r"…|\.\.\.",  # an omission
        r"\[[^\[\]]{0,24}\]|(?<=[.,;:”])[⁰¹²³⁴⁵⁶⁷⁸⁹]+",  # a footnote mark, which a style sheet may draw
    ]
)
# Typed text may also lack a footnote mark after punctuation, or have another style of quotation mark or dash.
_TYPED_BREAKS = rf"{_BREAKS}|[.,;:!?،؛؟](?=\s|$)|[\"“”„«»–—]|\s-+\s|--"


def passage_link(url: str, passage: Passage) -> str:
    """`url` with a text fragment. Its own fragment stays, as the place to go to if the passage is gone."""
    is_cut_from_page = bool(passage.before or passage.after)
    runs = _runs(passage.text, _BREAKS if is_cut_from_page else _TYPED_BREAKS)
    if not runs:
        return url
    # A short opening such as "However" would be found too early on the page.
    runs = [run for run in runs if len(run) >= _DISTINCTIVE_LENGTH] or [max(runs, key=len)]
    first, last = runs[0].split(" "), runs[-1].split(" ")
    if len(runs) == 1 and len(first) <= 2 * _TERM_WORDS:
        terms = [runs[0]]
    else:
        terms = [" ".join(first[:_TERM_WORDS]), " ".join(last[-_TERM_WORDS:])]
    exact = ",".join(map(_encoded, terms))
    if passage.text.startswith(terms[0]) and (prefix := _prefix(passage.before)):
        exact = f"{_encoded(prefix)}-,{exact}"
    # The opening words alone still lead there when the surroundings or the ending have changed.
    directives = dict.fromkeys([exact, _encoded(terms[0])])
    address, _, fragment = url.partition("#")
    return f"{address}#{fragment.partition(':~:')[0]}:~:" + "&".join(f"text={each}" for each in directives)


def _runs(text: str, breaks: str) -> list[str]:
    runs = (re.sub(" +", " ", run).strip() for run in re.split(breaks, text))
    return [run for run in runs if any(map(str.isalnum, run))]


def _prefix(before: str) -> str:
    """The words just before a passage, which tell it from a repetition of it."""
    last_line = before.rstrip().rpartition("\n")[2].rpartition("\t")[2].removeprefix("…")
    words = " ".join(last_line.split(" ")[-_PREFIX_WORDS:])
    return words if len(words) <= 60 else ""


def _encoded(term: str) -> str:
    # A bare hyphen marks a prefix or a suffix, and quote() leaves it alone.
    return quote(term, safe="", errors="replace").replace("-", "%2D").replace("~", "%7E")
