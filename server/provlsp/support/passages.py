"""The sentences of the sources that have most to do with a statement."""

from collections.abc import Sequence
from itertools import islice, pairwise
from math import log
from typing import NamedTuple

from provlsp.support.result import Passage, Span
from provlsp.support.source_text import SourceText, stem_of
from provlsp.support.terms import Term

#: So many passages are chosen, and scored together.
BEST = 6
# The places of the rarest words are looked at, up to this many.
_PLACES = 40
# After so many places of one word, the rest are estimated.
_FOLLOWED = 10
# What a word is still worth once a chosen passage has it, so that the next one covers the rest of the statement.
_COVERED = 0.25


class Sentence(NamedTuple):
    """`held` are the indexes of the terms that it has."""

    source: int
    span: Span
    words: str
    held: tuple[int, ...]


class Overlap(NamedTuple):
    """How often the sources have each term, their best sentences in order, and the others that were looked at.

    `excused` are the indexes of the terms that the sources have in another form, as a figure that is rounded.
    """

    counts: list[int]
    best: list[Sentence]
    others: list[Sentence]
    excused: frozenset[int] = frozenset()

    @property
    def lacking(self) -> list[int]:
        return [index for index, count in enumerate(self.counts) if not count and index not in self.excused]


def overlap(terms: Sequence[Term], sources: Sequence[SourceText]) -> Overlap:
    if whole := _holding_all(terms, sources):
        return Overlap([1] * len(terms), [whole], [])
    counts = [0] * len(terms)
    sentences = []
    for number, source in enumerate(sources):
        found = [_occurrences(term, source) for term in terms]
        sentences += _candidates(terms, found, source, number)
        for index, term in enumerate(terms):
            counts[index] += found[index].estimate or term.is_in(source.about_words)
    size = sum(len(source.words) for source in sources) / 120 + 2
    weights = [log(1 + size / (count or 1)) for count in counts]
    best: list[Sentence] = []
    while sentences and len(best) < BEST:
        weight = weights.__getitem__
        worth = [sum(map(weight, each.held)) / (1 + len(each.words) / 3000) for each in sentences]
        best.append(sentences.pop(worth.index(max(worth))))
        for index in best[-1].held:
            weights[index] *= _COVERED
        sentences = [each for each in sentences if each.words != best[-1].words]
    return Overlap(counts, best, sentences)


def _holding_all(terms: Sequence[Term], sources: Sequence[SourceText]) -> Sentence | None:
    """A sentence that the statement repeats nearly word for word needs no other beside it, and is quickly found."""
    pairs = [pair for pair in pairwise(terms) if pair[1].start == pair[0].end + 1 and pair[0].word]
    if not pairs or len(terms) < BEST:
        return None
    first, second = max(pairs, key=lambda pair: pair[1].end - pair[0].start)
    for number, source in enumerate(sources):
        for at in islice(source.places(f" {first.word} {second.word}"), _FOLLOWED):
            words = source.words_at(span := source.sentence_at(at))
            if all(term.is_in(words) for term in terms):
                return Sentence(number, span, words, tuple(range(len(terms))))
    return None


class _Occurrences(NamedTuple):
    """A term's first places in a source, and about how many there are in all."""

    places: list[int]
    estimate: int


def _occurrences(term: Term, source: SourceText) -> _Occurrences:
    places, estimate = [], 0
    for first in source.first_places(term.needles, _FOLLOWED):
        places += first
        estimate += len(first) if len(first) < _FOLLOWED else _FOLLOWED * len(source.words) // (first[-1] + 1)
    return _Occurrences(places, estimate)


def _candidates(
    terms: Sequence[Term], found: Sequence[_Occurrences], source: SourceText, number: int
) -> list[Sentence]:
    present = [index for index, each in enumerate(found) if each.places]
    spans: dict[Span, None] = {}
    room = _PLACES
    for index in sorted(present, key=lambda index: found[index].estimate):
        places, count = found[index]
        if room <= 0 or (count > room and len(spans) >= 2 * BEST):
            break
        if count > len(places):
            places = [at for own in source.first_places(terms[index].needles, 10 * _PLACES) for at in own]
        spans.update(dict.fromkeys(map(source.sentence_at, places)))
        room -= count
    stems = [(index, stem_of(terms[index].needles)) for index in present]
    sentences = []
    for span in spans:
        words = source.words_at(span)
        if held := tuple({index for index, stem in stems if stem in words and terms[index].is_in(words)}):
            sentences.append(Sentence(number, span, words, held))
    return sentences


def shown(sentence: Sentence, terms: Sequence[Term], source: SourceText) -> Passage:
    start, end = sentence.span
    raw = source.text[start:end]
    start, end = start + len(raw) - len(raw.lstrip()), start + len(raw.rstrip())
    needles = tuple(needle for index in sentence.held for needle in terms[index].needles)
    return Passage(sentence.source, start, end, source.text[start:end].replace("\n", " "), needles)
