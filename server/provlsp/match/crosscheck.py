"""Whether two independent sources give the same passage."""

from typing import Literal, NamedTuple

from provlsp.match.align import align, anchor
from provlsp.match.ladder import locate
from provlsp.match.near import WIDE_REACH, contradiction, described, measure
from provlsp.match.prepared import SearchText
from provlsp.match.profiles import fold
from provlsp.match.result import Comparison, Difference, reaches

#: Fewer shared characters than this prove nothing.
MIN_LENGTH = 20


class CrossCheck(NamedTuple):
    """In `comparison`, the expected side is the first text and the source the second.

    Its differences are those between the first and the last word that the two share: on a pass, they deserve a warning.
    """

    outcome: Literal["agrees", "disagrees", "inconclusive"]
    comparison: Comparison


def cross_check(first: str, second: str, profile: str) -> CrossCheck:
    """They agree on content-match or better over 20 characters, unless a number or a negation differs.

    It is inconclusive if either text is shorter than that.
    """
    lengths = len(fold(first, profile)), len(fold(second, profile))
    swapped = lengths[0] > lengths[1]
    shorter, longer = (second, first) if swapped else (first, second)
    source = SearchText(longer, profile)
    result = locate(shorter, source, ellipses=False)
    if not result.passed and min(lengths):
        around = anchor(shorter, source)
        aligned = align(shorter, source, around, reach=WIDE_REACH) if around else None
        inner = aligned.inner if aligned else ()
        cut = result.reason if result.reason and "inside the number" in result.reason else None
        result = described(measure(shorter, source, around), source, aligned)
        inner = tuple(map(_mirrored, inner)) if swapped else inner
        result = result._replace(differences=inner)
        if reaches(result.rung, "content-match"):
            reason = contradiction(inner, profile) or (
                cut and "a number differs: " + cut.replace("it ", "one text ", 1)
            )
            result = result._replace(passed=result.run >= MIN_LENGTH and not reason, reason=reason)
    if swapped:
        result = result._replace(nearest=second, span=(0, len(second)))
    if min(lengths) < MIN_LENGTH:
        reason = f"a text of fewer than {MIN_LENGTH} characters is too short to confirm anything"
        return CrossCheck("inconclusive", result._replace(passed=False, reason=reason))
    return CrossCheck("agrees" if result.passed else "disagrees", result)


def _mirrored(difference: Difference) -> Difference:
    op, expected, source, expected_span, source_span = difference
    op = "insert" if op == "delete" else "delete" if op == "insert" else op
    return Difference(op, source, expected, source_span, expected_span)
