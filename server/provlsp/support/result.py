"""What weighing a statement gives. None of it holds on to a source's text, so it is cheap to keep."""

from typing import Literal, NamedTuple

from provlsp.core.wording import listed, quoted
from provlsp.support.folding import Span as Span
from provlsp.support.folding import places_of

Verdict = Literal["likely", "unsure", "unlikely", "unchecked"]

_SAYS = {
    "likely": "the source likely backs this",
    "unsure": "it is unclear whether the source backs this",
    "unlikely": "the source is unlikely to back this",
}


class Passage(NamedTuple):
    """A sentence of the source with this index. `needles` find the statement's words in it."""

    source: int
    start: int
    end: int
    text: str
    needles: tuple[str, ...] = ()

    @property
    def marks(self) -> list[Span]:
        """The statement's words in `text`."""
        return places_of(self.needles, self.text)

    def pieces(self) -> list[tuple[str, bool]]:
        """The text in order, each piece with whether it is marked."""
        edges = [0, *(edge for mark in self.marks for edge in mark), len(self.text)]
        pieces = [(self.text[edges[n] : edges[n + 1]], n % 2 == 1) for n in range(len(edges) - 1)]
        return [piece for piece in pieces if piece[0]]


class MissingFigure(NamedTuple):
    """A number or date at this span of the statement. `theirs` is what the source has in its place, if anything.

    With `elsewhere`, the source has the figure, but for something else.
    """

    start: int
    end: int
    text: str
    theirs: str = ""
    elsewhere: bool = False

    @property
    def message(self) -> str:
        problem = "is in the source, but seemingly for something else" if self.elsewhere else "is not in the source"
        return f"{self.text} {problem}." + (f" For this it has {quoted(self.theirs)}." if self.theirs else "")


class Question(NamedTuple):
    """What a model is asked about a statement."""

    passages: str
    statement: str


class Support(NamedTuple):
    """An estimate, never a pass. `score` runs from 0 to 1, and 0.5 is even.

    `reason` says why it is unchecked, or what speaks against the statement besides its `missing` words.
    """

    verdict: Verdict
    score: float | None = None
    passages: tuple[Passage, ...] = ()
    missing: tuple[str, ...] = ()
    figures: tuple[MissingFigure, ...] = ()
    reason: str = ""
    #: Whether a name or a number is among the missing words. Then it is never likely.
    lacks_detail: bool = False
    question: Question | None = None
    #: The model that had a part in it, if one had.
    model: str = ""

    @property
    def method(self) -> Literal["words", "model"]:
        return "model" if self.model else "words"

    @property
    def estimate(self) -> str:
        """The verdict in one plain sentence, which always reads as an estimate."""
        if self.score is None:
            return f"Support was not estimated: {self.reason}."
        basis = f"shared words and the model {self.model}" if self.model else "shared words"
        return f"Estimate from {basis}: {_SAYS[self.verdict]} (score {self.score:.2f})."

    @property
    def doubts(self) -> str:
        """What a person should look for, in up to two sentences. Empty if there is nothing."""
        shown = [quoted(word, 40) for word in self.missing[:8]]
        shown += [f"{len(self.missing) - 8} more"] * (len(self.missing) > 8)
        said = [f"{self.reason[0].upper()}{self.reason[1:]}."] if self.reason and self.score is not None else []
        return " ".join(said + [f"The source lacks {listed(shown)}."] * bool(shown))

    @property
    def explanation(self) -> str:
        return f"{self.estimate} {self.doubts}".rstrip()

    def to_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "score": self.score,
            "method": self.method,
            "model": self.model or None,
            "passages": [passage.text for passage in self.passages],
            "missing": list(self.missing),
            "reason": self.reason or None,
        }
