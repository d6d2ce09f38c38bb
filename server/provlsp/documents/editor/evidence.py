"""Citations and sources as the Evidence view and the report show them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from provlsp.core.evidence import Compared, Evidence, Passage, Verdict
from provlsp.core.findings import Finding
from provlsp.documents.editor.backing import estimated
from provlsp.documents.editor.papers import standing_of_paper
from provlsp.documents.model.assessment import AssessedCitation, AssessedQuote, AssessedSource, Assessment
from provlsp.documents.model.store import Store
from provlsp.documents.rules.passages import caption_of
from provlsp.documents.rules.references import findings_on
from provlsp.match.result import diff_pieces
from provlsp.support.showing import with_estimate

_ESTIMATES = {"likely": "likely backed", "unsure": "support unsure", "unlikely": "unlikely to be backed"}
_GRAVITY: tuple[Verdict, ...] = ("passed", "unchecked", "warning", "failed")


def as_evidence(
    assessment: Assessment, store: Store, findings: Sequence[Finding], *, detailed: bool
) -> Iterator[Evidence]:
    by_subject: dict[str | None, list[Finding]] = {}
    for finding in findings:
        by_subject.setdefault(finding.subject, []).append(finding)
    for citation in assessment.citations:
        state, verdict = standing_of_citation(citation)
        verdict = _with_findings(verdict, by_subject.get(citation.id, ()))
        url = next((source.url for source in citation.sources if source.url), "")
        item = Evidence("citation", citation.id, citation.statement, state, verdict, citation.location, url)
        yield _with_details(item, citation, store) if detailed else item
    for source in assessment.sources.values():
        state, verdict = standing_of_source(source)
        verdict = _with_findings(verdict, by_subject.get(source.id, ()))
        title = (source.stored and source.stored.title) or source.source.label or source.name
        item = Evidence("source", source.id, title, state, verdict, source.source.location, source.url or "")
        yield item._replace(facts=facts_of(source)) if detailed else item


def standing_of_citation(citation: AssessedCitation) -> tuple[str, Verdict]:
    """It rests on outcomes, since settings can turn a rule off. An estimate is never a pass."""
    quotes, support = citation.quotes, citation.support
    sources = [standing_of_source(source) for source in citation.sources]
    if refuted := next((quote for quote in quotes if quote.is_refuted), None):
        return f"quotation {refuted.outcome}", "failed"
    if not all(marker.sources for marker in citation.citation.markers):
        return "unresolved", "failed"
    if failed := next((state for state, verdict in sources if verdict == "failed"), None):
        return f"source {failed}", "failed"
    doubts = {
        "quotation misleading": any(quote.is_misleading for quote in quotes),
        "quotation unconfirmed": any(quote.outcome == "absent" for quote in quotes),
        "figure not in source": bool(support.figures),
        "fragment not in source": any(fragment.outcome == "absent" for fragment in citation.fragments),
        f"{_ESTIMATES['unlikely']} (estimate)": support.verdict == "unlikely",
    }
    if doubt := next((state for state, holds in doubts.items() if holds), None):
        return doubt, "warning"
    if quotes:
        is_found = all(quote.outcome == "found" for quote in quotes)
        return ("quotation found", "passed") if is_found else ("quotation unchecked", "unchecked")
    return f"{_ESTIMATES[support.verdict]} (estimate)" if support.verdict in _ESTIMATES else "unchecked", "unchecked"


def standing_of_source(source: AssessedSource) -> tuple[str, Verdict]:
    reference, how = source.reference.outcome if source.reference else None, source.how
    if source.damage:
        return "evidence damaged", "failed"
    if source.is_retracted:
        return "retracted", "failed"
    if reference in ("mismatch", "not-found"):
        # That catalogues lack a book, or know only a preprint, refutes nothing.
        fails = source.outcome == "gone" or any(each.severity == "error" for each in findings_on(source))
        state = {"mismatch": "differs from its record", "not-found": "in no catalogue"}[reference]
        return state, "failed" if fails else "warning"
    if source.outcome == "gone":
        return "gone", "failed"
    if source.outcome == "read" and how:
        return how.note or "read", "warning" if how.route == "archive" else "passed"
    state = source.outcome.replace("-", " ")
    return f"in a catalogue, text {state}" if reference == "confirmed" else state, "unchecked"


def facts_of(source: AssessedSource) -> list[tuple[str, str]]:
    how, obstacle = source.how, source.obstacle
    facts = {
        "DOI": source.source.doi,
        "Fetched" if source.digest else "Tried": how and how.fetched_at,
        "Ended at": how and how.final_url != how.url and how.final_url,
        "Obstacle": obstacle and obstacle.message,
        "Reference": source.reference and source.reference.outcome.replace("-", " "),
        "Standing": source.reference and standing_of_paper(source.reference),
    }
    return [(label, value) for label, value in facts.items() if isinstance(value, str) and value]


def _with_findings(verdict: Verdict, findings: Sequence[Finding]) -> Verdict:
    severities = {finding.severity for finding in findings}
    if "error" in severities:
        return "failed"
    return max(verdict, "warning", key=_GRAVITY.index) if "warning" in severities else verdict


def _with_details(item: Evidence, citation: AssessedCitation, store: Store) -> Evidence:
    facts = [("Cites", f"{source.name}: {standing_of_source(source)[0]}") for source in citation.sources]
    held = [(quote.holder, _passage_of(quote)) for quote in citation.quotes]
    held += [(each.source, each.shown and each.shown.passage) for each in citation.fragments]
    passages = [passage for _, passage in held if passage]
    # The address is that of the first passage shown, to which it is linked.
    holders = [source for source, passage in held if source and passage]
    holders += [citation.weighed[passage.source] for passage in citation.support.passages]
    item = item._replace(
        url=(holders[0].url or "") if holders else item.url,
        facts=facts,
        passages=passages,
        differences=next((each.differences for each in passages if isinstance(each, Compared)), ()),
    )
    weighed = with_estimate(item, citation.support, [caption_of(source) for source in citation.weighed])
    # These captions have a PDF's page too.
    located = zip(estimated(citation, store), weighed.estimate.passages, strict=False)
    captioned = [(shown.passage.caption, pieces) for shown, (_, pieces) in located]
    weighed.estimate = weighed.estimate._replace(passages=captioned)
    return weighed


def _passage_of(quote: AssessedQuote) -> Passage | None:
    shown, comparison = quote.match.shown, quote.match.comparison
    if shown and quote.outcome == "changed" and comparison and comparison.differences:
        return Compared.of(shown.passage, diff_pieces(quote.text, comparison))
    return shown.passage if shown else None
