"""Reading `a.b[0].c` from a service's JSON."""

from __future__ import annotations

import re
from typing import Any

_STEP = re.compile(r"([^\[\]]*)((?:\[[0-9]{1,9}\])*)")


def is_path(path: str) -> bool:
    return all(_STEP.fullmatch(step) for step in path.split("."))


def value_at(data: Any, path: str) -> Any:
    """None where the path leads nowhere. The empty path is the value itself."""
    for step in path.split("."):
        parts = _STEP.fullmatch(step)
        if not parts:
            return None
        for key in filter(None, [parts[1], *re.findall("[0-9]+", parts[2])]):
            if isinstance(data, dict):
                data = data.get(key)
            elif isinstance(data, list) and re.fullmatch("[0-9]{1,9}", key) and int(key) < len(data):
                data = data[int(key)]
            else:
                return None
    return data
