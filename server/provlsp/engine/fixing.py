"""Applying fixes: the safe ones until they settle, and any set of changes to the disk."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from provlsp.core.edits import edited
from provlsp.core.files import Files
from provlsp.core.findings import Edit, Finding
from provlsp.core.text import TextFile
from provlsp.core.writing import Write, locked, write_all
from provlsp.engine.results import Results
from provlsp.engine.workspace import Workspace

# One fix can uncover another, as an indent does a missing field. Real files settle in two or three rounds.
_MAX_ROUNDS = 10


class Fixed(NamedTuple):
    """`texts` has the new text of each file as it first was. `results` are what remains."""

    texts: Mapping[TextFile, str]
    applied: int
    results: Results


def fix_safely(workspace: Workspace, results: Results, only: str | None = None) -> Fixed:
    """Apply safe fixes in memory, to every file or to the one at `only`."""
    originals: dict[str, TextFile] = {}
    buffers = dict(workspace.files.buffers)
    applied = 0
    for _ in range(_MAX_ROUNDS):
        edits, count = _compatible_edits(results.findings if only is None else results.by_path.get(only, ()))
        if not edits:
            break
        applied += count
        for source, own in edits.items():
            originals.setdefault(source.path, source)
            buffers[source.path] = TextFile(source.path, edited(source, own), source.codec, source.mark)
        results = workspace.over(Files(workspace.files.disk, dict(buffers))).check()
    return Fixed({source: buffers[path].text for path, source in originals.items()}, applied, results)


def _compatible_edits(findings: Iterable[Finding]) -> tuple[dict[TextFile, list[Edit]], int]:
    """Each finding's first safe fix, unless it touches one already taken; that waits for the next round."""
    taken: dict[TextFile, list[Edit]] = {}
    count = 0
    for finding in findings:
        fix = next((fix for fix in finding.fixes if fix.safe), None)
        edits = [change for change in fix.changes if isinstance(change, Edit)] if fix else []
        if edits and all(_is_clear(taken.get(edit.location.source, []), edit) for edit in edits):
            count += 1
            for edit in edits:
                own = taken.setdefault(edit.location.source, [])
                own.insert(_place(own, edit), edit)
    return taken, count


def _place(edits: list[Edit], edit: Edit) -> int:
    return bisect_left(edits, edit.location.start, key=lambda other: other.location.start)


def _is_clear(edits: list[Edit], edit: Edit) -> bool:
    index = _place(edits, edit)
    neighbours = edits[max(index - 1, 0) : index + 1]
    return all(
        other.location.end < edit.location.start or edit.location.end < other.location.start for other in neighbours
    )


def write_fixed(texts: Mapping[TextFile, str]) -> None:
    folders: dict[str, list[Write]] = {}
    for source, text in texts.items():
        folders.setdefault(os.path.dirname(source.path), []).append(Write.updating(source, text))
    for folder, writes in folders.items():
        with locked(folder):
            write_all(writes)
