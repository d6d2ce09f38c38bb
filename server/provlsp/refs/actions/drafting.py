"""Adding a document's citations to a manifest, without touching what is there."""

import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, product
from typing import Any
from urllib.parse import unquote

from provlsp.core.edits import edited
from provlsp.core.errors import UserError
from provlsp.core.files import Unreadable, read_source, shown
from provlsp.core.jsondoc import JsonDocument, error_at
from provlsp.core.text import TextFile
from provlsp.core.wording import clipped
from provlsp.core.writing import Write, locked, write_all
from provlsp.refs.actions.draft_citations import doi_in, find_dois, find_quotations
from provlsp.refs.actions.draft_markdown import read_passages

Entry = dict[str, Any]

_WORD = re.compile(r"[^\W_]+")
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
    try:
        passages = read_passages(document.text)
    except RecursionError:
        raise UserError(f"{shown(document.path)} is nested too deeply to be read as Markdown. Flatten it.") from None
    draft = Draft()
    candidates = [_doi_entry(doi) for passage in passages for doi in find_dois(passage)]
    lines = _LineFinder(document)
    for text, url in find_quotations(passages):
        line = lines.find(text)
        if url:
            candidates.append(_quotation_entry(text, url))
        else:
            draft.unsourced.append((line, text))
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


class _LineFinder:
    """mistune keeps no positions, so a quotation is found again by its first words, after the one before it."""

    def __init__(self, document: TextFile) -> None:
        self._document = document
        found = list(_WORD.finditer(document.text))
        self._words = f" {' '.join(word[0] for word in found)} "
        starts = accumulate((len(word[0]) + 1 for word in found), initial=0)
        self._offsets = dict(zip(starts, (word.start() for word in found), strict=False))
        self._next = 0

    def find(self, quotation: str) -> int | None:
        words = _WORD.findall(quotation)
        # Markup may stand among the first words, and footnotes are read last wherever they are written.
        for length, start in product((8, 3), (self._next, 0)):
            at = self._words.find(f" {' '.join(words[:length])} ", start)
            if at in self._offsets:
                self._next = at + 1
                return self._document.position(self._offsets[at])[0] + 1
        return None
