"""Crossref, and the CSL-JSON that doi.org gets from any agency, which has nearly the same shape."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from provlsp.sources.scholarly.catalogues import replies
from provlsp.sources.scholarly.catalogues.replies import Question, at, items, text, texts
from provlsp.sources.scholarly.names import family_name
from provlsp.sources.scholarly.standing import unlabelled
from provlsp.sources.scholarly.works import Notice, Reference, Work

BATCH = 40
_DATES = ("published-print", "issued", "published-online", "posted", "approved")
_FIELDS = "DOI,type,title,subtitle,author,container-title,short-container-title,event,abstract,updated-by,update-to"
_SELECT = ",".join((_FIELDS, *_DATES))


def by_dois(dois: Sequence[str]) -> Question:
    """A DOI with a comma breaks a filter, so it must come alone."""
    if len(dois) == 1:
        return Question("crossref", f"/works/{quote(dois[0])}", read, lambda body: b"Resource not found" in body)
    return _listing({"filter": ",".join(f"doi:{doi}" for doi in dois), "rows": 2 * BATCH})


def by_title(reference: Reference) -> Question:
    words = " ".join([reference.title[:300], *map(family_name, reference.authors[:2])])
    return _listing({"query.bibliographic": words, "rows": 8})


def notices_on(dois: Sequence[str]) -> Question:
    """A work's own record can lack a notice that names it."""
    return _listing({"filter": ",".join(f"updates:{doi}" for doi in dois), "rows": 5 * BATCH})._replace(read=_noticed)


def _listing(query: dict[str, str | int]) -> Question:
    return Question("crossref", replies.with_query("/works", query | {"select": _SELECT}), read)


def read(body: bytes) -> list[Work]:
    return [work(each) for each in _records(body)]


def _records(body: bytes) -> list[Any]:
    data = replies.parsed(body)
    return [data["message"]] if at(data, "message", "DOI") else replies.required_list(data, "message", "items")


def _noticed(body: bytes) -> list[Work]:
    """A record with nothing but the notice, for each work that one is about."""
    return [
        Work(
            "crossref", identifiers=replies.identifiers(at(update, "DOI")), notices=(_notice(update, at(each, "DOI")),)
        )
        for each in _records(body)
        for update in items(each, "update-to")
    ]


def work(record: Any, service: str = "crossref") -> Work:
    is_preprint = at(record, "type") == "posted-content"
    venues = [
        *reversed(items(record, "container-title")),  # a book comes after its series
        *items(record, "short-container-title"),
        at(record, "container-title-short"),
        at(record, "event", "name"),
        at(record, "event", "acronym"),
        *(at(each, "name") for each in items(record, "institution") if is_preprint),
    ]
    return Work(
        service,
        title=unlabelled(text(record, "title"))[0],
        subtitle=text(record, "subtitle"),
        authors=authors(record),
        years=replies.years(_date(at(record, name)) for name in _DATES),
        venues=texts(venues),
        identifiers=replies.identifiers(at(record, "DOI")),
        is_preprint=is_preprint,
        notices=notices(record),
        abstract=text(record, "abstract"),
    )


def authors(record: Any) -> tuple[str, ...]:
    names = (
        replies.person(text(each, "family"), text(each, "given"), text(each, "name") or text(each, "literal"))
        for each in items(record, "author")
    )
    return tuple(filter(None, names))


def notices(record: Any) -> tuple[Notice, ...]:
    """`update-to` is what a notice says of another work. Some publishers make the work its own notice."""
    doi = str(at(record, "DOI")).lower()
    own = [each for each in items(record, "update-to") if str(at(each, "DOI")).lower() == doi]
    found = [_notice(each, at(each, "DOI")) for each in (*items(record, "updated-by"), *own)]
    is_notice = bool(items(record, "update-to")) and not own
    return tuple(dict.fromkeys((*found, *(() if is_notice else unlabelled(text(record, "title"))[1]))))


def _notice(update: Any, doi: Any) -> Notice:
    kind = text(update, "type").lower().replace("-", "_").replace(" ", "_")
    date = text(update, "updated", "date-time")[:10] or _date(at(update, "updated"))
    return Notice(kind[:40] or "update", date, text(doi)[:100])


def _date(date: Any) -> str:
    parts = next(iter(items(date, "date-parts")), None)
    return "-".join(f"{part:0>2}" for part in items(parts)[:3] if isinstance(part, int | str))
