"""Explaining a failure: the nearest passage, and the words that differ. Nothing here makes a match."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz.distance import LCSseq

from provlsp.match import marks
from provlsp.match.interruptions import closed_up
from provlsp.match.numbers import NUMBER
from provlsp.match.prepared import SearchText
from provlsp.match.profiles import fold
from provlsp.match.result import Difference, Span
from provlsp.match.runs import Run, longest_run
from provlsp.match.scripts import UNSPACED

# Marks and joiners, which `\w` leaves out: accents, Hebrew and Arabic points, Indic vowel signs.
_MARKS = "\xad\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed"
_MARKS += "\u0900-\u0963\u0981-\u0dff\u200c\u200d"
_LETTERS = rf"(?:[^\W{UNSPACED}]|[{_MARKS}])+"
_WORD = re.compile(rf"{NUMBER.pattern}(?:{_LETTERS})?|{_LETTERS}(?:(?:['’]|-\n(?=[a-z])){_LETTERS})*|-+|\.{{3}}|\S")
_LAST_WORDS = re.compile(r"\s+((?:\S*[^\s,;:.!?]\s+){0,2}?\S+?)[.!?](?!\S)")
#: Sources up to this length are searched for the shortest runs too.
SMALL = 20_000
_MARGIN = 60
# Finding where a passage ends is slow, so of a long text only so many last words are weighed for it.
_OPEN_END = 300


class Word(NamedTuple):
    """A word, a number or a punctuation mark, with its folded form."""

    key: str
    start: int
    end: int


class Alignment(NamedTuple):
    """The nearest passage and how the expected text differs from it."""

    span: Span
    differences: tuple[Difference, ...]
    #: The differences between the first and the last word that both texts have, and on to a full stop just after.
    inner: tuple[Difference, ...]
    similarity: float


def anchor(expected: str, source: SearchText) -> Run | None:
    """The longest run that the two share, by its places in the texts themselves."""
    ours = SearchText(expected, source.profile)
    size = len(source.skeleton)
    floor = 1 if size <= SMALL else 12 if size <= 10 * SMALL else 24
    run = longest_run(ours.skeleton, source.skeleton, max(min(floor, len(ours.skeleton) // 3), 1))
    if run is None:
        return None
    middle = run.length // 2
    return Run(run.length, ours.offset(run.in_needle + middle), source.offset(run.in_haystack + middle))


def align(expected: str, source: SearchText, around: Run | None, *, reach: int = 4) -> Alignment | None:
    """Align word by word around a shared run; with none, against the whole source.

    The passage takes in up to `reach` words of the source for the sake of one more shared word.
    """
    ours = _words(expected, 0, len(expected), source.profile)
    if around is None:
        theirs = _source_words(expected, source, 0, len(source.text))
    else:
        low = max(around.in_haystack - 2 * around.in_needle - 400, 0)
        high = around.in_haystack + 2 * (len(expected) - around.in_needle) + 400
        theirs = _trimmed(ours, _source_words(expected, source, low, high), around, reach)
    if not ours or not theirs:
        return None
    shared = [
        (block.a + step, block.b + step)
        for block in LCSseq.editops(_keys(ours), _keys(theirs)).as_matching_blocks()
        for step in range(block.size)
    ]
    words = [index for index, _ in shared if any(map(str.isalnum, ours[index].key))]
    differences, inner = [], []
    ours_at = theirs_at = 0
    for ours_next, theirs_next in [*shared, (len(ours), len(theirs))]:
        if ours_next > ours_at or theirs_next > theirs_at:
            difference = _difference(
                expected, _span(ours, ours_at, ours_next), source, _span(theirs, theirs_at, theirs_next)
            )
            if _counts(difference, source.profile):
                differences.append(difference)
                if words and words[0] < ours_at and ours_next <= words[-1]:
                    inner.append(difference)
        ours_at, theirs_at = ours_next + 1, theirs_next + 1
    if words:
        our_end, their_end = ours[words[-1]].end, theirs[dict(shared)[words[-1]]].end
        inner += _last_words(expected, our_end, source, their_end)
    similarity = len(words) / max(sum(any(map(str.isalnum, word.key)) for word in ours), 1)
    return Alignment((theirs[0].start, theirs[-1].end), tuple(differences), tuple(inner), round(similarity, 3))


def _last_words(expected: str, our_end: int, source: SearchText, their_end: int) -> list[Difference]:
    """The few words by which both texts end the sentence of their last shared word, if they differ."""
    ours, theirs = _LAST_WORDS.match(expected, our_end), _LAST_WORDS.match(source.text, their_end)
    if ours is None or theirs is None:
        return []
    difference = _difference(expected, ours.span(1), source, theirs.span(1))
    return [difference] if _counts(difference, source.profile) else []


def _keys(words: list[Word]) -> list[str]:
    return [word.key for word in words]


@lru_cache(maxsize=8192)
def _key(word: str, profile: str) -> str:
    key = fold(word.replace("-\n", ""), profile)
    return "'" if key == '"' and fold("“", profile) == key else key


def _words(text: str, start: int, end: int, profile: str) -> list[Word]:
    words = (Word(_key(match[0], profile), *match.span()) for match in _WORD.finditer(text, start, end))
    return [word for word in words if word.key]


def _source_words(expected: str, source: SearchText, start: int, end: int) -> list[Word]:
    """The source's words, less the footnote marks that the expected text does without."""
    words = _words(source.text, start, end, source.profile)
    window, quoted = source.text[start:end], source.letters.skeleton(expected)
    unquoted: set[int] = set()
    for low, high in marks.asides(window):
        before, aside = (source.letters.skeleton(part) for part in (window[max(low - 8, 0) : low], window[low:high]))
        quotes_from_it = any(aside[at : at + 16] in quoted for at in range(0, len(aside) - 16, 8))
        if before[-3:] + aside[:1] not in quoted and not quotes_from_it:
            unquoted.update(range(start + low, start + high))
    return [word for word in words if word.start not in unquoted]


