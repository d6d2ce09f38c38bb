"""The one place that decides whether an obstacle excuses a quotation that was not found. Pure."""

import re
from typing import Literal, NamedTuple

from provlsp.match.result import Comparison
from provlsp.sources.reading import Obstacle, Provenance

_UNTRUSTED = ("damaged-text", "other-version")
_OCR = Obstacle("scan", "the source is a scan, and OCR may have misread it", "Compare the words with the scan by eye.")
_BREAK = re.compile(r"\[?(?:…|\.\s?\.\s?\.)|\n")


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
    first, *others = comparison.differences
    shown, *after_break = _BREAK.split(first.source, maxsplit=1)
    is_last = not others and not _letters(quote[first.expected_span[1] :])
    # What follows a break is the wall's own text, which may share a word or two with the quotation.
    return (is_last or bool(after_break and first.expected)) and _letters(first.expected).startswith(_letters(shown))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
