"""From a sound settings table to `Settings`.

Importing pydantic takes several times as long as a small check. So a table that is plainly sound is taken as it is, and
only the others go to `settings_file`, which defines the format and says what is wrong.
"""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any

from provlsp.core import gate_rules
from provlsp.core.catalog import INTERNAL_ERROR, INVALID_SETTINGS
from provlsp.core.findings import Rule
from provlsp.core.settings import ClassifierRule, DocumentSettings, Settings
from provlsp.core.text import TextFile

FIXED_RULES = (INTERNAL_ERROR.name, INVALID_SETTINGS.name, gate_rules.EVIDENCE_WEAKENED.name)


def settings_from(source: TextFile, table: Mapping[str, Any]) -> Settings:
    settings = Settings(
        source=source,
        exclude=tuple(table.get("exclude", ())),
        levels=dict(table.get("rules", {})),
        silenced={(entry["rule"], entry["id"]): entry["reason"] for entry in table.get("silence", ())},
        classifier=tuple(
            ClassifierRule(*map(entry.get, ("host", "prefix", "type", "publisher", "flag")))
            for entry in table.get("classifier", ())
        ),
        contact=table.get("contact"),
    )
    settings.documents = DocumentSettings(
        tuple(table.get("documents", ())), table.get("store_texts", True), table.get("model", False)
    )
    return settings


def is_adjustable(name: object) -> bool:
    return _rule(name) is not None and name not in FIXED_RULES


def is_header_safe(contact: str) -> bool:
    return contact.isascii() and contact.isprintable() and bool(contact.strip())


def level_of(rule: str, levels: Mapping[str, str]) -> str:
    found = _rule(rule)
    return levels.get(rule, found.severity if found else "error")


def is_plainly_sound(table: object) -> bool:
    if not isinstance(table, dict) or not all(key in _PLAIN and _PLAIN[key](value) for key, value in table.items()):
        return False
    return all(level_of(entry["rule"], table.get("rules", {})) != "error" for entry in table.get("silence", ()))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_silence(entry: object) -> bool:
    if not isinstance(entry, dict) or entry.keys() != {"rule", "id", "reason"}:
        return False
    return all(map(_is_text, entry.values())) and is_adjustable(entry["rule"])


def _list_of(is_item: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: isinstance(value, list) and all(map(is_item, value))


def _are_levels(value: object) -> bool:
    levels = ("error", "warning", "info", "off")
    return isinstance(value, dict) and all(is_adjustable(rule) and level in levels for rule, level in value.items())


_PLAIN: dict[str, Callable[[Any], bool]] = {
    "exclude": _list_of(_is_text),
    "documents": _list_of(_is_text),
    "store_texts": lambda value: isinstance(value, bool),
    "model": lambda value: isinstance(value, bool) or _is_text(value),
    "contact": lambda value: isinstance(value, str) and is_header_safe(value),
    "rules": _are_levels,
    "silence": _list_of(_is_silence),
}


def _rule(name: object) -> Rule | None:
    """The rules for documents come last: they stand beside their checks, which take longer to import than most runs."""
    from provlsp.core.catalog import RULES
    from provlsp.engine.formats import FORMATS

    groups = chain([RULES, gate_rules.RULES], (each.rules() for each in reversed(FORMATS.values())))
    return next((rule for rules in groups for rule in rules if rule.name == name), None)
