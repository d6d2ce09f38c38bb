"""A block's statements, each with its markers and quotations. All of it follows from the block and is kept with it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.prose.asides import aside_spans, with_asides
from provlsp.prose.attribution import Standing, can_be_close, is_speech, standing, standing_in_a_note
from provlsp.prose.blocks import Body
from provlsp.prose.markers import Candidate, Scan
from provlsp.prose.model import Unclear
from provlsp.prose.quote_marks import read_marks
from provlsp.prose.sentences import ASIDE, sentences
from provlsp.prose.words import Span, Spelling
from provlsp.prose.writers_own import CLOSING_PUNCTUATION, before_locator, ends_the_sentence

_SIGHT = 160
#: The markers that a quotation is given on each side, which keeps a sentence of thousands linear.
MOST_MARKERS = 64
_LOOSE_ENDS = lazy_regex(r"\A[\s|]+|(?<![\s|])[\s|]++\Z|\| (?=\|)")
_SAME_SPEAKER = lazy_regex(
    r"(?i)[\s,]*(?:it|s?he|they|the (?:same )?(?:authors?|report|study|paper|review|article|post))\b"
)
_NEXT_TO = lazy_regex(rf"[\s.,;]{{0,4}}({ASIDE}(?:[\s,;]{{0,3}}{ASIDE})*+)")


class Quoted(NamedTuple):
    words: Spelling
    sure: bool
    #: By their place among the block's markers.
    markers: tuple[int, ...]
    sentence: str = ""


class Statement(NamedTuple):
    words: Spelling
    written: Span
    markers: tuple[int, ...]
    quotations: list[Quoted]
    set_aside: list[Quoted]
    context: str = ""


class Statements(NamedTuple):
    cited: list[Statement]
    uncited: list[Quoted]
    #: For each marker: where it is written, and whether it is a link on the sentence's own words.
    markers: list[tuple[Span, bool]]
    #: Words in quotation marks that are in no statement, with or without the look of a quotation.
    stray: list[Spelling]
    unclear: Sequence[tuple[Unclear, Spelling]] = ()


class Passage:
    """A block, once it is known which candidates are markers. Those of `silent` are marks of mere remarks."""

    def __init__(self, body: Body, scan: Scan, markers: Sequence[Candidate], silent: Sequence[Candidate]) -> None:
        self.body = body
        self.markers = markers
        self.prose = with_asides(scan.prose, sorted([*markers, *silent]))
        self.quoted, self.unpaired = read_marks(self.prose)
        self._starts = [marker.start for marker in markers]

    def is_apart(self, marker: int) -> bool:
        return self.prose[self.markers[marker].start] == ASIDE

    def is_formal(self, marker: int) -> bool:
        return self.markers[marker].kind != "link" or self.is_apart(marker)

    def markers_in(self, start: int, end: int) -> range:
        return range(bisect_left(self._starts, start), bisect_left(self._starts, end))

    def places(self) -> list[tuple[Span, bool]]:
        return [
            (marker.written or self.body.written(marker.start, marker.end), not self.is_formal(number))
            for number, marker in enumerate(self.markers)
        ]

    def words(self, start: int, end: int) -> Spelling:
        asides = [(first - start, last - start) for first, last in aside_spans(self.prose, start, end)]
        return self.body.kept([(start, end)]).without(asides).on_one_line().less(_LOOSE_ENDS)

    def quotation(self, start: int, end: int) -> Spelling:
        if self.prose[start - 1 : start + 1] in ("''", "‘‘") and self.prose[end - 1 : end + 1] in ("''", "’’"):
            start, end = start + 1, max(end - 1, start + 1)  # two single marks for a double one
        end = before_locator(self.prose, max(start + 1, end - _SIGHT), end)
        return self.words(start, end).less(CLOSING_PUNCTUATION)

    def written(self, start: int, end: int) -> Span:
        """With the markup of the links at its edges."""
        spans = [
            self.body.written(start, end),
            *filter(None, (self.markers[n].written for n in self.markers_in(start, end))),
        ]
        return min(span[0] for span in spans), max(span[1] for span in spans)


class _Sentence(NamedTuple):
    start: int
    end: int
    markers: tuple[int, ...]
    is_cited: bool
    quoted: list[tuple[Span, Standing]]


def statements_of(passage: Passage, is_whole: bool, only_speech: bool = False) -> Statements:
    """`is_whole` for a row or a heading. `only_speech` for a note or an entry, where quoted words are titles."""
    found = _sentences(passage, is_whole, only_speech)
    result = Statements([], [], passage.places(), [])
    closing = found[-1] if found and passage.prose[: found[-1].end].rstrip(".").endswith(ASIDE) else None
    made = {each.start: _statement(passage, each, found, number) for number, each in enumerate(found) if each.markers}
    lenders: list[_Sentence | None] = []
    for each in reversed(found):
        lenders.append(each if any(map(passage.is_apart, each.markers)) else lenders[-1] if lenders else None)
    earlier = None
    for each, lender in zip(found, reversed(lenders), strict=True):
        lent = tuple(
            number
            for other in (() if each.is_cited else (lender, closing))
            if other
            for number in other.markers[-MOST_MARKERS:]
            if passage.is_apart(number)
        )
        home = each if each.markers else lender if lent else None
        is_borrowing = each.quoted and not each.markers and (home or earlier)
        sentence = passage.words(each.start, each.end).text if is_borrowing else ""
        for span, kind in each.quoted:
            words = _quoted_words(passage, each, span)
            if not words.text:
                continue
            if kind == "title" or (kind == "aside" and not can_be_close(words.text)):
                if home:
                    made[home.start].set_aside.append(Quoted(words, False, ()))
                continue
            markers = tuple(dict.fromkeys(_own_markers(passage, each, span) + lent))
            if kind == "aside" and home and not only_speech:
                made[home.start].set_aside.append(Quoted(words, False, markers))
            elif kind == "aside":
                result.stray.append(words)
            elif home:
                made[home.start].quotations.append(
                    Quoted(words, kind == "said" or (kind == "set-off" and home is each), markers, sentence)
                )
            elif earlier and kind != "doubtful" and _goes_on_from(passage, earlier, each, span):
                made[earlier.start].quotations.append(Quoted(words, False, earlier.markers[-MOST_MARKERS:], sentence))
            else:
                result.uncited.append(Quoted(words, kind != "doubtful", ()))
                result.stray.append(words)
        earlier = each if each.markers else earlier
    result.cited.extend(each for each in made.values() if each.quotations or not only_speech)
    return result


def _quoted_words(passage: Passage, sentence: _Sentence, span: Span) -> Spelling:
    prose, (first, last) = passage.prose, span
    is_last = span == sentence.quoted[-1][0] and prose[last - 2] in "?!"
    is_writers = is_last and ends_the_sentence(
        prose[last - 2], prose[sentence.start : first], prose[last : sentence.end]
    )
    return passage.quotation(first + 1, last - 1 - is_writers)


def _goes_on_from(passage: Passage, earlier: _Sentence, sentence: _Sentence, span: Span) -> bool:
    """As in "The [report](URL) is plain. It says …". After a formal marker, only the same speaker's next words do."""
    if not earlier.is_cited:
        return True
    speaker = _SAME_SPEAKER.match(passage.prose, span[1] if span[0] == sentence.start else sentence.start)
    return bool(speaker) and sentence.start - earlier.end < 4


