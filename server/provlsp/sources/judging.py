"""The one place that decides whether an obstacle excuses a quotation that was not found. Pure."""

import re
from typing import Literal, NamedTuple

from provlsp.match.result import Comparison
from provlsp.sources.reading import Obstacle, Provenance

_UNTRUSTED = ("damaged-text", "other-version")
_OCR = Obstacle("scan", "the source is a scan, and OCR may have misread it", "Compare the words with the scan by eye.")
_BREAK = re.compile(r"\[?(?:…|\.\s?\.\s?\.)|\n")
_WORDS_BY_CHANCE = 3


class Verdict(NamedTuple):
    """`obstacle` is set if, and only if, the outcome is "unknown"."""

    outcome: Literal["found", "altered", "absent", "unknown"]
    comparison: Comparison
    obstacle: Obstacle | None = None


def judge(how: Provenance, quote: str, comparison: Comparison) -> Verdict:
    """`comparison` is that of `quote` with the text that was read as `how` says; an empty text will do."""
    obstacle = how.obstacle
    if comparison.passed:
        return Verdict("found", comparison)
    if comparison.doubt:
        kind = "scan" if how.text_from == "ocr" else "damaged-text"
        return Verdict("unknown", comparison, obstacle or Obstacle(kind, comparison.doubt))
    if how.text_from == "ocr" and comparison.is_near:
        return Verdict("unknown", comparison, obstacle or _OCR)
    if obstacle and (obstacle.kind in _UNTRUSTED or not comparison.is_near or _is_cut_short(quote, comparison)):
        return Verdict("unknown", comparison, obstacle)
    return Verdict("altered" if comparison.is_near else "absent", comparison)


def _is_cut_short(quote: str, comparison: Comparison) -> bool:
    """An obstacle may cut off a passage's end, even inside a word. It cannot change or drop a word within it."""
    if not comparison.differences:
        return False
    first, last = comparison.differences[0], comparison.differences[-1]
    is_at_end = first is last and not _letters(quote[first.expected_span[1] :])
    if is_at_end and _letters(first.expected).startswith(_letters(first.source)):
        return True
    # What follows a break is the wall's own text, which may share a word or two with the quotation.
    lacking = sum(len(each.expected.split()) for each in comparison.differences)
    if len(quote[first.expected_span[0] :].split()) - lacking > _WORDS_BY_CHANCE:
        return False
    before, whole = _letters(quote[: first.expected_span[0]]), _letters(quote)
    shown = (_letters(comparison.nearest[: cut.start()]) for cut in _BREAK.finditer(comparison.nearest))
    return any(each.startswith(before) and whole.startswith(each) for each in shown)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
