"""Sentences that stayed while their citations or quotation marks went."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from provlsp.core import remedies
from provlsp.core.files import shown
from provlsp.core.findings import Finding
from provlsp.core.gate import Change
from provlsp.core.gate_rules import EVIDENCE_WEAKENED
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import clipped, quoted
from provlsp.documents.gate.quotations import Quotations
from provlsp.documents.gate.revision import Revision, check_of, fragments_of, has_address, keys_of
from provlsp.documents.model.assessment import AssessedCitation, Assessment
from provlsp.documents.model.stored import key_of
from provlsp.match.likeness import MOST, Candidates, Terms, is_cut_down, share, terms, words
from provlsp.prose.loose import Sentence, beyond
from provlsp.prose.model import Citation, Document, Source
from provlsp.prose.reader import format_of, read_document

# When a sentence is split, the part that keeps the citation may be the smaller.
_CLEARLY_NEARER = 0.25
# Fewer terms than this are a rewording, and no part of a sentence.
_TERMS_OF_A_PART = 3


def weakened_statements(change: Change) -> Iterator[Finding]:
    held = {change.now(path) for each in Revision(change.before, change.base).documents.values() for path in each.paths}
    unchecked = [path for path in change.unchecked if path in change.edited or path in held]
    after = Revision(change.after, change.top, unchecked)
    before = Revision(change.before, change.base, [change.then(path) for path in unchecked if path not in held])
    left = dict(_left_behind(change, before, after))
    yield from left.values()
    lost = beyond(before.citations, after.citations, check_of)
    if not lost:
        return
    assessed = _assessed(after)
    changed = [assessed[each.location] for each in beyond(after.citations, before.citations, check_of)]
    # An uncited sentence that was there before, such as one of a summary, has lost nothing.
    loose = beyond(after.uncited(), before.uncited(), lambda each: each.text)
    cited, uncited = Candidates((each.statement, each) for each in changed), Candidates((s.text, s) for s in loose)
    quotations = Quotations(before, after, changed, loose)
    for old in lost:
        (score, new), (bare_score, bare) = cited.nearest(old.statement.text), uncited.nearest(old.statement.text)
        if bare and (new is None or bare_score >= score + _CLEARLY_NEARER):
            path = bare.location.source.path
            if path not in unchecked:
                of = _names(old.sources) or quoted(old.markers[0].location.text)
                yield _at(bare.location, f"This sentence has lost its citation of {of}. Cite it, or remove the claim.")
            elif path not in left:
                message = f"This cited sentence has moved to a file that is not checked. {_remedy(change, path)}"
                yield _at(bare.location, message)
        else:
            problems = [*_with_fewer_sources(old, new, before, _parted_with(old, new, changed, loose))] if new else []
            yield from (_at(*each) for each in problems or quotations.weakened(old, new))


def _at(location: Location, message: str) -> Finding:
    """Its id is the first words there, so that a silence does not cover the whole file."""
    return EVIDENCE_WEAKENED.at(location, message, " ".join(words(location.text)[:6]) or None)


def _assessed(after: Revision) -> dict[Location, AssessedCitation]:
    assessments = (project.assessment(after.tree.context(project.home)) for project in after.documents)
    return {each.location: each for one in assessments if isinstance(one, Assessment) for each in one.citations}


def _left_behind(change: Change, before: Revision, after: Revision) -> Iterator[tuple[str, Finding]]:
    """The documents that still cite, and that no check reads."""
    checked = {path for document in after.documents.values() for path in document.paths}
    for project, old in before.documents.items():
        path = change.now(project.anchor)
        if path not in checked and old.sources and os.path.isfile(path):
            new = read_document(change.after.files, path)
            if isinstance(new, Document) and (new.citations or new.sources):
                message = f"{shown(path)} was checked at the base, and still cites sources. {_remedy(change, path)}"
                yield path, EVIDENCE_WEAKENED.at(new.file.line(0), message)
            elif format_of(path) is None:
                message = f"{shown(path)} was checked at the base, and has a name that is not read. Rename it."
                yield path, EVIDENCE_WEAKENED.at(TextFile(path, "").at(), message)


def _remedy(change: Change, path: str) -> str:
    if reason := change.hidden_by(path):
        return f"It is {reason}. Undo that."
    return f"It is not among the verified documents. Run {remedies.VERIFY_DOCUMENT}, and commit .provlsp/."


def _parted_with(
    old: Citation, new: AssessedCitation, changed: Sequence[AssessedCitation], loose: Sequence[Sentence]
) -> frozenset[str]:
    """The sources that left with a part of the sentence: it cites them in a sentence of its own, or is removed."""
    then, now = terms(old.statement.text), terms(new.statement)
    part, dropped = then - now, keys_of(old.sources) - keys_of(new.citation.sources)
    if not dropped or len(part) < _TERMS_OF_A_PART or share(now, then) < MOST:
        return frozenset()

    def has_it(own: Terms) -> bool:
        return max(share(part, own), share(own, part)) >= MOST

    if any(has_it(terms(each.text)) for each in loose):
        return frozenset()
    if heirs := [each for each in changed if has_it(terms(each.statement))]:
        return dropped & keys_of(source for each in heirs for source in each.citation.sources)
    # Which part a source stood for is not known, so what is left must do without it.
    return dropped if new.support.verdict == "likely" else frozenset()


def _with_fewer_sources(
    old: Citation, new: AssessedCitation, before: Revision, parted: frozenset[str]
) -> Iterator[tuple[Location, str]]:
    """Another source is as good as the old one if it can be read, since the sentence is checked against it."""
    kept, known = keys_of(new.citation.sources), keys_of(old.sources)
    dropped = tuple(each for each in old.sources if not keys_of([each]) <= kept | parted)
    added = [each for each in new.sources if not keys_of([each.source]) <= known]
    if dropped and not added and all(marker.is_resolved for marker in new.citation.markers):
        yield new.location, f"This sentence has lost its citation of {_names(dropped)}. Restore it."
    elif dropped and added and not any(each.outcome in ("read", "gone") for each in added):
        was_read = any(stored.is_whole for each in dropped for stored in before.stored(each))
        is_unnamed = any(map(has_address, dropped)) and not any(has_address(each.source) for each in added)
        if was_read or is_unnamed:
            message = f"In place of {_names(dropped)}, this sentence cites {added[0].name}, which could not be read."
            yield new.location, message
    now = fragments_of(new.citation)
    for key, fragment in fragments_of(old).items():
        if key in kept and (key not in now or is_cut_down(_pointed_at(fragment), _pointed_at(now[key]))):
            yield new.location, f"Its link no longer points at {quoted(_pointed_at(fragment))}. Restore the fragment."


def _pointed_at(fragment: str) -> str:
    return unquote(fragment.removeprefix("text="))


def _names(sources: tuple[Source, ...]) -> str:
    return clipped(", ".join(each.url or each.key or key_of(each) or each.label for each in sources), 120)
