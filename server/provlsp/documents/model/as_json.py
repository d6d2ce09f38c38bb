"""An assessment for programs. Keys may be added, and none is removed or changed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from provlsp.core.text import Location
from provlsp.documents.model.assessment import AssessedCitation, AssessedQuote, AssessedSource
from provlsp.prose.model import Source

Place = Callable[[Location], dict[str, Any]]


def citation_as_json(citation: AssessedCitation, place: Place) -> dict[str, Any]:
    return {
        **place(citation.location),
        "id": citation.id,
        "statement": citation.statement,
        "sources": [_named(source) for source in citation.citation.sources],
        "quotes": [_quote(quote, place) for quote in citation.quotes],
        "fragments": [
            {"url": each.mention.url, "outcome": each.outcome, "lacking": list(each.lacking)}
            for each in citation.fragments
        ],
        "support": citation.support.to_json(),
    }


def source_as_json(source: AssessedSource, place: Place) -> dict[str, Any]:
    how, gone = source.how, source.stored and source.stored.gone
    since = source.stored.since if source.stored else None
    obstacle = gone.obstacle if gone else source.obstacle
    return {
        **_named(source.source),
        **place(source.source.location),
        "id": source.id,
        "outcome": source.outcome,
        "route": how.via if how else None,
        "fetched_at": how.fetched_at if how else None,
        "as_of": how.as_of if how else None,
        "title": (source.stored and source.stored.title) or None,
        "reason": obstacle.message if obstacle else None,
        "failed_since": since.obstacle.message if since and since.obstacle else None,
        "reference": source.reference.to_json() if source.reference else None,
    }


def _named(source: Source) -> dict[str, Any]:
    return {"url": source.url, "doi": source.doi, "key": source.key, "arxiv": source.arxiv, "pmid": source.pmid}


def _quote(quote: AssessedQuote, place: Place) -> dict[str, Any]:
    return {
        "text": quote.text,
        "outcome": quote.outcome,
        "nearest": quote.nearest,
        "page": quote.match.shown and quote.match.shown.page,
        "source": quote.holder and quote.holder.id,
        "reason": quote.match.reason or None,
        **place(quote.quotation.location),
    }
