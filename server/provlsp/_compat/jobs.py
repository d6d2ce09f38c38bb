"""The formats' own commands, which took a `Job`. Each runs the editor's action with that job as its host."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from provlsp.cards.layout import PackPaths
from provlsp.cards.project import Pack
from provlsp.core.context import Context
from provlsp.core.findings import Fix
from provlsp.core.policy import Policy
from provlsp.core.project import Project
from provlsp.engine.survey import Survey
from provlsp.engine.workspace import Workspace
from provlsp.library.model.layout import LibraryPaths
from provlsp.library.project import Library
from provlsp.lsp.actions import packs
from provlsp.lsp.actions.call import Call, Outcome
from provlsp.lsp.actions.table import COMMANDS
from provlsp.lsp.host import EditorHost
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.project import ManifestProject


class Job(Protocol):
    context: Context
    path: str | None
    allow_private_network: bool
    client_prompts: bool

    def latest(self) -> Context: ...

    def progress(self, done: int, total: int, message: str = "") -> None: ...

    async def choose(self, question: str, options: Sequence[str]) -> int | None: ...

    async def apply(self, fix: Fix) -> None: ...


class _JobHost(EditorHost):
    """A job knows one project, and its own context."""

    def __init__(self, job: Any, project: Project) -> None:
        super().__init__(job, Policy(private_network=job.allow_private_network))
        self._project = project

    def workspace(self, paths: Sequence[str]) -> Workspace:
        workspace = Workspace(self._job.context.files, Survey())
        workspace.projects = [self._project]
        return workspace

    def context(self, folder: str) -> Context:
        return self._job.latest()


def _call(project: Project, arguments: Mapping[str, Any], job: Job) -> Call:
    return Call(arguments, job.path, _JobHost(job, project))


async def run(project: Project, command: str, arguments: Mapping[str, Any], job: Job) -> Outcome:
    return await COMMANDS[command].run(project, _call(project, arguments, job))


async def capture(layout: LibraryPaths, arguments: Mapping[str, Any], job: Job) -> Outcome:
    return await run(Library(layout.ledger), "provlsp.capture", arguments, job)


async def refetch(layout: LibraryPaths, arguments: Mapping[str, Any], job: Job) -> Outcome:
    return await run(Library(layout.ledger), "provlsp.refetch", arguments, job)


async def verify_in_editor(layout: ManifestPaths, arguments: Mapping[str, Any], job: Job) -> Outcome:
    project = ManifestProject(layout.manifest)
    project.layout = layout
    return await run(project, "provlsp.verify", arguments, job)


async def audit(layout: PackPaths, job: Job) -> Outcome:
    return await run(Pack(layout.root), "provlsp.audit", {}, job)


async def pick_proposal(layout: PackPaths, job: Job) -> str | None:
    return await packs.pick_proposal(layout, _call(Pack(layout.root), {}, job))


async def apply(layout: PackPaths, path: str | None, job: Job, *, confirmed: bool) -> Outcome:
    return await packs.apply_file(layout, path, _call(Pack(layout.root), {"confirmed": confirmed}, job))


async def rebuild(layout: PackPaths, job: Job, *, confirmed: bool) -> Outcome:
    return await run(Pack(layout.root), "provlsp.rebuildCards", {"confirmed": confirmed}, job)
