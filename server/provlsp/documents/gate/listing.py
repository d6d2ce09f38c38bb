"""What a change does to lists: of a document's sources, of verified documents, and of what was fetched."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator

from provlsp.core import remedies
from provlsp.core.files import shown
from provlsp.core.findings import Finding
from provlsp.core.gate import Change
from provlsp.core.gate_rules import DOCUMENT_UNVERIFIED, EVIDENCE_WEAKENED
from provlsp.core.text import TextFile
from provlsp.documents.gate.revision import Revision, has_address
from provlsp.documents.model.listing import listing_of
from provlsp.documents.model.store import DiskStore
from provlsp.documents.model.stored import key_of
from provlsp.documents.project import DocumentProject
from provlsp.match.likeness import Candidates
from provlsp.prose.model import Citation, Document
from provlsp.prose.reader import read_document

_VERIFY = f"Run {remedies.VERIFY_DOCUMENT}, and commit .provlsp/."


def with_saved_copies(change: Change) -> Iterator[Finding]:
    before, after = Revision(change.before, change.base), Revision(change.after, change.top)
    sources = {key_of(each): each for document in after.documents.values() for each in document.sources}
    for key, source in sources.items():
        if any(each.how.route == "saved" for each in after.stored(source)):
            routes = {each.how.route for each in before.stored(source) if each.is_whole}
            if routes and "saved" not in routes:
                message = "This source was fetched at the base, and is now read from a saved file. Fetch it again."
                yield EVIDENCE_WEAKENED.at(source.location, message, key)


def with_poorer_lists(change: Change) -> Iterator[Finding]:
    """For documents that tie no statement to a source, whose list is all the evidence."""
    after = {project.anchor: each for project, each in Revision(change.after, change.top).documents.items()}
    for project, old in Revision(change.before, change.base).documents.items():
        if old.citations or not old.sources or (new := after.get(change.now(project.anchor))) is None:
            continue
        blocks = Candidates((each.body.text, each) for each in (() if new.sources else new.blocks))
        remaining = (blocks.nearest(each.body.text)[1] for each in old.blocks if each.kind == "paragraph")
        if kept := next(filter(None, remaining), None):
            message = "The text stayed, and its list of sources is gone. Restore the list."
            yield EVIDENCE_WEAKENED.at(kept.words.location, message)
        addressed = {each.key for each in old.sources if each.key and each.entry and has_address(each)}
        for source in new.sources:
            if source.key in addressed and not has_address(source):
                message = f"The entry {source.key} has lost its link or identifier. Restore or correct it."
                yield EVIDENCE_WEAKENED.at(source.location, message, source.key)


def unverified(change: Change, reported: Collection[str]) -> Iterator[Finding]:
    files = change.after.files
    documents = {project.anchor: project for project in change.after.of(DocumentProject)}
    for old, path in change.renamed.items():
        stale = next(
            (each for each in documents.values() if change.then(each.anchor) == old and not each.exists()), None
        )
        if stale and path in documents and not listing_of(DiskStore(files, documents[path].root), path):
            message = f"It is verified only as {shown(stale.anchor)}, so later runs will not check it. {_VERIFY}"
            yield DOCUMENT_UNVERIFIED.at(TextFile(path, "").at(), message)
    for path in change.unchecked:
        if path in change.edited and path not in reported and not change.hidden_by(path):
            known = {each.statement.text for each in _claims(read_document(change.before.files, change.then(path)))}
            for citation in _claims(read_document(files, path)):
                if citation.statement.text not in known:
                    message = f"{os.path.basename(path)} cites sources and is not verified, so it is not checked."
                    yield DOCUMENT_UNVERIFIED.at(citation.location, f"{message} {_VERIFY}")
                    break


def _claims(document: object) -> list[Citation]:
    """A link on a sentence's own words, as in any README, may only point at a thing."""
    return [
        citation
        for citation in (document.citations if isinstance(document, Document) else ())
        if any(each.sure for each in citation.quotations)
        or any(marker.sources and not marker.in_prose for marker in citation.markers)
    ]
