"""A work's identifiers, each in one spelling: `doi:10.1/x`, `arxiv:2101.00001`, `pmid:1` or `pmcid:PMC1`."""

import re
from urllib.parse import unquote

from provlsp.core.identifiers import ARXIV_ID, BEFORE_ARXIV_ID, BEFORE_PMCID, BEFORE_PMID, DOI_LINK
from provlsp.core.patterns import lazy_regex

_ARXIV_PREFIX = "10.48550/arxiv."
_ARXIV_ID = rf"({ARXIV_ID})(v\d+)?"
_LINK_END = r"/?(?:[?#].*)?"
_DOI = lazy_regex(r"(?:doi:? *)?(10\.\d+(?:\.\d+)*/\S+)", re.IGNORECASE)
_DOI_LINK = lazy_regex(rf"(?:doi:? *)?{DOI_LINK}([^?#]+)(?:[?#].*)?", re.IGNORECASE)
_ARXIV = lazy_regex(rf"(?:{BEFORE_ARXIV_ID}|{re.escape(_ARXIV_PREFIX)}){_ARXIV_ID}(?:\.pdf)?{_LINK_END}", re.IGNORECASE)
_PMID = lazy_regex(rf"{BEFORE_PMID}(\d+){_LINK_END}", re.IGNORECASE)
_PMCID = lazy_regex(rf"{BEFORE_PMCID}(?:pmc)?(\d+){_LINK_END}", re.IGNORECASE)


def identifier_in(text: str) -> str | None:
    """The identifier that a link, a DOI or a text such as `arXiv:2101.00001v2` is. A version is no part of it."""
    text = text.strip()
    if link := _DOI_LINK.fullmatch(text):
        text = unquote(link[1]).rstrip("/")
    if doi := _DOI.fullmatch(text):
        text = re.sub(r"\\(?=[_%&#])|[{}]", "", doi[1]).rstrip(".,;")
    if arxiv := _ARXIV.fullmatch(text):
        return _arxiv(arxiv[1])
    if doi:
        return f"doi:{text.lower()}"
    if pmid := _PMID.fullmatch(text):
        return f"pmid:{pmid[1]}"
    return f"pmcid:PMC{pmcid[1]}" if (pmcid := _PMCID.fullmatch(text)) else None


def arxiv_version(text: str) -> str:
    """`v2`, or nothing if the text names no version of an arXiv paper."""
    found = re.search(rf"arxiv.*?{_ARXIV_ID}", text, re.IGNORECASE)
    return (found[2] or "").lower() if found else ""


def _arxiv(number: str) -> str:
    # The subject class of an old id, as in math.GT/0309136, is optional.
    return "arxiv:" + re.sub(r"\.[a-z]{2}/", "/", number.lower())


def scheme_of(identifier: str) -> str:
    return identifier.partition(":")[0]


def value_of(identifier: str) -> str:
    return identifier.partition(":")[2]


def doi_of(identifier: str) -> str | None:
    """arXiv gives each of its papers a DOI."""
    prefix = {"doi": "", "arxiv": _ARXIV_PREFIX}.get(scheme_of(identifier))
    return None if prefix is None else prefix + value_of(identifier)


def described(identifier: str) -> str:
    names = {"doi": "DOI", "arxiv": "arXiv id", "pmid": "PubMed id", "pmcid": "PubMed Central id"}
    return f"{names.get(scheme_of(identifier), 'identifier')} {value_of(identifier)}"
