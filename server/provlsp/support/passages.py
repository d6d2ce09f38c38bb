"""The sentences of the sources that have most to do with a statement."""

from collections.abc import Sequence
from itertools import islice
from math import log
from typing import NamedTuple

from provlsp.support.result import Passage, Span
from provlsp.support.source_text import SourceText
from provlsp.support.terms import Term

#: So many passages are chosen, and scored together.
BEST = 6
# The places of the rarest words are looked at, up to this many.
_PLACES = 40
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
    counts = [0] * len(terms)
    sentences = []
    for number, source in enumerate(sources):
        found = [_count(term, source.words) for term in terms]
        sentences += _candidates(terms, found, source, number)
        for index, term in enumerate(terms):
            counts[index] += found[index] or term.is_in(source.about_words)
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


def _count(term: Term, words: str) -> int:
    if len(term.needles) > 3 and term.needles[1][:-1] == term.needles[2][:-2] and term.needles[1][:-1] not in words:
        return 0
    return sum(map(words.count, term.needles))


def _candidates(terms: Sequence[Term], counts: Sequence[int], source: SourceText, number: int) -> list[Sentence]:
    present = [index for index, count in enumerate(counts) if count]
    spans: dict[Span, None] = {}
    room = _PLACES
    for index in sorted(present, key=counts.__getitem__):
        if room <= 0 or (counts[index] > room and len(spans) >= 2 * BEST):
            break
        for needle in terms[index].needles:
            spans.update(dict.fromkeys(map(source.sentence_at, islice(source.places(needle), 10 * _PLACES))))
        room -= counts[index]
    needles = [(index, needle) for index in present for needle in terms[index].needles]
    sentences = []
    for span in spans:
        words = source.words_at(span)
        if held := tuple({index for index, needle in needles if needle in words}):
            sentences.append(Sentence(number, span, words, held))
    return sentences


def shown(sentence: Sentence, terms: Sequence[Term], source: SourceText) -> Passage:
    """The sentence, with the statement's words marked."""
    start, end = sentence.span
    raw = source.text[start:end]
    start, end = start + len(raw) - len(raw.lstrip()), start + len(raw.rstrip())
    text, words = source.text[start:end], source.words_at((start, end))
    spans = []
    for needle in {needle for index in sentence.held for needle in terms[index].needles}:
        at = words.find(needle)
        while at >= 0:
            spans.append((at, words.find(" ", at + 1) - 1) if needle[0] == " " else (at - 1, at - 1 + len(needle)))
            at = words.find(needle, at + 1)
    return Passage(sentence.source, start, end, text.replace("\n", " "), tuple(joined(spans, text)))


def joined(spans: Sequence[Span], text: str) -> list[Span]:
    """In order, with those that overlap or that one space or mark parts made one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + (text[start - 1 : start] in " -.,'’"):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
