"""Unpaywall: where a DOI's work can be read for free."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from provlsp.sources.scholarly.catalogues import replies
from provlsp.sources.scholarly.catalogues.replies import OddReplyError, Question, at, items, text
from provlsp.sources.scholarly.works import OpenCopy, Work

_MOST_COPIES = 4


def by_doi(doi: str) -> Question:
    return Question("unpaywall", f"/v2/{quote(doi)}", read, lambda _: True)


def read(body: bytes) -> list[Work]:
    if not at(data := replies.parsed(body), "doi"):
        raise OddReplyError
    places = (at(data, "best_oa_location"), *items(data, "oa_locations"))
    copies = distinct(copy(at(each, "url_for_pdf"), at(each, "url"), text(each, "version")) for each in places)
    return [Work("unpaywall", identifiers=replies.identifiers(at(data, "doi")), copies=copies)]


def copy(pdf: Any, landing_page: Any = None, version: str = "") -> OpenCopy | None:
    url = pdf or landing_page
    is_link = isinstance(url, str) and url.startswith(("http://", "https://")) and url.isprintable()
    return OpenCopy(url, version, bool(pdf)) if is_link else None


def distinct(copies: Iterable[OpenCopy | None]) -> tuple[OpenCopy, ...]:
    by_url: dict[str, OpenCopy] = {}
    for each in filter(None, copies):
        by_url.setdefault(each.url, each)
    return tuple(by_url.values())[:_MOST_COPIES]
