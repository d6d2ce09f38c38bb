"""Quotations that leave something out."""

import re
from itertools import pairwise

from provlsp.match import marks
from provlsp.match.negations import negations
from provlsp.match.prepared import Place, SearchText
from provlsp.match.profiles import fold
from provlsp.match.scripts import count_words

ELLIPSIS = re.compile(r"\[ ?(?:…+|\.\.\.) ?\]|\((?:…|\.\.\.)\)|…+|\.\.\.(?!\.)")
MIN_PIECE = 12
MAX_GAP = 1000
#: A gap of this many words or fewer may not hold a negation.
SHORT_GAP = 10
_MAX_TRIES = 1000


class Elided:
    """The search for an expected text whose pieces stand in the source in order, with gaps between them."""

    def __init__(self, expected: str, source: SearchText) -> None:
        self._expected, self._source = expected, source
        edges = [0, *(edge for match in ELLIPSIS.finditer(expected) for edge in match.span()), len(expected)]
        pieces = zip(edges[::2], edges[1::2], strict=True)
        self._pieces = [(start, end) for start, end in pieces if fold(expected[start:end], source.profile).strip()]
        self._tries = 0
        self._own: dict[int, bool] = {}
        self._dead_ends: set[tuple[int, int]] = set()
        #: Why the pieces were refused, if they are all there.
        self.reason: str | None = None
        self.places = self._follow(0, None) if len(edges) > 2 and 0 < len(self._pieces) < 100 else None

    def omitted(self) -> tuple[str, ...]:
        """What each ellipsis between two pieces left out."""
        return tuple(self._gap(one, other) for one, other in pairwise(self.places or ()))

    def _gap(self, one: Place, other: Place) -> str:
        return " ".join(marks.readable(self._source.text[one.end : other.start]).split())

    def _follow(self, first: int, previous: Place | None, flaw: str | None = None) -> list[Place] | None:
        """Place the pieces from `first` on. A flawed chain is followed too, to learn whether the flaw is all."""
        if first == len(self._pieces):
            self.reason = self.reason or flaw
            return None if flaw else []
        # A piece that is too far away only explains a failure, so that long search is not repeated.
        reach = len(self._source.text) if self._tries < 10 else MAX_GAP
        within = previous and (previous.end, previous.end + reach)
        # The source may have an ellipsis of its own, so a piece can reach over the next ones.
        for last in range(first, min(first + 4, len(self._pieces))):
            piece = self._expected[self._pieces[first][0] : self._pieces[last][1]].strip()
            for place in self._source.places(piece, within):
                self._tries += 1
                if self._tries > _MAX_TRIES:
                    return None
                fault = flaw or self._fault(piece, previous, place) or self._borrowed(first, previous, place)
                if not (fault and self.reason) and (last, place.end) not in self._dead_ends:
                    rest = self._follow(last + 1, place, fault)
                    if rest is not None:
                        self.reason = None
                        return [place, *rest]
                    if not fault:
                        self._dead_ends.add((last, place.end))
                if previous and place.start - previous.end > MAX_GAP:
                    break
        return None

    def _borrowed(self, piece: int, previous: Place | None, place: Place) -> str | None:
        """Words dropped at the source's own ellipsis are no gap, even if a piece stands somewhere else as well."""
        if previous is None or not any(map(str.isalnum, self._gap(previous, place))):
            return None
        if piece not in self._own:
            (start, end), (next_start, next_end) = self._pieces[piece - 1 : piece + 1]
            sides = self._expected[start:next_start], self._expected[end:next_end]
            self._own[piece] = any(
                len(side.strip()) > MIN_PIECE and next(self._source.places(side.strip()), None) for side in sides
            )
        return "words are left out beside the source's own ellipsis" if self._own[piece] else None

    def _fault(self, piece: str, previous: Place | None, place: Place) -> str | None:
        if place.refusal:
            return place.refusal.replace("it ", "a piece of it ", 1)
        if len(self._pieces) > 1 and len(" ".join(piece.split())) < MIN_PIECE:
            return f'the piece "{piece}" beside an ellipsis has fewer than {MIN_PIECE} characters'
        if previous is None:
            return None
        if place.start - previous.end > MAX_GAP:
            return f"an ellipsis leaves out more than {MAX_GAP:,} characters"
        gap = marks.without_asides(self._source.text[previous.end : place.start])
        # Otherwise a word beside the source's own ellipsis could be dropped, and nothing would show it.
        own = [ellipsis.span() for ellipsis in ELLIPSIS.finditer(gap.strip())]
        if own and (own[0][0] == 0 or own[-1][1] == len(gap.strip())) and any(map(str.isalnum, gap)):
            return f'words are left out beside the source\'s own ellipsis: "{self._gap(previous, place)}"'
        words = " ".join(word for word in gap.split() if any(map(str.isalnum, word)))
        if count_words(words, SHORT_GAP + 1) <= SHORT_GAP and negations(gap):
            return f'an ellipsis hides a negation: "{self._gap(previous, place)}"'
        return None
