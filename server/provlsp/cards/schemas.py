"""JSON Schemas of the files that people edit in a pack."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from provlsp.cards.model.models import Override, SourceCard


def _overrides() -> dict[str, Any]:
    return {"title": "Proposed source-card overrides", **TypeAdapter(list[Override]).json_schema()}


SCHEMAS: dict[str, Callable[[], dict[str, Any]]] = {
    "overrides": _overrides,
    "source-card": SourceCard.model_json_schema,
}
