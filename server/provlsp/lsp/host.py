"""The editor as an operation's host."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence

from provlsp.core.context import Context
from provlsp.core.files import is_within
from provlsp.core.findings import Edit, Fix
from provlsp.core.policy import Policy
from provlsp.engine.settings import require_settings
from provlsp.engine.workspace import Workspace
from provlsp.lsp.jobs import EditorJob
from provlsp.operations.base import Plan, Question
from provlsp.operations.disk import DiskHost


class EditorHost(DiskHost):
    """Shows the user's buffers over a fresh view of the disk, and changes open files through the editor."""

    def __init__(self, job: EditorJob, policy: Policy, notify: Callable[[str], None] | None = None) -> None:
        super().__init__(policy, job.progress, notify)
        self.prompts = not job.client_prompts
        self._job = job

    def workspace(self, paths: Sequence[str]) -> Workspace:
        """No path stands for the editor's whole workspace."""
        workspace = self._job.workspace()
        if paths:
            workspace.named = [*workspace.named, *paths]
            workspace.projects = [
                project
                for project in workspace.projects
                if any(project.owns(path) or is_within(project.anchor, path) for path in paths)
            ]
        return workspace

    def context(self, folder: str) -> Context:
        workspace = self._job.workspace()
        require_settings(workspace.files, folder)
        return workspace.context(folder)

    async def ask(self, question: Question) -> int | None:
        return await self._job.choose(*question)

    async def apply(self, title: str, folder: str, plan: Plan) -> list[str]:
        changes = await asyncio.to_thread(plan, self.context(folder).files)
        await self._job.apply(Fix(title, changes))
        paths = (change.location.source.path if isinstance(change, Edit) else change.path for change in changes)
        return list(dict.fromkeys(paths))