def _trimmed(ours: list[Word], theirs: list[Word], around: Run, reach: int) -> list[Word]:
    """The stretch of the source's words that answers to ours, grown outwards from the shared run."""
    ours_at = max(bisect_right([word.start for word in ours], around.in_needle) - 1, 0)
    theirs_at = max(bisect_right([word.start for word in theirs], around.in_haystack) - 1, 0)
    before = _extent(_keys(ours[:ours_at])[::-1], _keys(theirs[:theirs_at])[::-1], reach)
    after = _extent(_keys(ours[ours_at:]), _keys(theirs[theirs_at:]), reach)
    return _within_sentences(ours, theirs[theirs_at - before : theirs_at + after])


def _within_sentences(ours: list[Word], theirs: list[Word]) -> list[Word]:
    """Words added at an edge do not stand for the end of the sentence before, or for the start of the next."""
    known = {word.key for word in ours if word.key[0].isalnum()}
    shared = [index for index, word in enumerate(theirs) if word.key in known]
    if not shared:
        return theirs
    after_space = [index for index in range(1, len(theirs)) if theirs[index - 1].end < theirs[index].start]
    starts = []
    for previous, index in zip([0, *after_space], after_space, strict=False):
        chunk = _keys(theirs[previous:index])
        is_stray = not previous and chunk[0] != ours[0].key and not any(key[0].isalnum() for key in chunk)
        if is_stray or not {".", "!", "?"}.isdisjoint(chunk):
            starts.append(index)
    first = max((index for index in starts if index <= shared[0]), default=0)
    return theirs[first : min((index for index in starts if index > shared[-1]), default=len(theirs))]


def _extent(ours: list[str], theirs: list[str], reach: int) -> int:
    """How many of their words answer to ours, when both are read from the same place."""
    if not ours or not theirs:
        return 0
    if (settled := len(ours) - _OPEN_END) > 0:
        blocks = LCSseq.editops(ours, theirs).as_matching_blocks()
        ends = [one.b + min(one.size, settled - one.a) for one in blocks if one.size and one.a < settled]
        at = ends[-1] if ends else 0
        return at + _extent(ours[settled:], theirs[at:], reach)
    sizes = range(min(len(ours) + _MARGIN, len(theirs)) + 1)
    size = max(sizes, key=lambda size: reach * LCSseq.similarity(ours, theirs[:size]) - size)
    shared = LCSseq.similarity(ours, theirs[:size])
    matched = bisect_left(range(len(ours)), shared, key=lambda count: LCSseq.similarity(ours[:count], theirs[:size]))
    # Words of ours beyond the last shared one are set against as many of theirs, to show what stands there instead.
    return min(size + len(ours) - matched, len(theirs))


def _span(words: list[Word], first: int, last: int) -> Span:
    if first < last:
        return words[first].start, words[last - 1].end
    at = words[first - 1].end if first else words[0].start
    return at, at


def _difference(expected: str, ours: Span, source: SearchText, theirs: Span) -> Difference:
    said, found = expected[slice(*ours)], closed_up(source.text[slice(*theirs)])
    op: Literal["replace", "delete", "insert"] = "replace" if said and found else "delete" if said else "insert"
    return Difference(op, said, found, ours, theirs)


def _counts(difference: Difference, profile: str) -> bool:
    """False where the words are only divided differently, and the profile does not mind."""
    joined = re.sub(r"(?<=[^\W\d]) ?-\n(?=[^\W\d])", "", difference.source)
    return fold(difference.expected, profile) not in (fold(difference.source, profile), fold(joined, profile))
