"""Writing the evidence report."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from provlsp.core.files import shown
from provlsp.operations.base import Host, Operation
from provlsp.operations.check import check_something
from provlsp.report.writing import write_report


@dataclass(frozen=True)
class Params:
    out: str
    paths: Sequence[str] = (".",)


@dataclass(frozen=True)
class Reported:
    """`ok` says whether the evidence passes."""

    ok: bool
    path: str
    headline: str

    def summary(self) -> str:
        return self.headline

    def to_json(self) -> dict[str, Any]:
        return {"version": 1, "ok": self.ok, "message": self.headline, "written": [shown(self.path)]}


async def run(params: Params, host: Host) -> Reported:
    workspace, out = host.workspace(params.paths), host.path(params.out)
    results = check_something(workspace, params.paths)
    return Reported(not results.fails(), out, write_report(workspace, results, out))


OPERATION = Operation("report", "Writing the evidence report", Params, frozenset({"writes"}), run)
