"""Hover, navigation, lenses and actions in a pack's files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from provlsp.cards.audit.auditing import SETTLED_KINDS, audit_card
from provlsp.cards.audit.contents import Contents, is_card_name
from provlsp.cards.editor import completion
from provlsp.cards.editor.evidence import audit_facts
from provlsp.cards.layout import APPLY, AUDIT, REBUILD, PackPaths
from provlsp.cards.model.discovery import is_proposal_in, proposals_in
from provlsp.cards.model.overrides import Entry, changes_in, parse_ledger, parse_proposal
from provlsp.cards.model.records import Card, CardFile, parse_card
from provlsp.cards.rules import findings as rules
from provlsp.cards.rules.drafts import Drafts
from provlsp.core.context import Context
from provlsp.core.editor import Action, Completion, Editor, Hover, Link, Symbol
from provlsp.core.escape import for_markdown, is_web_url, markdown_link
from provlsp.core.jsondoc import JsonDocument, parse_json
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import clipped

_SOURCE_ID = re.compile(r"\bsrc_[0-9a-f]{12}\b")
_ID_LENGTH = 16
_LINKED_VALUE = re.compile(r'"(url|final_url|requested_url|raw_text_path)"\s*:\s*"([^"\\\r\n]+)"')

Role = Literal["card", "proposal", "ledger", "log", "config", "report"]


class PackEditor(Editor):
    """`loose` is a proposal outside the pack. It is then the only file served, for any number of packs."""

    def __init__(self, layouts: Sequence[PackPaths], context: Context, loose: str | None = None) -> None:
        self._context = context
        self._loose = loose
        self._packs = [Contents(layout, context.files, context.settings) for layout in layouts]
        self._pack = self._packs[0] if layouts else None

    def _role(self, source: TextFile) -> Role | None:
        if self._loose or self._pack is None:
            return "proposal" if source.path == self._loose else None
        layout, (folder, name) = self._pack.layout, os.path.split(source.path)
        roles: dict[str, Role] = {
            layout.overrides: "ledger",
            layout.log: "log",
            layout.config: "config",
            layout.rebuilds: "report",
            layout.json_report: "report",
            layout.markdown_report: "report",
        }
        if folder == layout.cards:
            return "card" if is_card_name(name) else None
        return roles.get(source.path) or (
            "proposal" if is_proposal_in(layout, self._context.files, source.path) else None
        )

    def _named_at(self, source: TextFile, offset: int) -> tuple[Location, CardFile] | None:
        start = max(0, offset - _ID_LENGTH)
        for found in _SOURCE_ID.finditer(source.text, start, offset + _ID_LENGTH + 1):
            if self._pack and found.start() <= offset <= found.end() and found[0] in self._pack.by_id:
                return source.at(*found.span()), self._pack.by_id[found[0]]
        return None

    def hover(self, source: TextFile, offset: int) -> Hover | None:
        named = self._named_at(source, offset)
        if named is None or self._pack is None:
            return None
        where, file = named
        if file.card:
            return Hover(where, _described(self._pack, file.card))
        faults = "\n".join(f"- {for_markdown(finding.message)}" for finding in file.findings[:5])
        return Hover(where, f"This card is broken, and was not audited.\n\n{faults}")

    def definition(self, source: TextFile, offset: int) -> Location | None:
        named = self._named_at(source, offset)
        return _declaration(named[1]) if named else None

    def references(self, source: TextFile, offset: int, *, with_declaration: bool) -> Iterator[Location]:
        named = self._named_at(source, offset)
        if named is None or self._pack is None:
            return
        file, layout = named[1], self._pack.layout
        if with_declaration:
            yield _declaration(file)
        paths = [layout.log, layout.overrides, *proposals_in(layout, self._context), *filter(None, [self._loose])]
        for other in (self._context.files.read(path) for path in paths):
            if isinstance(other, TextFile):
                for found in re.finditer(f'(?<="){re.escape(file.id)}(?=")', other.text):
                    yield other.at(*found.span())

    def completions(self, source: TextFile, offset: int) -> Iterable[Completion]:
        match self._role(source):
            case "proposal":
                return completion.in_override(self._packs, source.derive(parse_json), offset, 1)
            case "ledger":
                line = source.line(source.position(offset)[0])
                return completion.in_override(self._packs, JsonDocument(source, line.start, line.end), offset, 0)
            case "card":
                return completion.in_card(source.derive(parse_json), offset)
            case "config":
                return completion.in_config(source, offset)
        return ()

    def symbols(self, source: TextFile) -> Iterator[Symbol]:
        role = self._role(source)
        if role == "card" and (card := source.derive(parse_card).card):
            yield Symbol(card.id, clipped(card.fields.title), card.document.span(), card.at("source_id"))
        elif role in ("proposal", "ledger"):
            parsed = source.derive(parse_proposal if role == "proposal" else parse_ledger)
            yield from (_symbol(entry) for entry in parsed.entries if entry.source_id and entry.source_id.strip())

    def links(self, source: TextFile) -> Iterator[Link]:
        role = self._role(source)
        for found in _LINKED_VALUE.finditer(source.text) if role else ():
            where, value = source.at(*found.span(2)), found[2]
            if found[1] != "raw_text_path":
                yield from [Link(where, value)] if is_web_url(value) else []
            elif role == "log" and self._pack and (path := self._pack.body_path(value)):
                yield from [Link(where, path)] if self._context.files.kind(path) == "file" else []

    def lenses(self, source: TextFile) -> list[Action]:
        role, top = self._role(source), source.line(0)
        if role is None or self._pack is None:
            return []
        offered = [("Apply these overrides", APPLY)] if role == "proposal" else []
        if not self._loose:
            offered += [("Audit pack", AUDIT), ("Rebuild cards", REBUILD)]
        frozen = self._pack.is_frozen
        return [Action(title, command, {}, top) for title, command in offered if command == AUDIT or not frozen]

    def actions(self, source: TextFile, offset: int) -> list[Action]:
        return self.lenses(source)


def _declaration(file: CardFile) -> Location:
    return file.card.at("source_id") if file.card else TextFile(file.path, "").at()


def _symbol(entry: Entry) -> Symbol:
    name = clipped(entry.source_id or "")
    return Symbol(name, ", ".join(changes_in(entry.values)), entry.document.span(entry.base), entry.at("source_id"))


def _described(pack: Contents, card: Card) -> str:
    audited, raw = audit_card(pack, card), card.fields
    messages = [] if audited.kind in SETTLED_KINDS else [rules.describe_kind(audited)[2]]
    others = (*rules.fetches([audited]), *rules.stale_waivers([audited], Drafts(pack, [])))
    messages += [finding.message for finding in others if not finding.mirror]
    return "\n".join(
        [
            f"**{for_markdown(clipped(raw.title, 200)) or card.id}**",
            "",
            markdown_link(raw.url),
            "",
            f"- Type: {_raw_and_effective(raw.source_type, audited.source_type)}",
            f"- Publisher: {_raw_and_effective(raw.publisher, audited.publisher)}",
            f"- Audit: `{audited.kind}`",
            *(f"- {for_markdown(message)}" for message in messages),
            *(f"- {label}: {for_markdown(clipped(text, 400))}" for label, text in audit_facts(audited)),
        ]
    )


def _raw_and_effective(raw: str | None, effective: str | None) -> str:
    before, after = ("*none*" if value is None else for_markdown(value) for value in (raw, effective))
    return f"{before}, as on the card" if raw == effective else f"**{after}** by override; the card has {before}"
