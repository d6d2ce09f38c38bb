"""Looking for a receipt's excerpt in a page's text or its snapshot."""

import re

from provlsp.match import ladder
from provlsp.match.marks import readable
from provlsp.match.prepared import SearchText
from provlsp.match.result import Caveat, Comparison, shortened

NOTE_MARKUP = "the excerpt is read as source code: its tags, entities and escapes are reduced to text"
NOTE_BULLETS = "the bullets of a list are ignored"
# Some browsers copy them, though they are no part of the page's text.
_BULLET = re.compile(r"(?m)^[ \t]*[•◦▪](?=\s)")
_MIN_TEXT = 20
_CODE_OR_TAG = r"(?is)<(script|style)\b.*?(?:</\1|\Z)|</?[a-z][^<>]*>|<!--|-->"


def find_excerpt(page: SearchText, excerpt: str, *, editorial: bool = False) -> Comparison:
    """Whether the excerpt is in `SearchText(text)`: as it stands, without bullets, or as the text of HTML or JSON.

    With `editorial`, it is a quotation in a writer's sentence: it may have brackets, and is never source code.
    The spans of the differences always refer to the excerpt as it was given.
    """
    result = ladder.find_excerpt(page, excerpt, editorial=editorial)
    if result.passed:
        return result
    if (unbulleted := _unbulleted(excerpt)) != excerpt:
        listed = ladder.find_excerpt(page, unbulleted, editorial=editorial)
        if listed.passed:
            return listed._replace(notes=(*listed.notes, NOTE_BULLETS))
        result = listed if listed.similarity >= result.similarity else result
    may_be_code = not editorial and any(char in excerpt for char in "<&\\")
    return _as_source_code(page, excerpt, result) if may_be_code else result


def misleading(page: SearchText, excerpt: str, comparison: Comparison, *, statement: str = "") -> Caveat | None:
    """Why an excerpt that `find_excerpt` found still misleads; None if it does not, or was not found.

    `statement` is the writer's sentence, which may itself supply the "not" or the "million" that a quotation lacks.
    """
    from provlsp.match import fairness

    if not comparison.passed or comparison.span is None:
        return None
    if NOTE_MARKUP not in comparison.notes:
        compared = _unbulleted(excerpt) if NOTE_BULLETS in comparison.notes else excerpt
        return fairness.misleading(page, compared, comparison, statement)
    text = _reduced(excerpt)
    caveat = fairness.misleading(page, text, comparison, statement)
    if unread := _unread(page, excerpt, text):
        message = f"its markup holds words that are not in the page's text: {shortened(max(unread, key=len))}"
        return Caveat("markup", message, comparison.span, caveat.wording if caveat else text)
    return caveat


def _unbulleted(excerpt: str) -> str:
    # Blanked, not removed, so that the offsets hold.
    return _BULLET.sub(lambda bullet: " " * len(bullet[0]), excerpt)


def _reduced(excerpt: str) -> str:
    from provlsp.page.markup import marked_text, unescape_json

    return readable(marked_text(unescape_json(excerpt)))


def _unread(page: SearchText, excerpt: str, text: str) -> list[str]:
    from provlsp.page.markup import unescape_json
    from provlsp.page.unread import unread_words

    return unread_words(unescape_json(excerpt), text, page.text)


def _as_source_code(page: SearchText, excerpt: str, result: Comparison) -> Comparison:
    from provlsp.match.negations import negations

    text = _reduced(excerpt)
    # Whoever reads the receipt sees a "not" in a comment or a hidden element, so it may not vanish.
    if text == excerpt or len(negations(re.sub(_CODE_OR_TAG, "", excerpt))) > len(negations(text)):
        return result
    # A word or two is found on any page, whatever the markup around it says.
    if len(text) < min(_MIN_TEXT, len(excerpt) // 8):
        return result
    reduced = ladder.find_excerpt(page, text)
    if reduced.passed and sum(map(len, _unread(page, excerpt, text))) > max(len(text), _MIN_TEXT):
        return result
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
