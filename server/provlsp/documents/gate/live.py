"""Documents, checked against what their sources say now."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from provlsp.core.context import Context
from provlsp.core.findings import Finding
from provlsp.core.gate import Change, Gate, Progress, Reach, Tree
from provlsp.core.project import Checked, Project
from provlsp.documents.actions.fetching import Options, read_sources
from provlsp.documents.actions.wanted import wanted_by
from provlsp.documents.gate.listing import unverified, with_poorer_lists, with_saved_copies
from provlsp.documents.gate.statements import weakened_statements
from provlsp.documents.model.assessment import AssessedSource, Assessment
from provlsp.documents.model.store import MemoryStore
from provlsp.documents.project import DamagedListing, DocumentProject
from provlsp.documents.rules.sources import SOURCE_GONE, SOURCE_UNCHECKED
from provlsp.prose.model import Document
from provlsp.sources.reach import reach_of
from provlsp.sources.reader import SourceReader


class DocumentGate(Gate):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        memory = MemoryStore()
        self._projects = [_Live(tree.files, each.root, each.listed, memory) for each in tree.of(DocumentProject)]
        documents = (each.document(tree.files) for each in self._projects)
        self._wanted = wanted_by((each, memory) for each in documents if isinstance(each, Document))

    def addresses(self) -> Iterable[str]:
        return filter(None, (each.url for each in self._wanted))

    async def fetch(self, reader: SourceReader, progress: Progress) -> Sequence[Project]:
        await read_sources(self._wanted, reader, Options(archive="mention"), progress)
        for project in self._projects:
            for source in project.sources(self.tree.context(project.home)):
                self.reached[source.store_key or source.id] = _reach(source)
                is_known = source.reference is not None and source.reference.outcome != "unchecked"
                self.has_checked |= bool(source.digest) or is_known
        return [*self._projects, *self.tree.of(DamagedListing)]

    def weakenings(self, change: Change) -> Iterator[Finding]:
        weakened = list(weakened_statements(change))
        yield from weakened
        yield from with_poorer_lists(change)
        yield from with_saved_copies(change)
        yield from unverified(change, {finding.location.source.path for finding in weakened})


def _reach(source: AssessedSource) -> Reach:
    """A paper that is only listed is looked up and not read."""
    if source.how:
        return reach_of(source.how)
    outcome = source.reference.outcome if source.reference else None
    return "unreachable" if outcome == "unchecked" else "read" if outcome == "confirmed" else "withheld"


class _Live(DocumentProject):
    def sources(self, context: Context) -> list[AssessedSource]:
        assessment = self.assessment(context)
        sources = assessment.sources.values() if isinstance(assessment, Assessment) else ()
        return [each for each in sources if not each.source.is_missing]

    def check(self, context: Context, checked: Checked) -> None:
        """A host that does not exist, or a link that leads to the front page, is as dead as a 404."""
        super().check(context, checked)
        dead = {each.id: each for each in self.sources(context) if _reach(each) == "dead" and each.outcome != "gone"}
        checked.findings = [
            each for each in checked.findings if each.rule != SOURCE_UNCHECKED.name or each.subject not in dead
        ]
        for source in dead.values():
            message = f"{source.name} is dead: {source.how.hindrance if source.how else ''}."
            checked.findings.append(SOURCE_GONE.at(source.source.location, message, source.id))
