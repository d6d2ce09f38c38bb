"""What one source says about a statement: its best passages, and an estimate of whether they back it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from provlsp.core.errors import UserError
from provlsp.documents.model.assessment import AssessedSource
from provlsp.operations.base import Host, Operation
from provlsp.operations.one_source import described, read_one, route_of
from provlsp.support.result import Support
from provlsp.support.source_text import SourceText
from provlsp.support.weighing import weigh


@dataclass(frozen=True)
class Params:
    url: str
    statement: str


@dataclass(frozen=True)
class Passages:
    """`ok` says that the source has a text. Support is an estimate, and never a pass."""

    source: AssessedSource
    support: Support

    @property
    def ok(self) -> bool:
        return bool(self.source.digest)

    def summary(self) -> str:
        return self.support.estimate + route_of(self.source)

    def to_json(self) -> dict[str, Any]:
        support = self.support.to_json()
        return {
            "version": 1,
            "passages": support.pop("passages"),
            "support": {**support, "figures": [figure.message for figure in self.support.figures]},
            "source": described(self.source),
        }


async def run(params: Params, host: Host) -> Passages:
    if not params.statement.strip():
        raise UserError("The statement is empty. Give the sentence that the source is to back.")
    source, store = await read_one(params.url, [], host)
    obstacle = source.obstacle.message if source.obstacle else ""
    if not (source.digest and source.stored):
        return Passages(source, weigh(params.statement, [], obstacle))
    text = SourceText(store.text(source.digest).text, source.stored.title, obstacle)
    return Passages(source, weigh(params.statement, [text]))


OPERATION = Operation("find_passages", "Finding passages", Params, frozenset({"network"}), run)
