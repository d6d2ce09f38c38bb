"""A block quote's quotations, with a credit in it, after it, or in the line that introduces it."""

import re
from itertools import chain, pairwise

from provlsp.core.patterns import lazy_regex
from provlsp.prose.attribution import can_be_close, reports_speech
from provlsp.prose.credit_lines import CREDIT, LONGEST_CREDIT, credit_start, quoted_in_credit
from provlsp.prose.sentences import ASIDE
from provlsp.prose.statements import MOST_MARKERS, Passage, Quoted, Statement, Statements
from provlsp.prose.writers_own import before_locator

_REMARK = lazy_regex(
    r"(?i)\W*(?:note|tip|warning|caution|important|update|edit|tl;?dr|summary|key \w+|bottom line|takeaways?|disclaimer"
    r"|example|caveat|recommendation|insight|verdict|definition|question|prompt|nb|see also)\b[^:\n]{0,30}:"
)
_LABEL = lazy_regex(r"(?i)\W*(?:(?:key|direct|exact|relevant|supporting) )?(?:quot(?:e|ation)|excerpt)(?: \d+)?:\s")
_SPEAKER = r"(?:(?:[A-Z][\w.'’-]*+ ?){1,4}:\W*+)?"
_OPENING = lazy_regex(rf"\W*+{_SPEAKER}")
_TAG = r"(?:\W*+(?:(?:\w++ ){1,3}(?:says|said|writes|wrote)|(?:says|said|writes|wrote)(?: \w++){1,3}))?"
_BETWEEN = lazy_regex(rf"{_TAG}(?:[.\s{ASIDE}]*+{CREDIT}[^\n]*+\n)?\W*+{_SPEAKER}")
_CLOSING = lazy_regex(rf"{_TAG}\W*+")
# Of several quoted paragraphs, only the last is closed.
_LEFT_OPEN = lazy_regex(r'["“][^"“”]+?(?=\n\n["“])')


def quotation_of(passage: Passage, is_introduced: bool) -> Statements | None:
    """None for a remark that is only set as a block quote. `is_introduced` if the line before it names a source."""
    prose = passage.prose
    end = credit_start(passage)
    has_credit = bool(re.match(rf"\s*{CREDIT}", prose[end:]))
    end = before_locator(prose, max(end - LONGEST_CREDIT, 0), end)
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
    label = _LABEL.match(prose, 0, end)
    if not is_marked and not has_credit:
        if (remark := not label and _REMARK.match(prose)) and is_introduced and not own and not passage.markers:
            # It may be the source's own warning, so it is a quotation if the source nearly has it.
            words = passage.quotation(remark.end(), end)
            return Statements([], [], [], [words], [("remark", words)])
        if remark or (not is_introduced and (has_inner_marker or (passage.markers and _quotes_another(prose, own)))):
            return None
        if not is_introduced and not cited and passage.markers:
            return None
    spans = [(first + 1, last - 1) for first, last in own] if is_marked else [_inside(passage, label, end)]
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
    said, aside = quoted_in_credit(passage, end, shared)
    quoted += said
    if not cited and not is_introduced:
        return Statements([], quoted, passage.places(), [each.words for each in quoted])
    statement = Statement(passage.words(0, end), passage.written(0, len(prose.rstrip())), cited, quoted, aside)
    return Statements([statement], [], passage.places(), [])


def may_quote(passage: Passage, is_introduced: bool) -> bool:
    """Whether a block quote that was taken for a remark has a source, and so may be that source's words."""
    if not (is_introduced or passage.markers) or not can_be_close(passage.prose.replace(ASIDE, "")):
        return False
    is_cited = is_introduced or any(map(passage.is_formal, range(len(passage.markers))))
    return is_cited or not _REMARK.match(passage.prose)


def _inside(passage: Passage, label: re.Match[str] | None, end: int) -> tuple[int, int]:
    """Less a label such as "Quote:", and a quotation mark at either edge that lacks its partner."""
    start, last = label.end() if label else 0, len(passage.prose[:end].rstrip(f" \n.{ASIDE}")) - 1
    return start + (start in passage.unpaired), last if last > start and last in passage.unpaired else end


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
