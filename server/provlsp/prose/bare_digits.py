"""Markers that lost their superscript, as Gemini's reports have them: `Fares rose in 2024.7 The board disagreed.12`"""

import re
from collections.abc import Iterator

from provlsp.core.patterns import lazy_regex
from provlsp.prose.blocks import CELL
from provlsp.prose.quote_marks import is_within, quoted_spans

_DIGITS = lazy_regex(
    r"(?<![\dA-Za-z_$€£#/+×–-])[1-9]\d{0,2}(?:,[1-9]\d?(?!\d))*(?![\w%/°–-]|[.,:]\d)|(?<=。)[1-9]\d{0,2}"
)
_OPENS_A_SENTENCE = lazy_regex(
    r"\s+(?:The|This|That|These|Those|There|They|Their|It|Its|In|On|At|By|For|As|An?|He|She|We|However|But|While|When"
    r"|If|With|Such|Since|Although|Despite|To|After|Furthermore|Moreover|Additionally)\b"
)
_TAKES_A_NUMBER = lazy_regex(
    r"(?i)\b(?:of|to|at|by|from|and|or|than|is|are|was|were|about|around|only|over|under|top|aged?|in|on|with|be|has"
    r"|have|had|reach(?:ed|es|ing)?|approximately|nearly|roughly|least|most|between|just|no|nos|pp?|vol|figs?|v|vs|art"
    r"|ch|sec|eq|equation|article|section|chapter|part|phase|stage|step|level|tier|type|class|grade"
    r"|version|figure|table|page"
    r"|rule|title|day|week|year|number|series|model|gen|scope|layer|jan\w*|feb\w*|march|april|may|june|july|aug\w*"
    r"|sept\w*|oct\w*|nov\w*|dec\w*)\.? ?\Z"
)
_SOURCE_COLUMN = lazy_regex(r"(?i)source|\bref|citation|snippet|quelle|fuente|来源|出典")


def bare_digits(text: str, head: str | None) -> Iterator[tuple[int, int, bool]]:
    """Start, end, and whether it could as well be a figure. `head` is that of the table, if this is a row."""
    quoted = quoted_spans(text)
    columns = head.split(CELL) if head else []
    column = counted = 0
    for found in _DIGITS.finditer(text):
        start, end = found.span()
        if is_within(start, quoted):
            continue
        column, counted = column + text.count(CELL, counted, start), start
        before, after = text[max(start - 24, 0) : start], text[end : end + 24]
        if column < len(columns) and _SOURCE_COLUMN.search(columns[column]) and re.search(r"(?:\A|[|,] )\Z", before):
            yield start, end, True
        elif before.endswith(" (") and re.match(r"\)[.;]", after) and not _TAKES_A_NUMBER.search(before[:-1]):
            yield start - 1, end + 1, True
        elif (doubtful := _doubt(before, after, head is not None)) is not None:
            yield start, end, doubtful


def _doubt(before: str, after: str, in_row: bool) -> bool | None:
    """None for what is a figure."""
    is_last = not after.strip() or after.startswith(("\n\n", CELL))
    if re.search(r"\d\.\Z", before):
        is_year = re.search(r"(?<![\d$€£.,])(?:1[89]|20)\d\d\.\Z|\d[.,]\d+\.\Z", before)
        ends = (is_last and not in_row) or _OPENS_A_SENTENCE.match(after)
        return True if ends or (is_year and (is_last or re.match(r"\s+[^\sa-z]", after))) else None
    if re.search(r"[^\s\d.][.!?。][\"”’')\]]*\Z|[^\s\d][\"”’)\]]\Z", before):
        return None if before.endswith(".") and re.search(r"(?i)\b(?:no|pp?|v|vol|fig|art|ch)\.\Z", before) else False
    if re.search(r"[^\W\d][,;:]\Z", before):
        return True if is_last or after[0] == " " else None
    if not before.endswith(" ") or _TAKES_A_NUMBER.search(before):
        return None
    pauses = bool(re.match(r"[,;:)]|\.(?:\s|\Z)|—", after))
    if re.search(r"\S[\"”’)] \Z", before):
        return True if is_last or pauses or re.match(r" (?:and|or|but|[A-Z])", after) else None
    if is_last:
        return (
            True
            if re.search(r"[\w%.+] \Z", before) and (in_row or re.search(r"(?:\b[a-z]+|[%.]) \Z", before))
            else None
        )
    follows_word = re.search(r"(?:\b[a-z]{3,}|%|\b(?:19|20)\d\d) \Z", before)
    return True if follows_word and (pauses or re.match(r" (?:and|but|while|which) [^\d]", after)) else None
