"""One module a user action: the only code that both fetches and writes. A front end calls one and shows its result."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from provlsp.operations.base import Operation

# The modules that have an `OPERATION`. None is imported before it is asked for.
OPERATIONS = (
    "apply_overrides",
    "audit",
    "capture",
    "capture_many",
    "check_quote",
    "citations",
    "content_index",
    "extract",
    "find_passages",
    "gate",
    "init",
    "rebuild_cards",
    "refetch",
    "report",
    "services",
    "verify_documents",
    "verify_references",
)


def operation(name: str) -> Operation[Any, Any]:
    found: Operation[Any, Any] = import_module(f"{__name__}.{name}").OPERATION
    return found
