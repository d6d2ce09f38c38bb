"""`check`, with every source fetched anew and nothing stored believed or changed; and what got weaker since a base."""

from __future__ import annotations

import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, get_args

from provlsp.core import remedies
from provlsp.core.errors import UserError
from provlsp.core.files import is_within, shown
from provlsp.core.findings import Finding
from provlsp.core.gate import UNCONFIRMED, Gate, Reach, Tree
from provlsp.core.gate_rules import NOTHING_REACHED
from provlsp.core.text import TextFile
from provlsp.core.wording import counted
from provlsp.engine.formats import FORMATS
from provlsp.engine.gate.base import Base, tree_of
from provlsp.engine.gate.git import Repository
from provlsp.engine.gate.settings import excused, weakened_settings
from provlsp.engine.results import Results
from provlsp.engine.workspace import Workspace
from provlsp.operations.base import Host, Operation
from provlsp.operations.check import check_something
from provlsp.output.json import as_json
from provlsp.output.summary import totals_line
from provlsp.sources.urls import source_key


@dataclass(frozen=True)
class Params:
    """`base` is a git revision. The work tree is compared with the commit at which HEAD left it."""

    paths: Sequence[str] = ()
    base: str | None = None
    strict: bool = False


@dataclass(frozen=True, repr=False)
class Gated:
    """`base` is the commit that was compared with."""

    results: Results
    reached: Mapping[str, Reach]
    base: str | None
    strict: bool

    @property
    def ok(self) -> bool:
        return not self.results.fails(strict=self.strict)

    @property
    def sources(self) -> dict[str, int]:
        counts = Counter(self.reached.values())
        return {"read": counts["read"], "dead": counts["dead"], "not_confirmed": _unconfirmed(self.reached)}

    def coverage(self) -> str:
        parts = ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in self.sources.items() if n)
        compared = f" Compared with {self.base[:12]}." if self.base else ""
        return f"{counted(len(self.reached), 'source')}{': ' * bool(parts)}{parts}.{compared}"

    def summary(self) -> str:
        return f"{self.coverage()} {totals_line(self.results)}"

    def to_json(self) -> dict[str, Any]:
        data = as_json(self.results)
        return {**data, "summary": {**data["summary"], "sources": self.sources}, "ok": self.ok, "base": self.base}


async def run(params: Params, host: Host) -> Gated:
    paths = params.paths or ["."]
    workspace = host.workspace(paths)
    with ExitStack() as stack:
        base = commit = None
        if params.base is not None:  # refused before the fetching rather than after it
            repository = _repository(workspace, host)
            commit = repository.fork_point(params.base)
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="provlsp-base-"))
            base = Base(repository, commit, os.path.realpath(folder), workspace)
        stored = tree_of(workspace, base.followed() if base else ())
        gates = [gate for each in FORMATS.values() if (gate := each.gate(stored))]
        live, notes = await _fetched(stored, gates, host)
        findings: list[Finding] = []
        if base:
            change = base.change_to(live)
            weakenings = (finding for gate in gates for finding in gate.weakenings(change))
            findings += excused([*weakenings, *weakened_settings(change)], change)
    workspace.projects = list(live.projects)
    results = workspace.check() if findings else check_something(workspace, paths)
    for checked in results.projects:
        checked.findings = list(map(_without_saving, checked.findings))
    reached = _merged(gate.reached for gate in gates)
    if reached and _unconfirmed(reached) == len(reached) and not any(gate.has_checked for gate in gates):
        message = "No source could be read, so nothing is confirmed. Check the network and the addresses."
        findings.append(NOTHING_REACHED.at(TextFile(live.projects[0].anchor, "").at(), message))
    if unconfirmed := _unconfirmed(reached):
        notes.append(f"what rests on {counted(unconfirmed, 'source')} that could not be read, or only in part.")
    return Gated(results.adding(findings, notes), reached, commit, params.strict)


def _repository(workspace: Workspace, host: Host) -> Repository:
    first = next(iter(workspace.named))
    repository = Repository(first if os.path.isdir(first) else os.path.dirname(first))
    for path in workspace.named:
        if not is_within(path, repository.top):
            raise UserError(f"{shown(path)} is outside the repository at {shown(repository.top)}. Check it apart.")
    host.path(repository.top)  # all of it is read
    return repository


async def _fetched(stored: Tree, gates: Sequence[Gate], host: Host) -> tuple[Tree, list[str]]:
    """The projects as their sources now show them, and a note for each that has no source to fetch."""
    if not stored.projects:
        return stored, []
    wanted = Counter(key for gate in gates for key in set(map(source_key, gate.addresses())))
    async with host.reader(stored.context(stored.projects[0].home).settings) as reader:
        reader.keep(key for key, formats in wanted.items() if formats > 1)
        live = {(each.kind, each.anchor): each for gate in gates for each in await gate.fetch(reader, host.progress)}
    notes = [
        f"{shown(each.anchor)}: its sources. A {each.kind} is checked only as it is stored."
        for each in stored.projects
        if (each.kind, each.anchor) not in live
    ]
    return stored._replace(projects=[live.get((each.kind, each.anchor), each) for each in stored.projects]), notes


def _without_saving(finding: Finding) -> Finding:
    """A saved copy is no remedy here."""
    if remedies.READ_SAVED not in finding.message:
        return finding
    sentences = re.split(r"(?<=\.) ", finding.message)
    kept = (each for each in sentences[1:] if remedies.READ_SAVED not in each)
    return finding._replace(message=" ".join([sentences[0], *kept]))


def _merged(each_format: Iterable[Mapping[str, Reach]]) -> dict[str, Reach]:
    """Of two results for one source, the worse."""
    pairs = (pair for reached in each_format for pair in reached.items())
    return dict(sorted(pairs, key=lambda pair: get_args(Reach).index(pair[1])))


def _unconfirmed(reached: Mapping[str, Reach]) -> int:
    return sum(each in UNCONFIRMED for each in reached.values())


OPERATION = Operation("gate", "Fetching sources", Params, frozenset({"network"}), run)
