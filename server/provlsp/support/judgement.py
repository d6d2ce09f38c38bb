"""What a model is asked, what it answers, and how its answer changes an estimate. No model is loaded here."""

from typing import NamedTuple

from provlsp.support import polarity, scoring
from provlsp.support.result import Support

# The first is enough where a negation speaks against the statement too.
_CONTRADICTS, _SURELY_CONTRADICTS = 0.5, 0.9
# At this chance of entailment the model has said no, and nothing is called likely in its name.
_DISBELIEVES = 0.01


class Judgement(NamedTuple):
    """The chances that the passages entail the statement, and that they contradict it."""

    model: str
    entailment: float
    contradiction: float


def with_judgement(support: Support, judgement: Judgement) -> Support:
    """The model's word never lifts a statement above a wrong figure or a negation: it often overlooks both."""
    if support.score is None:
        return support
    score, reason = scoring.with_model(support.score, judgement.entailment), support.reason
    is_opposed = reason == polarity.DENIES or polarity.is_grave(reason)
    if reason == polarity.DENIES_PASSAGE or (is_opposed and judgement.contradiction >= _CONTRADICTS):
        score = min(score, scoring.UNLIKELY / 2)
    elif judgement.contradiction >= _SURELY_CONTRADICTS:
        reason = "the model takes the passages to contradict it"
    # Only an endpoint's verdict is this sure. The weights are for a model that errs far more often.
    if judgement.entailment == 0 and judgement.contradiction == 1:
        score = min(score, scoring.UNLIKELY / 2)
    if polarity.is_grave(support.reason) or support.figures:
        score = min(score, scoring.DOUBTFUL)
    is_doubted = support.lacks_detail or bool(reason) or judgement.entailment <= _DISBELIEVES
    verdict = scoring.verdict_of(score, is_doubted=is_doubted)
    return support._replace(verdict=verdict, score=round(score, 3), reason=reason, model=judgement.model)
