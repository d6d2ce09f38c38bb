"""Europe PMC, which holds PubMed's records and the open texts of PubMed Central."""

from collections.abc import Sequence
from html import escape
from typing import Any
from xml.etree import ElementTree

from provlsp.sources.scholarly.catalogues import replies
from provlsp.sources.scholarly.catalogues.replies import OddReplyError, Question, at, items, text, texts
from provlsp.sources.scholarly.identifiers import scheme_of, value_of
from provlsp.sources.scholarly.standing import unlabelled
from provlsp.sources.scholarly.works import Notice, Work

BATCH = 25
REST = "/europepmc/webservices/rest"
_BLOCKS = {"article-title": "h1", "title": "h2", "p": "p", "td": "p", "th": "p", "list-item": "p", "label": "p"}
_TAGS = _BLOCKS | {"sup": "sup", "sub": "sub"}
_TERMS = {"pmid": "(EXT_ID:{} AND SRC:MED)", "pmcid": "PMCID:{}", "doi": 'DOI:"{}"'}


def by_identifiers(identifiers: Sequence[str]) -> Question:
    query = " OR ".join(_TERMS[scheme_of(each)].format(value_of(each).replace('"', "")) for each in identifiers)
    path = replies.with_query(
        f"{REST}/search", {"query": query, "format": "json", "resultType": "core", "pageSize": 100}
    )
    return Question("europepmc", path, read)


def read(body: bytes) -> list[Work]:
    return [_work(each) for each in replies.required_list(replies.parsed(body), "resultList", "result")]


def _work(record: Any) -> Work:
    """The short form of a reply has flat fields where the full form has objects."""
    title, labels = unlabelled(text(record, "title").removesuffix("."))
    journal = at(record, "journalInfo", "journal")
    types = "; ".join(texts([at(record, "pubType"), *items(record, "pubTypeList", "pubType")])).lower()
    dates = (at(record, name) for name in ("pubYear", "firstPublicationDate", "electronicPublicationDate"))
    return Work(
        "europepmc",
        title=title,
        authors=tuple(filter(None, text(record, "authorString").removesuffix(".").split(", "))),
        years=replies.years(dates),
        venues=texts([at(journal, "title"), at(journal, "medlineAbbreviation"), at(record, "journalTitle")]),
        identifiers=replies.identifiers(*(f"{name}:{text(record, name)}" for name in ("doi", "pmid", "pmcid"))),
        is_preprint=at(record, "source") == "PPR",
        notices=(*labels, *([Notice("retraction", seen_in="PubMed")] if "retracted publication" in types else [])),
        abstract=text(record, "abstractText"),
    )


def full_text_path(pmcid: str) -> str:
    return f"{REST}/{pmcid}/fullTextXML"


def as_html(jats: bytes) -> str:
    """An article's title, abstracts, body and floating tables. Its list of references is others' words."""
    try:
        article = ElementTree.fromstring(jats)
        if article.find("body") is None:
            raise OddReplyError
        parts = ("front//title-group/article-title", "front//abstract", "body", "floats-group", "back/app-group")
        return "".join(_html(each) for part in parts for each in article.findall(part))
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise OddReplyError from error


def _html(element: ElementTree.Element) -> str:
    inside = escape(element.text or "") + "".join(_html(child) + escape(child.tail or "") for child in element)
    if element.get("ref-type") in ("bibr", "fn") and not any(map(str.isalpha, "".join(element.itertext()))):
        return f'<sup><a href="#note">{inside}</a></sup>'  # a quotation may leave a note's number out
    tag = _TAGS.get(element.tag)
    return f"<{tag}>{inside}</{tag}>" if tag else inside
