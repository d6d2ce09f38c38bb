"""A PDF's lines as one text, in which whatever interrupts a sentence is an aside.

Nothing is moved or dropped. A line that might belong to the sentence is never an aside, so a doubtful layout costs a
true quotation its match, and gives none to a false one.
"""

import re
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from provlsp.match import marks
from provlsp.match.numbers import RAISED
from provlsp.page.pdf.furniture import find_furniture, without_line_numbers
from provlsp.page.pdf.lines import struck_as_one
from provlsp.page.pdf.model import Line, Sheet

_CAPTION = re.compile(
    r"(?i:fig(?:ure|ura|\.)?|tab(?:le|leau|elle|la|\.)|abb(?:ildung|\.)|box|scheme|chart|exhibit|listing|algorithm"
    r"|рис\.|таблица|[図图表표]|그림|شکل|جدول) ?[A-Z]?[\dIVX][\w.-]*+(?!,| [a-z])"
)
_IMPRINT = re.compile(r"(?i)©|creative ?commons|all rights reserved|corresponding author")
_NOTE_LABEL = re.compile(f"[{RAISED}†‡]")
_CLOSED = re.compile(r"[.!?:。！？：؟][\"'”’)\]»]*$")
_ABBREVIATION = re.compile(r"\b(?:al|e\.g|i\.e|cf|vs|etc|approx|resp|[A-Z](?:\.[A-Z])*)\.$")
_JOINED_END = re.compile(r"(?:[가-힣]|\w[/–—]|\w_)$")
_FURTHEST_PAGE = 3


class _Block(NamedTuple):
    """Lines of one size that follow each other as those of a paragraph do."""

    page: int
    #: Their places among the page's lines.
    places: list[int]
    lines: list[Line]

    @property
    def is_caption(self) -> bool:
        """A title page's imprint stands apart from the text as a caption does."""
        is_imprint = self.page < 2 and len(self.lines) < 8 and any(_IMPRINT.search(line.text) for line in self.lines)
        return is_imprint or _CAPTION.match(self.lines[0].text) is not None


def flowed(sheets: list[Sheet]) -> str:
    """The pages' text, with a form feed between two pages."""
    sheets = [without_line_numbers(sheet) for sheet in sheets]
    size, pitch = _body_type(sheets)
    furniture = find_furniture(sheets, pitch)
    blocks = [
        block for page, sheet in enumerate(sheets) for block in _blocks(page, sheet.lines, furniture, pitch / size)
    ]
    apart = [block for _, same in groupby(blocks, lambda block: block.page) for block in _footnotes(list(same), size)]
    # Footnotes interrupt wherever they stand.
    notes = {(block.page, block.places[0]) for block in apart}
    blocks = [block for block in blocks if (block.page, block.places[0]) not in notes]
    at = 0
    while at < len(blocks):
        following = _continuation(blocks, at, size) or at + 1
        apart += blocks[at + 1 : following]
        at = following
    openings = {(block.page, place): marks.ASIDE_START + marks.APART for block in apart for place in block.places}
    openings |= dict.fromkeys(furniture, marks.ASIDE_START)
    pages = [
        _page_text(sheet.lines, [openings.get((page, at), "") for at in range(len(sheet.lines))], sheet.mark)
        for page, sheet in enumerate(sheets)
    ]
    # An empty first page keeps its form feed, whoever strips the text.
    return "\n\f".join([pages[0] or marks.MAYBE_SPACE, *pages[1:]]) if any(pages) else ""


def _page_text(lines: list[Line], openings: list[str], mark: str) -> str:
    parts = []
    for opening, same in groupby(zip(openings, lines, strict=True), lambda pair: pair[0]):
        # Korean breaks a line inside a word as well as at a space.
        text = "".join(line.text + "\n" + marks.JOINABLE * bool(_JOINED_END.search(line.text)) for _, line in same)
        text = re.sub(f"(?<=[^\\s{marks.JOINABLE}]\n)(?=[가-힣])", marks.JOINABLE, struck_as_one(text))
        if opening:
            inside = text.replace(marks.ASIDE_START, "").replace(marks.ASIDE_END, "").rstrip("\n" + marks.JOINABLE)
            text = f"{opening}{inside}{marks.ASIDE_END}\n"
        parts.append(text)
    return mark + re.sub(f"\n({marks.JOINABLE}?)$", r"\1", "".join(parts))


def _body_type(sheets: list[Sheet]) -> tuple[float, float]:
    """The size of most of the text, and the distance between its lines."""
    sizes: Counter[float] = Counter()
    for line in (line for sheet in sheets for line in sheet.lines):
        sizes[line.size] += len(line.text)
    size = max(sizes, key=sizes.__getitem__, default=0) or 10
    pitches = Counter(
        round(below.baseline - above.baseline)
        for sheet in sheets
        for above, below in pairwise(sheet.lines)
        if above.has_size(size) and below.has_size(size) and 0.9 * size < below.baseline - above.baseline < 3 * size
    )
    return size, max(pitches, key=pitches.__getitem__, default=1.2 * size)


