"""Applying edits to text and to files."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from provlsp.core.findings import Edit, NewFile
from provlsp.core.text import TextFile

if TYPE_CHECKING:
    from provlsp.core.writing import Write


def edited(source: TextFile, edits: Iterable[Edit]) -> str:
    """The text after edits that do not overlap. Insertions at one place keep their order."""
    pieces = []
    done = 0
    for location, text in sorted(edits, key=lambda edit: (edit.location.start, edit.location.end)):
        pieces += [source.text[done : location.start], text]
        done = location.end
    return "".join(pieces) + source.text[done:]


def appended(source: TextFile, lines: str) -> Edit:
    """Add LF-ended lines in the file's own line ends, also where it lacks its final one."""
    lead = "" if source.text[-1:] in "\r\n" else "\n"
    return Edit(source.at(len(source.text)), (lead + lines).replace("\n", source.newline))


def writes_for(changes: Iterable[Edit | NewFile]) -> list[Write]:
    """One for each file, in the order in which the files first come."""
    from provlsp.core.writing import Write

    files: dict[TextFile | NewFile, list[Edit]] = {}
    for change in changes:
        if isinstance(change, Edit):
            files.setdefault(change.location.source, []).append(change)
        else:
            files[change] = []
    return [
        Write.creating(*file) if isinstance(file, NewFile) else Write.updating(file, edited(file, edits))
        for file, edits in files.items()
    ]


def write_changes(changes: Iterable[Edit | NewFile]) -> list[str]:
    """Write them all or none, under the lock of the last one's folder, and return the paths."""
    from provlsp.core.writing import locked, write_all

    if writes := writes_for(changes):
        folder = os.path.dirname(writes[-1].path)
        os.makedirs(folder, exist_ok=True)
        with locked(folder):
            write_all(writes)
    return [write.path for write in writes]
