"""pydantic's errors as findings, each on the key or value at fault."""

from __future__ import annotations

import typing
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from provlsp.core.findings import Finding, Fix, Rule
from provlsp.core.jsondoc import JsonDocument, KeyPath, to_json
from provlsp.core.wording import clipped, closest, listed

_EXPECTED = {
    "string_type": "text in double quotes",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
    "bool_type": "true or false",
    "list_type": "a list",
    "dict_type": "an object",
    "model_type": "an object",
    "model_attributes_type": "an object",
}


class Breach(NamedTuple):
    """One error, at a path that the data really has. `suggestion` is the key or value that was probably meant."""

    path: tuple[str | int, ...]
    message: str
    on_key: bool = False
    suggestion: str | None = None
    missing_key: str | None = None


def breaches(error: ValidationError, model: type[BaseModel], data: Any) -> list[Breach]:
    """Give unions of models a discriminator: of a plain union's errors at one path, only the first is kept."""
    found: dict[tuple[object, ...], Breach] = {}
    for details in error.errors(include_url=False):
        breach = _describe(details, model, data)
        found.setdefault((breach.path, breach.missing_key), breach)
    # A misspelt key is one fault, not an unknown key and a missing one.
    meant = {(breach.path[:-1], breach.suggestion) for breach in found.values() if breach.on_key}
    return [breach for key, breach in found.items() if breach.missing_key is None or key not in meant]


def schema_findings(
    document: JsonDocument,
    base: KeyPath,
    error: ValidationError,
    model: type[BaseModel],
    rule: Rule,
    subject: str | None = None,
) -> Iterator[Finding]:
    """Findings for `model.model_validate` having failed on the value at `base`."""
    for breach in breaches(error, model, _value_at(document.value, base)):
        path = (*base, *breach.path)
        if not breach.on_key and not document.is_whole(path):
            continue
        fixes = []
        if breach.suggestion:
            change = document.rename_key if breach.on_key else document.set_value
            fixes.append(Fix(f'Change to "{breach.suggestion}"', [change(path, breach.suggestion)]))
        yield rule.at(document.key(path) if breach.on_key else document.locate(path), breach.message, subject, fixes)


def _describe(details: ErrorDetails, model: type[BaseModel], data: Any) -> Breach:
    kind, value, context = details["type"], details["input"], details.get("ctx", {})
    path = _real_path(details["loc"][:-1] if kind == "missing" else details["loc"], data)
    name = next((f'"{clipped(step)}"' for step in reversed(path) if isinstance(step, str)), "This entry")
    if path and isinstance(path[-1], int) and name != "This entry":
        name = f"An item of {name}"
    shown = _shown(value)
    if kind == "missing":
        key = str(details["loc"][-1])
        return Breach(path, f'{name} lacks "{key}". Add it.', missing_key=key)
    if kind == "extra_forbidden":
        known = _keys_at(model, path[:-1])
        siblings = _value_at(data, path[:-1])
        meant = closest(str(path[-1]), [key for key in known if key not in siblings])
        advice = f'Did you mean "{meant}"?' if meant else f"Remove it, or use {listed(known, 'or')}."
        # Removing a key that is only misplaced would switch off what it asks for.
        if holders := [f'"{key}"' for key in known if path[-1] in _keys_at(model, (*path[:-1], key))]:
            meant, advice = None, f"It is read only under {listed(holders, 'or')}. Move or rename it."
        return Breach(path, f"{name} is not a known key. {advice}", on_key=True, suggestion=meant)
    if kind in ("literal_error", "enum"):
        choices = str(context["expected"]).split("'")[1::2]
        meant = closest(value, choices) if isinstance(value, str) else None
        advice = f'Did you mean "{meant}"?' if meant else f"Use {listed(choices, 'or') or context['expected']}."
        return Breach(path, f"{name} cannot be {shown}. {advice}", suggestion=meant)
    if kind in _EXPECTED:
        return Breach(path, f"{name} must be {_EXPECTED[kind]}, not {shown}.")
    if kind == "value_error":
        return Breach(path, str(context["error"]))
    return Breach(path, f"{name} cannot be {shown}. {details['msg'].rstrip('.')}.")


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return clipped(to_json(value) if isinstance(value, str | bool | None) else str(value), 40)


def _real_path(steps: KeyPath, data: Any) -> tuple[str | int, ...]:
    """pydantic's path without the steps that name a union's branch."""
    path = []
    for step in steps:
        if (isinstance(data, dict) and step in data) or (isinstance(data, list) and isinstance(step, int)):
            data = _value_at(data, [step])
            path.append(step)
    return tuple(path)


def _value_at(data: Any, path: KeyPath) -> Any:
    for step in path:
        data = data[step]
    return data


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    models = [model]
    for step in path:
        fields = [
            field for each in models for name, field in each.model_fields.items() if step == (field.alias or name)
        ]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return list(dict.fromkeys(field.alias or name for each in models for name, field in each.model_fields.items()))


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in typing.get_args(annotation):
        yield from _models_in(argument)
