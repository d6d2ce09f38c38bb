"""All the findings for one document."""

from __future__ import annotations

from collections.abc import Iterator

from provlsp.core.catalog import UNREADABLE_FILE
from provlsp.core.findings import Finding, Rule
from provlsp.core.project import Checked
from provlsp.documents.model.assessment import Assessment
from provlsp.documents.model.store import Store
from provlsp.documents.rules.fragments import text_fragments
from provlsp.documents.rules.quotes import quotations
from provlsp.documents.rules.references import reference_findings
from provlsp.documents.rules.sources import source_findings
from provlsp.documents.rules.support import support_findings
from provlsp.documents.rules.tally import counts_of, not_checked, summary_of, tallies

CITATION_UNRESOLVED = Rule(
    "citation-unresolved",
    "error",
    "A marker or key has no entry, or is a chat tool's leftover with no address.",
    "It looks like a citation, and there is nothing to check it against.",
    "`[7]` above a list of six sources, a key that the bibliography lacks, or `【5†L10-L14】`.",
    "Add the entry or correct the marker. For a leftover, export the report again with its links.",
)
RULES = (CITATION_UNRESOLVED,)


def check_document(assessment: Assessment, store: Store, checked: Checked) -> None:
    checked.run(_problems, assessment)
    checked.run(source_findings, assessment)
    checked.run(reference_findings, assessment)
    checked.run(quotations, assessment)
    checked.run(text_fragments, assessment)
    checked.run(support_findings, assessment, store)
    if assessment.document.format == "docx":
        # Its text is only a rendering, and an edit to that would destroy the file.
        checked.findings = [finding._replace(fixes=()) for finding in checked.findings]
    for citation in assessment.citations:
        if any(quote.is_refuted for quote in citation.quotes):
            checked.refuted[citation.id] = citation.location
    for source in assessment.sources.values():
        if source.outcome == "gone" or source.is_retracted:
            checked.refuted[source.id] = source.source.location
    counted = tallies([assessment])
    checked.summary, checked.counts = summary_of(counted), counts_of(counted)
    checked.not_checked += not_checked(assessment)


def _problems(assessment: Assessment) -> Iterator[Finding]:
    for kind, location, message in assessment.document.problems:
        yield (UNREADABLE_FILE if kind == "unreadable" else CITATION_UNRESOLVED).at(location, message)
