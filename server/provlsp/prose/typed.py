"""A reference as somebody typed it: APA, Harvard, Chicago, MLA, IEEE, Vancouver, Nature, and BibTeX's own styles."""

import re
from typing import NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.prose.blocks import Body
from provlsp.prose.words import Span

_LONGEST = 2000
_CAPITAL = r"[^\W\d_a-zß-ÿа-я]"
_PARTICLES = r"(?:(?:van|von|de|der|den|del|della|di|da|du|la|le|ten|ter|al|el|bin|dos)\s){0,2}"
_WORD = rf"{_CAPITAL}[^\W\d_]*+(?:['’-][^\W\d_]++){{0,3}}"
_LONG_WORD = rf"(?!{_CAPITAL}\b(?!['’])){_WORD}"
_FAMILY = rf"{_PARTICLES}{_LONG_WORD}(?:\s{_PARTICLES}{_LONG_WORD}){{0,2}}"
_INITIALS = rf"{_CAPITAL}\.(?:[\s-]?{_CAPITAL}\.){{0,3}}"
_GIVEN_FIRST = rf"(?:(?:{_INITIALS}|{_LONG_WORD})\s){{1,3}}{_PARTICLES}{_LONG_WORD}(?:,?\sJr\.?)?"
_AND = r"(?:[,;]?\s(?:&|and|und)\s|[,;]\s(?:(?:…|\.\s?\.\s?\.)\s)?)"
_OTHERS = r"(?:,?\s(?:et\.?\sal\b\.?|and\sothers))"
_SHAPES = {
    "inverted": rf"{_FAMILY},\s{_INITIALS}(?:,\sJr\.)?",
    "run-on": rf"{_FAMILY}\s{_CAPITAL}{{1,3}}(?=[,.:]|\s[(ae&])",
    "given-first": _GIVEN_FIRST,
}
_FIRST_INVERTED = rf"{_FAMILY},\s{_LONG_WORD}(?:\s(?:{_INITIALS}|{_LONG_WORD})){{0,2}}"
_YEAR = r"(?:1[5-9]|20)\d\d"
_DATE = lazy_regex(
    rf"[.,]?\s(?:\((?:Eds?\.)\)\.?\s)?(?:\(({_YEAR})([a-z]?)(?:,[^()]{{1,30}})?\)[.,:]?|({_YEAR})([a-z]?)[.,:])\s"
)
_QUOTED = lazy_regex(r"[“\"](.{4,500}?)[.,]?[”\"]|[‘'](.{4,500}?)[.,]?[’'](?=[.,]|\s[A-Z(]|\Z)")
_TITLE_END = lazy_regex(r"(?<!\bvs)(?<!\b[A-Z])(?<!\bSt)(?<!\bDr)\.(?=\s|\Z)|(?<=[?!])(?=\s[A-Z]|\Z)|,?\s(?=https?://)")
_VENUE = lazy_regex(r"[\s.,]*(?:[Ii]n:?\s)?((?!https?:|doi|DOI|Retrieved|Available|Accessed)[^\W\d_][^,;:(\d]{1,200})")
_VENUE_END = lazy_regex(r"(?i)[.,]?\s(?:https?\b|doi\b|vol\b|pp?\.|no\.|retrieved|available|accessed).*|[\s.,]+\Z")
_VOLUME = lazy_regex(
    r"\d\s?\(\d[\d–-]*\)|\b[Vv]ol(?:ume|\.)\s?\d|\d[,:]\s?e?\d+\s?[–-]+\s?\d|;\s?\d+[:(]|\d, no\. \d|\):\s\d"
)
_PROCEEDINGS = lazy_regex(r"(?i)\b(?:proc\b|proceedings|conference|symposium|workshop|advances in neural)")
_ORGANISATION = lazy_regex(
    r"\b(?:[A-Z]{2,}|Journal|Institute|University|Board|Team|Bank|Office|Agency|Bureau|Council|Commission|Foundation"
    r"|Organi[sz]ation|Association|Society|Cent(?:er|re)|Group|Research|Nations|Department|Ministry|Consortium)\b"
)
_PUBLISHER = lazy_regex(r"\b(?:Press|Publish\w+|Books|Verlag|Routledge|Springer|Wiley|Penguin)\b")


class Typed(NamedTuple):
    kind: str
    authors: tuple[str, ...]
    more_authors: bool
    #: What tells two works of one year apart, as in 2019a.
    letter: str
    #: Of `authors`, `title`, `year` and perhaps `venue`, in the text.
    spans: dict[str, Span]


