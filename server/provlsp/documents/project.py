"""A document as the engine sees it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self, cast

from provlsp.core.context import Context
from provlsp.core.editor import Editor
from provlsp.core.files import Files, Unreadable, is_within, shown
from provlsp.core.findings import Finding
from provlsp.core.project import Checked, Project
from provlsp.core.text import TextFile
from provlsp.documents.layout import DOCUMENTS, STORE
from provlsp.documents.model.assessment import Assessment
from provlsp.documents.model.listing import Listed, listing_of, root_for
from provlsp.documents.model.records import Damage
from provlsp.documents.model.store import DiskStore, Store
from provlsp.prose.model import Document
from provlsp.prose.reader import read_document

if TYPE_CHECKING:
    from provlsp.core.evidence import Evidence
    from provlsp.core.manuscript import Manuscript


class DocumentProject(Project):
    """`root` holds its store. With `memory`, that is the store, and nothing on disk is believed."""

    kind = "document"

    def __init__(self, files: Files, root: str, listed: Listed, memory: Store | None = None) -> None:
        super().__init__(root, listed.path)
        self.home = os.path.dirname(listed.path)
        self.listed = listed
        self._files = files
        self._memory = memory
        self._assessed: tuple[Files, Assessment] | None = None

    @classmethod
    def of(cls, context: Context, path: str, bibliographies: Sequence[str] = (), memory: Store | None = None) -> Self:
        """For any document, verified or not. Without `bibliographies`, those that it was verified with hold."""
        settings = context.settings.source
        root = root_for(context.files, os.path.dirname(settings.path) if settings else None, path)
        listed = None if bibliographies else listing_of(DiskStore(context.files, root), path)
        return cls(context.files, root, listed or Listed(path, tuple(bibliographies)), memory)

    def owns(self, path: str) -> bool:
        """A folder stands for the documents in it, wherever their store is."""
        if is_within(self.anchor, path):
            return True
        return isinstance(document := self.document(self._files), Document) and path in document.paths

    def exists(self) -> bool:
        return self._files.exists(self.anchor)

    def document(self, files: Files) -> Document | Unreadable:
        """Read again only once the disk or one of its own buffers has changed: typing elsewhere costs nothing."""
        known, key = files.disk.until_changed, (Document, self.listed)
        if key in known and all(files.buffers.get(path) is buffer for path, buffer in known[key][1]):
            return cast(Document | Unreadable, known[key][0])
        # A bibliography that is lost or unreadable leaves its keys unresolved, and the rest is still checked.
        readable = [each for each in self.listed.bibliographies if isinstance(files.read(each), TextFile)]
        document = read_document(files, self.anchor, readable)
        paths = document.paths if isinstance(document, Document) else (self.anchor,)
        known[key] = document, [(path, files.buffers.get(path)) for path in paths]
        return document

    def store(self, context: Context) -> Store:
        holds_texts = context.settings.documents.store_texts
        return self._memory or DiskStore(context.files, self.root, holds_texts=holds_texts)

    def assessment(self, context: Context) -> Assessment | Unreadable:
        # The rules are loaded on use, so that `verify` can start fetching without them.
        from provlsp.documents.rules.assessing import assess

        if self._assessed is None or self._assessed[0] is not context.files:
            document = self.document(context.files)
            if isinstance(document, Unreadable):
                return document
            self._assessed = context.files, assess(document, self.store(context))
        return self._assessed[1]

    def check(self, context: Context, checked: Checked) -> None:
        from provlsp.documents.rules.checking import check_document
        from provlsp.documents.rules.sources import DOCUMENT_MISSING

        assessment = self.assessment(context)
        if isinstance(assessment, Assessment):
            check_document(assessment, self.store(context), checked)
            checked.not_checked += [
                f"{shown(file.path)}, a bibliography of {shown(self.anchor)}, {file.reason}"
                for file in map(context.files.read, self.listed.bibliographies)
                if isinstance(file, Unreadable)
            ]
        elif assessment.cause == "missing":
            key = os.path.relpath(self.anchor, self.root).replace(os.sep, "/")
            record = DiskStore(context.files, self.root).path(DOCUMENTS, key)
            message = (
                f"{shown(self.anchor)} was verified and is no longer there. If it has moved, verify it under its new "
                f"name. To forget the old one, delete {shown(record)}."
            )
            checked.summary = "nothing"
            checked.findings.append(DOCUMENT_MISSING.at(TextFile(record, "").at(), message, key))
        else:
            checked.findings.append(assessment.finding())

    def editor(self, context: Context) -> Editor:
        from provlsp.documents.editor.features import DocumentEditor

        assessment = self.assessment(context)
        return DocumentEditor(assessment, self.store(context)) if isinstance(assessment, Assessment) else Editor()

    def evidence(self, context: Context, findings: Sequence[Finding], *, detailed: bool) -> Iterable[Evidence]:
        from provlsp.documents.editor.evidence import as_evidence

        assessment = self.assessment(context)
        if isinstance(assessment, Unreadable):
            return ()
        return as_evidence(assessment, self.store(context), findings, detailed=detailed)

    def manuscript(self, context: Context) -> Manuscript | None:
        from provlsp.documents.editor.manuscript import as_manuscript

        assessment = self.assessment(context)
        return as_manuscript(assessment) if isinstance(assessment, Assessment) else None


class DamagedListing(Project):
    """Stands for a verified document whose name cannot be read, which would otherwise drop out of every check."""

    kind = "document"

    def __init__(self, root: str, damage: Damage) -> None:
        super().__init__(root, damage.path)
        self._damage = damage

    def owns(self, path: str) -> bool:
        return is_within(path, os.path.join(self.root, STORE))

    def check(self, context: Context, checked: Checked) -> None:
        from provlsp.documents.rules.sources import damaged

        checked.summary = "nothing"
        checked.findings.append(damaged(self._damage, TextFile(self.anchor, "").at()))

    def editor(self, context: Context) -> Editor:
        return Editor()

    def evidence(self, context: Context, findings: Sequence[Finding], *, detailed: bool) -> Iterable[Evidence]:
        return ()
