"""A source text made ready for many searches."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from provlsp.match import marks
from provlsp.match.boundaries import cut, false_start
from provlsp.match.interruptions import Interruptions, line_end_hyphens, note_on
from provlsp.match.numbers import Number, numbers
from provlsp.match.profiles import EXCERPT, alphabet_of
from provlsp.match.result import Span
from provlsp.match.spelling import Asides, candidates, positions
from provlsp.match.wording import Wording, agreement

_BLOCK = 512
#: A search gives up after this many places that have the right letters; giving up is never a pass.
MAX_CANDIDATES = 2000


class Place(NamedTuple):
    """Where a text stands in the source. With a `refusal`, it is there only by cutting a word or a number."""

    start: int
    end: int
    notes: tuple[str, ...] = ()
    refusal: str | None = None


class Placed(NamedTuple):
    """A piece of an expected text, by its span there, and its place in the source."""

    span: Span
    place: Place


class SearchText:
    """A source text under one profile. It is folded once, when a search first needs that; keep it to search again.

    `from_markup` says that the text's superscripts came from `<sup>`, so that 106 is how a browser copies its 10⁶.
    A page's text and a snapshot record this for themselves and need no flag.
    """

    def __init__(self, text: str, profile: str = EXCERPT, *, from_markup: bool = False) -> None:
        self.text = text
        self.profile = profile
        self.from_markup = from_markup
        self.letters = alphabet_of(profile)

    @property
    def skeleton(self) -> str:
        """The text's solid characters."""
        return self._folded[0]

    @cached_property
    def _folded(self) -> tuple[str, list[int]]:
        """The skeleton, and where in it each block of the text starts: a map of every character would cost too much."""
        blocks = self.letters.skeletons([self.text[at : at + _BLOCK] for at in range(0, len(self.text), _BLOCK)])
        return self.letters.ordered("".join(blocks)), [0, *accumulate(map(len, blocks))]

    def offset(self, index: int) -> int:
        """The place in the text of the character that gives this one of the skeleton."""
        starts = self._folded[1]
        block = bisect_right(starts, index) - 1
        seen = starts[block]
        for at in range(block * _BLOCK, len(self.text)):
            seen += self.letters.width(self.text[at])
            if seen > index:
                return at
        return len(self.text)

    def _index(self, offset: int) -> int:
        block = offset // _BLOCK
        return self._folded[1][block] + len(self.text[block * _BLOCK : offset].translate(self.letters.solid))

    def verbatim(self, expected: str) -> Place | None:
        """A place that has the very characters, if one is quickly found. This folds nothing."""
        if self.letters.rules.numbers_only:
            return None
        for start in islice(positions(self.text, expected), 20):
            place = self._judged(start, start + len(expected))
            if not place.refusal:
                return place
        return None

    def places(self, expected: str, within: Span | None = None) -> Iterator[Place]:
        """Every place that has the expected text, refused ones too. `within` bounds where it starts."""
        low, high = within or (0, len(self.text))
        if self.letters.rules.numbers_only:
            yield from (place for place in self._number_places(expected) if low <= place.start <= high)
            return
        if self.letters.rules.compatibility:
            expected = marks.readable(expected)
        needle, wording = self.letters.skeleton(expected), Wording(expected, self.letters)
        if not needle:
            return
        verdicts: dict[str, list[str] | None] = {}
        spelt = candidates(
            self.skeleton, lambda: self._asides, needle, self._index(low), self._index(min(high, len(self.text)))
        )
        for first, last, skipped in islice(spelt, MAX_CANDIDATES):
            start, end = self._widened(wording, self.offset(first), self.offset(last - 1) + 1)
            passage = self._passage(start, end, skipped)
            if passage not in verdicts:
                verdicts[passage] = agreement(wording, passage, from_markup=self.from_markup)
            if (notes := verdicts[passage]) is not None:
                overlooked = [*notes, *(note_on(self.text, span) for span in skipped)]
                yield self._judged(start, end, tuple(dict.fromkeys(overlooked)))

    def _judged(self, start: int, end: int, notes: tuple[str, ...] = ()) -> Place:
        words = not self.letters.rules.numbers_only
        for edge, at in (("starts", start), ("ends", end)):
            if what := cut(self.text, at, words=words):
                return Place(start, end, notes, f"it {edge} inside {what}")
        return Place(start, end, notes, false_start(self.text, start) or self.interruptions.refusal(start, end))

    @cached_property
    def interruptions(self) -> Interruptions:
        return Interruptions(self.text)

    def _widened(self, expected: Wording, start: int, end: int) -> Span:
        """Take in what the skeleton lacks at the edges: a sign or a dash, and the last letter's marks."""
        text, letters = self.text, self.letters
        while end < len(text) and text[end] not in marks.OPENERS and not letters.folding[ord(text[end])]:
            end += 1
        if lead := expected.meaning(0):
            for at in range(start - 1, max(start - 9, -1), -1):
                if letters.width(text[at]):
                    break
                if Wording(text[at : start + 4], letters).meaning(0) == lead:
                    start = at
                    break
        if expected.meaning(len(expected.solid)):
            for at in range(end, min(end + 8, len(text))):
                if letters.width(text[at]):
                    break
                if letters.folding[ord(text[at])] == "-":
                    return start, at + 1
        return start, end

    def _passage(self, start: int, end: int, skipped: tuple[Span, ...]) -> str:
        """The text between two places, without the asides that the expected text leaves out."""
        if not skipped:
            return self.text[start:end]
        passage = ""
        for aside_start, aside_end in skipped:
            passage += self.text[start:aside_start]
            start = aside_end
            between_digits = passage.rstrip(marks.MAYBE_SPACE + ".,")[-1:].isdigit() and self.text[start].isdigit()
            passage += " " if between_digits else marks.MAYBE_SPACE
            passage += marks.JOINABLE * (self.text[aside_start:aside_end].strip() == "-")
        return passage + self.text[start:end]

    @cached_property
    def _asides(self) -> Asides:
        spans = marks.asides(self.text) if self.letters.rules.compatibility else []
        # Elsewhere a hyphen is no solid character, and is weighed with the gap that it stands in.
        if self.letters.rules.compatibility and not self.letters.rules.typography:
            spans = sorted(spans + line_end_hyphens(self.text))
        found = [(self._index(start), self._index(end), (start, end)) for start, end in spans]
        found = [aside for aside in found if aside[0] < aside[1]]
        return [first for first, _, _ in found], [(last, span) for _, last, span in found]

    @cached_property
    def _numbers(self) -> list[Number]:
        # Blanked, not removed, so that the offsets hold.
        return numbers(marks.INLINE_ASIDE.sub(lambda aside: " " * len(aside[0]), self.text))

    def _number_places(self, expected: str) -> Iterator[Place]:
        wanted = [number.value for number in numbers(expected)]
        values = [number.value for number in self._numbers] if wanted else []
        for index, value in enumerate(values):
            if value == wanted[0] and values[index : index + len(wanted)] == wanted:
                yield self._judged(self._numbers[index].start, self._numbers[index + len(wanted) - 1].end)
