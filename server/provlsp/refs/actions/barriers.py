"""Telling that a site sent something in place of the source, whose silence is then no mismatch."""

from __future__ import annotations

from provlsp.match.result import reaches
from provlsp.net.outcome import Fetched
from provlsp.net.stand_ins import stand_in_for
from provlsp.page.challenge import MAX_WORDS, count_words, is_challenge_text
from provlsp.refs.records.judging import Assessment, CrossVerdict, Verdict

# Fewer words may be a title, such as "Access Denied".
_SHORTEST_BOT_CHECK = 4


def stand_in(fetched: Fetched, text: str) -> str | None:
    """What `text`, extracted from the answer, is if not the source's own. A clause."""
    page = fetched.page
    # A page that needs JavaScript may well hold its data in a script, where a pattern finds it.
    if page.uncheckable and text in page.value():
        return page.uncheckable.message
    if other := stand_in_for(fetched):
        return other.message
    if (
        page.kind == "html"
        and is_challenge_text(text)
        and _SHORTEST_BOT_CHECK <= count_words(text, MAX_WORDS) < MAX_WORDS
    ):
        return "the text is that of a bot check"
    return None


def barrier(fetched: Fetched, text: str) -> str | None:
    """Why the source may hold more than `text`. A clause."""
    return stand_in(fetched, text) or fetched.page.paywall()


def withheld(assessment: Assessment, fetched: Fetched, text: str) -> str | None:
    """Why the answer says nothing on the reference, or None if its verdict stands."""
    if not assessment.verdicts:
        return stand_in(fetched, text)
    cross = assessment.cross
    is_refuted = cross is not None and cross.outcome == "disagrees" and not lacks_passage(cross)
    failures = [verdict for verdict in assessment.verdicts if not verdict.comparison.passed]
    return barrier(fetched, text) if failures and not is_refuted and not any(map(_is_altered, failures)) else None


def _is_altered(verdict: Verdict) -> bool:
    """A barrier may cut a passage short, but it does not change a word of it."""
    expectation, comparison = verdict
    if not comparison.is_near or len(comparison.differences) != 1:
        return comparison.is_near
    (difference,) = comparison.differences
    return any(map(str.isalnum, difference.source + expectation.expected[difference.expected_span[1] :]))


def lacks_passage(cross: CrossVerdict | None) -> bool:
    """Whether a cross-check fails for want of the passage, and not on a difference inside it."""
    if cross is None or cross.outcome != "disagrees":
        return False
    return cross.comparison is None or not reaches(cross.comparison.rung, "content-match")
