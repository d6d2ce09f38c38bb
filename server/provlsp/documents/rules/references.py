"""Does the paper exist, is it cited rightly, and does it still stand?"""

from __future__ import annotations

from collections.abc import Iterator

from provlsp.core import remedies
from provlsp.core.findings import Finding, Rule
from provlsp.core.text import Location
from provlsp.core.wording import quoted
from provlsp.documents.model.assessment import AssessedSource, Assessment
from provlsp.documents.model.papers import own_page, reference_of
from provlsp.documents.rules.reference_fixes import fixes_for, place_of
from provlsp.documents.rules.sources import SOURCE_UNCHECKED
from provlsp.sources.scholarly.comparing import Difference
from provlsp.sources.scholarly.identifiers import described
from provlsp.sources.scholarly.judging import Verdict
from provlsp.sources.scholarly.names import first_difference
from provlsp.sources.scholarly.standing import ON_ITS_PAGE
from provlsp.sources.scholarly.works import SERVICE_NAMES, Work

REFERENCE_NOT_FOUND = Rule(
    "reference-not-found",
    "error",
    "No catalogue has this article, or doi.org denies its DOI.",
    "It may be invented, or garbled past recognition. The message names who was asked, and all of them answered. For "
    "books, reports and other works that catalogues often lack, it is a warning.",
    "An `@article` whose title is in none of Crossref, OpenAlex and Semantic Scholar.",
    "Find the work and correct the entry, or take it out. If it is real, add its DOI.",
)
REFERENCE_MISMATCH = Rule(
    "reference-mismatch",
    "error",
    "The work exists with another title, authors, year or venue, or the DOI is another work's.",
    "A reader cannot find a garbled reference, and whoever wrote it may not have seen the work. It is a warning where "
    "the entry names a venue and only a preprint is known, since catalogues lag.",
    '`year = {2014}` for a paper of 2019, or two of its five authors without "and others".',
    "Compare the entry with the work. The quick fix takes the record's value, which can be wrong too.",
)
REFERENCE_RETRACTED = Rule(
    "reference-retracted",
    "error",
    "The cited work is retracted or withdrawn, and not reinstated.",
    "The citation may be accurate, but the work no longer stands. Only fetching again learns of a later retraction.",
    "A link to the DOI of a paper with a retraction notice.",
    "Cite another work. To cite it as a retracted work, lower this rule to a warning in the settings and silence it "
    "for this source, with the reason.",
)
REFERENCE_QUESTIONED = Rule(
    "reference-questioned",
    "warning",
    "The cited work has an expression of concern, or is retracted in part.",
    "Its publisher doubts some of it, which may be the part that is cited.",
    "A paper with a notice of the type `expression_of_concern` at Crossref.",
    "Read the notice, and judge whether the statement still has its backing.",
)
RULES = (REFERENCE_NOT_FOUND, REFERENCE_MISMATCH, REFERENCE_RETRACTED, REFERENCE_QUESTIONED)


def reference_findings(assessment: Assessment) -> Iterator[Finding]:
    """Each stands on the entry. The first of a source is mirrored on its markers."""
    first: dict[str, Finding] = {}
    for id, source in assessment.sources.items():
        for finding in findings_on(source):
            first.setdefault(id, finding)
            yield finding
    for marker in (each for citation in assessment.citations if first for each in citation.citation.markers):
        for finding in (first[mention.id] for mention in marker.sources if mention.id in first):
            place = finding.location
            if marker.location.source is not place.source or not marker.location.holds(place.start):
                yield finding._replace(location=marker.location, mirror=True)


