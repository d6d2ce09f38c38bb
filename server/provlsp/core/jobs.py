"""Commands that an editor runs in the background."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from provlsp.core.context import Context
from provlsp.core.findings import Finding, Fix


class Job(Protocol):
    """One run, on a thread and event loop of its own. A cancel raises `CancelledError` at its next `await`.

    `context` shows the user's buffers over a fresh view of the disk. `path` is the file that the command was given.
    """

    context: Context
    path: str | None
    allow_private_network: bool
    # The client asks for what is lacking itself, from the outcome's data.
    client_prompts: bool

    def latest(self) -> Context:
        """The context as it is now. The user may have typed on since the job began."""

    def progress(self, done: int, total: int, message: str = "") -> None: ...

    async def choose(self, question: str, options: Sequence[str]) -> int | None:
        """The index of the button that the user pressed, or None if they declined."""

    async def apply(self, fix: Fix) -> None:
        """Change files through the editor, so that unsaved text is kept. Raises `UserError` if it could not."""


class Outcome(NamedTuple):
    """`message` is a sentence or two; `report` is the path of a file worth opening; `data` goes to the client as JSON.

    `observations` replaces, for each path in it, the findings of earlier jobs. They show until that file changes.
    """

    ok: bool
    message: str
    report: str | None = None
    data: Mapping[str, Any] = {}
    observations: Mapping[str, Sequence[Finding]] = {}


def scratch_path(subject: str, name: str) -> str:
    """Where to put a report that is only for looking at: outside the project, so that it leaves nothing to commit."""
    from platformdirs import user_cache_dir

    return os.path.join(
        user_cache_dir("provlsp"), "reports", hashlib.sha256(os.fsencode(subject)).hexdigest()[:12], name
    )
