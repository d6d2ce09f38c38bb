"""What is drawn on a page, in points. Each piece is measured as if the page were turned to make it upright."""

from typing import NamedTuple

#: Left, bottom, right and top.
Box = tuple[float, float, float, float]


def upright(box: Box, turn: int) -> Box:
    """A box of the page, as it lies when text of this turn is upright."""
    left, bottom, right, top = box
    return (box, (bottom, -right, top, -left), (-right, -top, -left, -bottom), (-top, left, -bottom, right))[turn]


class Glyph(NamedTuple):
    """One character. `baseline` grows down the page, and `turn` counts quarter turns of the writing direction."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    turn: int = 0
    #: What PDFium put before it, where the PDF draws no space: nothing, a space or a line end.
    gap: str = ""
    is_struck: bool = False


class Line(NamedTuple):
    """A line of text, which may hold the marks of `provlsp.match.marks`."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    turn: int = 0
    #: Whether wide gaps divide it, as they do a table's row.
    has_cells: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left

    def overlaps(self, other: "Line") -> bool:
        """Whether the two could stand in one column."""
        return self.turn == other.turn and self.left < other.right and other.left < self.right

    def is_smaller(self, size: float) -> bool:
        return self.size < 0.96 * size

    def has_size(self, size: float) -> bool:
        return abs(self.size - size) <= 0.04 * size


class Sheet(NamedTuple):
    """A page's lines, in the order in which the PDF draws them."""

    lines: list[Line]
    #: The mark that says how far its text can be trusted, if not fully.
    mark: str = ""
