"""The works that one entry of a list, or one note, names."""

import re
from datetime import date
from typing import NamedTuple

from provlsp.core.months import MONTH_OF
from provlsp.core.patterns import lazy_regex
from provlsp.prose.addresses import Address, address_of
from provlsp.prose.author_year import name_key
from provlsp.prose.blocks import Block, Body
from provlsp.prose.markers import Candidate, scan
from provlsp.prose.model import Entry, Source
from provlsp.prose.typed import Typed, parse_typed
from provlsp.prose.words import Span

_ACCESSED = lazy_regex(r"(?i)\b(?:accessed|retrieved|viewed|visited|cited)(?: on)?:?\s")
_DATE = lazy_regex(
    r"(?P<y>\d{4})-(?P<m>\d\d)-(?P<d>\d\d)|(?P<m2>[A-Za-z]{3,9})\.? (?P<d2>\d\d?)(?:st|nd|rd|th)?,? (?P<y2>\d{4})"
    r"|(?P<d3>\d\d?)\.? (?P<m3>[A-Za-z]{3,9})\.?,? (?P<y3>\d{4})"
)
_BETWEEN_WORKS = lazy_regex(r";\s+(?:(?i:see also|see|and|cf\.)\s)?(?=[^\d\s])")
_SEE = lazy_regex(r"(?i)\s*(?:(?:see also|see|cf\.|source:|quoted in),?\s+(?:e\.g\.,?\s+)?)?")
_NAMES_A_WORK = lazy_regex(
    r"[“\"].{4,300}[”\"].{0,200}\d|[(,] ?(?:1[5-9]|20)\d\d[).,]|\b(?:pp?\.|op\. cit)|\.(?:pdf|docx)\b"
)


class _Work(NamedTuple):
    body: Body
    label: str
    address: Address | None
    written: Span
    accessed: str | None
    typed: Typed | None


def iso_date(text: str) -> str | None:
    """The date that `text` starts with."""
    if not (found := _DATE.match(text)):
        return None
    year, month, day = (next(filter(None, (found[name + n] for n in ("", "2", "3")))) for name in "ymd")
    number = int(month) if month.isdigit() else MONTH_OF.get(month.lower()) or MONTH_OF.get(month[:3].lower(), 0)
    try:
        return date(int(year), number, int(day)).isoformat()
    except ValueError:
        return None


def sources_of(block: Block, key: str | None = None) -> tuple[Source, ...]:
    """Empty for a note that is only a remark."""
    return tuple(_source(block, work, key) for work in block.body.derive(_works, block.kind == "note"))


def author_keys(body: Body) -> list[str]:
    """For `Body.derive`: what an author-year citation may call this entry."""
    if typed := body.derive(parse_typed):
        year, name = body.text[slice(*typed.spans["year"])], typed.authors[0]
        family, _, given = name.partition(", ")
        short = "".join(word[0] for word in f"{given} {family}".split() if word[0].isupper())
        names = [family, *([short] if len(short) > 2 else [])]
        return [name_key(each, year + letter) for each in names for letter in {typed.letter, ""}]
    opening = re.match(r"[^,.(]{2,80}", body.text)
    years = re.findall(r"\b(?:1[5-9]|20)\d\d[a-z]?\b", body.text[:2000])
    return [name_key(opening[0], year) for year in years] if opening else []


def _works(body: Body, is_note: bool) -> list[_Work]:
    links = [each for each in body.derive(scan).candidates if each.kind == "link"]
    cuts = [found.span() for found in _BETWEEN_WORKS.finditer(body.derive(scan).prose)] if is_note else []
    if not cuts or len(cuts) > 20:
        return _one_work(body, links, is_note)
    edges = [0, *(edge for cut in cuts for edge in cut), len(body.text)]
    works = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        works += _one_work(body.part(start, end), [each for each in links if start <= each.start < end], is_note)
    # What a semicolon parted from an address may be the rest of its title.
    return [work for work in works if work.address or work.typed] or works


def _one_work(body: Body, links: list[Candidate], is_note: bool) -> list[_Work]:
    if is_note and (lead := _SEE.match(body.text)) and lead.end():
        body = body.part(lead.end(), len(body.text))
    label = " ".join(body.text[:2000].split())
    when = _ACCESSED.search(label)
    accessed = iso_date(label[when.end() :]) if when else None
    whole = body.written(0, len(body.text))
    found: dict[str, tuple[Address, Span]] = {}
    for link in links:
        if address := address_of(link.names[0]):
            found.setdefault(address.id, (address, link.address or link.written or whole))
    addresses = [address for address, _ in found.values()]
    typed = body.derive(parse_typed)
    pages = [each for each in addresses if not (each.doi or each.arxiv or each.pmid)]
    is_one = len(pages) < 2 and all(
        len({getattr(each, name) for each in addresses} - {None}) < 2 for name in ("doi", "arxiv")
    )
    is_web_page = pages and len(addresses) == 1 and typed and typed.kind not in ("article", "inproceedings")
    if typed and is_one and not is_web_page and (addresses or not is_note or typed.kind != "misc"):
        fields = zip(*pages, *addresses, strict=True)
        merged = Address(*(next(filter(None, values), None) for values in fields)) if addresses else None  # type: ignore[arg-type]
        identified = next((span for address, span in found.values() if address.doi), None)
        written = identified or next((span for _, span in found.values()), whole)
        return [_Work(body, label, merged, written, accessed, typed)]
    if found:
        return [_Work(body, label, address, span, accessed, None) for address, span in found.values()]
    is_work = not is_note or (len(label) < 400 and _NAMES_A_WORK.search(label))
    return [_Work(body, label, None, whole, accessed, None)] if is_work and label else []


def _source(block: Block, work: _Work, key: str | None) -> Source:
    address, typed, body = work.address or Address(f"entry:{work.label}"), work.typed, work.body
    location, entry = block.at(work.written), None
    if typed:
        places = {name: block.at(body.written(*span)) for name, span in typed.spans.items()}
        values = {name: " ".join(body.text[slice(*span)].split()) for name, span in typed.spans.items()}
        if address.doi and (at := location.text.find(address.doi)) >= 0:
            places["doi"] = block.file.at(location.start + at, location.start + at + len(address.doi))
        whole = block.at(body.written(0, len(body.text)))
        title, year, venue = values["title"], int(values["year"]), values.get("venue")
        entry = Entry(
            typed.kind, title, typed.authors, typed.more_authors, year, venue, places, whole, "typed", work.label
        )
    _, url, doi, arxiv, pmid, fragment = address
    identity = f"entry:{key or work.label}" if entry else address.id
    return Source(identity, location, url, doi, arxiv, pmid, key, work.accessed, fragment, entry, work.label)
