"""The DOIs and quotations of a document, each quotation with the link that it is attributed to. Pure."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from provlsp.match.scripts import is_unspaced
from provlsp.refs.actions.draft_markdown import MASK, Link, Passage, without_trailing_punctuation
from provlsp.refs.actions.draft_marks import quoted_spans

_DOI = re.compile(rf"(?<![0-9A-Za-z.])10\.[0-9]{{4,9}}(?:\.[0-9]+)*/[^\s\"“”«»—|{MASK}\u3000-\uffff]+")
_BETWEEN_DOIS = re.compile(r"[,;)\]](?=[(\[]?(?:10\.[0-9]{4,9}/|doi:))", re.IGNORECASE)
_DOI_URL = re.compile(r"https?://(?:dx\.|www\.)?doi\.org/([^?#]+)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?][\"'”’»)]*\s+(?=[\"'“‘«]?(\w))|[。！？]")
_ABBREVIATION = re.compile(r"(?:\b[A-Z]|\b(?:Dr|Mrs?|Ms|Prof|St|al|vs|cf|e\.g|i\.e))\Z")
_CREDIT = r"(?:[—–―~]|--?(?=\s|[A-Z])|(?i:sources?|from|via):)"
_LAST_LINE_CREDIT = re.compile(rf"(?:\A|\n)[ \t]*{_CREDIT}[^\n]*\Z")
_CREDIT_AFTER_A_STOP = re.compile(rf"(?<=[.!?\"”’»。])\s*{_CREDIT}")
_FEWEST_WORDS = 3  # fewer are a term in scare quotes, unless a link stands right beside them
_FARTHEST_CITATION = 200
_NEAREST_LINKS = 8


class Quotation(NamedTuple):
    text: str
    url: str | None


def find_dois(passage: Passage) -> Iterator[str]:
    for link in _links_and_dois(passage):
        if doi := doi_in(link.url):
            yield doi


def doi_in(url: str) -> str | None:
    found = _DOI_URL.match(url)
    doi = unquote(found[1]).rstrip("/") if found else ""
    return doi if _DOI.fullmatch(doi) else None


def find_quotations(passages: Sequence[Passage]) -> Iterator[Quotation]:
    for number, passage in enumerate(passages):
        before = passages[number - 1] if number else Passage()
        after = passages[number + 1] if number + 1 < len(passages) else Passage()
        if passage.is_block_quote:
            yield from _block_quotation(passage, before, after)
        elif not (before.is_block_quote and _is_credit(passage)):  # what a credit quotes is a title
            yield from _inline_quotations(passage)


def _links_and_dois(passage: Passage) -> list[Link]:
    """A DOI in the text counts as a link to doi.org."""
    written = {link.end: link for link in passage.links if doi_in(link.url)}
    links = list(passage.links)
    for found in _DOI.finditer(_BETWEEN_DOIS.sub(" ", passage.prose)):
        doi = without_trailing_punctuation(found[0])
        end = found.start() + len(doi)
        if end not in written and not doi.endswith("/"):
            links.append(Link(found.start(), end, "https://doi.org/" + quote(doi, safe="/():;")))
    return sorted(links)


def _inline_quotations(passage: Passage) -> Iterator[Quotation]:
    prose, links = passage.prose, _links_and_dois(passage)
    spans = quoted_spans(prose)
    stops = _sentence_starts(prose, spans)
    starts = [link.start for link in links]
    nearby = {}
    for span in spans:
        first, last = bisect_left(starts, span[0]), bisect_left(starts, span[1])
        nearby[span] = links[max(0, first - _NEAREST_LINKS) : first + 2] + links[last : last + _NEAREST_LINKS]
    cited = {span: link for span in spans if (link := _link_beside(prose, span, nearby[span]))}
    spans = [span for span in spans if span in cited or _length(prose[span[0] : span[1]]) >= _FEWEST_WORDS]
    taken = set(cited.values())
    for span in spans:
        if span not in cited and (link := _link_in_sentence(span, nearby[span], stops, taken)):
            cited[span] = link
            taken.add(link)
    spare = [link for link in links if link not in taken]
    for span in spans:
        # A paragraph's one other link stands for the quotations that have none of their own.
        link = cited.get(span) or (spare[0] if len(spare) == 1 and not _is_within(spare[0], span) else None)
        if _length(prose[span[0] : span[1]]):
            yield Quotation(_own_words(passage.text[span[0] + 1 : span[1] - 1]), link.url if link else None)


def _link_beside(prose: str, span: tuple[int, int], links: list[Link]) -> Link | None:
    """A link round the quotation, or a citation straight after it."""
    start, end = span
    for link in links:
        if link.start <= start + 1 and link.end >= end - 2:
            return link
    following = [link for link in links if 0 <= link.start - end <= _FARTHEST_CITATION]
    if not following:
        return None
    link = following[0]
    gap = prose[end : link.start]
    if re.fullmatch(r"[\s.,]*(?:[(\[][^()]*|[—–-]+\s*)", gap):
        return link
    opens_a_clause = link.end > link.start and re.match(r"\s*\w", prose[link.end : link.end + 3])
    return link if re.fullmatch(r"[\s.,]*", gap) and not opens_a_clause else None


def _link_in_sentence(span: tuple[int, int], links: list[Link], stops: list[int], taken: set[Link]) -> Link | None:
    sentence = bisect_right(stops, span[0])
    same = [link for link in links if bisect_right(stops, link.start) == sentence and not _is_within(link, span)]
    before = [link for link in reversed(same) if link.start < span[0]]
    after = [link for link in same if link.start >= span[1]]
    return next(iter([link for link in before if link not in taken] + after + before), None)


def _is_within(link: Link, span: tuple[int, int]) -> bool:
    return span[0] < link.start < span[1]


def _sentence_starts(prose: str, spans: list[tuple[int, int]]) -> list[int]:
    edges = [edge for start, end in spans for edge in (start + 1, end)]
    return [
        found.end()
        for found in _SENTENCE_END.finditer(prose)
        if not (found[1] and (found[1].islower() or found[1].isdigit()))
        and bisect_right(edges, found.end()) % 2 == 0
        and not _ABBREVIATION.search(prose, max(0, found.start() - 5), found.start())
    ]


def _block_quotation(passage: Passage, before: Passage, after: Passage) -> Iterator[Quotation]:
    links = _links_and_dois(passage)
    end = _credit_start(passage.prose, links)
    sources = [link for link in links if link.start >= end or (link.start <= 1 and link.end >= end - 1)]
    if not sources and not after.is_block_quote and _is_credit(after):
        sources = _links_and_dois(after)
    if not sources and not before.is_block_quote and before.prose.endswith((":", "：")):
        sources = _links_and_dois(before)[-1:]
    prose = passage.prose[:end].rstrip()
    spans = quoted_spans(prose)
    if not sources and links and spans:  # a remark set as a block quote, with its own quotations and links
        yield from _inline_quotations(passage)
    elif _length(prose):
        marked = len(spans) == 1 and not _length(prose[: spans[0][0]] + prose[spans[0][1] :])
        text = passage.text[spans[0][0] + 1 : spans[0][1] - 1] if marked else passage.text[:end]
        yield Quotation(_own_words(text), sources[0].url if sources else None)


def _credit_start(prose: str, links: list[Link]) -> int:
    """Where a block quote's own words end."""
    if (line := _LAST_LINE_CREDIT.search(prose)) and line.start():
        return line.start()
    if not links:
        return len(prose)
    last = links[-1]
    lead, tail = prose[: last.start], prose[last.end :]
    if credits := list(_CREDIT_AFTER_A_STOP.finditer(lead, max(0, len(lead) - _FARTHEST_CITATION))):
        return credits[-1].start()
    if re.fullmatch(r"[^()]*\)\W*", tail) and lead.rfind("(") > lead.rfind(")"):
        return lead.rfind("(")
    words = lead.rstrip(" \t\n[—–―-")
    stands_apart = words.endswith(tuple('.!?"”’»。')) or lead[len(words) :].strip(" ") or MASK in prose[last.start :]
    return len(words) if words and stands_apart and not _length(tail) else len(prose)


def _is_credit(passage: Passage) -> bool:
    """A paragraph such as "— Author, Title", or one that is only a link."""
    if re.match(_CREDIT, passage.prose) or re.fullmatch(r"\([^()]*\)\.?", passage.prose):
        return True
    links = passage.links
    return len(links) == 1 and not _length(passage.prose[: links[0].start] + passage.prose[links[0].end :])


def _length(prose: str) -> float:
    """In words, at two characters to a word where there are no spaces."""
    words = [word for word in prose.split() if any(map(str.isalnum, word))]
    return max(len(words), sum(map(is_unspaced, prose)) / 2)


def _own_words(quotation: str) -> str:
    """Without what writers put inside the marks: punctuation, [sic], and the brackets of [t]his.

    A whole sentence keeps its full stop.
    """
    text = re.sub(r"(?i) ?\[sic\]|(?<!\w)\[([^\W\d])\](?=\w)", r"\1", " ".join(quotation.split()))
    text = re.sub(r"^\[?(?:…|\.\.\.)\]? ?| ?\[?(?:…|\.\.\.)\]?\.?$", "", text).rstrip(",;: ")
    return text.removesuffix(".") if text[:1].islower() else text