def parse_typed(body: Body) -> Typed | None:
    """None unless authors, a title and a year can all be told."""
    text = re.sub(r"\s", " ", body.text)
    if len(text) > _LONGEST or not re.search(_YEAR, text) or not (named := _authors(text)):
        return None
    authors, end = named
    spans = {"authors": (0, end)}
    letter = ""
    if date := _DATE.match(text, end):
        spans["year"], letter = date.span(1 if date[1] else 3), date[2] or date[4] or ""
    at = date.end() if date else len(text) - len(text[end:].lstrip(".,: "))
    emphasised = {mark.start: mark.end for mark in body.marks if mark.kind in ("emphasis", "link")}
    if quoted := _QUOTED.match(text, at):
        spans["title"], rest = quoted.span(1 if quoted[1] else 2), quoted.end()
    elif at in emphasised:
        spans["title"], rest = (at, at + len(text[at : emphasised[at]].rstrip("., "))), emphasised[at]
    elif date or "." in text[end - 1 : at] or ":" in text[end:at]:
        stop = _TITLE_END.search(text, at)
        rest = min(
            [stop.start() if stop else len(text), *(start for start in emphasised if text[at:start].endswith(", "))]
        )
        spans["title"] = at, at + len(re.sub(r"\s\([^()]*\)\Z|\s\[[^\[\]]*\]\Z|,\s\d{4}\Z|,\s\Z", "", text[at:rest]))
    else:
        return None
    if not date:
        tail = re.split(r"(?i)https?://|\bdoi\b|accessed|retrieved", text[spans["title"][1] :])[0]
        years = list(re.finditer(rf"(?<![\w:/–-])({_YEAR})([a-z]?)(?![\w–-]|\.\d)", tail))
        if not years:
            return None
        year = next((each for each in years if tail[each.end() : each.end() + 1] in (")", ";")), years[-1])
        spans["year"], letter = (spans["title"][1] + year.start(), spans["title"][1] + year.end(1)), year[2]
    if not re.search(r"\w\w", text[slice(*spans["title"])]) or "://" in text[slice(*spans["title"])]:
        return None
    kind = _kind(text[rest:])
    if kind in ("article", "inproceedings") and (venue := _VENUE.match(text, rest)):
        stop_at = emphasised.get(venue.start(1), venue.end(1))
        name = _VENUE_END.sub("", text[venue.start(1) : stop_at])
        if len(name) > 2 and not re.match(rf"{_INITIALS}\s.*\(Eds?\b", text[venue.start(1) :]):
            spans["venue"] = venue.start(1), venue.start(1) + len(name)
    return Typed(kind, authors, bool(re.search(rf"{_OTHERS}|…|\.\s?\.\s?\.", text[:end])), letter, spans)


def _kind(rest: str) -> str:
    if _PROCEEDINGS.search(rest):
        return "inproceedings"
    if _VOLUME.search(rest) or (re.search(r"\bJournal\b", rest) and not re.search(r"://(?!(?:dx\.)?doi)", rest)):
        return "article"
    return "book" if _PUBLISHER.search(rest) else "misc"


def _authors(text: str) -> tuple[tuple[str, ...], int] | None:
    for first, others in (*((shape, shape) for shape in _SHAPES.values()), (_FIRST_INVERTED, _GIVEN_FIRST)):
        if not (found := re.match(first, text)):
            continue
        names, end = [found[0]], found.end()
        while more := re.compile(rf"{_AND}({others})").match(text, end):
            names.append(more[1])
            end = more.end()
        if rest := re.compile(_OTHERS).match(text, end):
            end = rest.end()
        if _DATE.match(text, end) or re.match(r"[.:]\s|,\s", text[end:]) or text[end - 1 : end + 1] == ". ":
            if len(names) == 1 and first == _GIVEN_FIRST and _ORGANISATION.search(names[0]):
                return (names[0],), end
            return tuple(_inverted(name, first == _SHAPES["run-on"]) for name in names), end
    # An organisation, which only the year after it gives away.
    found = re.match(rf"{_CAPITAL}[^().:“\"]{{1,100}}?(?=\.?\s\({_YEAR}|\.\s{_YEAR}[a-z]?\.)", text)
    return ((found[0],), found.end()) if found else None


def _inverted(name: str, is_run_on: bool) -> str:
    name = re.sub(r",?\sJr\.?\Z", "", name)
    if "," in name:
        return name
    if is_run_on:
        family, _, initials = name.rpartition(" ")
        return f"{family}, {' '.join(f'{letter}.' for letter in initials)}"
    found = re.fullmatch(rf"(.+?)\s({_PARTICLES}\S+)", name)
    return f"{found[2]}, {found[1]}" if found else name
