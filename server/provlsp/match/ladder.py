"""Comparing an expected text with a source. Each use passes on its own rung; a near match only explains a failure."""

from itertools import islice
from typing import TYPE_CHECKING

from provlsp.core.patterns import lazy_regex
from provlsp.match import pages
from provlsp.match.interruptions import closed_up
from provlsp.match.prepared import Place, Placed, SearchText
from provlsp.match.profiles import EMBED, EXCERPT, fold
from provlsp.match.result import NOTE_BRACKETS, RUNGS, Comparison, Span, reaches

if TYPE_CHECKING:
    from provlsp.match.ellipsis import Elided

NOTHING_TO_COMPARE = "nothing is left of it under this profile"
# A line end after a hyphen or between digits may part a word or a number.
_BETWEEN_WORDS = lazy_regex(r"\n(?:(?<=[^\W\d]\n)|(?<=[\w.,;:!?)]\n)(?=[^\W\d]))")


def contains(expected: str, source: SearchText, accept: str | None = None) -> Comparison:
    """Whether the expected text is inside the source, on word and number boundaries. It may use ellipses.

    `accept` names the weakest rung that passes. No rung excuses a cut, or a number or a negation that differs.
    """
    return _judge(expected, source, accept or "contains", ellipses=True)


def equals(expected: str, source: SearchText, accept: str | None = None) -> Comparison:
    """Whether the expected text is the whole of the source. `accept` is as for `contains`."""
    return _judge(expected, source, accept or "normalized", ellipses=False)


def find_excerpt(page: SearchText, excerpt: str, *, editorial: bool = False) -> Comparison:
    """Whether a receipt's excerpt is in a page's text or its snapshot, given as `SearchText(text)`.

    With `editorial`, it is a quotation in a writer's sentence, and may have brackets (see `match.editorial`).
    `provlsp.page.excerpt.find_excerpt` does the same and also reads an excerpt copied from the HTML source.
    """
    return _judge(excerpt, page, "contains", ellipses=True, editorial=editorial)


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
    if not spans and may_have_ellipsis(quote) and (found := locate(quote, page, ellipses=True)).passed and found.span:
        spans.append(found.span)
    return spans


def _judge(expected: str, source: SearchText, accept: str, *, ellipses: bool, editorial: bool = False) -> Comparison:
    if accept not in RUNGS:
        raise ValueError(f"unknown rung {accept!r}; the rungs are {', '.join(RUNGS)}")
    found = locate(expected, source, ellipses=ellipses, editorial=editorial)
    if found.reason == NOTHING_TO_COMPARE or (found.passed and reaches(found.rung, accept)):
        return _with_page(found, source)
    # Only a failure needs the alignment, which is slow to import.
    from provlsp.match.near import explain

    result = explain(expected, source, found, accept, whole=not reaches("contains", accept) and not ellipses)
    doubt = None if result.passed else pages.doubt(source.text, expected, result)
    return result._replace(reason=doubt) if doubt else _with_page(result, source)


def _with_page(result: Comparison, source: SearchText) -> Comparison:
    where = pages.shown(source.text, result.span) if result.is_near else ""
    return result._replace(notes=(*result.notes, f"on {where}")) if where else result


def locate(expected: str, source: SearchText, *, ellipses: bool, editorial: bool = False) -> Comparison:
    """The top three rungs. Anything else is a mismatch here, with a reason if the text is all but there."""
    if not source.letters.skeleton(expected) or not (length := len(fold(expected, source.profile))):
        return Comparison(False, "mismatch", 0, 0.0, reason=NOTHING_TO_COMPARE)
    place = _whole(expected, source, editorial)
    if place and not place.refusal:
        return _found(expected, source, [place], length)
    reason = place and place.refusal
    if ellipses and (search := _in_pieces(expected, source, editorial)):
        if search.places:
            run = max(len(fold(source.text[place.start : place.end], source.profile)) for place in search.places)
            found = _found(expected, source, search.places, min(run, length))
            notes = (*found.notes, NOTE_BRACKETS) if editorial else found.notes
            ratio = round(min(run / length, 1.0), 3)
            return found._replace(rung="contains", ratio=ratio, omitted=search.omitted(), notes=notes)
        reason = reason or search.reason
    return Comparison(False, "mismatch", 0, 0.0, span=place and place[:2], reason=reason)


def placed(expected: str, source: SearchText, *, editorial: bool = False) -> list[Placed]:
    """Where each piece of a text stands that `contains` finds; one piece, unless it leaves something out."""
    if (place := _whole(expected, source, editorial)) and not place.refusal:
        return [Placed((0, len(expected)), place)]
    search = _in_pieces(expected, source, editorial)
    return search.pieces if search else []


def _whole(expected: str, source: SearchText, editorial: bool) -> Place | None:
    """The first place that has the text in one piece; failing that, one that was refused."""
    wordings = [expected if source.profile == "identity" else expected.strip()]
    # The comma or full stop that closes a quotation is often the writer's.
    if editorial and wordings[0].endswith((".", ",", ";", ":")) and not wordings[0].endswith(("..", ". .")):
        wordings.append(wordings[0][:-1])
    if place := next(filter(None, map(source.verbatim, wordings)), None):
        return place
    # A receipt's excerpt is wrapped, and its page seldom is. Finding it so spares folding the page.
    is_wrapped = source.profile == EXCERPT and "\n" in expected
    if is_wrapped and (place := source.verbatim(_BETWEEN_WORDS.sub(" ", wordings[0]))):
        return place
    refused = None
    for wording in (expected, *wordings[1:]):
        for place in source.places(wording):
            if not place.refusal:
                return place
            refused = refused or place
    return refused


def _in_pieces(expected: str, source: SearchText, editorial: bool) -> "Elided | None":
    if editorial and (
        "[" in expected or "(sic)" in expected or "(emphasis " in expected or may_have_ellipsis(expected)
    ):
        from provlsp.match.editorial import Edited

        return Edited(expected, source)
    if may_have_ellipsis(expected):
        from provlsp.match.ellipsis import Elided

        return Elided(expected, source)
    return None


def may_have_ellipsis(text: str) -> bool:
    return "…" in text or "..." in text or ". . ." in " ".join(text.split())


def _found(expected: str, source: SearchText, places: list[Place], run: int) -> Comparison:
    start, end = places[0].start, places[-1].end
    rung = "exact" if expected == source.text else "normalized" if _is_all(source, start, end) else "contains"
    notes = tuple(dict.fromkeys(note for place in places for note in place.notes))
    return Comparison(
        True, rung, run, 1.0, closed_up(source.text[start:end]), (start, end), notes=notes, similarity=1.0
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
