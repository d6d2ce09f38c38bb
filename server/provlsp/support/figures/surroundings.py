"""The sentences of the sources in which a statement's figures are looked for."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from provlsp.support.figures.amounts import Amount, amounts
from provlsp.support.figures.dates import Date, dates
from provlsp.support.folding import folded
from provlsp.support.passages import Overlap
from provlsp.support.result import MissingFigure, Span
from provlsp.support.source_text import SourceText
from provlsp.support.terms import Term

# So many sentences may hold a figure in another form, and so many of each source are read for its exact digits.
_NEARBY, _ELSEWHERE = 16, 60
# The characters on each side of a figure that say what it is of.
_AROUND = 40
_NOT_PROSE = re.compile(r"\w+://\S+|`[^`]*`|\b\d{3}0['’]?s\b")
_SCALE_HEADING = re.compile(
    r"(?i)\b(?:thousands|[mb]illions)\b|['’(]000s?\b|\b000s\b|[$€£(] ?(?:m|mn|bn|k|thousand|[mb]illion)\b"
)
_CLAUSE_END = re.compile(r"[;,.] |\b(?:and|but|while|whereas)\b|\d")


class Sentence:
    def __init__(self, text: str, terms: Sequence[Term]) -> None:
        self.text, self._terms = text, terms

    @cached_property
    def held(self) -> set[int]:
        """The indexes of the statement's words, other than numbers, that it has."""
        words = f" {folded(self.text)} "
        return {index for index, term in enumerate(self._terms) if not term.is_number and term.is_in(words)}

    @cached_property
    def dates(self) -> list[Date]:
        return dates(self.text) if re.search(r"\d", self.text) else []

    @cached_property
    def amounts(self) -> list[Amount]:
        return amounts(self.text)

    def is_date(self, amount: Amount) -> bool:
        return any(date.start <= amount.start < date.end for date in self.dates)

    def anchors(self, span: Span) -> set[int]:
        """The statement's words that stand in this figure's own clause."""
        before = _CLAUSE_END.split(self.text[max(span[0] - _AROUND, 0) : span[0]])[-1]
        after = _CLAUSE_END.split(self.text[span[1] : span[1] + _AROUND])[0]
        return Sentence(f"{before} {after}", self._terms).held


class Surroundings:
    """`best` are the statement's passages, and `nearby` those and the next best."""

    def __init__(self, statement: str, terms: Sequence[Term], sources: Sequence[SourceText], found: Overlap) -> None:
        self.statement = Sentence(_NOT_PROSE.sub(lambda match: " " * len(match[0]), statement), terms)
        self.terms, self.sources = terms, sources
        ranked = found.best + sorted(found.others, key=lambda each: -len(each.held))
        self.nearby = [Sentence(sources[each.source].text[slice(*each.span)], terms) for each in ranked[:_NEARBY]]
        self.best = self.nearby[: len(found.best)]

    @cached_property
    def names_a_scale(self) -> bool:
        """As the heading of a table does."""
        return any(_SCALE_HEADING.search(source.text) for source in self.sources)

    def having(self, pattern: str) -> Iterator[Sentence]:
        """The sentences, anywhere in the sources, whose folded words match; and what is known about each source."""
        for source in self.sources:
            places = (match.start() for match in re.finditer(pattern, source.words))
            for span in dict.fromkeys(map(source.sentence_at, islice(places, _ELSEWHERE))):
                yield Sentence(source.text[slice(*span)], self.terms)
            yield Sentence(source.about, self.terms)

    def missing(self, span: Span, theirs: str, *, elsewhere: bool = False) -> MissingFigure:
        return MissingFigure(*span, self.statement.text[slice(*span)], " ".join(theirs.split()), elsewhere)
