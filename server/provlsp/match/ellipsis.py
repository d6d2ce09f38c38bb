"""Quotations that leave something out."""

import re
from itertools import pairwise

from provlsp.match import marks
from provlsp.match.interruptions import closed_up, uninterrupted
from provlsp.match.omissions import SHORT_GAP as SHORT_GAP
from provlsp.match.omissions import hides_negation
from provlsp.match.prepared import Placed, SearchText
from provlsp.match.profiles import fold
from provlsp.match.result import Span

_DOTS = r"\.\.\.|\.\s\.\s\."
ELLIPSIS = re.compile(rf"\[ ?(?:…+|{_DOTS}) ?\]|\((?:…|{_DOTS})\)|…+|\.\.\.(?!\.)|\.(?:\s\.){{2,3}}(?!\d)")
MIN_PIECE = 12
MAX_GAP = 1000
_MAX_TRIES = 1000


class Elided:
    """The search for an expected text whose pieces stand in the source in order, with gaps between them."""

    def __init__(self, expected: str, source: SearchText) -> None:
        self._expected, self._source = expected, source
        self._pieces = self._split()
        self._tries = 0
        self._own: dict[int, bool] = {}
        self._dead_ends: set[tuple[int, int]] = set()
        #: Why the pieces were refused, if they are all there.
        self.reason: str | None = None
        is_split = 0 < len(self._pieces) < 100 and self._pieces != [(0, len(expected))]
        self.pieces = (self._search() if is_split else None) or []
        self.places = [piece.place for piece in self.pieces] or None

    def omitted(self) -> tuple[str, ...]:
        """What each ellipsis between two pieces left out."""
        return tuple(self._gap(one, other) for one, other in pairwise(self.pieces))

    def _split(self) -> list[Span]:
        pieces = self._between(ELLIPSIS)
        return [(start, end) for start, end in pieces if fold(self._expected[start:end], self._source.profile).strip()]

    def _between(self, joints: re.Pattern[str]) -> list[Span]:
        edges = [0, *(edge for joint in joints.finditer(self._expected) for edge in joint.span()), len(self._expected)]
        return list(zip(edges[::2], edges[1::2], strict=True))

    def _search(self) -> list[Placed] | None:
        return self._follow(0, None)

    def _gap(self, one: Placed, other: Placed) -> str:
        return " ".join(closed_up(self._source.text[one.place.end : other.place.start]).split())

    def _follow(
        self, first: int, previous: Placed | None, flaw: str | None = None, within: Span | None = None
    ) -> list[Placed] | None:
        """Place the pieces from `first` on. A flawed chain is followed too, to learn whether the flaw is all."""
        if first == len(self._pieces):
            self.reason = self.reason or flaw
            return None if flaw else []
        if previous:
            # A piece that is too far away only explains a failure, so that long search is not repeated.
            within = previous.place.end, previous.place.end + (len(self._source.text) if self._tries < 10 else MAX_GAP)
        # The source may have an ellipsis of its own, so a piece can reach over the next ones.
        for last in range(first, min(first + 4, len(self._pieces))):
            span = self._pieces[first][0], self._pieces[last][1]
            for place in self._source.places(self._expected[slice(*span)].strip(), within):
                self._tries += 1
                if self._tries > _MAX_TRIES:
                    return None
                piece = Placed(span, place)
                fault = flaw or self._fault(previous, piece) or self._borrowed(first, previous, piece)
                if not (fault and self.reason) and (last, place.end) not in self._dead_ends:
                    rest = self._follow(last + 1, piece, fault)
                    if rest is not None:
                        self.reason = None
                        return [piece, *rest]
                    if not fault:
                        self._dead_ends.add((last, place.end))
                if previous and place.start - previous.place.end > MAX_GAP:
                    break
        return None

    def _borrowed(self, index: int, previous: Placed | None, piece: Placed) -> str | None:
        """Words dropped at the source's own ellipsis are no gap, even if a piece stands somewhere else as well."""
        if previous is None or not any(map(str.isalnum, self._gap(previous, piece))):
            return None
        if index not in self._own:
            (start, end), (next_start, next_end) = self._pieces[index - 1 : index + 1]
            sides = self._expected[start:next_start], self._expected[end:next_end]
            self._own[index] = ELLIPSIS.search(self._expected, end, next_start) is not None and any(
                len(side.strip()) > MIN_PIECE and next(self._source.places(side.strip()), None) for side in sides
            )
        return "words are left out beside the source's own ellipsis" if self._own[index] else None

    def _fault(self, previous: Placed | None, piece: Placed) -> str | None:
        if piece.place.refusal:
            return piece.place.refusal.replace("it ", "a piece of it ", 1)
        words = self._expected[slice(*piece.span)].strip()
        if len(self._pieces) > 1 and len(" ".join(words.split())) < MIN_PIECE:
            return f'the piece "{words}" beside an ellipsis has fewer than {MIN_PIECE} characters'
        return self._gap_fault(previous, piece) if previous else None

    def _gap_fault(self, previous: Placed, piece: Placed) -> str | None:
        if piece.place.start - previous.place.end > MAX_GAP:
            return f"an ellipsis leaves out more than {MAX_GAP:,} characters"
        if joined := self._source.interruptions.splice(previous.place.start, piece.place.end):
            return joined
        gap = marks.without_asides(uninterrupted(self._source.text[previous.place.end : piece.place.start]))
        # Otherwise a word beside the source's own ellipsis could be dropped, and nothing would show it.
        own = [ellipsis.span() for ellipsis in ELLIPSIS.finditer(gap.strip())]
        if own and (own[0][0] == 0 or own[-1][1] == len(gap.strip())) and any(map(str.isalnum, gap)):
            return f'words are left out beside the source\'s own ellipsis: "{self._gap(previous, piece)}"'
        return f'an ellipsis hides a negation: "{self._gap(previous, piece)}"' if hides_negation(gap) else None
