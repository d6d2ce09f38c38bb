"""A block quote is one quotation, with a credit in it, after it, or in the line that introduces it."""

import re

from provlsp.core.patterns import lazy_regex
from provlsp.prose.sentences import ASIDE
from provlsp.prose.statements import Passage, Quoted, Statement, Statements

CREDIT = r"(?:[—–―~]|--?(?=\s|[A-Z])|(?i:sources?|from|via|quelle|fuente|来源|出典)[:：])"
_CREDIT_LINE = lazy_regex(rf"\n[ \t]*{CREDIT}[^\n]*(?:\n[^\n]+)?\s*\Z")
_CREDIT_AFTER_A_STOP = lazy_regex(rf"(?<=[.!?\"”’»。])\s*{CREDIT}")
_REMARK = lazy_regex(
    r"(?i)\W*(?:note|tip|warning|caution|important|update|edit|tl;?dr|summary|key \w+|bottom line|takeaways?|disclaimer"
    r"|example|caveat|recommendation|insight|verdict|definition|question|prompt|nb|see also)\b[^:\n]{0,30}:"
)
LONGEST_CREDIT = 400


def quotation_of(passage: Passage, is_introduced: bool) -> Statements | None:
    """None for a remark that is only set as a block quote. `is_introduced` if the line before it names a source."""
    prose = passage.prose
    end = _credit_start(passage)
    has_credit = bool(re.match(rf"\s*{CREDIT}", prose[end:]))
    own = [span for span in passage.quoted if span[0] < end]
    is_marked = len(own) == 1 and not re.search(r"\w", prose[: own[0][0]] + prose[own[0][1] : end])
    cited = tuple(
        number
        for number, marker in enumerate(passage.markers)
        if marker.start >= end or passage.is_apart(number) or (marker.start <= 1 and marker.end >= end - 1)
    )
    has_inner_marker = re.search(rf"{ASIDE}[^\w{ASIDE}]*\w", prose[:end].lstrip(ASIDE))
    if not is_marked and not has_credit:
        if _REMARK.match(prose) or (not is_introduced and (has_inner_marker or (own and passage.markers))):
            return None
        if not is_introduced and not cited and passage.markers:
            return None
    words = passage.quotation(own[0][0] + 1, own[0][1] - 1) if is_marked else passage.quotation(0, end)
    if not re.search(r"\w", words.text):
        return None
    quoted = Quoted(words, is_marked or has_credit or is_introduced, cited)
    if not cited and not is_introduced:
        return Statements([], [quoted], passage.places(), [words])
    statement = Statement(passage.words(0, end), passage.written(0, len(prose.rstrip())), cited, [quoted], [])
    return Statements([statement], [], passage.places(), [])


def _credit_start(passage: Passage) -> int:
    """Where a block quote's own words end."""
    prose = passage.prose
    near_end = max(len(prose) - LONGEST_CREDIT, 0)
    if line := _CREDIT_LINE.search(prose, near_end):
        return line.start()
    if not passage.markers:
        return len(prose)
    last = passage.markers[-1]
    if credits := list(_CREDIT_AFTER_A_STOP.finditer(prose, near_end, last.start)):
        return credits[-1].start()
    lead = prose[: last.start]
    words = lead.rstrip(" \t\n—–―-")
    stands_apart = lead[len(words) :].strip(" ") and not re.search(r"\w", prose[last.end :])
    return len(words) if words and stands_apart else len(prose)
