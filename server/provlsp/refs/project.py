"""A manifest as the engine sees it. What is costly to import waits until a manifest of ours is found."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from provlsp.core.context import Context
from provlsp.core.files import Files, Unreadable, read_start
from provlsp.core.findings import Finding
from provlsp.core.jsondoc import parse_json
from provlsp.core.project import Checked, Project
from provlsp.core.text import TextFile
from provlsp.refs.layout import MANIFEST, VERIFY, ManifestPaths, holds_entries

if TYPE_CHECKING:
    from provlsp.core.editor import Editor
    from provlsp.core.evidence import Evidence

_OUR_KEYS = r"""["'“](?:source|locator)["'”]\s*:|"refs"\s*:\s*\["""


class ManifestProject(Project):
    kind = "manifest"
    commands = (VERIFY,)

    def __init__(self, manifest: str) -> None:
        super().__init__(os.path.dirname(manifest), manifest)
        self.layout = ManifestPaths.beside(manifest)

    def owns(self, path: str) -> bool:
        return path in self.layout or path == self.layout.readable_records

    def check(self, context: Context, checked: Checked) -> None:
        from provlsp.refs.rules.checking import check

        check(context.files, self.layout, checked)

    def editor(self, context: Context) -> Editor:
        from provlsp.refs.editor.features import ManifestEditor

        return ManifestEditor(context.files, self.layout)

    def evidence(self, context: Context, findings: Sequence[Finding], *, detailed: bool) -> Iterable[Evidence]:
        from provlsp.refs.editor.evidence import evidence

        return evidence(context.files, self.layout, findings, detailed=detailed)


def recognise(files: Files, path: str) -> Project | None:
    """None for somebody else's file of the same name, such as a bibliography."""
    if os.path.basename(path) != MANIFEST:
        return None
    source = files.read(path)
    if isinstance(source, Unreadable) and source.cause == "missing":
        return None
    if isinstance(source, Unreadable):
        # What cannot be opened cannot be ruled out.
        start = read_start(path, 2**20).replace(b"\0", b"")
        is_ours = source.cause == "denied" or re.search(_OUR_KEYS.encode(), start) is not None
    else:
        is_ours = source.derive(_looks_like_a_manifest)
    return ManifestProject(path) if is_ours or _has_companions(files, ManifestPaths.beside(path), source) else None


def _looks_like_a_manifest(source: TextFile) -> bool:
    document = source.derive(parse_json)
    if document.problems:
        return re.search(_OUR_KEYS, source.text) is not None
    value = document.value
    if isinstance(value, dict):
        if value.get("refs") == []:
            return True
        # A misspelt "refs" must not hide the entries.
        if any(holds_entries(member) for key, member in value.items() if key != "refs"):
            return True
        value = value.get("refs")
        value = [value, *value.values()] if isinstance(value, dict) else value
    return isinstance(value, list) and any(isinstance(e, dict) and ("source" in e or "locator" in e) for e in value)


def _has_companions(files: Files, layout: ManifestPaths, source: TextFile | Unreadable) -> bool:
    """Whether our other files show that an unreadable or emptied file is a manifest."""
    records = files.read(layout.records)
    if isinstance(records, TextFile) and '"fetchedUtc"' in records.text:
        return True
    if isinstance(source, TextFile):
        document = source.derive(parse_json)
        if document.value and not document.problems and '"refs"' not in source.text:
            return False
    providers = files.read(layout.providers)
    return isinstance(providers, TextFile) and '"extract"' in providers.text
