"""Looking for each claim's excerpt on its live page. No evidence is changed."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from provlsp.core import remedies
from provlsp.core.errors import UserError
from provlsp.core.files import shown
from provlsp.library.actions import refetch, refetch_output
from provlsp.operations.base import Host, Operation
from provlsp.operations.libraries import libraries_in


@dataclass(frozen=True)
class Params:
    """Every claim, unless `ids` names some or `sample` asks for the review sample, which a `seed` repeats."""

    path: str = "."
    ids: Sequence[str] | None = None
    sample: bool = False
    seed: int | None = None


@dataclass(frozen=True)
class Refetch:
    """`leads` counts the UNVERIFIED claims that were left out for having no excerpt."""

    claims: Sequence[refetch.Refetched]
    seed: int | None
    leads: int
    not_checked: Sequence[str]

    @property
    def ok(self) -> bool:
        return all(claim.outcome == "found" for claim in self.claims)

    def summary(self) -> str:
        first, seed = self.claims[0], "" if self.seed is None else f" Seed {self.seed}."
        if len(self.claims) == 1:
            return f"{first.target.id} {first.outcome}: {first.detail}.{seed}"
        return f"Re-fetched {refetch.totals(self.claims)}{seed}"

    def to_json(self) -> dict[str, Any]:
        return {**refetch_output.as_json(self.claims, self.seed), "not_checked": list(self.not_checked)}


async def run(params: Params, host: Host) -> Refetch:
    if params.seed is not None and not params.sample:
        raise UserError(f"A seed chooses a sample. {remedies.ADD_SAMPLE}.")
    context, workspace = host.context(host.path(params.path)), host.workspace([params.path])
    libraries = libraries_in(workspace, params.path)
    every = [
        target
        for library in libraries
        for target in refetch.targets_in(library.shelf(context), library.citing(workspace.context(library.home)))
    ]
    seed, leads = None, 0
    if params.ids is not None:
        targets = refetch.select_named(every, params.ids)
    elif params.sample:
        seed = secrets.randbelow(10**6) if params.seed is None else params.seed
        targets = refetch.select_sample(every, seed)
    else:
        targets = refetch.select_all(every)
        leads = len(every) - len(targets)
    async with host.reader(context.settings) as reader:
        claims = await refetch.refetch(targets, host.progress, reader=reader)
    return Refetch(claims, seed, leads, [f"{shown(each.path)} {each.reason}" for each in workspace.survey.unlisted])


OPERATION = Operation("refetch", "Re-fetching sources", Params, frozenset({"network"}), run)
