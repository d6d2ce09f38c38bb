"""Looking for a receipt's excerpt in a page's text or its snapshot."""

from provlsp.match import ladder
from provlsp.match.prepared import Prepared
from provlsp.match.result import Comparison

NOTE_MARKUP = "the excerpt's HTML markup is read as its text"


def find_excerpt(page: Prepared, excerpt: str) -> Comparison:
    """Whether the excerpt is in `Prepared(text)`: as it stands, or else reduced to its text if it is HTML source.

    The spans of the differences always refer to the excerpt as it was given.
    """
    result = ladder.find_excerpt(page, excerpt)
    if result.passed or ("<" not in excerpt and "&" not in excerpt):
        return result
    from provlsp.match.marks import readable
    from provlsp.page.markup import has_markup, marked_text

    if not has_markup(excerpt):
        return result
    text = readable(marked_text(excerpt))
    reduced = ladder.find_excerpt(page, text)
    if reduced.passed:
        return reduced._replace(notes=(*reduced.notes, NOTE_MARKUP))
    if reduced.similarity <= result.similarity:
        return result
    return reduced._replace(
        differences=tuple(
            difference._replace(expected_span=_in_markup(excerpt, text, difference.expected_span))
            for difference in reduced.differences
        )
    )


def _in_markup(markup: str, text: str, span: tuple[int, int]) -> tuple[int, int]:
    """Where a span of the reduced text stands in the markup."""
    import re

    from rapidfuzz.distance import LCSseq

    blanked = re.sub(r"<[^<>]*>", lambda tag: "\0" * len(tag[0]), markup)
    places = [
        block.b + step
        for block in LCSseq.editops(text, blanked).as_matching_blocks()
        for step in range(block.size)
        if block.a + step < span[1]
    ]
    end = places[-1] + 1 if places else 0
    length = min(span[1] - span[0], len(places))
    return places[-length] if length else end, end
