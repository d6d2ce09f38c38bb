"""What the judge's verdicts on a reference's assertions make of its record."""

from __future__ import annotations

from provlsp.match.result import reaches
from provlsp.page.challenge import MAX_WORDS, count_words, is_challenge_text
from provlsp.refs.records.judging import Assessment, CrossVerdict
from provlsp.sources.judging import judge
from provlsp.sources.reading import Obstacle, Reading

# Fewer words may be a title, such as "Access Denied".
_SHORTEST_BOT_CHECK = 4


def obstacle_to(reading: Reading, text: str) -> Obstacle | None:
    """Why the source may hold more than `text`, which was extracted from it."""
    page, obstacle = reading.page, reading.obstacle
    if page is None or page.kind != "html":
        return obstacle
    if is_challenge_text(text) and _SHORTEST_BOT_CHECK <= count_words(text, MAX_WORDS) < MAX_WORDS:
        return Obstacle("bot-check", "the text is that of a bot check")
    # A page that needs JavaScript may well hold its data in a script, where a pattern has found it.
    return None if obstacle and obstacle.outcome == "not-checkable" and text not in page.value() else obstacle


def withheld(assessment: Assessment, reading: Reading, text: str) -> Obstacle | None:
    """Why the answer says nothing on the reference, or None if its verdict stands."""
    obstacle = obstacle_to(reading, text)
    if not assessment.verdicts:  # what stands before a paywall is the source's own
        return obstacle if obstacle and obstacle.kind != "paywall" else None
    cross = assessment.cross
    if cross is not None and cross.outcome == "disagrees" and not lacks_passage(cross):
        return None
    how = reading.how._replace(obstacle=obstacle)
    verdicts = [judge(how, each.expected, comparison) for each, comparison in assessment.verdicts]
    excuses = [verdict.obstacle for verdict in verdicts if verdict.outcome != "found"]
    return excuses[0] if excuses and all(excuses) else None


def lacks_passage(cross: CrossVerdict | None) -> bool:
    """Whether a cross-check fails for want of the passage, and not on a difference inside it."""
    if cross is None or cross.outcome != "disagrees":
        return False
    return cross.comparison is None or not reaches(cross.comparison.rung, "content-match")
