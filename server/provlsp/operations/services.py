"""Try each outside service with a work that it is known to have."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from provlsp.core.wording import counted
from provlsp.operations.base import Host, Operation
from provlsp.sources.scholarly.asking import Asker
from provlsp.sources.scholarly.trial import Trial, try_services


@dataclass(frozen=True)
class Params:
    folder: str = "."  # whose settings give the contact address


class Tried(NamedTuple):
    trials: list[Trial]

    @property
    def ok(self) -> bool:
        return {trial.outcome for trial in self.trials} - {"not-asked"} == {"answered"}

    def summary(self) -> str:
        counts = Counter(trial.outcome.replace("-", " ") for trial in self.trials)
        return f"{counted(len(self.trials), 'question')}: {', '.join(f'{n} {name}' for name, n in counts.items())}."

    def to_json(self) -> dict[str, Any]:
        return {"version": 1, "ok": self.ok, "trials": [trial._asdict() for trial in self.trials]}


async def _run(params: Params, host: Host) -> Tried:
    async with host.reader(host.context(host.path(params.folder)).settings) as reader:
        return Tried(await try_services(Asker(reader)))


OPERATION = Operation("services", "Trying the services", Params, frozenset({"network"}), _run)
