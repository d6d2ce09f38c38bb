"""Counting a document's statements, quotations and sources by outcome."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from provlsp.core.files import shown
from provlsp.core.wording import counted
from provlsp.documents.model.assessment import Assessment
from provlsp.prose.attribution import can_be_close
from provlsp.prose.model import Document, Unclear
from provlsp.prose.words import Words

# Each outcome in words, in the order in which they are given. Support is an estimate, and must read as one.
_WORDS = {
    "statement": {"likely": "likely backed", "unsure": "unsure", "unlikely": "unlikely", "unchecked": "unchecked"},
    "quotation": {"found": "found", "changed": "changed", "absent": "absent", "unchecked": "unchecked"},
    "fragment": {"found": "found", "absent": "absent", "unchecked": "unchecked"},
    "source": {
        "read": "read",
        "archive": "read from an archive",
        "saved": "read from a saved file",
        "ocr": "read by OCR",
        "gone": "gone",
        "blocked": "blocked",
        "unreachable": "unreachable",
        "not-checkable": "not checkable",
        "not-fetched": "not fetched",
    },
    "reference": {
        "confirmed": "confirmed",
        "mismatch": "mismatched",
        "not-found": "not found",
        "retracted": "retracted",
        "unchecked": "unchecked",
    },
}
_UNCLEAR: dict[Unclear, tuple[str, str]] = {
    "unpaired": ("quotation mark", "with no partner, so the quoted words are unknown"),
    "italics": ("passage", "in italics that may be quoted"),
    "remark": ("cited block quote", "taken for the writer's own remark"),
}
_MOST_NOTES = 5
_ROUTES = ("archive", "saved", "ocr")


class Tally(NamedTuple):
    noun: str
    outcomes: Counter[str]

    @property
    def total(self) -> str:
        return counted(self.outcomes.total(), self.noun)

    @property
    def parts(self) -> str:
        words = _WORDS[self.noun]
        return ", ".join(f"{self.outcomes[name]:,} {words[name]}" for name in words if self.outcomes[name])


def tallies(assessments: Iterable[Assessment]) -> list[Tally]:
    counts: dict[str, Counter[str]] = {noun: Counter() for noun in _WORDS}
    for assessment in assessments:
        citations, sources = assessment.citations, assessment.sources.values()
        counts["statement"].update(citation.support.verdict for citation in citations)
        counts["quotation"].update(quote.outcome for citation in citations for quote in citation.quotes)
        counts["fragment"].update(each.outcome for citation in citations for each in citation.fragments)
        counts["reference"].update(source.reference.outcome for source in sources if source.reference)
        for source in sources:
            outcome, how = source.outcome, source.how
            counts["source"][how.via if outcome == "read" and how and how.via in _ROUTES else outcome] += 1
    return [Tally(noun, own) for noun, own in counts.items() if own or noun not in ("fragment", "reference")]


def summary_of(all: Iterable[Tally]) -> str:
    return ", ".join(f"{each.total} ({each.parts})" if each.outcomes else each.total for each in all)


def counts_of(all: Iterable[Tally]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for noun, outcomes in all:
        counts[f"{noun}s"] = outcomes.total()
        for name, number in outcomes.items():
            counts[f"{noun}s_{name.replace('-', '_')}"] += number
            if name in _ROUTES:
                counts["sources_read"] += number
    return dict(counts)


def not_checked(assessment: Assessment) -> Iterator[str]:
    """What no finding tells."""
    document = assessment.document
    name = shown(document.file.path)
    if not assessment.citations and not assessment.sources:
        yield f"{name} has no citation and lists no source."
    elif not assessment.citations and document.format not in ("bibtex", "csl-json"):
        yield f"{name} lists its sources, but ties no statement to one."
    traced = {quote.quotation.words for quote in assessment.quotes}
    if uncited := [quotation.words for quotation in document.uncited if quotation.words not in traced]:
        yield f"{name} has {counted(len(uncited), 'quotation')} with no source ({_lines(uncited, document)})."
    aside = (words for citation in document.citations for words in citation.set_aside if can_be_close(words.text))
    if phrases := [each.words for each in aside if each.words not in traced]:
        what = f"{counted(len(phrases), 'long phrase')} in quotation marks"
        yield f"{name} has {what} taken for a title, a term or imagined speech ({_lines(phrases, document)})."
    for kind, (noun, why) in _UNCLEAR.items():
        if places := [words for each, words in document.unclear if each == kind and words not in traced]:
            yield f"{name} has {counted(len(places), noun)} {why} ({_lines(places, document)})."
    yield from _not_read_again(assessment)


def _lines(places: list[Words], document: Document) -> str:
    lines = sorted({words.location.line_number for words in places})
    noun = "paragraph" if document.format == "docx" else "line"
    return f"{noun}{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:8]))}{', …' * (len(lines) > 8)}"


def _not_read_again(assessment: Assessment) -> Iterator[str]:
    notes = []
    for source in assessment.sources.values():
        stored = source.stored
        if stored and source.digest and stored.since and stored.since.obstacle and not stored.gone:
            again = f"could not be read again on {stored.since.fetched_at[:10]}: {stored.since.obstacle.explained}"
            notes.append(f"{source.name} {again}. Its text of {stored.how.fetched_at[:10]} is used.")
    yield from notes[:_MOST_NOTES]
    if more := len(notes[_MOST_NOTES:]):
        yield f"{counted(more, 'more source')} of {shown(assessment.document.file.path)} could not be read again."
