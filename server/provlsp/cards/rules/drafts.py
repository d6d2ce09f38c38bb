"""Quick fixes that draft an override. Its reason is left blank, so it cannot be applied until a person writes one."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from itertools import count
from typing import Any

from provlsp.cards.audit.contents import Contents
from provlsp.cards.model.overrides import changes_in, parse_proposal
from provlsp.core.findings import Change, Edit, Fix, NewFile
from provlsp.core.jsondoc import parse_json
from provlsp.core.text import TextFile


class Drafts:
    """Adds to the first of `proposals` that is a well-formed list or blank, else starts a file.

    One that was applied is passed over: applying it again would date its old decisions today.
    """

    def __init__(self, pack: Contents, proposals: Sequence[TextFile]) -> None:
        self._target = next((each for each in proposals if _takes_entries(each) and not _was_applied(pack, each)), None)
        names = (f"proposed-overrides{f'-{number}' if number > 1 else ''}.json" for number in count(1))
        paths = (os.path.join(pack.layout.root, name) for name in names)
        self._path = self._target.path if self._target else next(path for path in paths if not pack.files.kind(path))
        # Drafting twice would add a second entry, and a second reason to write.
        self._unfinished = {
            (entry.source_id, _decided(changes_in(entry.values)))
            for source in proposals
            for entry in source.derive(parse_proposal).entries
            if entry.values.get("reason") == ""
        }

    def fixes(self, source_id: str, *options: tuple[str, dict[str, Any]]) -> list[Fix]:
        """A fix for each pair of a wording and what the override sets."""
        return [
            Fix(f"Draft an override: {wording}", [self._adding({"source_id": source_id, **change, "reason": ""})])
            for wording, change in options
            if (source_id, _decided(change)) not in self._unfinished
        ]

    def _adding(self, entry: dict[str, Any]) -> Change:
        target = self._target
        if target and target.text.strip():
            return target.derive(parse_json).add_items((), [entry])
        text = json.dumps([entry], indent=2, ensure_ascii=False) + "\n"
        return Edit(target.at(0, len(target.text)), text) if target else NewFile(self._path, text)


def _takes_entries(source: TextFile) -> bool:
    document = source.derive(parse_json)
    return not source.text.strip() or (isinstance(document.value, list) and not document.problems)


def _was_applied(pack: Contents, source: TextFile) -> bool:
    return any(map(pack.has_recorded, source.derive(parse_proposal).usable))


def _decided(change: dict[str, Any]) -> str:
    return str(change.get("clear_severities") or sorted(change))
