"""Does the source back the statement?"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from provlsp.core.evidence import Passage, Quoted
from provlsp.core.findings import Finding
from provlsp.core.text import Location
from provlsp.documents.model.assessment import AssessedCitation, AssessedSource, Assessment, Shown
from provlsp.documents.model.judgements import Judged, judged
from provlsp.documents.model.records import Damage
from provlsp.documents.model.store import Store
from provlsp.documents.rules.passages import caption_of, under
from provlsp.documents.rules.remembering import Sources, each_once
from provlsp.documents.rules.sources import damaged
from provlsp.prose.attribution import reports_speech
from provlsp.prose.model import Citation
from provlsp.support.catalog import FIGURE_NOT_IN_SOURCE, STATEMENT_UNSUPPORTED
from provlsp.support.judgement import with_judgement
from provlsp.support.result import Support
from provlsp.support.source_text import SourceText
from provlsp.support.weighing import weigh

RULES = (FIGURE_NOT_IN_SOURCE, STATEMENT_UNSUPPORTED)

# A link on fewer words names a thing, and one on more makes a claim.
_CLAIMING_LABEL = 5
_DATE_IN_URL = re.compile(r"/((?:19|20)\d\d[/-]\d\d(?:[/-]\d\d)?)(?![^/-])")


class _Asked(NamedTuple):
    statement: str
    kind: str
    is_resolved: bool
    #: The words of its links, if all its markers are links on the sentence's own words.
    labels: tuple[str, ...] | None
    #: What the document's entries say of each source.
    entries: tuple[str, ...]


def supports(path: str, cited: Sequence[tuple[Citation, Sources]], store: Store) -> list[Support]:
    asked = [(_asked(citation, sources), sources) for citation, sources in cited]
    by_words = each_once(path, "support", asked, lambda each, sources: _weighed(store, each, sources))
    judgements = (judged(store, support.question) for support in by_words)
    return [
        with_judgement(support, found.judgement) if isinstance(found, Judged) else support
        for support, found in zip(by_words, judgements, strict=True)
    ]


def with_its_quotations_weighed(citation: AssessedCitation) -> AssessedCitation:
    """A misquotation shares nearly all its words with the source, and that must not make it likely."""
    if citation.support.verdict != "likely" or not any(
        each.is_refuted or each.is_misleading for each in citation.quotes
    ):
        return citation
    reason = "its quotation does not say what the source says"
    return citation._replace(support=citation.support._replace(verdict="unsure", reason=reason))


def _asked(citation: Citation, sources: Sources) -> _Asked:
    markers = citation.markers
    is_in_prose = all(marker.in_prose for marker in markers)
    labels = tuple(source.label for source in citation.sources) if is_in_prose else None
    # A sentence names the authors and the year, which a paper's own text may not. The title is left to the page.
    entries = (each.source.entry for each in sources)
    named = tuple(" ".join([*entry.authors, str(entry.year or "")]) if entry else "" for entry in entries)
    return _Asked(citation.statement.text, citation.kind, all(marker.sources for marker in markers), labels, named)


def _weighed(store: Store, asked: _Asked, sources: Sources) -> Support:
    texts = [
        store.text(each.digest).derive(SourceText, _about(each, entry), each.obstacle.message if each.obstacle else "")
        for each, entry in zip(sources, asked.entries, strict=True)
        if each.digest
    ]
    unread = next((f"{each.name} was not read" for each in sources if not each.digest), "")
    support = weigh(asked.statement, texts, unread or ("" if asked.is_resolved else "a marker of it has no source"))
    if support.verdict in ("likely", "unchecked") or not (reason := _why_no_claim(asked)):
        return support
    # A figure that the source gives otherwise is still worth a look.
    figures = tuple(each for each in support.figures if each.theirs and not each.elsewhere)
    return Support("unchecked", passages=support.passages, figures=figures, reason=reason)


def _about(source: AssessedSource, entry: str) -> str:
    dated = _DATE_IN_URL.search(source.url or "")
    return ". ".join(filter(None, [source.stored and source.stored.title, entry, dated and dated[1]]))


def _why_no_claim(asked: _Asked) -> str:
    """Why the source may not be meant to back these words."""
    if asked.kind == "heading":
        return "a heading seldom makes a claim"
    if asked.labels is None or reports_speech(asked.statement):
        return ""
    is_claim = any(
        len(label.split()) >= _CLAIMING_LABEL or re.search(r"\d[%,]|[$€£]\d", label) for label in asked.labels
    )
    return "" if is_claim else "its link may only point at a thing"


def support_findings(assessment: Assessment, store: Store) -> Iterator[Finding]:
    for citation in assessment.citations:
        support, words = citation.support, citation.citation.statement
        if not support.model and isinstance(found := judged(store, support.question), Damage):
            yield damaged(found, citation.location, citation.id, "Verify with the model again, or delete it")
        for figure in support.figures:
            where = words.locate(figure.start, figure.end)
            if not any(each.is_refuted and each.quotation.location.holds(where.start) for each in citation.quotes):
                message = f"{figure.message} Correct it, or cite where it comes from."
                related = _passage(citation, where, figure.theirs)
                yield FIGURE_NOT_IN_SOURCE.at(where, message, citation.id, related=related)
        if support.verdict == "unlikely" and not _is_explained(citation):
            where = words.location
            yield STATEMENT_UNSUPPORTED.at(where, support.explanation, citation.id, related=_passage(citation, where))
    if not assessment.citations:
        from provlsp.documents.rules.listed_figures import listed_figures

        yield from listed_figures(assessment, store)


def _is_explained(citation: AssessedCitation) -> bool:
    """One fault gets one finding, and a wrong quotation or figure says more than an estimate."""
    support = citation.support
    figures = {figure.text for figure in support.figures}
    is_only_figures = bool(figures) and figures.issuperset(support.missing) and not support.reason
    return is_only_figures or any(quote.is_refuted for quote in citation.quotes)


def _passage(citation: AssessedCitation, location: Location, having: str = "") -> list[Quoted]:
    """The best passage that has these words."""
    for passage in citation.support.passages:
        if having in " ".join(passage.text.split()):
            shown = Passage(caption_of(citation.weighed[passage.source]), passage.text)
            return [under(Shown(shown, None), location)]
    return []
