"""BibTeX and BibLaTeX entries, by bibtexparser, with the place of each value."""

import logging
import re
import unicodedata
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any

from bibtexparser import model
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names
from bibtexparser.splitter import Splitter

from provlsp.core.text import Location, TextFile
from provlsp.prose.addresses import written_addresses
from provlsp.prose.blocks import REMEMBERED, with_line_feeds
from provlsp.prose.entries import Found, entry_source
from provlsp.prose.listings import iso_date
from provlsp.prose.model import Entry, Problem, Source

# Its complaints become findings.
logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)

_FIELDS = {
    "title": ("title",),
    "authors": ("author", "editor"),
    "year": ("year", "date"),
    "venue": ("journal", "journaltitle", "booktitle"),
    "doi": ("doi",),
    "url": ("url",),
}
_START = re.compile(r"^[ \t]*(?=@\w+\s*[{(])", re.MULTILINE)
_RUN_ON = re.compile(r"[}\"\d]\s*\n\s*\w+\s*=\s*[{\"\d]")
_COMMENT = re.compile(r"^[ \t]*%.*", re.MULTILINE)


def read_bibtex(file: TextFile) -> Found:
    found: Found = {}, [], []
    keys, repeated, problems = found
    strings: dict[str, str] = {}
    text = _COMMENT.sub(lambda line: " " * len(line[0]), with_line_feeds(file.text))
    starts = [0, *(each.end() for each in _START.finditer(text)), len(text)]
    for start, end in pairwise(starts):
        for offset, block in _blocks(text[start:end]):
            location = file.at(start + offset, start + offset + len(block.raw.rstrip()))
            block = getattr(block, "ignore_error_block", None) or block  # noqa: PLW2901
            if isinstance(block, model.String):
                strings[block.key.lower()] = _joined(block.value, strings)
            elif isinstance(block, model.Entry) and all(map(_is_one_field, block.fields)):
                identity = f"entry:{block.key}" + (f" {len(repeated) + 2}" if block.key in keys else "")
                make = cache(partial(_source, block, identity, location, strings))
                repeated.append(make) if block.key in keys else keys.setdefault(block.key, make)
            elif isinstance(block, model.Entry | model.ParsingFailedBlock):
                message = (
                    "This entry cannot be read. Check that its braces are closed, and that a comma follows each field."
                )
                problems.append(Problem("unreadable", file.line(location.line_number - 1), message))
    return found


def _is_one_field(field: Any) -> bool:
    """Where a comma is missing, the parser takes all up to the next one for a name or a value."""
    return len(field.key.split()) == 1 and not _RUN_ON.search(field.value)


@lru_cache(4 * REMEMBERED)
def _blocks(text: str) -> list[tuple[int, Any]]:
    """An entry at a time, so that an edit has only its own parsed again."""
    blocks, at = [], 0
    for block in Splitter(text).split().blocks:
        at = max(text.find(block.raw or "", at), at)
        blocks.append((at, block))
    return blocks


def _joined(value: str, strings: dict[str, str]) -> str:
    """A value without its delimiters, with its macros filled in and its parts put together."""
    parts, depth, start, in_quotes = [], 0, 0, False
    for mark in re.finditer(r'\\.|[{}"#]', value + "#"):
        depth += (mark[0] == "{") - (mark[0] == "}")
        in_quotes ^= mark[0] == '"' and not depth
        if mark[0] == "#" and (mark.start() == len(value) or not (depth or in_quotes)):
            part, start = value[start : mark.start()].strip(), mark.end()
            unknown = "" if re.fullmatch(r"[A-Za-z][\w-]*", part) else part  # a macro of another file's is no value
            parts.append(part[1:-1] if part[:1] in ('"', "{") else strings.get(part.lower(), unknown))
    return "".join(parts)[:100_000]


@lru_cache(4 * REMEMBERED)
def _plain(value: str) -> str:
    value = re.sub(r"(?<!\\)([%&])", r"\\\1", value)
    if "\\" in value or "$" in value:
        from provlsp.prose.tex_text import TexError, tex_text

        try:
            value = tex_text(value).body.text
        except TexError:
            return value
    else:
        value = re.sub("[{}]", "", value).replace("~", " ").replace("---", "—").replace("--", "–")
    return unicodedata.normalize("NFC", " ".join(value.replace("``", "“").replace("''", "”").split()))


@lru_cache(4 * REMEMBERED)
def _name(written: str) -> str:
    parts = parse_single_name_into_parts(written, strict=False)
    family, given = _plain(" ".join(parts.von + parts.last)), _plain(" ".join(parts.first))
    return f"{family}, {given}" if given else family


def _source(block: Any, identity: str, location: Location, strings: dict[str, str]) -> Source:
    values: dict[str, str] = {}
    places: dict[str, Location] = {}
    at = block.raw.find(",")
    for field in block.fields:
        at = max(block.raw.find(field.value, block.raw.find("=", at)), at)
        edge = len(field.value) > 1 and field.value[0] + field.value[-1] in ("{}", '""')
        name = field.key.lower()
        if name not in values and (value := _joined(field.value, strings).strip()):
            values[name] = value
            places[name] = location.source.at(location.start + at + edge, location.start + at + len(field.value) - edge)
        at += len(field.value)
    chosen = {field: name for field, names in _FIELDS.items() for name in reversed(names) if name in values}
    title, venue = (_plain(values[chosen[field]]) if field in chosen else None for field in ("title", "venue"))
    if title and "subtitle" in values:
        title = f"{title}: {_plain(values['subtitle'])}"
    people = " ".join(values[chosen["authors"]].split()) if "authors" in chosen else ""
    people, others = re.subn(r"(?i),?(?: and)? \{?(?:others|et\.? al\.?)\}?\Z", "", people)
    authors = tuple(filter(None, map(_name, split_multiple_persons_names(people))))
    year = re.search(r"\d{4}", values[chosen["year"]]) if "year" in chosen else None
    own = {field: places[name] for field, name in chosen.items()}
    if year and (inside := own["year"].text.find(year[0])) >= 0:
        own["year"] = location.source.at(own["year"].start + inside, own["year"].start + inside + 4)
    entry = Entry(
        block.entry_type.lower(),
        title,
        authors,
        bool(others),
        int(year[0]) if year else None,
        venue,
        own,
        location,
        "bibtex",
    )
    return entry_source(block.key, identity, entry, _addresses(values, places), iso_date(values.get("urldate", "")))


def _addresses(values: dict[str, str], places: dict[str, Location]) -> list[tuple[str, Location]]:
    found = []
    archive = (values.get("archiveprefix") or values.get("eprinttype") or "arxiv").lower()
    prefixes = {"eprint": f"{archive}:", "pmid": "pmid:"}
    for name in ("url", "doi", "eprint", "pmid", "howpublished", "note", "journal", "volume"):
        text = re.sub(r"\\url|\\(?=[\W_])|[{}]", "", values.get(name, "").replace("}{", "} {"))
        text = re.sub(r"\Aabs/", "arXiv:", text)
        if name == "doi" and text:
            found.append((text, places[name]))
        if text and ":" not in text:
            text = prefixes.get(name, "") + text
        for start, end in written_addresses(text):
            place = places[name]
            at = place.text.find(text[start:end])
            found.append(
                (
                    text[start:end],
                    place.source.at(place.start + at, place.start + at + end - start) if at >= 0 else place,
                )
            )
    return found
