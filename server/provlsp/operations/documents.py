"""What the operations on documents share: opening them, and their result."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from provlsp.core.context import Context
from provlsp.core.errors import UserError
from provlsp.core.files import Files, Unreadable, shown
from provlsp.core.findings import Finding
from provlsp.core.text import TextFile
from provlsp.core.wording import listed
from provlsp.documents.model.as_json import citation_as_json, source_as_json
from provlsp.documents.model.assessment import AssessedCitation, AssessedSource, Assessment
from provlsp.documents.model.store import DiskStore, MemoryStore, Store
from provlsp.documents.project import DocumentProject
from provlsp.documents.rules.tally import counts_of, summary_of, tallies
from provlsp.engine.results import Results
from provlsp.engine.survey import Survey
from provlsp.engine.workspace import Workspace
from provlsp.operations.base import Host
from provlsp.output.json import as_json, place
from provlsp.output.summary import totals_line
from provlsp.prose.model import Document

TextFormat = Literal["markdown", "text", "latex", "bibtex", "csl-json"]
_SUFFIXES = {"markdown": ".md", "text": ".txt", "latex": ".tex", "bibtex": ".bib", "csl-json": ".json"}


class NothingCitedError(UserError):
    """No document cites or lists a source."""


class Opened(NamedTuple):
    project: DocumentProject
    context: Context
    document: Document

    @property
    def cites(self) -> bool:
        document = self.document
        return bool(document.citations or document.sources or document.problems)


@dataclass(frozen=True)
class Given:
    """Documents by path, and one as text. With `memory`, nothing stored is believed or written."""

    paths: Sequence[str]
    bibliographies: Sequence[str] = ()
    text: str | None = None
    text_format: TextFormat = "markdown"
    memory: Store | None = None
    _for_text: Store = field(default_factory=MemoryStore)

    def open(self, host: Host) -> list[Opened]:
        """As they are now. Raises `UserError` for one that cannot be read, and if none cites anything."""
        if not self.paths and self.text is None:
            raise UserError("Name a document.")
        contexts: dict[str, Context] = {}
        opened = []
        for path in dict.fromkeys(map(host.path, self.paths)):
            if os.path.isdir(path):
                raise UserError(f"{shown(path)} is a folder. Name the documents in it.")
            if (folder := os.path.dirname(path)) not in contexts:
                contexts[folder] = host.context(folder)
            opened.append(self._open(host, contexts[folder], path, self.memory))
        if self.text is not None:
            path = host.path(f"stdin{_SUFFIXES[self.text_format]}")
            context = host.context(os.path.dirname(path))
            files = Files(context.files.disk, {path: TextFile(path, self.text.removeprefix("\ufeff"))})
            opened.append(self._open(host, context._replace(files=files), path, self.memory or self._for_text))
        if not any(each.cites for each in opened):
            names = listed(shown(each.project.anchor) for each in opened) if self.paths else "The text"
            has = "has no citation and lists" if len(opened) == 1 else "have no citation and list"
            raise NothingCitedError(f"{names} {has} no source, so there is nothing to check.")
        return opened

    def _open(self, host: Host, context: Context, path: str, memory: Store | None) -> Opened:
        bibliographies = [context.files.require(host.path(each)).path for each in self.bibliographies]
        project = DocumentProject.of(context, path, bibliographies, memory)
        document = project.document(context.files)
        if isinstance(document, Unreadable):
            raise document.error()
        return Opened(project, context, document)


class DocumentsResult:
    """`fetched` is how many sources were tried, and None where the run was offline."""

    def __init__(self, opened: Sequence[Opened], *, strict: bool = False, fetched: int | None = None) -> None:
        checked = [Workspace(each.context.files, Survey()).check_project(each.project) for each in opened]
        self.results = Results(checked, [], [])
        assessments = (each.project.assessment(each.context) for each in opened)
        self.assessments = [each for each in assessments if isinstance(each, Assessment)]
        stores = (each.project.store(each.context) for each in opened if each.cites)
        #: The folders that hold the evidence.
        self.stores = sorted({store.folder for store in stores if isinstance(store, DiskStore)})
        self.strict = strict
        self.fetched = fetched

    @property
    def ok(self) -> bool:
        return not self.results.fails(strict=self.strict) and not self.is_fruitless

    @property
    def is_fruitless(self) -> bool:
        """Whether it was to fetch, and no source was read and no reference looked up. That is no pass."""
        if self.fetched is None or any(
            each.reference and each.reference.outcome != "unchecked" for each in self.sources
        ):
            return False
        # A part of a page counts only if it settled a quotation, and an old text not if reading it again has failed.
        used = [source for source in self.sources if source.digest and not source.obstacle]
        quotes = (quote for each in self.citations for quote in each.quotes if quote.outcome != "unchecked")
        used += [quote.holder for quote in quotes if quote.holder]
        return all(source.stored and source.stored.since and not source.stored.gone for source in used)

    @property
    def findings(self) -> list[Finding]:
        return self.results.findings

    @property
    def citations(self) -> list[AssessedCitation]:
        return [citation for each in self.assessments for citation in each.citations]

    @property
    def sources(self) -> list[AssessedSource]:
        """One that several documents cite stands once."""
        distinct: dict[tuple[str, str | None], AssessedSource] = {}
        for source in (source for each in self.assessments for source in each.sources.values()):
            distinct.setdefault((source.source.id, source.store_key), source)
        return list(distinct.values())

    @property
    def counts(self) -> dict[str, int]:
        return counts_of(tallies(self.assessments))

    def summary(self) -> str:
        nothing = " No source could be read, so nothing is confirmed." * self.is_fruitless
        return f"{summary_of(tallies(self.assessments))}. {totals_line(self.results)}{nothing}"

    def to_json(self) -> dict[str, Any]:
        return {
            **as_json(self.results),
            "ok": self.ok,
            "citations": [citation_as_json(citation, place) for citation in self.citations],
            "sources": [source_as_json(source, place) for source in self.sources],
        }
