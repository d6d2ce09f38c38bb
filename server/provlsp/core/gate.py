"""What `gate` asks of a format: to fetch its sources anew, and to compare its projects with an earlier revision's."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from provlsp.core.context import Context
from provlsp.core.files import Files
from provlsp.core.findings import Finding
from provlsp.core.project import Project

P = TypeVar("P", bound=Project)
Progress = Callable[[int, int, str], None]
#: What came of fetching a source, best first. `withheld`: it answered, and was blocked or could not be read whole.
Reach = Literal["read", "withheld", "unreachable", "dead"]
#: Those that leave open what the source says.
UNCONFIRMED: tuple[Reach, ...] = ("withheld", "unreachable")


def moved(path: str, old: str, new: str) -> str:
    """The path that stands to `new` as `path` does to `old`."""
    return os.path.normpath(os.path.join(new, os.path.relpath(path, old)))


class Tree(NamedTuple):
    """The projects of one revision. `context` is given a project's `home`."""

    files: Files
    projects: Sequence[Project]
    context: Callable[[str], Context]

    def of(self, kind: type[P]) -> list[P]:
        return [project for project in self.projects if isinstance(project, kind)]


class Change(NamedTuple):
    """From the base, which lies in the folder `base`, to the work tree in `top`, whose projects were fetched anew.

    `renamed` leads from a project's anchor at the base to the file that took its place. `unchecked` are the files of
    prose that no project holds, and `edited` all the files that are new or differ. `hidden_by` completes "It is ..."
    for a path that discovery passes over, and is empty for any other.
    """

    before: Tree
    after: Tree
    base: str
    top: str
    renamed: Mapping[str, str]
    unchecked: Sequence[str]
    edited: Collection[str]
    hidden_by: Callable[[str], str]

    def then(self, path: str) -> str:
        """Where a path of the work tree was at the base."""
        earlier = next((old for old, new in self.renamed.items() if new == path), None)
        return earlier or moved(path, self.top, self.base)

    def now(self, path: str) -> str:
        return self.renamed.get(path) or moved(path, self.base, self.top)


class Gate(ABC):
    """One format's part in one run. `reached` is filled in by `fetch`, under each source's key."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.reached: dict[str, Reach] = {}
        #: Whether anything was checked against a source, even one that was only partly read or only looked up.
        self.has_checked = False

    @abstractmethod
    def addresses(self) -> Iterable[str]:
        """What `fetch` will ask for, so that a page which two formats cite is fetched once."""

    @abstractmethod
    async def fetch(self, reader: Any, progress: Progress) -> Sequence[Project]:
        """Stand-ins for its projects, whose checks believe nothing stored. `reader` is a `SourceReader`."""

    @abstractmethod
    def weakenings(self, change: Change) -> Iterable[Finding]:
        """Where a claim stayed and its check did not."""
