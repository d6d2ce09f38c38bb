"""An operation's parameters from JSON that a client sent."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter, ValidationError

from provlsp.core.errors import UserError
from provlsp.core.wording import closest, listed, quoted
from provlsp.operations.base import P

_TYPES = {"string_type": "str", "int_type": "int", "bool_type": "bool", "list_type": "list", "tuple_type": "list"}


def parameters(kind: type[P], given: Mapping[str, Any], withheld: Collection[str] = ()) -> P:
    """A null stands for a key that is left out. Nothing is converted: "3" is no number."""
    names = [field.name for field in fields(kind) if field.name not in withheld]  # type: ignore[arg-type]
    for name in given.keys() - names:
        meant = closest(name, names)
        advice = f'Did you mean "{meant}"?' if meant else f"There are {listed(names)}."
        raise UserError(f"{quoted(name)} is not an argument. {advice}")
    text = json.dumps({name: value for name, value in given.items() if value is not None})
    try:
        return TypeAdapter(kind).validate_json(text, strict=True, extra="forbid")
    except ValidationError as error:
        fault = error.errors()[0]
    name = quoted(".".join(map(str, fault["loc"])) or "arguments")
    if fault["type"] in _TYPES:
        raise UserError(f"{name} must be of the type {_TYPES[fault['type']]}.")
    if fault["type"] == "unexpected_keyword_argument":
        raise UserError(f"{name} is not an argument. Check its spelling.")
    raise UserError(f"{name} is missing. Give it." if fault["type"] == "missing" else f"{name}: {fault['msg']}.")
