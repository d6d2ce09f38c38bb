"""Running an operation beside the caller's event loop, which it would hold up while it parses a page."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Generic, TypeVar

T = TypeVar("T")


class Background(Generic[T]):
    """Starts `work` on a thread and event loop of its own. A waiter that is interrupted or cancelled cancels it."""

    def __init__(self, work: Callable[[], Awaitable[T]]) -> None:
        self._result: Future[T] = Future()
        self._result.set_running_or_notify_cancel()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(_awaited(work))
        threading.Thread(target=self._run, name="provlsp", daemon=True).start()

    def _run(self) -> None:
        # The result is handed over once the loop has closed, so that nothing of the work outlives the call.
        with suppress(BaseException), asyncio.Runner(loop_factory=lambda: self._loop):
            self._loop.run_until_complete(self._task)
        try:
            self._result.set_result(self._task.result())
        except BaseException as error:
            self._result.set_exception(error)

    def cancel(self) -> None:
        with suppress(RuntimeError):  # it has finished
            self._loop.call_soon_threadsafe(self._task.cancel)

    def result(self) -> T:
        try:
            return self._result.result()
        finally:
            self.cancel()

    async def finished(self) -> T:
        try:
            return await asyncio.wrap_future(self._result)
        finally:
            self.cancel()


async def _awaited(work: Callable[[], Awaitable[T]]) -> T:
    return await work()
