"""Is each source there, and was it read?"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from provlsp.core import remedies
from provlsp.core.findings import Edit, Finding, Fix, Rule
from provlsp.core.text import Location
from provlsp.core.wording import counted
from provlsp.documents.layout import STORE
from provlsp.documents.model.assessment import AssessedSource, Assessment
from provlsp.documents.model.papers import Answers, own_page, reference_of, stored_answers
from provlsp.documents.model.records import Damage
from provlsp.documents.model.store import Store
from provlsp.documents.model.stored import key_of
from provlsp.prose.model import Source
from provlsp.sources.reading import Archived, Provenance
from provlsp.sources.scholarly.judging import Verdict, judge
from provlsp.sources.scholarly.standing import ON_ITS_PAGE, standing
from provlsp.sources.scholarly.titles import is_page_title

SOURCE_GONE = Rule(
    "source-gone",
    "error",
    "A cited page is not there.",
    "It answers 404 or 410, says that it is missing, or is a parked domain, and no archived copy was read. The message "
    "says whether the Wayback Machine was asked. A link that it never saw may have been invented.",
    "A link to `https://example.org/2025/toll-report` that answers 404.",
    "Find the page's new address, or cite another source.",
)
SOURCE_ARCHIVED = Rule(
    "source-archived",
    "warning",
    "A cited page could not be read live, and an archived copy was read instead.",
    "The statement was checked against the page as it was on the copy's date. A reader who follows the link may not "
    "get there.",
    "A link that answers 404, of which the Wayback Machine has a copy.",
    "Cite the copy. The quick fix puts its link in.",
)
SOURCE_UNCHECKED = Rule(
    "source-unchecked",
    "warning",
    "A source was not read, or only in part.",
    "It is not fetched yet, blocked, unreachable or unreadable. That says nothing for or against what rests on it.",
    "A link added since the last `provlsp verify`, or a page behind a paywall.",
    "Verify the document again. For a blocked page, save it from your browser and give it with `--saved URL FILE`.",
)
STORE_DAMAGED = Rule(
    "store-damaged",
    "error",
    "A file in `.provlsp/` is missing, changed or unreadable.",
    "Each text is named by its hash and each record has a checksum, so an edit or a bad merge shows. What rests on the "
    "file is unchecked. A careful forgery does not show: only fetching again does that.",
    "A sentence added to a file in `.provlsp/texts/`, or conflict marks in a record.",
    "Restore the file or verify the document again. Either side of a merge conflict will do.",
)
DOCUMENT_MISSING = Rule(
    "document-missing",
    "warning",
    "A verified document is not there.",
    "Only verified documents are checked, so one that was renamed or moved is not.",
    "`git mv draft.md report.md` after `provlsp verify draft.md`.",
    "Verify it under its new name, and delete the old name's record in `.provlsp/documents/`.",
)
RULES = (SOURCE_GONE, SOURCE_ARCHIVED, SOURCE_UNCHECKED, STORE_DAMAGED, DOCUMENT_MISSING)


def standing_of(source: Source, store: Store) -> AssessedSource:
    read = _reading_of(source, store)
    if (reference := reference_of(source)) is None:
        return read
    answers = stored_answers(source, reference, store)
    if not isinstance(answers, Answers):
        return _judged(read._replace(damage=read.damage or answers), judge(reference, None))
    verdict, title = answers.verdict(reference), read.stored.title if read.stored else ""
    # A newspaper's article is in no catalogue, and its own page shows that it exists.
    if title and verdict.work is None and not reference.identifiers and is_page_title(reference.title, title):
        return read
    return _judged(read, verdict)


def _judged(read: AssessedSource, verdict: Verdict) -> AssessedSource:
    """Catalogues learn of a retraction later than its page does."""
    if read.stored and read.stored.retraction:
        verdict = verdict._replace(standing=standing([*verdict.standing.notices, ON_ITS_PAGE]))
    return read._replace(reference=verdict)


def _reading_of(source: Source, store: Store) -> AssessedSource:
    key = key_of(source)
    stored = store.reading(key) if key else None
    if isinstance(stored, Damage):
        return AssessedSource(source, key, damage=stored)
    path = store.find_text(stored.digest) if stored and stored.digest else None
    if stored and isinstance(path, str):
        return AssessedSource(source, key, stored, None, stored.digest, path)
    return AssessedSource(source, key, stored, path if isinstance(path, Damage) else None)


def damaged(damage: Damage, location: Location, subject: str | None = None, remedy: str = "") -> Finding:
    name = STORE + damage.path.rpartition(STORE)[2].replace(os.sep, "/")
    remedy = "Upgrade provlsp" if damage.is_newer else remedy or f"Restore it, or run {remedies.VERIFY_DOCUMENT}"
    return STORE_DAMAGED.at(location, f"{name} {damage.reason}, so it proves nothing. {remedy}.", subject)


def source_findings(assessment: Assessment) -> Iterator[Finding]:
    # A key with no entry has its own finding.
    troubled = {
        id: each for id, each in assessment.sources.items() if not (_is_plainly_read(each) or each.source.is_missing)
    }
    markers: dict[str, list[tuple[Location, Source]]] = {id: [] for id in troubled}
    unchecked = dict.fromkeys(troubled, 0)
    for citation in assessment.citations if troubled else ():
        for marker in citation.citation.markers:
            for mention in marker.sources:
                markers.get(mention.id, []).append((marker.location, mention))
        for source in (each for quote in citation.quotes if quote.outcome == "unchecked" for each in quote.sources):
            unchecked[source.source.id] = unchecked.get(source.source.id, 0) + 1
    for id, source in troubled.items():
        if finding := _finding(source, [source.source, *(mention for _, mention in markers[id])], unchecked[id]):
            yield finding
            for place, _ in markers[id]:
                if place.source is not finding.location.source or not place.holds(finding.location.start):
                    yield finding._replace(location=place, mirror=True)


def _is_plainly_read(source: AssessedSource) -> bool:
    stored = source.stored
    return bool(source.digest and not source.damage and stored and stored.is_settled and stored.how.route != "archive")


def _finding(source: AssessedSource, mentions: Sequence[Source], unchecked: int) -> Finding | None:
    location, how = source.source.location, source.how
    if source.damage:
        return damaged(source.damage, location, source.id)
    if source.stored and (gone := source.stored.gone):
        return _gone(source, gone, mentions)
    if how and how.route == "archive" and how.archived and source.digest:
        cause = f" ({how.dead.message})" if how.dead else ""
        message = f"{source.name} could not be read live{cause}, so it was {how.note}."
        if how.obstacle:
            message += f" That copy was not read whole: {how.obstacle.message}."
        return SOURCE_ARCHIVED.at(location, message, source.id, _archive_link(how.archived, mentions))
    if source.outcome == "read" or _is_told_by_reference(source, unchecked, is_cited=len(mentions) > 1):
        return None
    left = f" {counted(unchecked, 'quotation is', 'quotations are')} unchecked." if unchecked else ""
    return SOURCE_UNCHECKED.at(location, f"{source.name} {_why_unread(source)}{left}", source.id)


def _is_told_by_reference(source: AssessedSource, unchecked: int, *, is_cited: bool) -> bool:
    """Most papers are closed. That is worth a warning only where a quotation rests on the text, or it was not tried."""
    verdict = source.reference
    if verdict is None or (own_page(source.source) and not source.digest):
        return False
    if verdict.outcome == "confirmed":
        return not unchecked and not (is_cited and source.stored is None)
    return not unchecked or verdict.work is None or bool(verdict.bad_identifier)


def _gone(source: AssessedSource, gone: Provenance, mentions: Sequence[Source]) -> Finding:
    archived = gone.archived or Archived("not-asked")
    message = f"{source.name} is gone: {gone.obstacle.message if gone.obstacle else ''}; {archived.clause}."
    if source.digest and (how := source.how):
        message += f" What it said was {how.note or 'read'} on {how.fetched_at[:10]}, and is still checked."
    return SOURCE_GONE.at(source.source.location, message, source.id, _archive_link(archived, mentions))


def _why_unread(source: AssessedSource) -> str:
    if source.store_key is None:
        return "has no address, so it cannot be checked. Give a link or a DOI."
    if (obstacle := source.obstacle) is None:
        state = "was read on another machine, and texts are not stored" if source.stored else "is not fetched yet"
        return f"{state}. Run {remedies.VERIFY_DOCUMENT}."
    said = (source.how.hindrance if source.how else "").replace(remedies.CAPTURE_SAVED, remedies.READ_SAVED) + "."
    if obstacle.outcome == "unreachable":
        said += "" if obstacle.remedy else f" Check the address, or run {remedies.VERIFY_DOCUMENT} later."
    elif remedies.READ_SAVED not in said and obstacle.kind not in ("unreadable", "scan", "damaged-text"):
        said += f" {'Or save' if obstacle.remedy else 'Save'} it from your browser, and {remedies.READ_SAVED}."
    is_part = source.digest and obstacle.kind not in ("moved", "needs-javascript")
    return f"was {'read only in part' if is_part else 'not read'}: {said}"


def _archive_link(archived: Archived, mentions: Sequence[Source]) -> list[Fix]:
    """The copy's address ends with the page's own, so only its start is put in, and the document's escapes stay."""
    prefix, found, _ = archived.url.partition("/http")
    places = {each.location for each in mentions if each.location.text.lower().startswith(("http://", "https://"))}
    edits = [Edit(place, f"{prefix}/{place.text}") for place in places]
    return [Fix(f"Link to the copy of {archived.as_of[:10]}", edits)] if found and edits else []