def _blocks(page: int, lines: list[Line], furniture: set[tuple[int, int]], leading: float) -> list[_Block]:
    blocks: list[_Block] = []
    for at, line in enumerate(lines):
        if (page, at) in furniture:
            continue
        above = blocks[-1].lines[-1] if blocks else None
        # A line that is all code or an address may be a little smaller than its paragraph.
        if not (
            above
            and above.overlaps(line)
            and 0 < line.baseline - above.baseline < 1.25 * leading * max(above.size, line.size)
            and 0.85 * above.size < line.size < above.size / 0.85
        ):
            blocks.append(_Block(page, [], []))
        blocks[-1].places.append(at)
        blocks[-1].lines.append(line)
    return blocks


def _footnotes(blocks: list[_Block], size: float) -> list[_Block]:
    """A page's blocks of small type that start with a raised label, and have no body text below them."""
    body = [block.lines[-1] for block in blocks if not block.lines[-1].is_smaller(size)]
    return [
        block
        for block in blocks
        if _NOTE_LABEL.match((first := block.lines[0]).text)
        and all(line.is_smaller(size) for line in block.lines)
        and not any(line.overlaps(first) and line.baseline > first.baseline for line in body)
    ]


def _continuation(blocks: list[_Block], at: int, size: float) -> int | None:
    """The block that goes on with a sentence which this one breaks off, if only notes and figures are between."""
    broken = blocks[at]
    last = broken.lines[-1]
    if last.has_cells or broken.is_caption or sum(map(str.isalpha, last.text)) < 15:
        return None
    if last.width < 0.75 * max(line.width for line in broken.lines):
        return None
    if last.size > 1.04 * size and len(broken.lines) < 4:  # a heading, which the next heading does not continue
        return None
    for following in range(at + 1, min(at + 500, len(blocks))):
        block = blocks[following]
        if block.page > broken.page + _FURTHEST_PAGE:
            return None
        if block.is_caption or not any(_is_prose(line, last) for line in block.lines):
            continue
        between = blocks[at + 1 : following]
        return following if between and _is_interrupted(broken, between, block) else None
    return None


def _is_prose(line: Line, like: Line) -> bool:
    return line.has_size(like.size) and line.turn == like.turn and not line.has_cells


def _is_interrupted(broken: _Block, between: list[_Block], resumed: _Block) -> bool:
    last, first = broken.lines[-1], resumed.lines[0]
    goes_on = first.text[0].islower()
    ending = marks.INLINE_ASIDE.sub("", last.text)
    if _CLOSED.search(ending) and not (goes_on and _ABBREVIATION.search(ending)):
        return False
    # A short line ends its paragraph. Where few lines stand above it, the next one gives the measure.
    is_short = len(broken.lines) < 3 and last.width < 0.75 * min(first.width, 40 * last.size)
    if is_short or (first.width < last.width / 2 and not goes_on):
        return False
    if (above := between[-1].lines[-1]).size > 1.04 * last.size and 0 < first.baseline - above.baseline < 4 * last.size:
        return False  # a heading
    captioned = {block.page for block in between if block.is_caption}
    is_break = resumed.page > broken.page or (first.baseline < last.baseline and not first.overlaps(last))

    def is_apart(block: _Block) -> bool:
        is_small = all(line.is_smaller(last.size) or line.turn != last.turn for line in block.lines)
        is_label = all(len(line.text) < 25 and not line.has_size(last.size) for line in block.lines)
        if block.page in captioned:
            # A sentence may go on with the words "Figure 3", but then its paragraph runs to the foot of the column.
            top = block.lines[0]
            is_inset = (block.page == resumed.page and top.baseline < first.baseline and top.overlaps(first)) or (
                block.page == broken.page and top.baseline > last.baseline
            )
            return is_small or is_label or (goes_on and (is_inset or not block.is_caption))
        columns = [line for line, each in ((last, broken), (first, resumed)) if each.page == block.page]
        if columns and not any(line.overlaps(column) for line in block.lines for column in columns):
            return is_small or (is_label and (block.page > broken.page or block.lines[0].baseline < last.baseline))
        if not is_small:
            return False
        # Under the last line, a quotation or a listing in small type is indented or close; a note is neither.
        top = block.lines[0]
        drop = top.baseline - last.baseline
        is_flush = top.left < last.left + 0.5 * last.size
        return is_break and block.page == broken.page and (drop > 4 * last.size or (drop > 0 and is_flush))

    return all(map(is_apart, between))
