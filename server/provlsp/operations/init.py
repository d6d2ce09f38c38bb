"""Starting a library."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from provlsp.core.files import shown
from provlsp.library.actions.starting import start_library
from provlsp.operations.base import Host, Operation


@dataclass(frozen=True)
class Params:
    path: str = "."


@dataclass(frozen=True)
class Started:
    ledger: str
    ok = True

    def summary(self) -> str:
        return "Started a library. Capture a receipt to add its first claim."

    def to_json(self) -> dict[str, Any]:
        return {"version": 1, "written": [shown(self.ledger)]}


async def run(params: Params, host: Host) -> Started:
    return Started(start_library(host.path(params.path)))


OPERATION = Operation("init", "Starting a library", Params, frozenset({"writes"}), run)
