"""The host of the command line, the Python API and the MCP server: saved files, and nobody to ask."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

from provlsp.core.context import Context
from provlsp.core.edits import writes_for
from provlsp.core.files import Files
from provlsp.core.policy import Policy
from provlsp.core.settings import Settings
from provlsp.core.writing import locked, write_all
from provlsp.engine.context import context_for
from provlsp.engine.workspace import Workspace
from provlsp.operations.base import Plan, Question

if TYPE_CHECKING:
    from provlsp.sources.reader import SourceReader


class DiskHost:
    prompts = False

    def __init__(
        self,
        policy: Policy | None = None,
        progress: Callable[[int, int, str], None] | None = None,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        self._notify = notify
        self.policy = policy or Policy()
        self._progress = progress

    def path(self, given: str) -> str:
        return os.path.abspath(given)

    def files(self) -> Files:
        return Files()

    def workspace(self, paths: Sequence[str]) -> Workspace:
        return Workspace.of_paths(map(self.path, paths), self.files())

    def context(self, folder: str) -> Context:
        return context_for(folder, self.files())

    def reader(self, settings: Settings) -> AbstractAsyncContextManager[SourceReader]:
        from provlsp.sources.reader import SourceReader

        policy = self.policy
        return SourceReader(
            allow_private_network=policy.private_network,
            browser=policy.browser,
            contact=settings.contact,
            notify=self._notify,
        )

    def progress(self, done: int, total: int, message: str = "") -> None:
        if self._progress:
            self._progress(done, total, message)

    async def ask(self, question: Question) -> int | None:
        return None

    async def apply(self, title: str, folder: str, plan: Plan) -> list[str]:
        # Read under the lock: another command may have written during a fetch.
        with locked(folder):
            writes = writes_for(plan(self.files()))
            write_all(writes)
        return [write.path for write in writes]