def findings_on(source: AssessedSource) -> Iterator[Finding]:
    verdict, whole = source.reference, _title_place(source)
    if source.is_retracted:
        message = f"{source.name} is retracted: {_reasons(source)}. Cite another work."
        yield REFERENCE_RETRACTED.at(whole, message, source.id)
    elif verdict and verdict.standing.state == "questioned":
        message = f"{source.name} is in doubt: {_reasons(source)}. Read the notice."
        yield REFERENCE_QUESTIONED.at(whole, message, source.id)
    if verdict is None:
        return
    for difference in verdict.differences:
        yield _differing(source, verdict, difference)
    if verdict.not_found and not verdict.bad_identifier:
        yield _not_found(source, verdict)
    elif verdict.unchecked and not source.damage:
        message = f"The reference {source.name} is not confirmed: {verdict.unchecked}."
        remedy = "Check it by hand" if verdict.by_hand else f"Run {remedies.VERIFY_DOCUMENT}"
        yield SOURCE_UNCHECKED.at(whole, f"{message} {remedy}.", source.id)


def _reasons(source: AssessedSource) -> str:
    if source.reference and source.reference.standing.notices != (ON_ITS_PAGE,):
        return "; ".join(source.reference.standing.reasons)
    return f"its page says {quoted(source.stored.retraction if source.stored else '')}"


def _title_place(source: AssessedSource) -> Location:
    entry = source.source.entry
    return (entry and entry.places.get("title")) or source.source.location


def _not_found(source: AssessedSource, verdict: Verdict) -> Finding:
    reference = reference_of(source.source)
    # Exporters call a newspaper's article an article too, and such sites often refuse a reader.
    if own_page(source.source) and source.outcome in ("read", "blocked", "not-checkable"):
        excuse = "Its link answers: see that it leads to this work."
    elif reference and not reference.is_article:
        excuse = "Catalogues often lack works of this kind: check it by hand."
    else:
        excuse = ""
    message = f"{verdict.not_found}. {excuse or 'Check that it exists, and add its DOI if it has one.'}"
    finding = REFERENCE_NOT_FOUND.at(_title_place(source), message, source.id)
    return finding._replace(severity="warning") if excuse else finding


def _differing(source: AssessedSource, verdict: Verdict, difference: Difference) -> Finding:
    work, place = verdict.work, place_of(source.source, difference)
    fixes = fixes_for(source.source, difference, work) if work else []
    if difference.field == "doi" or work is None:
        rule = REFERENCE_NOT_FOUND if verdict.not_found else REFERENCE_MISMATCH
        return rule.at(place, _of_identifier(verdict, difference), source.id, fixes)
    if difference.field == "venue" and work.is_preprint:
        message = f"{quoted(work.title)} is known only as a preprint, and not from {quoted(difference.cited)}."
        advice = "Check that it appeared there, and add its DOI if it has one."
        return REFERENCE_MISMATCH.at(place, f"{message} {advice}", source.id, fixes)._replace(severity="warning")
    return REFERENCE_MISMATCH.at(place, _of_field(source, work, difference), source.id, fixes)


def _of_identifier(verdict: Verdict, difference: Difference) -> str:
    said = verdict.not_found or f"{quoted(difference.cited)} is not a DOI"
    if other := verdict.other_work:
        said = f"The {described(verdict.bad_identifier)} is that of another work, {quoted(other.full_title)}"
    if verdict.work is None:
        return f"{said}. Find the work that was meant, or take the reference out."
    found = f"the DOI {difference.record}" if difference.record else "no DOI"
    return f"{said}. {SERVICE_NAMES[verdict.work.service]} has the cited work with {found}."


def _of_field(source: AssessedSource, work: Work, difference: Difference) -> str:
    service, entry = SERVICE_NAMES[work.service], source.source.entry
    if difference.field == "title":
        return f"{service} has this work under the title {quoted(difference.record, 200)}."
    if difference.field == "authors" and entry:
        detail = first_difference(entry.authors, work.authors, more=entry.more_authors)
        return f"{service} has other authors for {quoted(work.title, 50)}: {detail}."
    cited, record = (each if difference.field == "year" else quoted(each) for each in difference[1:])
    return f"{service} gives the {difference.field} of {quoted(work.title, 50)} as {record}, not {cited}."
