"""A command as the client gave it, and how it ended."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from provlsp.core.findings import Finding
from provlsp.operations.base import Host, Operation, P, R


class Call(NamedTuple):
    """`arguments` come from the client unchecked. `path` is the file or folder that their "uri" names."""

    arguments: Mapping[str, Any]
    path: str | None
    host: Host

    async def run(self, operation: Operation[P, R], *keys: str, **fixed: object) -> R:
        """Only `keys` are taken from the client, so a link to a command cannot choose where anything is written."""
        from provlsp.operations.arguments import parameters

        given = {key: self.arguments.get(key) for key in keys}
        return await operation(parameters(operation.params, given | fixed), self.host)


class Outcome(NamedTuple):
    """`message` is a sentence or two; `report` is the path of a file worth opening; `data` goes to the client as JSON.

    `observations` replaces, for each path in it, the findings of earlier jobs. They show until that file changes;
    a `Sighting` shows for as long as its words and page are cited.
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
