"""The ladder's rungs, and what a comparison reports."""

from typing import Literal, NamedTuple

#: Start and end, as indexes into a string.
Span = tuple[int, int]
CaveatKind = Literal["figure", "negation", "condition", "struck", "value", "markup", "bracket"]
Piece = tuple[Literal["equal", "delete", "insert"], str]

#: Strongest first.
RUNGS = ("exact", "normalized", "contains", "content-match", "partial", "weak", "mismatch")

NOTE_CASE = "matches only when letter case is ignored"
NOTE_SUPERSCRIPT = "a superscript or subscript is read as a browser copies it (10⁶ as 106)"
NOTE_FOOTNOTES = "footnote marks are ignored"
NOTE_INTERRUPTION = "a running head, page number, footnote or figure that interrupts it is left out"
NOTE_HYPHENATION = "a word broken at the end of a line is read as one"
NOTE_BRACKETS = "the writer's brackets and gaps are allowed for"


def reaches(rung: str, wanted: str) -> bool:
    """Whether `rung` is `wanted` or stronger."""
    return RUNGS.index(rung) <= RUNGS.index(wanted)


class Doubt(str):
    """A reason which says that the source's text, and not the expected one, may be what is wrong."""


class Difference(NamedTuple):
    """Words that differ. `delete`: only the expected text has them; `insert`: only the source; `replace`: both.

    The side that has no words has an empty span, at the place where they would stand.
    """

    op: Literal["replace", "delete", "insert"]
    expected: str
    source: str
    expected_span: Span
    source_span: Span


class Comparison(NamedTuple):
    """How an expected text stands to a source."""

    passed: bool
    rung: str
    #: The longest run of folded characters that the two share, and that as a share of the shorter text.
    run: int
    ratio: float
    #: The passage that matched or comes nearest, as the source has it (less the invisible marks). Empty if none.
    nearest: str = ""
    span: Span | None = None
    differences: tuple[Difference, ...] = ()
    #: What the match had to overlook: the NOTE_ constants. In a PDF, the last one gives the page.
    notes: tuple[str, ...] = ()
    #: The source's text for each ellipsis of the expected text.
    omitted: tuple[str, ...] = ()
    #: Why a text that is all but there was refused, as a clause in lower case.
    reason: str | None = None
    #: The share of the expected text's words that the nearest passage has, in order.
    similarity: float = 0.0

    @property
    def doubt(self) -> str | None:
        """Why this failure proves nothing, as a clause: OCR may have misread the page, or its text layer is damaged."""
        return self.reason if isinstance(self.reason, Doubt) else None

    @property
    def is_near(self) -> bool:
        """Whether `nearest` is recognisably the same passage, so that "changed" is a fairer word than "absent"."""
        return self.passed or (self.span is not None and (self.similarity >= 0.6 or self.reason is not None))


class Caveat(NamedTuple):
    """Why words that are in the source still mislead."""

    kind: CaveatKind
    #: A clause in lower case, which shows what the source says.
    message: str
    #: The passage in the source, with what was left out.
    span: Span
    #: The whole quotation, widened or corrected. Empty if no wording would do.
    wording: str = ""

    @property
    def alters(self) -> bool:
        """Whether the source does not say this at all, rather than saying more."""
        return self.kind in ("struck", "value", "markup")

    @property
    def remedy(self) -> str:
        """What to do, as the title of a fix."""
        if not self.wording:
            return "Quote another passage" if self.kind == "struck" else "Quote the passage whole"
        return "Use the source's own wording" if self.alters or self.kind == "bracket" else "Widen the quotation"


def diff_pieces(expected: str, comparison: Comparison) -> list[Piece]:
    """The expected text on one line, as pieces: `delete` what only it has, `insert` what the source has instead.

    The pieces carry their own spaces, so they are shown one straight after the other.
    """
    pieces: list[Piece] = []
    at = 0
    for difference in comparison.differences:
        start, end = difference.expected_span
        pieces += [("equal", expected[at:start]), ("delete", difference.expected)]
        spaced = difference.op == "insert" and start > 0 and " " in comparison.nearest
        pieces += [("equal", " " * spaced), ("insert", difference.source)]
        if difference.op == "insert" and not start:
            pieces.append(("equal", " "))
        at = end
    pieces.append(("equal", expected[at:].rstrip()))
    return [(op, _one_line(text)) for op, text in pieces if text]


def diff_line(comparison: Comparison, limit: int = 3) -> str:
    """The first differences as one line of plain text, such as `"9,200" where the source has "4,200"`."""
    said = []
    for difference in comparison.differences[:limit]:
        expected, source = shortened(difference.expected), shortened(difference.source)
        if difference.op == "replace":
            said.append(f"{expected} where the source has {source}")
        else:
            said.append(f"{expected} is not in the source" if difference.op == "delete" else f"{source} is left out")
    if more := len(comparison.differences[limit:]):
        said.append(f"and {more} more")
    return "; ".join(said)


def _one_line(text: str) -> str:
    return " ".join(f"|{text}|".split())[1:-1]


def shortened(words: str, limit: int = 60) -> str:
    """The words on one line and in quotation marks, without their middle if they are long."""
    words = _one_line(words).strip()
    if len(words) > limit:
        words = f"{words[: limit * 7 // 12].rstrip()} … {words[-limit // 3 :].lstrip()}"
    return f'"{words}"'
