"""Adding a document's citations to a manifest, without touching what is there."""

import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote

from provlsp.core.edits import edited
from provlsp.core.files import Files, Unreadable, read_source
from provlsp.core.jsondoc import JsonDocument, error_at
from provlsp.core.text import TextFile
from provlsp.core.wording import clipped
from provlsp.core.writing import Write, locked, write_all
from provlsp.prose.addresses import doi_in
from provlsp.prose.model import Citation, Format, Quotation
from provlsp.prose.reader import format_of, read_document

Entry = dict[str, Any]

_TYPOGRAPHY = re.compile("['\"‘’“”–—]")


@dataclass
class Draft:
    added: list[Entry] = field(default_factory=list)
    already_listed: int = 0
    unsourced: list[tuple[int | None, str]] = field(default_factory=list)  # line from 1, quotation


def extract(document: TextFile, manifest_path: str) -> Draft:
    with locked(os.path.dirname(manifest_path)):
        manifest = read_source(manifest_path)
        if isinstance(manifest, Unreadable) and manifest.cause != "missing":
            raise manifest.error()
        if isinstance(manifest, Unreadable) or not manifest.text.strip():
            draft = draft_entries(document, [])
            text = json.dumps({"refs": draft.added}, indent=2, ensure_ascii=False) + "\n"
            write = (
                Write.updating(manifest, text)
                if isinstance(manifest, TextFile)
                else Write.creating(manifest_path, text)
            )
        else:
            parsed = JsonDocument(manifest)
            draft = draft_entries(document, _entries_of(parsed))
            write = Write.updating(manifest, _with_entries(parsed, draft.added))
        if draft.added:
            write_all([write])
    return draft


def draft_entries(document: TextFile, existing: list[Entry]) -> Draft:
    read = read_document(Files(buffers={document.path: document}), document.path, (), _format(document.path))
    if isinstance(read, Unreadable):
        raise read.error()
    draft = Draft()
    candidates = [_doi_entry(source.doi) for source in read.sources if source.doi]
    for quotation, text, url in linked_quotations(read.citations, read.uncited):
        if url:
            candidates.append(_quotation_entry(text, url))
        else:
            is_here = quotation.location.source is document
            draft.unsourced.append((quotation.location.line_number if is_here else None, text))
    listed = {identity for entry in existing for identity in _identities(entry)}
    ids = {entry["id"] for entry in existing if isinstance(entry.get("id"), str)}
    seen = set()
    for entry in candidates:
        (identity,) = _identities(entry)
        if identity in seen:
            continue
        seen.add(identity)
        # An id is made from its citation, so it also recognises a draft that has since been corrected.
        if identity in listed or entry["id"] in ids:
            draft.already_listed += 1
        else:
            draft.added.append(entry)
    return draft


def _format(path: str) -> Format:
    return "latex" if format_of(path) == "latex" else "markdown"


def linked_quotations(
    citations: Iterable[Citation], uncited: Iterable[Quotation]
) -> Iterator[tuple[Quotation, str, str | None]]:
    """Each quotation in the order written, with the words to look for and the likeliest of its addresses."""
    quotations = [*(quotation for citation in citations for quotation in citation.quotations), *uncited]
    for quotation in sorted(quotations, key=lambda each: (each.location.source.path, each.location.start)):
        urls = (each.url or (each.doi and "https://doi.org/" + quote(each.doi, "/():;")) for each in quotation.sources)
        if text := _own_words(quotation):
            yield quotation, text, next(filter(None, urls), None)


def _own_words(quotation: Quotation) -> str:
    """Without [sic], the brackets of [t]his, and a gap at either end. A whole sentence keeps its full stop."""
    text = re.sub(r"(?i) ?\[sic\]|(?<!\w)\[([^\W\d])\](?=\w)", r"\1", " ".join(quotation.text.split()))
    text = re.sub(r"^\[?(?:…|\.\.\.)\]? ?| ?\[?(?:…|\.\.\.)\]?\.?$", "", text).rstrip(",;: ")
    file, _, end = quotation.location
    return text + "." if text[:1].isupper() and file.text.startswith(".", end) else text


def _doi_entry(doi: str) -> Entry:
    name = _make_id(f"doi {doi}", 8, doi.lower())
    return {"id": name, "label": f"doi:{doi}", "source": "crossref-doi", "locator": {"doi": doi}}


def _quotation_entry(text: str, url: str) -> Entry:
    name = _make_id(f"quote {text}", 5, "\n".join(_quotation_identity(text, url)))
    entry: Entry = {"id": name, "label": clipped(text, 60), "source": "generic-html", "locator": {"url": url}}
    if _TYPOGRAPHY.search(text):
        entry["profile"] = "latin"  # pages and writers seldom agree on the style of an apostrophe or a dash
    return entry | {"assert": {"contains": text}}


def _make_id(text: str, words: int, identity: str) -> str:
    plain = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain)[:words])[:48].rstrip("-")
    return f"{stem}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}"


def _identities(entry: Entry) -> Iterator[tuple[str, str]]:
    """What an entry checks, however it is spelt. The entry may be of any shape."""
    locator, assertions = entry.get("locator"), entry.get("assert")
    if not isinstance(locator, dict):
        return
    doi, url = locator.get("doi"), locator.get("url")
    if entry.get("source") == "crossref-doi" and isinstance(doi, str):
        yield "doi", (doi_in(doi) or doi).strip().lower().removeprefix("doi:")
    for assertion in assertions if isinstance(assertions, list) else [assertions]:
        if isinstance(url, str) and isinstance(assertion, dict):
            texts = assertion.get("contains"), assertion.get("equals")
            yield from (_quotation_identity(text, url) for text in texts if isinstance(text, str))


def _quotation_identity(text: str, url: str) -> tuple[str, str]:
    words = unicodedata.normalize("NFC", " ".join(text.split())).rstrip(".,")
    return unquote(url.partition("#")[0]), re.sub("['\"‘’“”]", "'", words)


def _entries_of(manifest: JsonDocument) -> list[Entry]:
    value = manifest.require()
    path = ["refs"] if isinstance(value, dict) else []
    if isinstance(value, dict) and value.keys() <= {"meta", "$schema"}:
        return []
    entries = value.get("refs") if isinstance(value, dict) else value
    if not isinstance(entries, list):
        raise error_at(manifest.locate(path), 'A manifest is {"refs": [...]} or a list. Mend it, or name another file.')
    for number, entry in enumerate(entries):
        if not isinstance(entry, dict):
            raise error_at(manifest.locate([*path, number]), "A reference must be an object. Mend or remove this one.")
    if entries and not any("source" in entry or "locator" in entry for entry in entries):
        raise error_at(manifest.locate(path), "No entry has a source, so this is not a manifest. Name another file.")
    return entries


def _with_entries(manifest: JsonDocument, entries: list[Entry]) -> str:
    if isinstance(manifest.value, list):
        edit = manifest.add_items([], entries)
    elif "refs" in manifest.value:
        edit = manifest.add_items(["refs"], entries)
    else:
        edit = manifest.add_member([], "refs", entries)
    return edited(manifest.source, [edit])
