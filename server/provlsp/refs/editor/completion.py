"""What can be typed at a place in a manifest, a providers file or an embeds file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, get_args

from pydantic import BaseModel

from provlsp.core.editor import Completion
from provlsp.core.jsondoc import Cursor, JsonDocument, to_json
from provlsp.core.wording import clipped
from provlsp.match.profiles import PROFILES
from provlsp.refs import models
from provlsp.refs.faults import Path
from provlsp.refs.providers.registry import Registry, model_of
from provlsp.refs.providers.requests import locator_keys
from provlsp.refs.rules.embeds import keys_of, target_of
from provlsp.refs.rules.state import ManifestFiles

Choices = Mapping[str, str]

_ENTRY_MODELS: dict[tuple[str, ...], type[BaseModel]] = {
    (): models.Reference,
    ("assert",): models.Assertion,
    ("crossCheck",): models.CrossCheck,
    ("crossCheck", "corpus"): models.Corpus,
}
_FIXED_VALUES: dict[str, Choices] = {
    "profile": PROFILES,
    "accept": dict.fromkeys(get_args(models.AcceptedRung), ""),
    "via": dict.fromkeys(("provider", "corpus"), ""),
    "mode": dict.fromkeys(("json", "html", "text"), ""),
}


def keys_of_model(model: type[BaseModel]) -> Choices:
    return {field.alias or name: field.description or "" for name, field in model.model_fields.items()}


def at_path(value: Any, path: Iterable[str | int]) -> Any:
    for step in path:
        if isinstance(value, list):
            value = value[step] if isinstance(step, int) and step < len(value) else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def manifest_choices(work: ManifestFiles, cursor: Cursor) -> Choices:
    """Each key or value that fits at the cursor, with its description."""
    manifest, registry = work.manifest, work.registry
    depth = len(manifest.base) + 1
    if len(cursor.path) < depth or cursor.path[: depth - 1] != manifest.base:
        return keys_of_model(models.Manifest) if cursor.on_key and not cursor.path else {}
    entry = at_path(manifest.document.value, cursor.path[:depth])
    names = _names(cursor.path[depth:])
    if cursor.on_key:
        if names in (("locator",), ("crossCheck", "locator")):
            definition = _definition(registry, entry, second=len(names) == 2)
            return _locator_choices(definition) if definition else {}
        return keys_of_model(_ENTRY_MODELS[names]) if names in _ENTRY_MODELS else {}
    if names in (("source",), ("crossCheck", "provider")):
        return {name: each.description or "" for name, each in registry.providers.items()}
    if names == ("crossCheck", "corpus"):
        return {name: each.description or "" for name, each in registry.corpora.items()}
    if names in (("assert", "field"), ("crossCheck", "field")):
        provider = _definition(registry, entry, second=False)
        return {spec.name: "" for spec in provider.extract} if isinstance(provider, models.Provider) else {}
    return _FIXED_VALUES.get(names[-1], {}) if names and names[:-1] in _ENTRY_MODELS else {}


def providers_choices(document: JsonDocument, cursor: Cursor) -> Choices:
    names = _names(cursor.path[1:])
    if not cursor.on_key:
        return _FIXED_VALUES.get(names[0], {}) if len(names) == 1 else {}
    if cursor.path and not names:
        return keys_of_model(model_of(at_path(document.value, cursor.path)))
    return keys_of_model(models.FieldSpec) if names == ("extract",) else {}


def embeds_choices(work: ManifestFiles, cursor: Cursor) -> Choices:
    """Keys with the start of their text; as a value, the verified string itself."""
    by_id = work.manifest.by_id
    target = target_of(str(cursor.path[0]), by_id) if len(cursor.path) == 1 and not cursor.on_key else None
    choices: dict[str, str] = {}
    for name in [target.id] if target else by_id if cursor.on_key and not cursor.path else ():
        state, record, _, _ = work.standing(by_id[name])
        if record and state in ("VERIFIED", "RETRIEVED"):
            if target:
                return {text: "The verified string"} if (text := record.text(target.field)) else {}
            choices |= {key: clipped(record.text(key[len(name) + 1 :] or "text")) for key in keys_of(record)}
    return choices


def offered(document: JsonDocument, cursor: Cursor, offset: int, choices: Choices) -> Iterator[Completion]:
    location = cursor.location
    if location.text.startswith('"') and (len(location.text) == 1 or not location.text.endswith('"')):
        # A string that is not closed runs to the end of its line, over brackets that must stay.
        location = location._replace(end=max(offset, location.start + 1))
    siblings = at_path(document.value, cursor.path) if cursor.on_key else None
    has_colon = document.source.text[location.end : location.end + 40].lstrip().startswith(":")
    kind: Literal["key", "value"] = "key" if cursor.on_key else "value"
    for name, description in choices.items():
        if not (isinstance(siblings, dict) and name in siblings and name != cursor.text):
            text = to_json(name) + (": " if cursor.on_key and not has_colon else "")
            yield Completion(clipped(name), location, text, kind, clipped(description, 60), description)


def _names(path: Path) -> tuple[str, ...]:
    return tuple(step for step in path if isinstance(step, str))


def _definition(registry: Registry, entry: Any, *, second: bool) -> models.Provider | models.Corpus | None:
    corpus = at_path(entry, ("crossCheck", "corpus")) if second else None
    if isinstance(url := at_path(corpus, ("url",)), str):
        return models.Corpus.model_construct(url=url, id="", text="")
    if isinstance(corpus, str):
        return registry.corpora.get(corpus)
    name = at_path(entry, ("crossCheck", "provider") if second else ("source",))
    return registry.providers.get(name) if isinstance(name, str) else None


def _locator_choices(definition: models.Provider | models.Corpus) -> Choices:
    defaults = definition.defaults if isinstance(definition, models.Provider) else {}
    return {
        key: "Required." if key not in defaults else f"Default: {defaults[key]}." if defaults[key] else "Optional."
        for key in locator_keys(definition)
    }
