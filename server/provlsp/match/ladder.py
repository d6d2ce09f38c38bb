"""Comparing an expected text with a source. Each use passes on its own rung; a near match only explains a failure."""

from itertools import islice

from provlsp.match import marks
from provlsp.match.prepared import Place, SearchText
from provlsp.match.profiles import EMBED, fold
from provlsp.match.result import RUNGS, Comparison, Span, reaches

NOTHING_TO_COMPARE = "nothing is left of it under this profile"


def contains(expected: str, source: SearchText, accept: str | None = None) -> Comparison:
    """Whether the expected text is inside the source, on word and number boundaries. It may use ellipses.

    `accept` names the weakest rung that passes. No rung excuses a cut, or a number or a negation that differs.
    """
    return _judge(expected, source, accept or "contains", ellipses=True)


def equals(expected: str, source: SearchText, accept: str | None = None) -> Comparison:
    """Whether the expected text is the whole of the source. `accept` is as for `contains`."""
    return _judge(expected, source, accept or "normalized", ellipses=False)


def find_excerpt(page: SearchText, excerpt: str) -> Comparison:
    """Whether a receipt's excerpt is in a page's text or its snapshot, given as `SearchText(text)`.

    `provlsp.page.excerpt.find_excerpt` does the same and also reads an excerpt copied from the HTML source.
    """
    return contains(excerpt, page)


def compare_embed(
    published: str, verified: str, profile: str | None = None, *, allow_partial: bool = False
) -> Comparison:
    """Whether a published string is the verified one: the same after NFC and collapsed white space, or under `profile`.

    With `allow_partial`, an unbroken piece of it passes too.
    """
    source = SearchText(verified, profile or EMBED)
    return _judge(published, source, "contains" if allow_partial else "normalized", ellipses=False)


def occurrences(page: SearchText, quote: str, limit: int = 100) -> list[Span]:
    """The places where a quote stands, in order and not overlapping. One with ellipses has at most one."""
    spans: list[Span] = []
    for place in sorted(islice((place for place in page.places(quote) if not place.refusal), limit)):
        if not spans or place.start >= spans[-1][1]:
            spans.append((place.start, place.end))
    if not spans and _may_have_ellipsis(quote) and (found := locate(quote, page, ellipses=True)).passed and found.span:
        spans.append(found.span)
    return spans


def _judge(expected: str, source: SearchText, accept: str, *, ellipses: bool) -> Comparison:
    if accept not in RUNGS:
        raise ValueError(f"unknown rung {accept!r}; the rungs are {', '.join(RUNGS)}")
    found = locate(expected, source, ellipses=ellipses)
    if found.reason == NOTHING_TO_COMPARE or (found.passed and reaches(found.rung, accept)):
        return found
    # Only a failure needs the alignment, which is slow to import.
    from provlsp.match.near import explain

    return explain(expected, source, found, accept, whole=not reaches("contains", accept) and not ellipses)


def locate(expected: str, source: SearchText, *, ellipses: bool) -> Comparison:
    """The top three rungs. Anything else is a mismatch here, with a reason if the text is all but there."""
    if not source.letters.skeleton(expected) or not (length := len(fold(expected, source.profile))):
        return Comparison(False, "mismatch", 0, 0.0, reason=NOTHING_TO_COMPARE)
    if place := source.verbatim(expected if source.profile == "identity" else expected.strip()):
        return _found(expected, source, [place], length)
    refused = None
    for place in source.places(expected):
        if not place.refusal:
            return _found(expected, source, [place], length)
        refused = refused or place
    reason = refused and refused.refusal
    if ellipses and _may_have_ellipsis(expected):
        from provlsp.match.ellipsis import Elided

        elided = Elided(expected, source)
        if elided.places:
            run = max(len(fold(source.text[place.start : place.end], source.profile)) for place in elided.places)
            return _found(expected, source, elided.places, min(run, length))._replace(
                rung="contains", ratio=round(min(run / length, 1.0), 3), omitted=elided.omitted()
            )
        reason = reason or elided.reason
    return Comparison(False, "mismatch", 0, 0.0, span=refused and refused[:2], reason=reason)


def _may_have_ellipsis(text: str) -> bool:
    return "…" in text or "..." in text


def _found(expected: str, source: SearchText, places: list[Place], run: int) -> Comparison:
    start, end = places[0].start, places[-1].end
    rung = "exact" if expected == source.text else "normalized" if _is_all(source, start, end) else "contains"
    notes = tuple(dict.fromkeys(note for place in places for note in place.notes))
    return Comparison(
        True, rung, run, 1.0, marks.readable(source.text[start:end]), (start, end), notes=notes, similarity=1.0
    )


def _is_all(source: SearchText, start: int, end: int) -> bool:
    """Whether nothing that counts lies outside the span."""
    text = source.text
    if source.letters.rules.numbers_only:
        return not fold(text[:start], source.profile) and not fold(text[end:], source.profile)
    outside = (range(start - 1, -1, -1), range(end, len(text)))
    if any(source.letters.width(text[at]) for side in outside for at in side):
        return False
    return fold(text, source.profile) == fold(text[start:end], source.profile)
