"""Are the words of a link's text fragment on its page?"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from provlsp.core.findings import Finding, Rule
from provlsp.core.wording import listed, quoted
from provlsp.documents.model.assessment import Assessment, Shown
from provlsp.documents.model.store import Store
from provlsp.documents.model.texts import Text
from provlsp.documents.rules.passages import shown_in
from provlsp.documents.rules.remembering import Sources
from provlsp.match.prepared import SearchText
from provlsp.match.result import Span

FRAGMENT_NOT_IN_SOURCE = Rule(
    "fragment-not-in-source",
    "warning",
    "The words of a link's `#:~:text=` fragment are not on the page.",
    "The fragment says which words back the statement. Without them the page has changed, or never said this. Letter "
    "case, spacing and punctuation do not count.",
    "`https://example.org/tolls#:~:text=Tolls%20doubled` where the page says that they fell.",
    "Read the page. Point the fragment at the words that back the statement, or change the statement.",
)
RULES = (FRAGMENT_NOT_IN_SOURCE,)

# How far after its start a range's end may stand, for the two to be shown as one passage.
_LONGEST_RANGE = 1500


class Sought(NamedTuple):
    outcome: Literal["found", "absent", "unchecked"]
    lacking: tuple[str, ...] = ()
    shown: Shown | None = None


def terms_of(fragment: str | None) -> tuple[str, ...]:
    """The words of each `text=[prefix-,]start[,end][,-suffix]`."""
    if not fragment:
        return ()
    directives = [each.removeprefix("text=") for each in fragment.split("&") if each.startswith("text=")]
    terms = (unquote(term.strip("-")).strip() for directive in directives for term in directive.split(","))
    return tuple(term for term in terms if re.search(r"[^\W_]", term))


def sought_in(store: Store, terms: tuple[str, ...], sources: Sources) -> Sought:
    (source,) = sources
    if not source.digest or source.how is None:
        return Sought("unchecked")
    text, spans, lacking = store.text(source.digest), list[Span](), []
    for term in terms:
        span = (spans and _place(text, term, spans[-1][1])) or _place(text, term, 0)
        if span:
            spans.append(span)
        else:
            lacking.append(term)
    if lacking:
        is_excused = source.obstacle is not None or source.how.text_from == "ocr"
        return Sought("unchecked") if is_excused else Sought("absent", tuple(lacking))
    start = spans[0][0]
    end = max(end for _, end in spans if end - start <= _LONGEST_RANGE or end == spans[0][1])
    return Sought("found", (), shown_in(source, text.text, (start, end)))


def _place(text: Text, term: str, start: int) -> Span | None:
    """Part of a word will do, since chat tools cut their fragments short."""
    if (at := text.text.find(term, start)) >= 0:
        return at, at + len(term)
    place = next(text.derive(SearchText, "latin-alnum").places(term, (start, len(text.text))), None)
    return place and (place.start, place.end)


def text_fragments(assessment: Assessment) -> Iterator[Finding]:
    for citation in assessment.citations:
        for fragment in citation.fragments:
            if fragment.outcome == "absent":
                words = listed(quoted(term, 50) for term in fragment.lacking[:3])
                message = f"This link points at words that are not in {fragment.source.name}: {words}."
                yield FRAGMENT_NOT_IN_SOURCE.at(fragment.mention.location, message, citation.id)
