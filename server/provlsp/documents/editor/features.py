"""A verified document in the editor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from provlsp.core.editor import Action, Completion, Editor, Hover
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import clipped
from provlsp.documents.editor.backing import passages_of
from provlsp.documents.editor.completion import continuations
from provlsp.documents.editor.hover import citation_card, quote_card, source_card
from provlsp.documents.editor.invitation import READ_SAVED, VERIFY, verify_action
from provlsp.documents.model.assessment import AssessedCitation, AssessedQuote, AssessedSource, Assessment
from provlsp.documents.model.store import Store
from provlsp.documents.rules.tally import summary_of, tallies


class _Target(NamedTuple):
    """The innermost thing at the cursor. `sources` are those of a marker, or the one whose entry it is."""

    location: Location
    citation: AssessedCitation | None = None
    quote: AssessedQuote | None = None
    sources: tuple[AssessedSource, ...] = ()

    @property
    def only(self) -> AssessedSource | None:
        return self.sources[0] if len(self.sources) == 1 else None


class DocumentEditor(Editor):
    def __init__(self, assessment: Assessment, store: Store) -> None:
        self._assessment = assessment
        self._store = store

    def hover(self, source: TextFile, offset: int) -> Hover | None:
        target = self._at(source, offset)
        if target is None:
            return None
        if target.quote:
            return Hover(target.location, quote_card(target.quote))
        if target.citation:
            return Hover(target.location, citation_card(target.citation, target.only))
        return Hover(target.location, source_card(target.sources[0]))

    def definition(self, source: TextFile, offset: int) -> Location | None:
        target = self._at(source, offset)
        if target is None:
            return None
        if target.quote and target.quote.match.shown:
            return target.quote.match.shown.location
        passages = passages_of(target.citation, self._store, target.only) if target.citation else []
        places = [shown.location for shown in passages if shown.location]
        places += [TextFile(each.path, "").at() for each in self._sources(target) if each.path]
        return places[0] if places else None

    def references(self, source: TextFile, offset: int, *, with_declaration: bool) -> Iterable[Location]:
        target = self._at(source, offset)
        ids = {each.source.id for each in target.sources} if target else set()
        markers = (marker for each in self._assessment.citations for marker in each.citation.markers)
        return [marker.location for marker in markers if any(mention.id in ids for mention in marker.sources)]

    def completions(self, source: TextFile, offset: int) -> Iterable[Completion]:
        return continuations(self._assessment, self._store, source, offset)

    def lenses(self, source: TextFile) -> Iterable[Action]:
        counted = [each for each in tallies([self._assessment]) if each.outcomes]
        report = [Action(summary_of(counted), "provlsp.report", {}, source.at())] if counted else []
        return [verify_action(source), *report]

    def actions(self, source: TextFile, offset: int) -> Iterator[Action]:
        target = self._at(source, offset)
        for each in self._sources(target) if target else ():
            if each.store_key is None:
                continue
            name, where = clipped(each.name, 50), source.at(offset)
            arguments = {"only": [each.store_key], "refresh": True}
            if each.outcome == "not-fetched":
                yield Action(f"Fetch {name}", VERIFY, arguments, where)
            elif each.outcome != "read" or (target and target.sources):
                yield Action(f"Fetch {name} again", VERIFY, arguments, where)
            if each.outcome not in ("read", "not-fetched"):
                yield Action(f"Read a Saved Copy of {name}…", READ_SAVED, {"source": each.store_key}, where)
        if offset <= source.line(0).end:
            yield verify_action(source)

    def _sources(self, target: _Target) -> tuple[AssessedSource, ...]:
        return target.sources or (target.quote or target.citation or target).sources

    def _at(self, file: TextFile, offset: int) -> _Target | None:
        def holds(location: Location) -> bool:
            return location.holds(offset) and location.source.path == file.path

        citations, sources = self._assessment.citations, self._assessment.sources
        for citation in citations:
            for quote in citation.quotes:
                if holds(quote.quotation.location):
                    return _Target(quote.quotation.location, citation, quote)
            for marker in citation.citation.markers:
                if holds(marker.location):
                    return _Target(marker.location, citation, None, tuple(sources[each.id] for each in marker.sources))
        if citation_here := next((each for each in citations if holds(each.location)), None):
            return _Target(citation_here.location, citation_here)
        for source in sources.values():
            for location in (source.source.location, *([source.source.entry.location] if source.source.entry else [])):
                if holds(location):
                    return _Target(location, sources=(source,))
        return None
