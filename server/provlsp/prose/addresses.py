"""URLs, DOIs, arXiv and PubMed ids: finding them in prose, and telling when two are the same."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from provlsp.core.identifiers import ARXIV_ID, BEFORE_ARXIV_ID, BEFORE_PMID, DOI_LINK
from provlsp.core.patterns import lazy_regex
from provlsp.core.text import Location
from provlsp.core.urls import is_tracking, route_in
from provlsp.prose.blocks import MASK, REMEMBERED
from provlsp.prose.model import Source

_STOPS = rf"\s\"“”«»—{MASK}\u3000-\u303f\uff00-\uff65\ue200-\ue2ff"
_DOI = rf"10\.[0-9]{{4,9}}(?:\.[0-9]+){{0,9}}/[^{_STOPS}|\u3040-\uffff]{{1,500}}"
_ARXIV = rf"{ARXIV_ID}(?:v\d+)?"
_WRITTEN = lazy_regex(
    rf"https?://[^{_STOPS}<>]{{1,8000}}|(?<![\w./@-])www\.[\w-]+\.[a-z][^{_STOPS}<>]{{1,8000}}"
    rf"|(?<![0-9A-Za-z./])(?:doi:? ?|(?:dx\.)?doi\.org/)?{_DOI}|\barxiv: ?{_ARXIV}|\bPMID:? ?\d{{4,9}}\b",
    re.IGNORECASE,
)
_MAY_HOLD = lazy_regex(r"://|www\.|10\.\d{4}|(?i:arxiv:|PMID)")
# What follows an address with no space between: a marker, or the next address.
_RUNS_ON = lazy_regex(r"\[\^|\[\d{1,3}\]|\]\(|[,;|)\]](?=[(\[]?(?:10\.[0-9]{4,9}/|doi:))|[;|](?=https?://)", re.I)
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}
_DOI_ADDRESS = lazy_regex(rf"(?:{DOI_LINK}|doi:? ?)?({_DOI})", re.IGNORECASE)
_ARXIV_ADDRESS = lazy_regex(rf"{BEFORE_ARXIV_ID}({_ARXIV})(?:\.pdf)?", re.IGNORECASE)
_PUBMED_ADDRESS = lazy_regex(rf"{BEFORE_PMID}(\d+)", re.IGNORECASE)


class Address(NamedTuple):
    id: str
    url: str | None = None
    doi: str | None = None
    arxiv: str | None = None
    pmid: str | None = None
    fragment: str | None = None

    def source(self, location: Location, label: str = "", key: str | None = None) -> Source:
        return Source(
            self.id, location, self.url, self.doi, self.arxiv, self.pmid, key, None, self.fragment, None, label
        )


@lru_cache(REMEMBERED)
def address_of(written: str) -> Address | None:
    """None for what is no source: a local file, an anchor, a mail address."""
    written = written.strip()
    if written[:4].lower() == "www.":
        written = "https://" + written
    url: str | None = None
    fragment, name = "", written
    if re.match(r"(?i)https?://[^\s/?#]", written):
        url, _, fragment = written.partition("#")
        url = url.replace(" ", "%20")
        name = unquote(url.partition("?")[0]).rstrip("/")
    directive = fragment.partition(":~:")[2] or None
    if "10." in name and (found := _DOI_ADDRESS.fullmatch(name)):
        return Address(f"doi:{found[1].lower()}", url, doi=found[1], fragment=directive)
    if found := _ARXIV_ADDRESS.fullmatch(name):
        return Address(_page_id(url) if url else f"arxiv:{found[1]}", url, arxiv=found[1], fragment=directive)
    if found := _PUBMED_ADDRESS.fullmatch(name):
        return Address(f"pmid:{found[1]}", url, pmid=found[1], fragment=directive)
    route = route_in(fragment)
    return Address(_page_id(url) + route, url + route, fragment=directive) if url else None


def _page_id(url: str) -> str:
    page, _, query = url.partition("?")
    scheme, _, rest = page.partition("://")
    host, _, path = rest.partition("/")
    query = "&".join(part for part in query.split("&") if part and not is_tracking(part))
    return f"{scheme.lower()}://{host.lower()}/{path}{'?' if query else ''}{query}"


def doi_in(url: str) -> str | None:
    address = address_of(url)
    return address.doi if address and address.url else None


def written_addresses(text: str) -> Iterator[tuple[int, int]]:
    """Where addresses stand in plain text."""
    if not _MAY_HOLD.search(text):
        return
    at = 0
    while found := _WRITTEN.search(text, at):
        written = without_trailing_punctuation(_RUNS_ON.split(found[0], 1)[0])
        at = found.start() + max(len(written), 1)
        if address_of(written):
            yield found.start(), at


def without_trailing_punctuation(address: str) -> str:
    """A URL or DOI as it stands in prose: it ends before a bracket that it did not open, and before punctuation."""
    opened = dict.fromkeys(_BRACKETS.values(), 0)
    for found in re.finditer(r"[][(){}<>]", address):
        opener = _BRACKETS.get(found[0], found[0])
        opened[opener] += 1 if opener == found[0] else -1
        if opened[opener] < 0:
            address = address[: found.start()]
            break
    return address.rstrip(".,;:!?'’*_~…|")