def _sentences(passage: Passage, is_whole: bool, only_speech: bool) -> list[_Sentence]:
    prose = passage.prose
    labels = [(marker.start, marker.end) for marker in passage.markers]
    spans = [(0, len(prose))] if is_whole else sentences(prose, [*passage.quoted, *labels])
    found, pending = [], passage.quoted[::-1]
    for start, end in spans:
        quoted: list[tuple[Span, Standing]] = []
        while pending and pending[-1][0] < end:
            first, last = pending.pop()
            before, after = prose[max(start, first - _SIGHT) : first], prose[last : min(end, last + _SIGHT)]
            before, after = (re.sub(f"{ASIDE}+", ASIDE, side) for side in (before, after))
            previous = (prose[quoted[-1][0][1] : first], quoted[-1][1]) if quoted else None
            kind = standing(prose[first + 1 : last - 1], before, after, previous)
            if _is_in_a_title(passage, first, last):
                kind = "title"
            elif only_speech:
                follows = any(passage.markers[n].end <= first for n in passage.markers_in(start, first)[:1])
                kind = standing_in_a_note(kind, prose[first + 1 : last], before, after, follows_source=follows)
            quoted.append(((first, last), kind))
        markers = tuple(passage.markers_in(start, end))
        found.append(_Sentence(start, end, markers, any(map(passage.is_formal, markers)), quoted))
    return found


def _is_in_a_title(passage: Passage, start: int, end: int) -> bool:
    """In a link's label that goes on after it, as in [Boats and 'ships' of the north | News]."""
    around = [passage.markers[number] for number in passage.markers_in(start - _SIGHT, start)[-1:]]
    return any(each.end > end and re.search(r" [|–—-] ", passage.prose[end : each.end]) for each in around)


def _statement(passage: Passage, sentence: _Sentence, found: list[_Sentence], number: int) -> Statement:
    first = number
    while first > max(number - 3, 0) and not found[first - 1].is_cited:
        first -= 1
    context = passage.words(found[first].start, sentence.start).text if first < number else ""
    start, end = sentence.start, sentence.end
    return Statement(passage.words(start, end), passage.written(start, end), sentence.markers, [], [], context)


def _own_markers(passage: Passage, sentence: _Sentence, span: Span) -> tuple[int, ...]:
    """The likeliest first. A marker right after a quotation is its own, with earlier links that say who speaks."""
    before = passage.markers_in(sentence.start, span[0] + 2)[::-1]
    after = passage.markers_in(span[0] + 2, sentence.end)
    if run := _NEXT_TO.match(passage.prose, span[1], sentence.end):
        speakers = (
            n for n in before[:MOST_MARKERS] if not passage.is_apart(n) or passage.markers[n].kind == "author-year"
        )
        if beside := passage.markers_in(span[1], run.end()):
            return (*beside, *passage.markers_in(span[0] + 2, span[1]), *speakers)
    is_linked = before and passage.markers[before[0]].end >= span[1] - 2
    if not is_linked and is_speech("", "", passage.prose[span[1] : min(span[1] + _SIGHT, sentence.end)]):
        before, after = after, before
    return (*before[:MOST_MARKERS], *after[:MOST_MARKERS])
