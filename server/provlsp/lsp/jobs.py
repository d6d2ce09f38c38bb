"""Running a command in the background: its own thread, progress, questions, edits and a real cancel."""

from __future__ import annotations

import asyncio
import os
import uuid
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from provlsp.core.context import Context
from provlsp.core.edits import write_changes
from provlsp.core.errors import UserError
from provlsp.core.files import Files
from provlsp.core.findings import Edit, Fix, NewFile
from provlsp.core.project import Checked, Project
from provlsp.core.remedies import reworded
from provlsp.engine.survey import Walker
from provlsp.engine.workspace import Workspace
from provlsp.library.editor.sightings import Sightings
from provlsp.library.project import Library
from provlsp.lsp.actions.call import Outcome
from provlsp.lsp.client import inert
from provlsp.lsp.convert import Converter
from provlsp.lsp.session import Session
from provlsp.operations.background import Background

T = TypeVar("T")


class _Sighted(Workspace):
    """A report must not pass a claim that the editor shows as gone from its page."""

    sightings: Sightings

    def check_project(self, project: Project) -> Checked:
        checked = super().check_project(project)
        if isinstance(project, Library):
            checked.findings += self.sightings.findings(project.shelf(self.context(project.home)))
        return checked


class EditorJob:
    """One run, on a thread and event loop of its own. Its methods are called there and pass to the server's loop."""

    def __init__(self, session: Session, folder: str, path: str | None) -> None:
        self.path = path
        self.allow_private_network = session.client.options["allowPrivateNetwork"]
        self.client_prompts = not session.client.options["showResults"]
        self._session = session
        self._folder = folder
        self._loop = asyncio.get_running_loop()
        self._token: types.ProgressToken | None = None
        self._percent = -1
        self.context: Context

    def workspace(self) -> Workspace:
        state = self._session.state()
        files = Files(buffers=state.buffers)
        workspace = _Sighted(files, state.survey, state.named(files), lambda folder: Walker().survey(files, [folder]))
        workspace.sightings = self._session.publisher.sightings
        return workspace

    def latest(self) -> Context:
        return self.workspace().context(self._folder)

    def progress(self, done: int, total: int, message: str = "") -> None:
        percent = min(100 * done // max(total, 1), 100)
        if percent != self._percent:
            self._percent = percent
            report = types.WorkDoneProgressReport(
                message=inert(f"{done}/{total} {message}".strip()), percentage=percent
            )
            self._loop.call_soon_threadsafe(self._report, report)

    def notify(self, message: str) -> None:
        self._loop.call_soon_threadsafe(self._session.client.show, reworded(message, "editor"), types.MessageType.Info)

    async def choose(self, question: str, options: Sequence[str]) -> int | None:
        titles = [inert(option) for option in options]
        buttons = [types.MessageActionItem(title) for title in titles]
        params = types.ShowMessageRequestParams(types.MessageType.Info, inert(question), buttons)

        async def ask() -> types.MessageActionItem | None:
            return await self._session.client.server.window_show_message_request_async(params)

        try:
            answer = await self._on_server_loop(ask())
        except JsonRpcException:
            raise UserError(f"This editor cannot ask, so nothing was done. The question was: {question}") from None
        return titles.index(answer.title) if answer and answer.title in titles else None

    async def apply(self, fix: Fix) -> None:
        await self._on_server_loop(apply_fix(self._session, fix))

    async def run(
        self, title: str, token: types.ProgressToken | None, work: Callable[[], Awaitable[Outcome]]
    ) -> Outcome | None:
        """None if the user cancelled the progress. A cancel of the request stops the work too, and propagates."""
        progress = self._session.client.server.work_done_progress

        async def main() -> Outcome | None:
            with suppress(asyncio.CancelledError):
                self.context = self.latest()
                return await work()
            return None

        self._token = token if token is not None else await self._new_token()
        if self._token is not None:
            progress.begin(self._token, types.WorkDoneProgressBegin(title=title, cancellable=True, percentage=0))
        running = Background(main)
        if self._token is not None:
            progress.tokens[self._token].add_done_callback(lambda _: running.cancel())
        try:
            return await running.finished()
        finally:
            if self._token is not None:
                progress.end(self._token, types.WorkDoneProgressEnd())
                self._token = None

    async def _new_token(self) -> str | None:
        if not self._session.client.can("window.work_done_progress"):
            return None
        token = str(uuid.uuid4())
        try:
            await self._session.client.server.work_done_progress.create_async(token)
        except JsonRpcException:
            return None
        return token

    def _report(self, report: types.WorkDoneProgressReport) -> None:
        if self._token is not None:
            self._session.client.server.work_done_progress.report(self._token, report)

    def _on_server_loop(self, work: Coroutine[Any, Any, T]) -> Awaitable[T]:
        return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))


async def apply_fix(session: Session, fix: Fix) -> None:
    """Open files are edited in the editor, and the others on disk. Neither happens to text that has changed since."""
    buffers = session.state().buffers
    in_editor, on_disk = [], list[Edit | NewFile]()
    for change in fix.changes:
        if isinstance(change, Edit) and (source := change.location.source).path in buffers:
            if buffers[source.path].text != source.text:
                raise UserError(
                    f"{os.path.basename(source.path)} was edited meanwhile, so nothing was changed. Try again."
                )
            in_editor.append(change)
        elif isinstance(change, NewFile) and change.path in buffers:
            raise UserError(f"{os.path.basename(change.path)} is open and not saved, so nothing was changed.")
        elif isinstance(change, Edit | NewFile):
            on_disk.append(change)
    written = await asyncio.to_thread(write_changes, on_disk)
    session.forget(written)
    if in_editor:
        convert = Converter(session.client.encoding, buffers)
        edit = convert.workspace_edit(Fix(fix.title, in_editor), as_operations=session.client.takes_operations)
        answer = await session.client.server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, fix.title))
        if not answer.applied:
            done = f"Only these were written: {', '.join(map(os.path.basename, written))}." if written else "Try again."
            raise UserError(f"The editor refused the edit ({answer.failure_reason or 'it gave no reason'}). {done}")
