"""arXiv's Atom feed."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from provlsp.sources.scholarly.catalogues import replies
from provlsp.sources.scholarly.catalogues.replies import OddReplyError, Question
from provlsp.sources.scholarly.words import words_of
from provlsp.sources.scholarly.works import Notice, Reference, Work

BATCH = 50
_ATOM = "application/atom+xml"
# arXiv has no field for a withdrawal. The last version's comment or abstract tells of it.
_WITHDRAWN = re.compile(
    r"^\W*withdrawn\b|\b(?:this|the) (?:paper|article|manuscript|submission|preprint|work) "
    r"(?:has been|is|was|is being) withdrawn\b",
    re.IGNORECASE,
)


def by_ids(ids: Sequence[str]) -> Question:
    return _query({"id_list": ",".join(ids), "max_results": len(ids)})


def by_title(reference: Reference) -> Question:
    return _query({"search_query": f'ti:"{" ".join(words_of(reference.title)[:40])}"', "max_results": 5})


def _query(query: dict[str, str | int]) -> Question:
    return Question("arxiv", replies.with_query("/api/query", query), read, accept=_ATOM)


def read(body: bytes) -> list[Work]:
    try:
        feed = ElementTree.fromstring(body)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise OddReplyError from error
    entries = feed.findall("{*}entry")
    if not feed.tag.endswith("}feed") or any("/api/errors" in _text(entry, "id") for entry in entries):
        raise OddReplyError
    return [_work(entry) for entry in entries if _text(entry, "title")]


def _work(entry: ElementTree.Element) -> Work:
    comment, abstract = _text(entry, "comment"), _text(entry, "summary")
    return Work(
        "arxiv",
        title=_text(entry, "title"),
        authors=tuple(_text(author, "name") for author in entry.findall("{*}author")),
        years=_years(replies.years((_text(entry, "published"), _text(entry, "updated")))),
        venues=("arXiv",),
        identifiers=replies.identifiers(_text(entry, "id")),
        is_preprint=True,
        remark="; ".join(filter(None, (_text(entry, "journal_ref"), comment))),
        notices=withdrawal(comment) or withdrawal(abstract[:100]),
        abstract=abstract,
    )


def _years(first_and_last: tuple[int, ...]) -> tuple[int, ...]:
    """The feed does not date the versions in between."""
    return tuple(range(min(first_and_last), max(first_and_last) + 1)) if first_and_last else ()


def _text(element: ElementTree.Element, name: str) -> str:
    return " ".join(element.findtext(f"{{*}}{name}", "").split())


def withdrawal(comment: str) -> tuple[Notice, ...]:
    return (Notice("withdrawal", seen_in="its page on arXiv"),) if _WITHDRAWN.search(comment) else ()
