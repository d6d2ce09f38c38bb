"""Between our paths and offsets and the protocol's URIs and positions."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import to_fs_path

from provlsp.core.findings import Edit, Fix, NewFile
from provlsp.core.text import Location, TextFile

_BOM = "\ufeff"
Span = tuple[int, int, int, int]


class Buffer(TextFile):
    """An open file. `lead` is a byte-order mark that the client left in the text, and so counts in its columns."""

    __slots__ = ("lead", "uri", "version", "was_on_disk")

    def __init__(self, path: str, text: str, uri: str, version: int) -> None:
        super().__init__(path, text.removeprefix(_BOM))
        self.lead = _BOM if text.startswith(_BOM) else ""
        self.uri = uri
        self.version = version
        self.was_on_disk = os.path.lexists(path)

    @property
    def is_deleted(self) -> bool:
        """Editors keep the tab of a file that was deleted or moved. Only typing in it makes it a new, unsaved file."""
        return self.was_on_disk and not os.path.lexists(self.path)


def path_of(uri: object) -> str | None:
    """None for what is no file, such as an untitled buffer or a version from git."""
    path = to_fs_path(uri) if isinstance(uri, str) and uri.startswith("file:") else None
    return os.path.abspath(path) if path else None


class Converter(NamedTuple):
    encoding: str
    buffers: Mapping[str, Buffer]

    def uri(self, path: str) -> str:
        """The client's own spelling, where it has given one."""
        return self.buffers[path].uri if path in self.buffers else Path(path).as_uri()

    def span(self, location: Location) -> Span:
        return (*self._position(location.source, location.start), *self._position(location.source, location.end))

    def range(self, location: Location) -> types.Range:
        return range_of(self.span(location))

    def location(self, location: Location) -> types.Location:
        return types.Location(self.uri(location.source.path), self.range(location))

    def offset(self, source: TextFile, position: types.Position) -> int:
        line = source.line(position.line)
        units = max(position.character - self._lead(source, position.line), 0)
        if self.encoding == "utf-32" or line.text.isascii():
            return min(line.start + units, line.end)
        codec, size = ("utf-8", 1) if self.encoding == "utf-8" else ("utf-16-le", 2)
        return line.start + len(line.text.encode(codec, "replace")[: units * size].decode(codec, "ignore"))

    def text_edit(self, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range(edit.location), edit.text)

    def workspace_edit(self, fix: Fix, *, as_operations: bool) -> types.WorkspaceEdit:
        """Files can be created and moved only `as_operations`."""
        edits: dict[str, list[types.TextEdit]] = {}
        created: list[types.CreateFile] = []
        moved: list[types.RenameFile] = []
        for change in fix.changes:
            if isinstance(change, Edit):
                edits.setdefault(change.location.source.path, []).append(self.text_edit(change))
            elif isinstance(change, NewFile):
                # With `ignoreIfExists`, editors would add the text to a file that is there.
                created.append(types.CreateFile(self.uri(change.path)))
                edits[change.path] = [types.TextEdit(range_of((0, 0, 0, 0)), change.text)]
            else:
                moved.append(types.RenameFile(self.uri(change.path), self.uri(change.new_path)))
        if not as_operations:
            return types.WorkspaceEdit(changes={self.uri(path): own for path, own in edits.items()})
        documents = [types.TextDocumentEdit(self._versioned(path), own) for path, own in edits.items()]
        return types.WorkspaceEdit(document_changes=[*created, *documents, *moved])

    def _versioned(self, path: str) -> types.OptionalVersionedTextDocumentIdentifier:
        version = self.buffers[path].version if path in self.buffers else None
        return types.OptionalVersionedTextDocumentIdentifier(self.uri(path), version)

    def _position(self, source: TextFile, offset: int) -> tuple[int, int]:
        line, column = source.position(offset)
        return line, self._units(source.text[offset - column : offset]) + self._lead(source, line)

    def _lead(self, source: TextFile, line: int) -> int:
        return self._units(source.lead) if line == 0 and isinstance(source, Buffer) else 0

    def _units(self, text: str) -> int:
        if self.encoding == "utf-32" or text.isascii():
            return len(text)
        if self.encoding == "utf-8":
            return len(text.encode("utf-8", "surrogatepass"))
        return len(text.encode("utf-16-le", "surrogatepass")) // 2


def range_of(span: Span) -> types.Range:
    return types.Range(types.Position(span[0], span[1]), types.Position(span[2], span[3]))
