"""Going on with a quotation in the source's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from provlsp.core.editor import Completion
from provlsp.core.text import TextFile
from provlsp.core.wording import clipped
from provlsp.documents.model.assessment import AssessedCitation, AssessedSource, Assessment
from provlsp.documents.model.store import Store
from provlsp.documents.rules.passages import caption_of
from provlsp.documents.rules.rewording import as_written
from provlsp.match.marks import without_asides
from provlsp.match.sentences import sentence_ends

_LONGEST = 400
_MOST_PLACES, _MOST_SOURCES = 6, 8
_PARAGRAPH = re.compile(r"\n[ \t]*\r?\n")
# A straight mark opens only after a space or a bracket, and not where a link's title or an attribute starts.
_OPEN = re.compile(r'(?:(?<![^\s(\[*_>—–:])"(?!\s)|(?<!„)[“„«「]|``|\\enquote\{)([^"“”„«»「」`{}]*)\Z')


def continuations(assessment: Assessment, store: Store, file: TextFile, offset: int) -> Iterator[Completion]:
    before = _PARAGRAPH.split(file.text[max(offset - 2000, 0) : offset])[-1]
    opened = _OPEN.search(before)
    if not opened or "''" in opened[1] or not (citation := _citation_for(assessment, file, offset, len(before))):
        return
    # What follows a gap or a bracket starts afresh.
    typed = re.sub(r"[*_\\]|\n[ \t]*>", "", re.split(r"…|\.\.\.|\]", opened[1])[-1]).replace("~", " ").lstrip()
    word = re.split(r"\W", typed)[-1] if typed[-1:].isalnum() and file.text[offset - 1].isalnum() else ""
    word = word[-20:] if file.text.endswith(word[-20:], 0, offset) else ""
    offered = set()
    for source, words in _after(citation, store, typed, word) if typed else _openings(citation):
        text = as_written(words, assessment.document.format)
        if text not in offered and len(text) > len(word):
            offered.add(text)
            lead = " " * (words[:1].isspace() and not typed[-1:].isspace())
            location = file.at(offset - len(word), offset)
            yield Completion(clipped(words, 70), location, lead + text, "value", caption_of(source), words.strip())


def _citation_for(assessment: Assessment, file: TextFile, offset: int, behind: int) -> AssessedCitation | None:
    """The one at the cursor; failing that, its paragraph's next or last, since half a sentence may be cut wrongly."""
    following = _PARAGRAPH.search(file.text, offset)
    start, end = offset - behind, following.start() if following else len(file.text)
    near = [
        each
        for each in assessment.citations
        if each.weighed and each.location.source is file and each.location.start <= end and each.location.end >= start
    ]
    return next((each for each in near if each.location.end >= offset), near[-1] if near else None)


def _openings(citation: AssessedCitation) -> Iterator[tuple[AssessedSource, str]]:
    for passage in citation.support.passages:
        yield citation.weighed[passage.source], passage.text.rstrip(".")


def _after(citation: AssessedCitation, store: Store, typed: str, word: str) -> Iterator[tuple[AssessedSource, str]]:
    """From the start of the word that is being typed to the end of the clause, and to the end of the sentence."""
    for source in citation.weighed[:_MOST_SOURCES]:
        text = store.text(source.digest)
        places = (
            place
            for place in text.search.places(typed.strip())
            if not _is_inside_word(text.text, place.start) and (word or not _is_inside_word(text.text, place.end))
        )
        for place in islice(places, _MOST_PLACES):
            start, limit = place.end - len(word), min(place.end + _LONGEST, len(text.text))
            if text.text[start : place.end].casefold() != word.casefold():
                continue
            end = min(sentence_ends(text.text, place.end, limit), default=limit)
            rest = without_asides(text.text[start:end]).partition("\n\n")[0]
            rest = (rest.rsplit(None, 1)[0] if end - place.end == _LONGEST else rest).rstrip().rstrip(".。")
            if clause := re.match(r".{8,}?(?=[,;:]\s|[，；：])", rest, re.DOTALL):
                yield source, clause[0]
            yield source, rest


def _is_inside_word(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) == 2 and pair.isalnum() and max(pair) < "\u0e00"  # the scripts that put spaces between words
