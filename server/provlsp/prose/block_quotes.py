"""A block quote's quotations, with a credit in it, after it, or in the line that introduces it."""

import re
from itertools import chain, pairwise

from provlsp.core.patterns import lazy_regex
from provlsp.prose.attribution import reports_speech
from provlsp.prose.sentences import ASIDE
from provlsp.prose.statements import MOST_MARKERS, Passage, Quoted, Statement, Statements

CREDIT = (
    r"(?:(?:[—–―]|~(?! ?\d)|--?(?=\s|[A-Z]))(?! ?(?:and|but|or|yet|so|not|which|unless|if)\b)"
    r"|(?i:sources?|from|via|quelle|fuente|来源|出典)[:：])"
)
_CREDIT_LINE = lazy_regex(rf"\n[ \t]*{CREDIT}[^\n]*(?:\n[^\n]+)?\s*\Z")
_CREDIT_AFTER_A_STOP = lazy_regex(rf"(?<=[.!?\"”’»。])\s*{CREDIT}")
_REMARK = lazy_regex(
    r"(?i)\W*(?:note|tip|warning|caution|important|update|edit|tl;?dr|summary|key \w+|bottom line|takeaways?|disclaimer"
    r"|example|caveat|recommendation|insight|verdict|definition|question|prompt|nb|see also)\b[^:\n]{0,30}:"
)
# The writer's own, after the quoted words: (p. 4), (emphasis added).
_LOCATOR = lazy_regex(
    r"(?i)\s*\((?:[,;]? ?(?:(?:pp?|paras?|ch|sec)\. ?\d[\d–-]*|(?:my |our )?(?:emphas[ie]s|italics)"
    r"(?: added| mine| ours| in (?:the )?original)?|(?:internal )?(?:citations?|footnotes?) omitted))+\.?\)"
    rf"[.\s{ASIDE}]*\Z"
)
_SPEAKER = r"(?:(?:[A-Z][\w.'’-]*+ ?){1,4}:\W*+)?"
_OPENING = lazy_regex(rf"\W*+{_SPEAKER}")
_TAG = r"(?:\W*+(?:(?:\w++ ){1,3}(?:says|said|writes|wrote)|(?:says|said|writes|wrote)(?: \w++){1,3}))?"
_BETWEEN = lazy_regex(rf"{_TAG}(?:[.\s{ASIDE}]*+{CREDIT}[^\n]*+\n)?\W*+{_SPEAKER}")
_CLOSING = lazy_regex(rf"{_TAG}\W*+")
# Of several quoted paragraphs, only the last is closed.
_LEFT_OPEN = lazy_regex(r'["“][^"“”]+?(?=\n\n["“])')
# A credit with no dash, less its link: "Jane Oake, …" or "…, 2024".
_NAME_BEFORE = lazy_regex(r"(?<=[.!?\"”’»。])\s*\n((?:[A-Z][\w.'’-]*+,? ){0,5})\Z")
_DATE_AFTER = lazy_regex(r"(?:, (?:\w++,? ){0,2}\d{4})?\W*+")
LONGEST_CREDIT = 400


def quotation_of(passage: Passage, is_introduced: bool) -> Statements | None:
    """None for a remark that is only set as a block quote. `is_introduced` if the line before it names a source."""
    prose = passage.prose
    end = _credit_start(passage)
    has_credit = bool(re.match(rf"\s*{CREDIT}", prose[end:]))
    if ")" in prose and (locator := _LOCATOR.search(prose, max(end - LONGEST_CREDIT, 0), end)):
        end = locator.start()
    own = [span for span in passage.quoted if span[0] < end]
    if own and own[0][0] and prose[0] in '"“':
        own[:0] = [(each.start(), each.end() + 1) for each in _LEFT_OPEN.finditer(prose, 0, own[0][0] + 1)]
    is_marked = bool(own) and _is_all_marked(prose, own, end)
    cited = tuple(
        number
        for number, marker in enumerate(passage.markers)
        if marker.start >= end or passage.is_apart(number) or (marker.start <= 1 and marker.end >= end - 1)
    )
    has_inner_marker = re.search(rf"{ASIDE}[^\w{ASIDE}]*\w", prose[:end].lstrip(ASIDE))
    if not is_marked and not has_credit:
        if (remark := _REMARK.match(prose)) and is_introduced and not own and not passage.markers:
            # It may be the source's own warning, so it is a quotation if the source nearly has it.
            return Statements([], [], [], [passage.quotation(remark.end(), end)])
        if remark or (not is_introduced and (has_inner_marker or (passage.markers and _quotes_another(prose, own)))):
            return None
        if not is_introduced and not cited and passage.markers:
            return None
    spans = [(first + 1, last - 1) for first, last in own] if is_marked else [(0, end)]
    # Each but the last may have a credit of its own.
    credits = [tuple(passage.markers_in(one[1], other[0])) for one, other in pairwise(spans)]
    cited = tuple(sorted({*cited, *chain(*credits)}))
    shared = cited[-MOST_MARKERS:] if credits else cited
    quoted = [
        Quoted(words, is_marked or has_credit or is_introduced, credit or shared)
        for span, credit in zip(spans, [*credits, ()], strict=True)
        if re.search(r"\w", (words := passage.quotation(*span)).text)
    ]
    if not quoted:
        return None
    if not cited and not is_introduced:
        return Statements([], quoted, passage.places(), [each.words for each in quoted])
    statement = Statement(passage.words(0, end), passage.written(0, len(prose.rstrip())), cited, quoted, [])
    return Statements([statement], [], passage.places(), [])


def _is_all_marked(prose: str, own: list[tuple[int, int]], end: int) -> bool:
    """Whether nothing but speakers' names and credits stands outside the quotation marks."""
    return (
        (own[-1][1] >= end or bool(_CLOSING.fullmatch(prose, own[-1][1], end)))
        and (own[0][0] == 0 or bool(_OPENING.fullmatch(prose, 0, own[0][0]) and not _REMARK.match(prose, 0, own[0][0])))
        and all(_BETWEEN.fullmatch(prose, one[1], other[0]) for one, other in pairwise(own))
    )


def _quotes_another(prose: str, own: list[tuple[int, int]]) -> bool:
    """Then it is the writer's remark. A term in quotation marks may as well be the source's."""
    return bool(own) and (reports_speech(prose) or any(prose.count(" ", *span) > 2 for span in own))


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
    name = _NAME_BEFORE.search(prose, near_end, last.start)
    if name and _DATE_AFTER.fullmatch(prose, last.end) and "," in (name[1] or prose[last.end :]):
        return name.start()
    lead = prose[: last.start]
    words = lead.rstrip(" \t\n—–―-")
    stands_apart = lead[len(words) :].strip(" ") and not re.search(r"\w", prose[last.end :])
    return len(words) if words and stands_apart else len(prose)
