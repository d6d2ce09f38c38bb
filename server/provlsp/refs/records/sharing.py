"""Version 2 of records.json, in which each long text stands once. Checksums are of a record with its texts in place."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

VERSION = 2
_LONG = 4096


def shared(raws: Iterable[Any]) -> tuple[list[Any], dict[str, str]]:
    """The records without their long texts, and those by their SHA-256."""
    keys: dict[str, str] = {}

    def pointer(text: Any) -> Any:
        if not isinstance(text, str) or len(text) < _LONG:
            return text
        if text not in keys:
            keys[text] = hashlib.sha256(text.encode()).hexdigest()
        return {"shared": keys[text]}

    return [_with_texts(raw, pointer) for raw in raws], {key: text for text, key in keys.items()}


def whole(raws: Iterable[Any], texts: Mapping[str, Any]) -> list[Any]:
    """A pointer that leads nowhere stays, and makes its record invalid."""

    def text(value: Any) -> Any:
        return texts.get(str(value.get("shared")), value) if isinstance(value, dict) else value

    return [_with_texts(raw, text) for raw in raws]


def _with_texts(raw: Any, change: Callable[[Any], Any]) -> Any:
    if not isinstance(raw, dict):
        return raw
    raw = dict(raw)
    if isinstance(fields := raw.get("fields"), dict):
        raw["fields"] = {name: change(value) for name, value in fields.items()}
    if isinstance(cross := raw.get("crossCheck"), dict) and "text" in cross:
        raw["crossCheck"] = cross | {"text": change(cross["text"])}
    if "lastRead" in raw:
        raw["lastRead"] = _with_texts(raw["lastRead"], change)
    return raw
