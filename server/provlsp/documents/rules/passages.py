"""Showing a source's passage."""

from __future__ import annotations

from provlsp.core.evidence import Quoted
from provlsp.core.text import Location
from provlsp.core.wording import quoted
from provlsp.documents.model.assessment import AssessedSource, Shown
from provlsp.documents.model.texts import place_in
from provlsp.match import pages
from provlsp.match.result import Span
from provlsp.match.surroundings import in_context


def shown_in(source: AssessedSource, text: str, span: Span) -> Shown:
    passage = in_context(caption_of(source, pages.shown(text, span)), text, *span)

    return Shown(passage, place_in(source.path, text, span) if source.path else None, pages.page_at(text, span[0]))


def caption_of(source: AssessedSource, page: str = "") -> str:
    """Such as "example.org/report, read in a browser on 2025-05-02"."""
    how = source.how
    if how is None:
        return source.name
    day = "" if how.route == "archive" else f" on {how.fetched_at[:10]}"
    return ", ".join(filter(None, [source.name, page, f"{how.note or 'read'}{day}"]))


def under(shown: Shown, fallback: Location) -> Quoted:
    """A finding's pointer to the passage. `fallback` serves where the text is in no file."""
    related = Quoted(shown.location or fallback, f"{shown.passage.caption}: {quoted(shown.passage.text, 400)}")
    related.passage = shown.passage
    return related
