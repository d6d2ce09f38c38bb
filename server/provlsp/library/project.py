"""A library as the engine sees it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from provlsp.core.context import Context
from provlsp.core.files import Files, Unreadable, is_within, read_start
from provlsp.core.findings import Finding
from provlsp.core.project import Checked, Project
from provlsp.library.model.layout import LibraryFiles, LibraryPaths, read_ledger
from provlsp.library.model.ledger import is_safe_id
from provlsp.library.model.mentions import MARKDOWN, documents
from provlsp.library.rules.checking import check_library

if TYPE_CHECKING:
    from provlsp.core.editor import Editor
    from provlsp.core.evidence import Evidence
    from provlsp.library.model.dependents import Citing


class Library(Project):
    kind = "library"
    commands = ("provlsp.capture", "provlsp.refetch")

    def __init__(self, ledger: str) -> None:
        self.layout = LibraryPaths(ledger)
        super().__init__(self.layout.root, ledger)
        self.home = self.layout.folder

    def owns(self, path: str) -> bool:
        if path.lower().endswith(MARKDOWN):
            return is_within(path, self.root)
        return is_within(path, self.layout.receipts) or is_within(path, self.layout.snapshots)

    def holds(self, path: str) -> bool:
        return path == self.anchor or is_within(path, self.layout.receipts) or is_within(path, self.layout.snapshots)

    def shelf(self, context: Context) -> LibraryFiles:
        return LibraryFiles(self.layout, context.files)

    def others(self, context: Context) -> list[LibraryPaths]:
        """The other libraries under this one's folder."""
        paths = (
            os.path.join(folder, name)
            for folder, names in context.documents(self.root).items()
            for name in ("sources.md", "Sources.md", "SOURCES.md")
            if name in names
        )
        return [other.layout for path in paths if path != self.anchor and (other := recognise(context.files, path))]

    def citing(self, context: Context) -> Citing:
        from provlsp.library.model.dependents import citing_files

        ledger = self.shelf(context).ledger
        if isinstance(ledger, Unreadable):
            return {}
        return citing_files(documents(context, self.layout, self.others(context)), ledger, self.root)

    def check(self, context: Context, checked: Checked) -> None:
        check_library(self.shelf(context), context, checked, lambda: self.others(context))

    def editor(self, context: Context) -> Editor:
        from provlsp.library.editor.features import LibraryEditor

        return LibraryEditor(self.shelf(context), context, lambda: self.others(context))

    def evidence(self, context: Context, findings: Sequence[Finding], *, detailed: bool) -> Iterable[Evidence]:
        from provlsp.library.editor.evidence import claims_as_evidence

        citing = self.citing(context) if detailed else {}
        return claims_as_evidence(self.shelf(context), findings, detailed=detailed, citing=citing)


def recognise(files: Files, path: str) -> Library | None:
    """A `sources.md` is a ledger by its standard place, or by holding claims. Any other is somebody else's file."""
    library = Library(path)
    if library.layout.is_standard:
        return library
    source = files.read(path)
    ledger = source if isinstance(source, Unreadable) else source.derive(read_ledger)
    if not isinstance(ledger, Unreadable):
        is_ours = any(len(table.index) > 2 for table in ledger.tables) or any(map(is_safe_id, ledger.by_id))
        is_ours = is_ours or any(row.id and len(row.line.cells()) > 5 for row in ledger.broken)
    else:
        # What cannot be opened cannot be ruled out.
        is_ours = ledger.cause == "denied" or b"CLAIM-" in read_start(path, 2**20).replace(b"\0", b"")
    return library if is_ours or _has_receipts(files, library.layout) else None


def _has_receipts(files: Files, layout: LibraryPaths) -> bool:
    """Then a ledger whose table is broken or gone is still reported."""
    names = files.listing(layout.receipts)
    return not isinstance(names, Unreadable) and any(name.startswith("CLAIM-") for name in names)
