"""The server's state, and the two loops that keep diagnostics current: one for edits, one for the disk."""

from __future__ import annotations

import asyncio
import os
import time
import traceback
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from provlsp.core.files import Disk, Files
from provlsp.engine.survey import Survey, Walker
from provlsp.engine.workspace import Workspace
from provlsp.lsp import overview
from provlsp.lsp.analysis import Analyser, Analysis, State
from provlsp.lsp.client import Client
from provlsp.lsp.convert import Buffer
from provlsp.lsp.publish import Publisher

T = TypeVar("T")

# Long enough to take in the edits that are already on their way, short enough not to be felt.
_DEBOUNCE_SECONDS = 0.003
# The status counts every item, which must not hold up the next keystroke. Most gaps in typing are shorter.
_PAUSE_SECONDS = 0.4
_POLL_SECONDS = 1.0
# In a huge tree, polls are spaced out so that they take at most this share of the time.
_POLL_SHARE = 0.05


class Session:
    """Its attributes belong to the event loop. Checks and requests run one at a time, on a frozen `State`."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.buffers: dict[str, Buffer] = {}
        self.roots: frozenset[str] = frozenset()
        self.publisher = Publisher()
        self._disk = Disk(watched=True)
        self._disk_version = self._lenses_version = 0
        self._survey = Survey()
        self._walker = Walker()
        self._looking = asyncio.Lock()
        self._analyser = Analyser(self._disk)
        self._analysis_thread = ThreadPoolExecutor(1, "analysis")
        self._disk_thread = ThreadPoolExecutor(1, "disk")
        self._check_wanted = asyncio.Event()
        self._poll_wanted = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._failures: set[str] = set()
        self._status: dict[str, Any] | None = None
        self._walked: tuple[int, frozenset[str], frozenset[str]] | None = None
        self.surveyed = asyncio.Event()

    def start(self) -> None:
        self.spawn(self._keep_checking())
        self.spawn(self._keep_watching())

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def state(self) -> State:
        buffers = {path: buffer for path, buffer in self.buffers.items() if not buffer.is_deleted}
        return State(buffers, self.roots, self._survey, self._disk_version, self.client.encoding)

    def request_check(self) -> None:
        self._check_wanted.set()

    def request_poll(self) -> None:
        self._poll_wanted.set()

    def forget(self, paths: Iterable[str]) -> None:
        """These files may have changed on disk, and their folders with them."""
        self._disk.forget(each for path in paths for each in (path, os.path.dirname(path)))
        self._disk_version += 1
        self.request_check()
        self.request_poll()

    async def ask(self, question: Callable[[Analysis], T]) -> T:
        state = self.state()
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._analysis_thread, lambda: question(self._analyser.analyse(state)))

    async def ask_about(self, path: str | None, question: Callable[[Analysis], T]) -> T:
        """An open file's project is known at once; any other's only once the roots have been walked."""
        if path is not None and path not in self.buffers:
            await self.surveyed.wait()
        return await self.ask(question)

    async def catch_up(self) -> None:
        """Wait until the disk has been looked at afresh, for an answer that must not miss a file."""
        await self.ask(lambda _: None)  # it tells which further folders to walk
        async with self._looking:
            await self._notice_changes()
            await self._walk()

    def report_failure(self, trace: str) -> None:
        """Once for each place in the code, however often it is reached."""
        place = "".join(line for line in trace.splitlines() if line.startswith("  File "))
        if place not in self._failures:
            self._failures.add(place)
            self.client.log_error(trace)
            message = "a check failed inside the server, so some results are missing. The log has the details."
            self.client.show(message, types.MessageType.Error)

    async def _keep_checking(self) -> None:
        while True:
            await self._check_wanted.wait()
            await asyncio.sleep(_DEBOUNCE_SECONDS)
            self._check_wanted.clear()
            try:
                await self._check()
            except Exception:
                self.report_failure(traceback.format_exc())

    async def _check(self) -> None:
        server, further = self.client.server, self._analyser.further_folders
        updates, tracebacks = await self.ask(lambda now: (self.publisher.updates(now), now.results.tracebacks))
        for update in updates:
            server.text_document_publish_diagnostics(update)
        for trace in tracebacks:
            self.report_failure(trace)
        if self._lenses_version != self._disk_version and self.client.can("workspace.code_lens.refresh_support"):
            # A client asks for lenses after an edit, but they also rest on files that it has not opened.
            self._lenses_version = self._disk_version
            self.spawn(self._refresh_lenses())
        if further != self._analyser.further_folders:
            self.request_poll()
        # The status of a half-walked workspace would look better than it is.
        if self.client.options["statusNotifications"] and self.surveyed.is_set() and await self._has_paused():
            status = await self.ask(lambda now: overview.status(now, self.publisher.observed(now)))
            if status != self._status:
                self._status = status
                server.protocol.notify("provlsp/status", status)
            server.protocol.notify("provlsp/checked", {})

    async def _has_paused(self) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._check_wanted.wait(), _PAUSE_SECONDS)
        if not self._check_wanted.is_set():
            await self.ask(lambda now: overview.prepare(now, self._check_wanted.is_set))
        return not self._check_wanted.is_set()

    async def _refresh_lenses(self) -> None:
        with suppress(JsonRpcException):
            await self.client.server.workspace_code_lens_refresh_async(None)

    async def _keep_watching(self) -> None:
        """Polls even when the client watches files: clients leave out folders, and some cannot watch at all."""
        while True:
            self._poll_wanted.clear()
            try:
                async with self._looking:
                    started = time.monotonic()
                    await self._notice_changes()
                    pause = max(_POLL_SECONDS, (time.monotonic() - started) / _POLL_SHARE)
                    await self._walk()
            except Exception:
                pause = _POLL_SECONDS
                self.report_failure(traceback.format_exc())
            self.surveyed.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._poll_wanted.wait(), pause)

    async def _notice_changes(self) -> None:
        for path in self.buffers:  # an open file is never read, and so would not be watched
            self._disk.load(path, os.path.lexists)
        if changed := await asyncio.get_running_loop().run_in_executor(self._disk_thread, self._disk.changed):
            self._disk.forget(changed)
            self._disk_version += 1
            self.request_check()

    async def _walk(self) -> None:
        wanted = (self._disk_version, self.roots, self._analyser.further_folders)
        if wanted == self._walked:
            return
        known = self._survey

        def walk() -> Survey:
            files = Files(self._disk)
            survey = self._walker.survey(files, *wanted[1:])
            if survey.marks != known.marks or len(survey.documents) != len(known.documents):
                # The first reading of new projects happens here, where it holds up no keystroke.
                Workspace(files, survey).check()
            return survey

        survey = await asyncio.get_running_loop().run_in_executor(self._disk_thread, walk)
        self._walked = wanted
        if survey != known:
            self._survey = survey
        self.request_check()
