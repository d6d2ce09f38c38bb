"""Looking for a receipt's excerpt in a page's text or its snapshot."""

import re

from provlsp.match import ladder
from provlsp.match.marks import readable
from provlsp.match.prepared import Prepared
from provlsp.match.result import Comparison

NOTE_MARKUP = "the excerpt is read as source code: its tags, entities and escapes are reduced to text"


def find_excerpt(page: Prepared, excerpt: str) -> Comparison:
    """Whether the excerpt is in `Prepared(text)`: as it stands, or else as its text if it is HTML or JSON source.

    The spans of the differences always refer to the excerpt as it was given.
    """
    result = ladder.find_excerpt(page, excerpt)
    if result.passed or not any(char in excerpt for char in "<&\\"):
        return result
    from provlsp.page.markup import marked_text, unescape_json

    text = readable(marked_text(unescape_json(excerpt)))
    if text == excerpt:
        return result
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
