"""Capturing many claims in one call. Each page is read once, and each claim is written or refused on its own."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from provlsp.core.errors import UserError
from provlsp.core.wording import counted, quoted
from provlsp.library.actions.capture import Visit
from provlsp.library.model.layout import LibraryFiles
from provlsp.operations.base import Host, Operation
from provlsp.operations.capture import Captured, Capturing, Claim, Visits
from provlsp.operations.libraries import one_library

#: Their pages are in memory together.
MOST_CLAIMS = 200


@dataclass(frozen=True)
class Params:
    claims: Sequence[Claim]
    library: str = "."


@dataclass(frozen=True)
class Captures:
    claims: Sequence[Captured]

    @property
    def ok(self) -> bool:
        return all(claim.ok for claim in self.claims)

    def summary(self) -> str:
        return f"Captured {sum(claim.ok for claim in self.claims):,} of {counted(len(self.claims), 'claim')}."

    def to_json(self) -> dict[str, Any]:
        outcomes = Counter(claim.outcome for claim in self.claims)
        return {"version": 1, "claims": [claim.to_json() for claim in self.claims], "summary": dict(outcomes)}


async def run(params: Params, host: Host) -> Captures:
    claims = params.claims
    if not 1 <= len(claims) <= MOST_CLAIMS:
        raise UserError(f"There are {len(claims):,} claims. Give from 1 to {MOST_CLAIMS} at a time.")
    name, times = Counter(claim.id.lower() for claim in claims).most_common(1)[0]
    if times > 1:
        raise UserError(f"The ID {quoted(name.upper())} is given {times} times. Give each claim its own.")
    layout = one_library(params.library, host).layout
    context = host.context(layout.folder)
    before, results = LibraryFiles(layout, context.files), list[Captured]()
    before.require_ledger()
    steps = [Capturing(claim, layout, host) for claim in claims]
    async with host.reader(context.settings) as reader:
        visits = Visits(reader)
        reads = [asyncio.create_task(step.read(before, visits)) for step in steps]
        try:
            # In the order given, which is that of the rows.
            for claim, step, read in zip(claims, steps, reads, strict=True):
                host.progress(len(results), len(claims), claim.id)
                try:
                    visit = await read
                    results.append(await step.write(before, visit) if isinstance(visit, Visit) else visit)
                except UserError as error:
                    results.append(Captured(claim.id, "not-captured", str(error)))
        finally:
            for read in reads:
                read.cancel()
            await asyncio.gather(*reads, return_exceptions=True)
    return Captures(results)


OPERATION = Operation("capture_many", "Capturing receipts", Params, frozenset({"network", "writes"}), run)
