"""Looking for a receipt's excerpt in a page's text or its snapshot."""

import re

from provlsp.match import ladder
from provlsp.match.marks import readable
from provlsp.match.prepared import SearchText
from provlsp.match.result import Comparison

NOTE_MARKUP = "the excerpt is read as source code: its tags, entities and escapes are reduced to text"
NOTE_BULLETS = "the bullets of a list are ignored"
# Some browsers copy them, though they are no part of the page's text.
_BULLET = re.compile(r"(?m)^[ \t]*[•◦▪](?=\s)")
_CODE_OR_TAG = r"(?is)<(script|style)\b.*?(?:</\1|\Z)|</?[a-z][^<>]*>|<!--|-->"


def find_excerpt(page: SearchText, excerpt: str) -> Comparison:
    """Whether the excerpt is in `SearchText(text)`: as it stands, without bullets, or as the text of HTML or JSON.

    The spans of the differences always refer to the excerpt as it was given.
    """
    result = ladder.find_excerpt(page, excerpt)
    if result.passed:
        return result
    # Blanked, not removed, so that the offsets hold.
    unbulleted = _BULLET.sub(lambda bullet: " " * len(bullet[0]), excerpt)
    if unbulleted != excerpt:
        listed = ladder.find_excerpt(page, unbulleted)
        if listed.passed:
            return listed._replace(notes=(*listed.notes, NOTE_BULLETS))
        result = listed if listed.similarity >= result.similarity else result
    return _as_source_code(page, excerpt, result) if any(char in excerpt for char in "<&\\") else result


def _as_source_code(page: SearchText, excerpt: str, result: Comparison) -> Comparison:
    from provlsp.match.negations import negations
    from provlsp.page.markup import marked_text, unescape_json

    text = readable(marked_text(unescape_json(excerpt)))
    # Whoever reads the receipt sees a "not" in a comment or a hidden element, so it may not vanish.
    if text == excerpt or len(negations(re.sub(_CODE_OR_TAG, "", excerpt))) > len(negations(text)):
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
