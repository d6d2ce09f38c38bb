"""What hovering over a citation or a source shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from provlsp.core.escape import for_markdown, markdown_link
from provlsp.core.evidence import Passage
from provlsp.core.wording import clipped, quoted
from provlsp.documents.editor.evidence import standing_of_source
from provlsp.documents.editor.papers import about_paper
from provlsp.documents.model.assessment import AssessedCitation, AssessedQuote, AssessedSource
from provlsp.match.result import diff_line
from provlsp.support.showing import in_markdown

_PASSAGE_LENGTH, _AROUND = 700, 120
_MOST_SOURCES = 4
_HEADINGS = {
    "found": "Quotation found",
    "changed": "Quotation changed",
    "absent": "Not in the source",
    "unchecked": "Quotation not checked",
}


def citation_card(citation: AssessedCitation, only: AssessedSource | None = None) -> str:
    """With `only`, the passages are those of that source."""
    parts = [part for quote in citation.quotes if only in (None, *quote.sources) for part in _quote(quote)]
    fragments = [each.shown for each in citation.fragments if each.shown and only in (None, each.source)]
    for shown in fragments[:2]:
        parts += ["**The link points at**", _passage(shown.passage)]
    passages = [each for each in citation.support.passages if only in (None, citation.weighed[each.source])]
    is_shown = fragments or any(quote.match.shown for quote in citation.quotes)
    parts += in_markdown(citation.support, () if is_shown else passages)
    return _card(parts, [only] if only else citation.sources)


def quote_card(quote: AssessedQuote) -> str:
    return _card(list(_quote(quote)), [quote.holder] if quote.holder else quote.sources)


def source_card(source: AssessedSource) -> str:
    state, how = standing_of_source(source)[0], source.how
    title = (source.stored and source.stored.title) or (source.source.entry and source.source.entry.title)
    title = None if source.reference and source.reference.work else title
    facts = [markdown_link(source.url) if source.url else for_markdown(source.name), for_markdown(state)]
    if how:
        facts.append(f"{'fetched' if source.digest else 'tried'} {for_markdown(how.fetched_at[:10])}")
    lines = [f"**{for_markdown(clipped(title, 120))}**" if title else "", " · ".join(facts)]
    if obstacle := source.obstacle:
        lines.append(for_markdown(f"{obstacle.message[:1].upper()}{obstacle.message[1:].rstrip('.')}."))
    paper = about_paper(source.reference) if source.reference else []
    return "\n\n".join([*paper, "  \n".join(filter(None, lines))])


def _card(parts: Sequence[str], sources: Sequence[AssessedSource]) -> str:
    cards = [source_card(source) for source in sources[:_MOST_SOURCES]]
    cards += [f"and {len(sources) - _MOST_SOURCES} more"] * (len(sources) > _MOST_SOURCES)
    return "\n\n".join([*parts, *(["---", *cards] if cards else ["This citation leads to no source."])])


def _quote(quote: AssessedQuote) -> Iterator[str]:
    match = quote.match
    heading = "Quotation found, but cut" if quote.is_misleading else _HEADINGS[quote.outcome]
    detail = match.reason or (diff_line(match.comparison) if match.comparison else quoted(quote.text))
    page = f" (page {match.shown.page})" if match.shown and match.shown.page else ""
    yield f"**{heading}**{page}" + (f": {for_markdown(detail)}" if detail else "")
    if match.shown:
        yield _passage(match.shown.passage)


def _passage(passage: Passage) -> str:
    """In bold, among the words of its own line."""
    before, after = passage.around(_AROUND)
    own = for_markdown(clipped(passage.text, _PASSAGE_LENGTH))
    if not before.strip() and not after.strip():
        return f"> {own}"
    # Emphasis that touches a letter on the outside is not read as emphasis.
    return f"> {for_markdown(before)} **{own}**{' ' * (after[:1] not in '.,;:!?')}{for_markdown(after)}".rstrip()
