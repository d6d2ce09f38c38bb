"""One module a user action: the only code that both fetches and writes. A front end calls one and shows its result."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from provlsp.operations.base import Operation

# Each operation's module, whose `OPERATION` it is. None is imported before it is asked for.
OPERATIONS: dict[str, str] = {}


def operation(name: str) -> Operation[Any, Any]:
    found: Operation[Any, Any] = import_module(f"{__name__}.{OPERATIONS[name]}").OPERATION
    return found
