"""Completion in overrides, cards and research.yaml."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from provlsp.cards import catalog
from provlsp.cards.audit.auditing import audit_cards
from provlsp.cards.audit.contents import Contents
from provlsp.cards.model.config import AUDIT_BLOCK, Block, Threshold, Thresholds
from provlsp.cards.model.models import SEVERITY_NAMES, SOURCE_TYPES, Extractor, Override, Relevance
from provlsp.core.editor import Completion
from provlsp.core.jsondoc import Cursor, JsonDocument, to_json
from provlsp.core.text import Location, TextFile

_CHOICES: Mapping[str, tuple[str, ...]] = {
    "source_type": SOURCE_TYPES,
    "new_source_type": SOURCE_TYPES,
    "previous_source_type": SOURCE_TYPES,
    "relevance": get_args(Relevance),
    "extracted_by": get_args(Extractor),
}
_SEVERITY_SUMMARIES = {rule.name.replace("-", "_"): rule.summary.replace("`", "") for rule in catalog.RULES}
_YAML_KEY = re.compile(r"( *)([\w-]*)")


def in_override(packs: Sequence[Contents], document: JsonDocument, offset: int, depth: int) -> Iterator[Completion]:
    """`depth` is how far down the entries lie: 1 in a proposal, 0 on a line of the ledger."""
    cursor = document.cursor(offset)
    if cursor is None or len(cursor.path) < depth:
        return
    entry, inside = _entry_at(document, cursor.path[:depth]), cursor.path[depth:]
    where = _replaced(cursor, offset)
    audited = (each for pack in packs for each in audit_cards(pack))
    if cursor.on_key and not inside:
        has_colon = document.source.text[where.end :].lstrip(" \t").startswith(":")
        for key, field in Override.model_fields.items():
            if key not in entry or key == cursor.text:
                text = to_json(key) + ("" if has_colon else ": ")
                yield Completion(key, where, text, "key", documentation=field.description or "")
    elif inside == ("source_id",):
        for each in audited:
            card = each.card.fields
            yield Completion(
                card.source_id, where, to_json(card.source_id), "reference", card.title, f"{each.kind}: {card.url}"
            )
    elif inside == ("new_publisher",):
        for name in sorted({each.publisher for each in audited if each.publisher}):
            yield Completion(name, where, to_json(name), detail="a publisher in this pack")
    elif inside[:1] == ("clear_severities",) and not cursor.on_key:
        listed = entry.get("clear_severities") if len(inside) > 1 else None
        for name in SEVERITY_NAMES:
            if name == cursor.text or not (isinstance(listed, list) and name in listed):
                text = to_json(name if len(inside) > 1 else [name])
                yield Completion(name, where, text, documentation=_SEVERITY_SUMMARIES[name])
    elif len(inside) == 1:
        yield from _choices(cursor, where)


def in_card(document: JsonDocument, offset: int) -> Iterator[Completion]:
    cursor = document.cursor(offset)
    if cursor and len(cursor.path) == 1:
        yield from _choices(cursor, _replaced(cursor, offset))


def _choices(cursor: Cursor, where: Location) -> Iterator[Completion]:
    for choice in () if cursor.on_key else _CHOICES.get(str(cursor.path[-1]), ()):
        yield Completion(choice, where, to_json(choice))


def _replaced(cursor: Cursor, offset: int) -> Location:
    """A string that is not closed runs to the end of its line, taking commas and brackets that must stay."""
    token = cursor.location.text
    is_open = token.startswith('"') and (len(token) == 1 or not token.endswith('"'))
    return cursor.location._replace(end=offset) if is_open else cursor.location


def _entry_at(document: JsonDocument, path: tuple[str | int, ...]) -> Mapping[str, Any]:
    value = document.value
    for step in path:
        value = value[step] if isinstance(value, list) and isinstance(step, int) and step < len(value) else None
    return value if isinstance(value, dict) else {}


def in_config(source: TextFile, offset: int) -> Iterator[Completion]:
    """It goes by indentation, because YAML with a key half typed does not parse."""
    number, column = source.position(offset)
    line = source.line(number)
    typed = _YAML_KEY.match(line.text)
    if typed is None or not typed.end(1) <= column <= typed.end():
        return
    parents, indent = list[str](), typed.end(1)
    while indent and number:
        number -= 1
        above = _YAML_KEY.match(source.line(number).text)
        if above and above[2] and above.end(1) < indent:
            parents.insert(0, above[2])
            indent = above.end(1)
    block: Block | Threshold | None = {"audit": AUDIT_BLOCK}
    for name in parents:
        block = block.get(name) if isinstance(block, Mapping) else None
    where, has_colon = source.at(line.start + typed.end(1), line.start + typed.end()), ":" in line.text
    for name, inner in block.items() if isinstance(block, Mapping) else ():
        if isinstance(inner, Threshold):
            default = f"{getattr(Thresholds(), name):g}"
            yield Completion(
                name, where, name if has_colon else f"{name}: {default}", "key", f"default {default}", inner.meaning
            )
        else:
            yield Completion(name, where, name if has_colon else f"{name}:", "key")
