"""DataCite: data sets, software and arXiv's papers."""

from typing import Any
from urllib.parse import quote

from provlsp.sources.scholarly.catalogues import arxiv, replies
from provlsp.sources.scholarly.catalogues.replies import OddReplyError, Question, at, items, text, texts
from provlsp.sources.scholarly.works import Work


def by_doi(doi: str) -> Question:
    return Question("datacite", f"/dois/{quote(doi)}", read, lambda body: b'"errors"' in body)


def read(body: bytes) -> list[Work]:
    record = at(replies.parsed(body), "data", "attributes")
    if not at(record, "doi"):
        raise OddReplyError
    identifiers = replies.identifiers(at(record, "doi"))
    is_arxiv = any(each.startswith("arxiv:") for each in identifiers)
    is_preprint = is_arxiv or at(record, "types", "resourceTypeGeneral") == "Preprint"
    publisher = text(record, "publisher") or text(record, "publisher", "name")
    revised = (at(each, "date") for each in items(record, "dates") if at(each, "dateType") in ("Submitted", "Issued"))
    remark = _typed(record, "description", "Other") if is_arxiv else ""
    found = Work(
        "datacite",
        title=_typed(record, "title", None) or _typed(record, "title", "TranslatedTitle"),
        subtitle=_typed(record, "title", "Subtitle"),
        authors=tuple(filter(None, map(_creator, items(record, "creators")))),
        years=replies.years((at(record, "publicationYear"), *revised)),
        venues=texts([publisher] if is_preprint else [at(record, "container", "title")]),
        identifiers=identifiers,
        is_preprint=is_preprint,
        remark=remark,
        notices=arxiv.withdrawal(remark),
        abstract=_typed(record, "description", "Abstract"),
    )
    return [found]


def _typed(record: Any, name: str, kind: str | None) -> str:
    return text([at(each, name) for each in items(record, f"{name}s") if (at(each, f"{name}Type") or None) == kind])


def _creator(creator: Any) -> str:
    if at(creator, "nameType") == "Organizational":
        return replies.person("", "", text(creator, "name"))
    family, given = text(creator, "familyName"), text(creator, "givenName")
    return replies.person(family, given) if family and given else text(creator, "name") or family
