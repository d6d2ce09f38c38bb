"""From what the sources lack to a score: logistic regressions, which tests/benchmarks/support_rates.py fits."""

from collections.abc import Sequence
from math import exp, log, log1p
from operator import mul
from typing import NamedTuple

from provlsp.support.passages import Overlap
from provlsp.support.result import Verdict
from provlsp.support.terms import Term

LIKELY, UNLIKELY = 0.7, 0.25
#: The most that a statement scores when something speaks against it, however many words it shares.
DOUBTFUL = 0.45


class Gaps(NamedTuple):
    """What the statement has and the sources lack. Counts are logarithms."""

    share_not_in_two_passages: float
    details_not_in_three_passages: float
    names_not_whole: float
    has_wrong_figure: float


_BIAS, _WEIGHTS = 2.14, Gaps(-3.89, -0.74, -1.24, -2.9)
# Of the log odds by words, and of the model's that the passages entail the statement.
_MODEL_BIAS, _MODEL_WEIGHTS = 0.47, (0.88, 0.19)


def gaps(terms: Sequence[Term], found: Overlap, split_names: int, *, has_wrong_figure: bool) -> Gaps:
    """`split_names` counts the names of two words that the sources do not have together."""
    in_two, in_three = (found.excused.union(*(each.held for each in best)) for best in (found.best[:2], found.best[:3]))
    return Gaps(
        1 - len(in_two) / len(terms),
        log1p(sum(term.is_detail and index not in in_three for index, term in enumerate(terms))),
        log1p(split_names),
        has_wrong_figure,
    )


def by_words(lacking: Gaps) -> float:
    return logistic(_BIAS + sum(map(mul, _WEIGHTS, lacking)))


def with_model(score: float, entailment: float) -> float:
    return logistic(_MODEL_BIAS + sum(map(mul, _MODEL_WEIGHTS, map(log_odds, (score, entailment)))))


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.001), 0.999)
    return log(chance / (1 - chance))


def logistic(odds: float) -> float:
    return 1 / (1 + exp(-odds))


def verdict_of(score: float, *, is_doubted: bool) -> Verdict:
    """A statement `is_doubted` if the sources lack a name or a number of it, or a negation differs."""
    return "unlikely" if score < UNLIKELY else "likely" if score >= LIKELY and not is_doubted else "unsure"
