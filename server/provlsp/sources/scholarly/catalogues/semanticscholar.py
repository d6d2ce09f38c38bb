"""Semantic Scholar, which has the conference papers that have no DOI."""

import re
from typing import Any

from provlsp.sources.scholarly.catalogues import replies, unpaywall
from provlsp.sources.scholarly.catalogues.replies import Question, at, items, text, texts
from provlsp.sources.scholarly.standing import unlabelled
from provlsp.sources.scholarly.venues import is_preprint_server
from provlsp.sources.scholarly.works import Reference, Work

_FIELDS = "title,authors,year,venue,publicationVenue,journal,externalIds,openAccessPdf,abstract"
_SCHEMES = {"DOI": "doi", "ArXiv": "arxiv", "PubMed": "pmid", "PubMedCentral": "pmcid"}


def by_title(reference: Reference) -> Question:
    """A hyphenated word finds nothing there."""
    query = re.sub("[-–—]", " ", reference.title[:300])
    path = replies.with_query("/graph/v1/paper/search/match", {"query": query, "fields": _FIELDS})
    return Question("semanticscholar", path, read, lambda body: b'"error"' in body and b"not found" in body)


def read(body: bytes) -> list[Work]:
    data = replies.parsed(body)
    return [_work(each) for each in ([data] if at(data, "paperId") else replies.required_list(data, "data"))]


def _work(record: Any) -> Work:
    title, labels = unlabelled(text(record, "title"))
    venue = at(record, "publicationVenue")
    names = texts(
        [at(record, "venue"), at(venue, "name"), at(record, "journal", "name"), *items(venue, "alternate_names")]
    )
    published = tuple(name for name in names if not is_preprint_server(name))
    given = (f"{scheme}:{text(record, 'externalIds', name)}" for name, scheme in _SCHEMES.items())
    identifiers = replies.identifiers(*given)
    return Work(
        "semanticscholar",
        title=title,
        authors=tuple(filter(None, (text(each, "name") for each in items(record, "authors")))),
        years=replies.years([at(record, "year")]),
        venues=published or names,
        identifiers=identifiers,
        is_preprint=not published and (bool(names) or any(each.startswith("arxiv:") for each in identifiers)),
        notices=labels,
        copies=unpaywall.distinct([unpaywall.copy(at(record, "openAccessPdf", "url"))]),
        abstract=text(record, "abstract"),
    )
