"""doi.org, which alone can say that a DOI does not exist."""

import re
from urllib.parse import quote

from provlsp.sources.scholarly.catalogues import crossref, replies
from provlsp.sources.scholarly.catalogues.replies import OddReplyError, Question, at
from provlsp.sources.scholarly.works import Work

_FOUND, _FOUND_WITHOUT_VALUES = 1, 200


def handle(doi: str) -> Question:
    """Its answer is one empty record if the DOI exists."""
    return Question("doi", f"/api/handles/{quote(doi)}", _read_handle, _denies)


def _read_handle(body: bytes) -> list[Work]:
    if at(replies.parsed(body), "responseCode") not in (_FOUND, _FOUND_WITHOUT_VALUES):
        raise OddReplyError
    return [Work("doi")]


def _denies(body: bytes) -> bool:
    return bool(re.search(rb'"responseCode"\s*:\s*100\b', body))


def record(doi: str) -> Question:
    """For the agencies that have no service of their own here."""
    return Question("doi", f"/{quote(doi)}", read, accept="application/vnd.citationstyles.csl+json")


def read(body: bytes) -> list[Work]:
    if not at(data := replies.parsed(body), "DOI"):
        raise OddReplyError
    return [crossref.work(data, "doi")]
