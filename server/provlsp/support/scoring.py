"""From what the sources lack to a score: a logistic regression, which tests/benchmarks/bench_support.py fits."""

from collections.abc import Collection, Sequence
from math import exp, log1p
from typing import NamedTuple

from provlsp.support.passages import Overlap
from provlsp.support.result import Verdict
from provlsp.support.terms import Term

LIKELY, UNLIKELY = 0.65, 0.2


class Gaps(NamedTuple):
    """What the statement has and the sources lack."""

    share_of_source: float
    share_of_passages: float
    words: float
    names: float
    figures: float


_BIAS, _WEIGHTS = 2.5, Gaps(-2.0, -2.0, -0.5, -1.0, -1.5)


def gaps(terms: Sequence[Term], found: Overlap, excused: Collection[int], wrong_figures: int) -> Gaps:
    """`excused` are the indexes of the terms that the sources have in another form."""
    held = {index for sentence in found.best for index in sentence.held}.union(excused)
    lacking = [term for index, term in enumerate(terms) if not found.counts[index] and index not in excused]
    return Gaps(
        len(lacking) / len(terms),
        1 - len(held) / len(terms),
        log1p(len(lacking)),
        log1p(sum(term.is_name or term.is_number for term in lacking)),
        min(wrong_figures, 1),
    )


def by_words(lacking: Gaps) -> float:
    return logistic(_BIAS + sum(map(float.__mul__, _WEIGHTS, map(float, lacking))))


def logistic(odds: float) -> float:
    return 1 / (1 + exp(-odds))


def verdict_of(score: float) -> Verdict:
    return "likely" if score >= LIKELY else "unlikely" if score < UNLIKELY else "unsure"
