"""The sentences of the sources in which a statement's figures are looked for."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from provlsp.core.wording import quoted
from provlsp.support.figures import qualifiers
from provlsp.support.figures.amounts import Amount, amounts
from provlsp.support.figures.dates import Date, dates
from provlsp.support.figures.quantities import quantities
from provlsp.support.folding import folded
from provlsp.support.passages import Overlap
from provlsp.support.result import MissingFigure, Span
from provlsp.support.source_text import SourceText
from provlsp.support.terms import Term

# So many sentences may hold a figure in another form, and so many of each source are read for its exact digits.
_NEARBY, _ELSEWHERE = 16, 60
# The characters on each side of a figure that say what it is of.
_AROUND = 40
_NOT_PROSE = re.compile(r"\w+://\S+|`[^`]*`|\b\d{3}0['’]?s\b|\b\d\d?:\d\d ?[ap]\.?m\b")
_CONJUNCTION = re.compile(r"; |\b(?:and|but|while|whereas)\b")
_CLAUSE_END = re.compile(rf"[,.] |{_CONJUNCTION.pattern}|\d")


class Doubt(NamedTuple):
    """The figure at this span is not shown to be wrong, nor borne out. So the statement is not likely."""

    start: int
    end: int
    reason: str
    #: Whether its words still lower the score, if the sources lack them.
    is_counted: bool = False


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
        return self.has_date_at(amount.start)

    def has_date_at(self, at: int) -> bool:
        return any(date.start <= at < date.end for date in self.dates)

    def in_clause(self, span: Span) -> set[int]:
        """The statement's words between the conjunctions on either side of this figure."""
        before, after = _CONJUNCTION.split(self.text[: span[0]])[-1], _CONJUNCTION.split(self.text[span[1] :])[0]
        return Sentence(f"{before} {after}", self._terms).held

    def anchors(self, span: Span) -> set[int]:
        """The statement's words that stand in this figure's own clause."""
        before = _CLAUSE_END.split(self.text[max(span[0] - _AROUND, 0) : span[0]])[-1]
        after = _CLAUSE_END.split(self.text[span[1] : span[1] + _AROUND])[0]
        return Sentence(f"{before} {after}", self._terms).held


Place = tuple[Sentence, Span]


class Surroundings:
    """`best` are the statement's passages, and `nearby` those and the next best."""

    def __init__(self, statement: str, terms: Sequence[Term], sources: Sequence[SourceText], found: Overlap) -> None:
        self.statement = Sentence(_NOT_PROSE.sub(lambda match: " " * len(match[0]), statement), terms)
        self._written, self.terms, self.sources = statement, terms, sources
        ranked = found.best + sorted(found.others, key=lambda each: -len(each.held))
        self.nearby = [Sentence(sources[each.source].text[slice(*each.span)], terms) for each in ranked[:_NEARBY]]
        self.best = self.nearby[: len(found.best)]

    @cached_property
    def quantities(self) -> list[re.Match[str]]:
        """The statement's."""
        return list(quantities(self.statement.text))

    @property
    def names_a_scale(self) -> bool:
        return any(source.names_a_scale for source in self.sources)

    def having(self, pattern: str) -> Iterator[Sentence]:
        """The sentences, anywhere in the sources, whose folded words match; and what is known about each source."""
        for source in self.sources:
            places = (match.start() for match in re.finditer(pattern, source.words))
            for span in dict.fromkeys(map(source.sentence_at, islice(places, _ELSEWHERE))):
                yield Sentence(source.text[slice(*span)], self.terms)
            yield Sentence(source.about, self.terms)

    def missing(self, span: Span, theirs: str, *, elsewhere: bool = False) -> MissingFigure:
        return MissingFigure(*span, self.statement.text[slice(*span)], " ".join(theirs.split()), elsewhere)

    def doubt(self, span: Span, theirs: str = "") -> Doubt:
        reason = f"the best passages do not confirm {quoted(self._written[slice(*span)])}"
        return Doubt(*span, f"{reason}, and have {quoted(' '.join(theirs.split()))}" if theirs else reason)

    def displaced(self, span: Span, same: Sequence[Place], others: Sequence[Place]) -> Doubt | None:
        """A doubt, if one of the `others` stands nearer to what the statement is about than the figure ever does."""
        if not others:
            return None
        anchors = self.statement.anchors(span)
        # As the month of a date.
        its_own = Sentence(self.statement.text[slice(*span)], self.terms).held

        def is_nearer(other: Place, own: Place) -> bool:
            sentence = own[0]
            if other[0] is not sentence:
                return sentence.held - its_own < other[0].held - its_own
            if not sentence.in_clause(own[1]):
                return len(sentence.in_clause(other[1]) & self.statement.in_clause(span)) > 1
            return len(sentence.anchors(other[1]) & anchors) > len(sentence.anchors(own[1]) & anchors)

        nearer = next((other for other in others if all(is_nearer(other, own) for own in same)), None)
        return nearer and self.doubt(span, nearer[0].text[slice(*nearer[1])])

    def qualified(self, span: Span, same: Sequence[Place]) -> Doubt | None:
        """A doubt, if wherever these sentences have the figure, the words beside it say otherwise."""
        found = [
            [sentence.text[slice(*each)] for each in qualifiers.differences(self._written, span, sentence.text, theirs)]
            for sentence, theirs in same
        ]
        return self.doubt(span, found[0][0]) if found and all(found) else None
