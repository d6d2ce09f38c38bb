"""Trying one quotation against one source, with the verdict that it would get in a document."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from provlsp.core.errors import UserError
from provlsp.documents.model.assessment import AssessedSource, Match
from provlsp.documents.rules.quotes import Asked, match_of
from provlsp.operations.base import Host, Operation
from provlsp.operations.one_source import described, read_one, route_of

# The marks around a quotation are the writer's.
_ENCLOSED = r'["“„«]([^"“”„«»]+)["”“»]'
_SAYS = {
    "found": "The words are in the source.",
    "changed": "The source words this differently.",
    "absent": "The source has nothing like these words.",
    "unchecked": "The words could not be checked, which is no pass.",
}


@dataclass(frozen=True)
class Params:
    url: str
    quote: str


@dataclass(frozen=True)
class QuoteChecked:
    source: AssessedSource
    match: Match

    @property
    def ok(self) -> bool:
        return self.match.outcome == "found" and not self.match.reason

    def summary(self) -> str:
        misleads = self.match.outcome == "found" and not self.ok
        said = "The words are there, but cut so that they mislead." if misleads else _SAYS[self.match.outcome]
        return said + route_of(self.source)

    def to_json(self) -> dict[str, Any]:
        outcome, _, comparison, shown, reason, wording = self.match[:6]
        differences = comparison.differences if comparison and outcome == "changed" else ()
        return {
            "version": 1,
            "ok": self.ok,
            "outcome": outcome,
            "nearest": shown.passage.text if shown else None,
            "page": shown.page if shown else None,
            "differences": [{"op": each.op, "quote": each.expected, "page": each.source} for each in differences],
            "wording": wording or None,
            "reason": reason or None,
            "source": described(self.source),
        }


async def run(params: Params, host: Host) -> QuoteChecked:
    if not any(map(str.isalnum, params.quote)):
        raise UserError("The quotation has no words. Give some.")
    quote = params.quote.strip()
    if enclosed := re.fullmatch(_ENCLOSED, quote):
        quote = enclosed[1]
    source, store = await read_one(params.url, [quote], host)
    return QuoteChecked(source, match_of(store, Asked(quote), (source,)))


OPERATION = Operation("check_quote", "Checking a quotation", Params, frozenset({"network"}), run)
