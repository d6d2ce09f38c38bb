"""Keeping an agent to one folder, whether a path is an argument, a link, an include or a bibliography."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar, cast

from provlsp.core.errors import UserError
from provlsp.core.files import Disk, Files, Unreadable, is_within
from provlsp.core.findings import Edit, NewFile
from provlsp.core.policy import Policy
from provlsp.core.wording import quoted
from provlsp.operations.base import Plan
from provlsp.operations.disk import DiskHost

T = TypeVar("T")

_OUTSIDE = "lies outside the folder that this server keeps to. Use a file inside it."
# These are read in the folders above, too, so that a check gives what the command line's gives.
_SETTINGS = ("provlsp.toml", "pyproject.toml", ".gitignore", ".git", os.path.join(".git", "info", "exclude"))


class _ConfinedDisk(Disk):
    def __init__(self, folder: str) -> None:
        super().__init__()
        self._folder = folder

    def load(self, path: str, reader: Callable[..., T], *arguments: Hashable) -> T:
        if self._may_see(path, follows=reader not in (os.path.lexists, os.path.islink)):
            return super().load(path, reader, *arguments)
        # Every reader has its own answer for a file that is not there, and nothing can be below the null device.
        nothing = reader(os.path.join(os.devnull, "nothing"), *arguments)
        if isinstance(nothing, Unreadable):
            is_above = is_within(self._folder, os.path.dirname(path)) and os.path.dirname(path) != self._folder
            return cast(T, Unreadable(path, "missing" if is_above else "denied", _OUTSIDE))
        return nothing

    def _may_see(self, path: str, *, follows: bool) -> bool:
        folder, name = os.path.split(path)
        if "\0" in path:
            return False
        if is_within(os.path.realpath(path) if follows else os.path.join(os.path.realpath(folder), name), self._folder):
            return True
        homes = (path.removesuffix(os.sep + each) or os.sep for each in _SETTINGS if path.endswith(os.sep + each))
        return any(home != self._folder and is_within(self._folder, home) for home in homes)


class AgentHost(DiskHost):
    """`folder` has its links resolved, and is the working folder."""

    def __init__(self, folder: str, policy: Policy, progress: Callable[[int, int, str], None] | None = None) -> None:
        #: What would make the next run faster.
        self.hints: list[str] = []
        super().__init__(policy, progress, self.hints.append)
        self._folder = folder

    def holds(self, path: str) -> bool:
        return "\0" not in path and is_within(os.path.realpath(path), self._folder)

    def path(self, given: str) -> str:
        path = os.path.abspath(given)
        if not self.holds(path):
            raise UserError(f"{quoted(given, 200)} {_OUTSIDE}")
        # The client may know the folder by a link's name, as with /tmp on macOS.
        return path if is_within(path, self._folder) else os.path.realpath(path)

    def files(self) -> Files:
        return Files(_ConfinedDisk(self._folder))

    async def apply(self, title: str, folder: str, plan: Plan) -> list[str]:
        def confined(files: Files) -> Sequence[Edit | NewFile]:
            changes = plan(files)
            for change in changes:
                self.path(change.location.source.path if isinstance(change, Edit) else change.path)
            return changes

        return await super().apply(title, folder, confined)
