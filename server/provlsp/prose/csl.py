"""CSL-JSON entries, as Zotero and Pandoc write them."""

import html
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from provlsp.core.jsondoc import JsonDocument, parse_json
from provlsp.core.text import Location, TextFile
from provlsp.prose.entries import Found, entry_source
from provlsp.prose.listings import iso_date
from provlsp.prose.model import Entry, Problem, Source

_KINDS = {
    "article-journal": "article",
    "paper-conference": "inproceedings",
    "chapter": "incollection",
    "book": "book",
    "report": "techreport",
    "thesis": "phdthesis",
    "webpage": "online",
    "post-weblog": "online",
}
_FIELDS = {
    "title": "title",
    "authors": "author",
    "year": "issued",
    "venue": "container-title",
    "doi": "DOI",
    "url": "URL",
}

Path = list[str | int]


def read_csl(file: TextFile) -> Found:
    found: Found = {}, [], []
    keys, repeated, problems = found
    if not file.path.lower().endswith(".json"):
        problems.append(Problem("unreadable", file.line(0), "CSL-YAML is not read. Export it as CSL-JSON or BibTeX."))
        return found
    document = file.derive(parse_json)
    problems += [Problem("unreadable", file.at(each.start, each.end), each.message) for each in document.problems]
    value = document.value
    top = [name for name in ("references", "items") if isinstance(value, dict) and name in value][:1]
    items = value[top[0]] if top else value
    if not isinstance(items, list):
        message = "This is not CSL-JSON, which is a list of works. Export the bibliography again, or name another file."
        problems += [] if problems else [Problem("unreadable", document.locate(), message)]
        return found
    for number, item in enumerate(items):
        path: Path = [*top, number]
        if not isinstance(item, dict) or not item.keys() & {"title", "DOI", "URL"}:
            problems.append(
                Problem("unreadable", document.locate(path), "This entry has no title, DOI or URL. Add one.")
            )
            continue
        key = str(item.get("id", item.get("citation-key", number + 1)))
        identity = f"entry:{key}" + (f" {len(repeated) + 2}" if key in keys else "")
        make = cache(partial(csl_source, item, key, identity, partial(_place, document, path)))
        repeated.append(make) if key in keys else keys.setdefault(key, make)
        if isinstance(item.get("citation-key"), str) and item["citation-key"] != key and keys.get(key) is make:
            keys.setdefault(item["citation-key"], make)
    return found


def _place(document: JsonDocument, entry: Path, path: Path) -> Location:
    file, start, end = document.span([*entry, *path])
    edge = file.text[start : start + 1] == '"'
    return file.at(start + edge, end - edge)


def csl_source(item: dict[str, Any], key: str, identity: str, place: Callable[[Path], Location]) -> Source:
    places = {field: place([name]) for field, name in _FIELDS.items() if item.get(name)}
    issued = _date(item.get("issued"))
    year = re.search(r"\d{4}", issued)
    if year and (at := places["year"].text.find(year[0])) >= 0:
        places["year"] = places["year"].source.at(places["year"].start + at, places["year"].start + at + 4)
    people = item.get("author") or item.get("editor")
    names = [_name(each) for each in people] if isinstance(people, list) else []
    authors = tuple(name for name in names if name and name not in ("others", "et al."))
    kind, title, venue = (_text(item.get(name)) for name in ("type", "title", "container-title"))
    has_more, when = len(authors) < len(names), int(year[0]) if year else None
    entry = Entry(
        _KINDS.get(kind.lower(), "misc"),
        title or None,
        authors,
        has_more,
        when,
        venue or None,
        places,
        place([]),
        "csl-json",
    )
    prefixes = {"URL": "", "DOI": "", "PMID": "pmid:", "number": ""}
    written = [(prefix + str(item[name]), place([name])) for name, prefix in prefixes.items() if name in item]
    return entry_source(key, identity, entry, written, iso_date(_date(item.get("accessed"))))


def _text(value: Any) -> str:
    value = value[0] if isinstance(value, list) and value else value
    text = f"{value:g}" if isinstance(value, float) else str(value) if isinstance(value, str | int) else ""
    return " ".join(html.unescape(re.sub(r"</?(?:i|b|su[bp]|span)\b[^<>]*>", "", text)).split())


def _name(person: Any) -> str:
    if not isinstance(person, dict):
        return _text(person)
    family = " ".join(
        filter(None, (_text(person.get(part)) for part in ("dropping-particle", "non-dropping-particle", "family")))
    )
    return ", ".join(filter(None, (family, _text(person.get("given"))))) or _text(person.get("literal"))


def _date(value: Any) -> str:
    if not isinstance(value, dict):
        return _text(value)
    parts = value.get("date-parts")
    if isinstance(parts, list) and parts and isinstance(parts[0], list):
        return "-".join(_text(part).zfill(2) for part in parts[0])
    return _text(value.get("raw") or value.get("literal"))
