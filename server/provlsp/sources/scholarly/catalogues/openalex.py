"""OpenAlex: works of every agency and of none, a flag for retractions, and open copies."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from provlsp.sources.scholarly.catalogues import replies, unpaywall
from provlsp.sources.scholarly.catalogues.replies import Question, at, items, text, texts
from provlsp.sources.scholarly.standing import unlabelled
from provlsp.sources.scholarly.venues import is_preprint_server
from provlsp.sources.scholarly.works import Notice, Reference, Work

BATCH = 50
_SELECT = (
    "doi,ids,title,type,publication_year,authorships,primary_location,best_oa_location,locations,open_access,"
    "is_retracted,abstract_inverted_index"
)


def by_dois(dois: Sequence[str]) -> Question:
    """A DOI with a comma or a bar breaks a filter, so it must come alone."""
    if re.search("[,|]", dois[0]):
        path = replies.with_query(f"/works/doi:{quote(dois[0])}", {"select": _SELECT})
        return Question("openalex", path, read, lambda body: b"Not Found" in body)
    return _listing("doi:" + "|".join(dois), 2 * BATCH)


def by_title(reference: Reference) -> Question:
    """Every word must be in the title, which OpenAlex often holds without its subtitle. Signs are operators."""
    main = reference.title.partition(": ")[0]
    title = re.sub(r"\w+['’]\w+", " ", main if len(main.split()) > 2 else reference.title)
    return _listing("title.search:" + " ".join(re.findall(r"[^\W_]+", title.lower())[:40]), 10)


def _listing(wanted: str, size: int) -> Question:
    return Question(
        "openalex", replies.with_query("/works", {"filter": wanted, "per-page": size, "select": _SELECT}), read
    )


def read(body: bytes) -> list[Work]:
    data = replies.parsed(body)
    return [work(each) for each in ([data] if at(data, "doi") else replies.required_list(data, "results"))]


def work(record: Any) -> Work:
    title, labels = unlabelled(text(record, "title"))
    places = [at(record, "best_oa_location"), *(each for each in items(record, "locations") if at(each, "is_oa"))]
    copies = [
        *(unpaywall.copy(at(each, "pdf_url"), at(each, "landing_page_url"), text(each, "version")) for each in places),
        unpaywall.copy(None, at(record, "open_access", "oa_url")),
    ]
    names = texts(map(_venue, (at(record, "primary_location"), *items(record, "locations"))))
    published = tuple(name for name in names if not is_preprint_server(name))
    servers = texts([at(record, "primary_location", "source", "display_name")])
    is_preprint = not published and (at(record, "type") == "preprint" or any(map(is_preprint_server, servers)))
    authors = (
        text(each, "raw_author_name") or text(each, "author", "display_name") for each in items(record, "authorships")
    )
    return Work(
        "openalex",
        title=title,
        authors=tuple(filter(None, authors)),
        years=replies.years([at(record, "publication_year")]),
        venues=tuple(each.partition(" (")[0] for each in servers) if is_preprint else published,
        identifiers=replies.identifiers(at(record, "doi"), at(record, "ids", "pmid"), at(record, "ids", "pmcid")),
        is_preprint=is_preprint,
        notices=(*labels, *([Notice("retraction", seen_in="OpenAlex")] if at(record, "is_retracted") is True else [])),
        copies=unpaywall.distinct(copies),
        abstract=_abstract(at(record, "abstract_inverted_index")),
    )


def _venue(location: Any) -> str:
    """A repository or a series of books is where a copy lies, not where the paper appeared."""
    if at(location, "source", "type") in ("repository", "book series", "ebook platform"):
        return ""
    return text(location, "source", "display_name") or text(location, "raw_source_name")


def _abstract(index: Any) -> str:
    """It comes as each word with its places."""
    words = index if isinstance(index, dict) else {}
    placed = sorted((place, word) for word in words for place in items(words, word) if isinstance(place, int))
    return text(" ".join(word for _, word in placed))
