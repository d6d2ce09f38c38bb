"""Cutting an excerpt out of a page. It is never retyped."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from provlsp.core.errors import UserError
from provlsp.core.wording import counted, quoted
from provlsp.library.model.receipt import MIN_EXCERPT, visible
from provlsp.library.rules.fields import shows_date
from provlsp.library.rules.snapshots import what_differs
from provlsp.match.edges import fair_span
from provlsp.match.interruptions import as_read_from, closed_up
from provlsp.match.ladder import occurrences
from provlsp.match.marks import struck_in
from provlsp.match.prepared import SearchText
from provlsp.match.result import Span
from provlsp.match.sentences import grow_to_sentences
from provlsp.page.excerpt import find_excerpt, misleading

Mend = Literal["quote", "url", "published", "from_file"]


class NotCapturedError(UserError):
    """The page does not give what was asked for. `passages` are the page's nearest one, or the candidates.

    `mend` names the part of the request that another try should change.
    """

    def __init__(
        self, message: str, passages: Sequence[str] = (), *, is_ambiguous: bool = False, mend: Mend = "quote"
    ) -> None:
        super().__init__(message)
        self.passages = passages
        self.mend = mend
        self.is_ambiguous = is_ambiguous


def cut_passage(page: SearchText, quote: str, candidate: int | None) -> Span:
    comparison = find_excerpt(page, quote)
    if (caveat := misleading(page, quote, comparison)) and caveat.kind == "struck":
        raise NotCapturedError(f"The quote misleads: {caveat.message}.", [caveat.wording] if caveat.wording else [])
    spans = [span for span in occurrences(page, quote) if not struck_in(page.text, (span[0], span[0] + 1))]
    if not spans:
        if not comparison.passed or comparison.span is None:
            why = f": {what_differs(comparison)}" if comparison.is_near else ""
            raise NotCapturedError(
                f"The quote is not on the page{why}.", [comparison.nearest] if comparison.nearest else []
            )
        spans = [comparison.span]
    # A passage that is repeated word for word, as in a teaser, is one candidate.
    grown = {_shown(page, span): span for span in reversed([_grown(page, span) for span in spans])}
    passages = sorted(grown.values())
    if candidate is None and len(passages) == 1:
        return passages[0]
    if candidate is not None and 1 <= candidate <= len(passages):
        return passages[candidate - 1]
    advice = "Give more of its words, or choose one" if candidate is None else f"There is no candidate {candidate}"
    message = f"The quote stands in {counted(len(passages), 'passage')}. {advice}."
    raise NotCapturedError(message, [_shown(page, span) for span in passages], is_ambiguous=True)


def _shown(page: SearchText, span: Span) -> str:
    return visible(closed_up(page.text[slice(*span)]))


def _grown(page: SearchText, span: Span) -> Span:
    """A quote that is long enough is the user's own choice of passage, unless it is cut so that it misleads."""
    text = as_read_from(page.text, span[0])
    is_long = len(_shown(page, span)) >= MIN_EXCERPT
    return fair_span(text, span if is_long else grow_to_sentences(text, span, MIN_EXCERPT))


def with_date(page: SearchText, span: Span, published: str) -> Span:
    """The passage, extended in one piece to the nearest place that shows the date."""
    if shows_date(_shown(page, span), published):
        return span
    alike = occurrences(page, published, 2000)
    places = [at for at in alike if shows_date(_shown(page, at), published)]
    if not places:
        # A style sheet may show capitals that the text does not have, so the user cannot always see the spelling.
        spelling = f", {quoted(_shown(page, alike[0]))}" if alike else ""
        raise NotCapturedError(
            f"The page does not show the date {quoted(published)}. "
            f"Give it exactly as the page has it{spelling}, or as unknown.",
            mend="published",
        )
    nearest = min(places, key=lambda place: max(span[0] - place[0], place[1] - span[1]))
    start, end = grow_to_sentences(page.text, nearest, 0)
    return min(start, span[0]), max(end, span[1])


def as_excerpt(page: SearchText, span: Span) -> str:
    excerpt = closed_up(page.text[slice(*span)]).strip()
    if len(visible(excerpt)) < MIN_EXCERPT:
        raise NotCapturedError(
            f"The whole page has fewer than the {MIN_EXCERPT} characters that an excerpt needs.", [excerpt], mend="url"
        )
    return excerpt
