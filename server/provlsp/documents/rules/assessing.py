"""The one assessment of a document against a store. It never fetches or writes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from heapq import merge
from itertools import islice
from operator import itemgetter

from provlsp.documents.model.assessment import AssessedCitation, AssessedFragment, AssessedQuote, Assessment
from provlsp.documents.model.store import Store
from provlsp.documents.rules.fragments import sought_in, terms_of
from provlsp.documents.rules.quotes import Asked, match_of
from provlsp.documents.rules.remembering import Sources, each_once
from provlsp.documents.rules.sources import standing_of
from provlsp.documents.rules.support import supports, with_its_quotations_weighed
from provlsp.prose.attribution import is_close
from provlsp.prose.model import Citation, Document, Source


def assess(document: Document, store: Store) -> Assessment:
    path = document.file.path
    sources = {source.id: standing_of(source, store) for source in document.sources}

    def of(mentions: tuple[Source, ...]) -> Sources:
        return tuple(sources[mention.id] for mention in mentions)

    citations = _with_close_words(document, store, of)
    quoted = [(quotation, of(quotation.sources), each) for each in citations for quotation in each.quotations]
    asked = [(Asked(words.text, words.sure, words.sentence or each.statement.text), own) for words, own, each in quoted]
    matches = each_once(path, "quotes", asked, partial(match_of, store))
    quotes = (AssessedQuote(quotation, own, match) for (quotation, own, _), match in zip(quoted, matches, strict=True))

    pointing = [_with_fragments(citation) for citation in citations]
    links = [link for own in pointing for link in own]
    terms = [(terms_of(link.fragment), of((link,))) for link in links]
    sought = each_once(path, "fragments", terms, partial(sought_in, store))
    fragments = (AssessedFragment(link, sources[link.id], *each) for link, each in zip(links, sought, strict=True))

    cited = [(citation, of(citation.sources)) for citation in citations]
    assessed = tuple(
        AssessedCitation(
            citation, own, tuple(islice(quotes, len(citation.quotations))), tuple(islice(fragments, len(its))), support
        )
        for (citation, own), its, support in zip(cited, pointing, supports(path, cited, store), strict=True)
    )
    return Assessment(document, tuple(map(with_its_quotations_weighed, assessed)), sources)


def _with_close_words(document: Document, store: Store, of: Callable[[tuple[Source, ...]], Sources]) -> list[Citation]:
    """The citations, with the words that were set aside and that a source shows to be a changed quotation."""
    numbered = merge(document.strays, enumerate(document.citations), key=itemgetter(0))
    citations = [citation for _, citation in numbered]
    asked = [
        (Asked(words.text, True, each.statement.text), of(words.sources))
        for each in citations
        for words in each.set_aside
        if words.sources
    ]
    if not asked:
        return citations
    matches = iter(each_once(document.file.path, "set aside", asked, partial(match_of, store)))
    strays, kept = {id(stray) for _, stray in document.strays}, []
    for citation in citations:
        close = tuple(
            words._replace(sure=True, sources=(words.sources[match.holder or 0],))
            for words, match in zip((each for each in citation.set_aside if each.sources), matches, strict=False)
            if match.outcome == "changed" and match.comparison and is_close(words.text, match.comparison.similarity)
        )
        if id(citation) not in strays:
            kept.append(citation._replace(quotations=citation.quotations + close) if close else citation)
        elif close:
            kept.append(citation._replace(quotations=close, sources=close[0].sources))
    return kept


def _with_fragments(citation: Citation) -> list[Source]:
    mentions = (mention for marker in citation.markers for mention in marker.sources)
    return [mention for mention in mentions if mention.fragment and terms_of(mention.fragment)]
