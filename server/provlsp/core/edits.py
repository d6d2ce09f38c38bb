"""Applying edits to text."""

from collections.abc import Iterable

from provlsp.core.findings import Edit
from provlsp.core.text import Source


def edited(source: Source, edits: Iterable[Edit]) -> str:
    """The text after edits that do not overlap. Insertions at one place keep their order."""
    pieces = []
    done = 0
    for location, text in sorted(edits, key=lambda edit: (edit.location.start, edit.location.end)):
        pieces += [source.text[done : location.start], text]
        done = location.end
    return "".join(pieces) + source.text[done:]


def appended(source: Source, lines: str) -> Edit:
    """Add LF-ended lines in the file's own line ends, also where it lacks its final one."""
    lead = "" if source.text[-1:] in "\r\n" else "\n"
    return Edit(source.at(len(source.text)), (lead + lines).replace("\n", source.newline))
