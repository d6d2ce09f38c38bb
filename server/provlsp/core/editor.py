"""Editor features as plain data, free of the protocol."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from provlsp.core.findings import Edit, Fix
from provlsp.core.text import Location, TextFile


class Hover(NamedTuple):
    location: Location
    markdown: str


class Completion(NamedTuple):
    """Replaces `location`, which lies on one line, with `text`. `detail` and `documentation` are plain text."""

    label: str
    location: Location
    text: str
    kind: Literal["key", "value", "reference"] = "value"
    detail: str = ""
    documentation: str = ""


class Symbol(NamedTuple):
    name: str
    detail: str
    location: Location
    name_location: Location


class Link(NamedTuple):
    """`target` is an http or https URL, or an absolute path."""

    location: Location
    target: str


class Hint(NamedTuple):
    location: Location
    label: str


class Action(NamedTuple):
    """Runs a protocol command. The server adds the file's `uri` to `arguments`."""

    title: str
    command: str
    arguments: Mapping[str, Any]
    location: Location


class Editor:
    """A project's answers about one of its files. Offsets are in code points. Nothing here fetches or writes."""

    def hover(self, source: TextFile, offset: int) -> Hover | None:
        return None

    def completions(self, source: TextFile, offset: int) -> Iterable[Completion]:
        return ()

    def definition(self, source: TextFile, offset: int) -> Location | None:
        return None

    def references(self, source: TextFile, offset: int, *, with_declaration: bool) -> Iterable[Location]:
        return ()

    def renameable(self, source: TextFile, offset: int) -> Location | None:
        return None

    def rename(self, source: TextFile, offset: int, name: str) -> Fix | None:
        """Raises `UserError` for a name that cannot be used."""
        return None

    def symbols(self, source: TextFile) -> Iterable[Symbol]:
        return ()

    def links(self, source: TextFile) -> Iterable[Link]:
        return ()

    def hints(self, source: TextFile) -> Iterable[Hint]:
        return ()

    def formatting(self, source: TextFile) -> Iterable[Edit]:
        return ()

    def lenses(self, source: TextFile) -> Iterable[Action]:
        return ()

    def actions(self, source: TextFile, offset: int) -> Iterable[Action]:
        """Commands for the code-action menu at the cursor. Quick fixes come from the findings instead."""
        return ()

    def rewrites(self, source: TextFile, offset: int) -> Iterable[Fix]:
        """Edits for the code-action menu that belong to no single finding."""
        return ()
