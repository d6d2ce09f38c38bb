"""A pack's files as one check or command sees them, each read when it is first needed."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from provlsp.cards.audit.bodies import Body, examine
from provlsp.cards.audit.body_checks import word_cap
from provlsp.cards.catalog import INVALID_CARD, UNPORTABLE_FILE
from provlsp.cards.layout import PackPaths
from provlsp.cards.model.config import Config, parse_config
from provlsp.cards.model.overrides import (
    NO_OVERRIDES,
    Entry,
    InEffect,
    Overrides,
    decision,
    effective_view,
    parse_ledger,
)
from provlsp.cards.model.records import Card, CardFile, Fetch, FetchLog, id_in_name, parse_card, parse_log
from provlsp.core.catalog import UNSAFE_PATH
from provlsp.core.files import Files, Unreadable, is_within, read_source
from provlsp.core.findings import Finding
from provlsp.core.limits import MAX_NESTING
from provlsp.core.settings import Settings
from provlsp.core.text import TextFile
from provlsp.core.wording import quoted


class CachedBody(NamedTuple):
    """`lack` says why there is no body, or why this one settles nothing. `fault` is set if that is a finding."""

    body: Body | None = None
    path: str | None = None
    lack: str = ""
    fault: Finding | None = None


class Contents:
    def __init__(self, layout: PackPaths, files: Files, settings: Settings) -> None:
        self.layout = layout
        self.files = files
        self.settings = settings
        self._links: dict[str, str | None] = {}

    @property
    def is_frozen(self) -> bool:
        return self.files.kind(self.layout.freeze_receipt) is not None

    @cached_property
    def config(self) -> Config:
        source = self.open(self.layout.config)
        if isinstance(source, TextFile):
            return source.derive(parse_config)
        return Config(findings=(source,) if source else ())

    @cached_property
    def log(self) -> FetchLog:
        source = self.open(self.layout.log)
        return (
            source.derive(parse_log)
            if isinstance(source, TextFile)
            else FetchLog({}, [source] if source else [], set())
        )

    @cached_property
    def ledger(self) -> Overrides:
        source = self.open(self.layout.overrides)
        if isinstance(source, TextFile):
            return source.derive(parse_ledger)
        faults = [source] if source else []
        return Overrides([], [], faults, faults)

    @cached_property
    def in_effect(self) -> dict[str, InEffect]:
        return effective_view(self.ledger.usable)

    @cached_property
    def folder_fault(self) -> Finding | None:
        """Why the cards cannot be listed."""
        if link := self._link_to(self.layout.cards):
            return self._link_finding(link)
        names = self.files.listing(self.layout.cards)
        return names.finding() if isinstance(names, Unreadable) else None

    @cached_property
    def card_files(self) -> list[CardFile]:
        """By name. Hidden files are an editor's or a system's, not cards."""
        names = self.files.listing(self.layout.cards)
        if self.folder_fault or isinstance(names, Unreadable):
            return []
        return [self.card_file(os.path.join(self.layout.cards, name)) for name in sorted(names) if is_card_name(name)]

    def card_file(self, path: str) -> CardFile:
        source = self.open(path) or INVALID_CARD.at(TextFile(path, "").at(), "This card has just been removed.")
        if isinstance(source, TextFile):
            return source.derive(parse_card)
        return CardFile(id_in_name(path), path, None, [source._replace(subject=id_in_name(path))])

    @cached_property
    def by_id(self) -> dict[str, CardFile]:
        """Of two files with one id, the one that is named after it."""
        return {each.id: each for each in sorted(self.card_files, key=lambda each: id_in_name(each.path) == each.id)}

    def card(self, source_id: str | None) -> Card | None:
        found = self.by_id.get(source_id or "")
        return found.card if found else None

    def has_recorded(self, entry: Entry) -> bool:
        """Whether the ledger already has this change for this reason."""
        own = self.in_effect.get(entry.source_id or "", NO_OVERRIDES).entries
        return any(decision(other) == decision(entry) for other in own)

    def open(self, path: str) -> TextFile | Finding | None:
        """A file of the pack; a finding if it cannot or may not be read; None if it is absent."""
        if link := self._link_to(path):
            return self._link_finding(link)
        source = self.files.read(path)
        if isinstance(source, Unreadable):
            return None if source.cause == "missing" else source.finding()
        return source

    def cached_body(self, fetch: Fetch | None) -> CachedBody:
        if fetch is None:
            return CachedBody(lack="no entry in the fetch log")
        entry = fetch.fields
        if not entry.raw_text_path:
            return CachedBody(lack="no cached body")
        path = self.body_path(entry.raw_text_path)
        if path is None:
            message = f"{quoted(entry.raw_text_path)} leaves the pack or passes a symbolic link, so it is not read. "
            fault = UNSAFE_PATH.at(
                fetch.at("raw_text_path"), message + "Keep the body in evidence/raw.", entry.source_id
            )
            return CachedBody(lack="a cached body that may not be read", fault=fault)
        cap = word_cap(self.config.thresholds)
        body = self.files.summarise(path, examine, entry.content_type or "", entry.sha256 or "", cap)
        if not isinstance(body, Unreadable):
            return CachedBody(body, path, "" if body.has_prose else "a cached body with no text")
        if body.cause == "missing":
            return CachedBody(lack="no cached body")
        fault = body._replace(path=path).finding(fetch.at("raw_text_path"), entry.source_id)
        return CachedBody(lack="a cached body that cannot be read", fault=fault)

    def body_path(self, written: str) -> str | None:
        """Where a log's `raw_text_path` leads, unless that is out of bounds. Packs made on Windows use backslashes."""
        relative = written.replace("\\", "/")
        if re.match(r"/|[A-Za-z]:", relative) or relative.count("/") > MAX_NESTING:
            return None
        path = os.path.normpath(os.path.join(self.layout.root, relative))
        return path if is_within(path, self.layout.root) and not self._link_to(path) else None

    def encoding_faults(self) -> Iterator[Finding]:
        for path in (self.layout.log, self.layout.overrides, *(each.path for each in self.card_files)):
            # A buffer does not know how its file is saved.
            saved = None if self._link_to(path) else self.files.disk.load(path, read_source)
            if isinstance(saved, TextFile) and (form := saved.derive(_unportable_form)):
                source = self.files.buffers.get(path, saved)
                message = f"research-os cannot read this file, which is saved {form}. Save it as plain UTF-8, with LF."
                yield UNPORTABLE_FILE.at(source.at(), message)

    def _link_to(self, path: str) -> str | None:
        """The first symbolic link on the way from the pack's root down to `path`."""
        if len(path) <= len(self.layout.root):
            return None
        folder = path.rpartition(os.sep)[0]
        if folder not in self._links:
            self._links[folder] = self._link_to(folder)
        return self._links[folder] or (path if self.files.disk.load(path, os.path.islink) else None)

    def _link_finding(self, link: str) -> Finding:
        message = (
            f"{self.layout.relative(link)} is a symbolic link, so it is not read. Put the real thing in its place."
        )
        return UNSAFE_PATH.at(TextFile(link, "").at(), message)


def is_card_name(name: str) -> bool:
    return name.lower().endswith(".json") and not name.startswith(".")


def _unportable_form(source: TextFile) -> str | None:
    if source.codec != "utf-8":
        return f"as {source.codec.upper()}"
    if source.mark:
        return "with a byte-order mark"
    if source.path.endswith(".jsonl") and re.search(r"\r(?!\n|\Z)", source.text):
        return "with lines that end in CR alone"
    return None
