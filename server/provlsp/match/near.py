"""The lower rungs: how near a text comes that is not in the source."""

from collections.abc import Iterable

from provlsp.match.align import SMALL, Alignment, align, anchor
from provlsp.match.ellipsis import ELLIPSIS
from provlsp.match.figures import quantities
from provlsp.match.interruptions import closed_up
from provlsp.match.negations import are_opposites, negations
from provlsp.match.prepared import SearchText
from provlsp.match.profiles import fold
from provlsp.match.result import Comparison, Difference, reaches
from provlsp.match.runs import Run, longest_run

#: With this reach, an alignment does not stop short of a shared word to avoid a phrase that was put before it.
WIDE_REACH = 12
#: A longer text is found or not, but a miss is not explained: the memory of an alignment grows with the square.
MAX_EXPLAINED = 200_000


def explain(expected: str, source: SearchText, found: Comparison, accept: str, *, whole: bool) -> Comparison:
    """Complete a comparison that did not reach the top rungs, and pass it if `accept` goes as low as it does."""
    if len(expected) > MAX_EXPLAINED:
        too_long = f"it has over {MAX_EXPLAINED:,} characters, so the words that differ were not looked for"
        return found._replace(passed=False, notes=(), reason=found.reason or too_long)
    lenient = reaches("content-match", accept)
    around = anchor(expected, source)
    if found.span:
        around = Run(0, len(expected) // 2, sum(found.span) // 2)
    whole = whole and len(source.text) <= SMALL
    aligned = (
        align(expected, source, None if whole else around, reach=WIDE_REACH if lenient else 4)
        if whole or around
        else None
    )
    if found.passed:
        return described(found._replace(passed=False, notes=()), source, aligned)
    result = measure(expected, source, around)._replace(reason=found.reason)
    if lenient and aligned and reaches(result.rung, accept) and result.rung != "mismatch" and not result.reason:
        # What the source has before and after the passage is no part of the comparison; all that is expected is.
        asserted = (one for one in aligned.differences if one.op != "insert" or one in aligned.inner)
        reason = contradiction(asserted, source.profile)
        result = result._replace(passed=reason is None, reason=reason)
    if aligned and not whole:
        # What an ellipsis stands for is a difference only if nothing else explains the failure.
        others = tuple(one for one in aligned.differences if not ELLIPSIS.fullmatch(one.expected))
        aligned = aligned._replace(differences=others or aligned.differences)
    # A few shared letters in a long text are chance, and showing them would mislead.
    if (
        aligned
        and result.rung == "mismatch"
        and aligned.similarity < 0.5
        and not found.reason
        and len(source.text) > 300
    ):
        aligned = None
    return described(result, source, aligned)


def measure(expected: str, source: SearchText, around: Run | None) -> Comparison:
    """The rung, run and ratio of a text that is not in the source. In a long source, near the shared run."""
    text = source.text
    if len(text) > SMALL:
        middle = around.in_haystack if around else 0
        text = text[max(middle - 2 * len(expected) - 400, 0) : middle + 2 * len(expected) + 400]
    shorter, longer = sorted((fold(expected, source.profile), fold(text, source.profile)), key=len)
    shared = longest_run(shorter, longer)
    run = shared.length if shared else 0
    ratio = run / len(shorter if text is source.text else fold(expected, source.profile)) if run else 0.0
    rung = (
        "content-match"
        if ratio >= 0.6
        else "partial"
        if ratio >= 0.25 or run >= 40
        else "weak"
        if run >= 12
        else "mismatch"
    )
    return Comparison(False, rung, run, round(ratio, 3))


def described(result: Comparison, source: SearchText, aligned: Alignment | None) -> Comparison:
    """The comparison with its nearest passage and differences."""
    if aligned is None:
        return result
    return result._replace(
        nearest=closed_up(source.text[slice(*aligned.span)]),
        span=aligned.span,
        differences=aligned.differences,
        similarity=aligned.similarity,
    )


def contradiction(differences: Iterable[Difference], profile: str) -> str | None:
    """The first number or negation that differs, as a reason."""
    for difference in differences:
        ours, theirs = difference.expected, difference.source
        sides = " against ".join(f'"{" ".join(side.split())}"' if side else "nothing" for side in (ours, theirs))
        if sorted(negations(ours)) != sorted(negations(theirs)) or are_opposites(ours, theirs):
            return f"a negation differs: {sides}"
        if quantities(ours) != quantities(theirs):
            return f"a number differs: {sides}"
    return None
