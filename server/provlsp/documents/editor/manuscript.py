"""A document's text, with each stretch tied to the citation or source that it belongs to."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from provlsp.core.manuscript import Manuscript, Part, Run, Style
from provlsp.core.text import Location
from provlsp.documents.model.assessment import AssessedSource, Assessment
from provlsp.prose.blocks import BREAK, CELL, MASK, Block

_STYLES: dict[str, Style] = {"emphasis": "emphasis", "code": "code", "raised": "raised", "note": "raised"}


def as_manuscript(assessment: Assessment) -> Manuscript:
    """Items are counted as `as_evidence` gives them: the citations, then the sources."""
    document = assessment.document
    places = {key: place for place, key in enumerate(assessment.sources, len(assessment.citations))}
    owners = _Owners(document.blocks)
    for place, citation in enumerate(assessment.citations):
        for location in (*(quote.quotation.location for quote in citation.quotes), citation.location):
            owners.give(location, place, citation.citation.statement.location.start)
    unplaced = [key for key, source in assessment.sources.items() if not owners.give_line(source, places[key])]
    # LaTeX and Word number their notes themselves.
    labels = dict.fromkeys(block.label for block in document.blocks if block.kind == "note")
    notes = {label: str(n) for n, label in enumerate(labels, 1)} if document.format in ("latex", "docx") else {}
    parts: list[Part] = []
    for number, block in enumerate(document.blocks):
        before = document.blocks[number - 1] if number else None
        parts.append(_part(block, before, _cells(block, owners.of_block[number], notes), notes))
    if unplaced and parts:
        parts.append(Part("heading", [[Run("Sources, as provlsp lists them")]], "2"))
    parts += [_listed(assessment.sources[key], places[key]) for key in unplaced]
    rests_on = {
        place: [places[each.source.id] for each in citation.sources if each.source.id in places]
        for place, citation in enumerate(assessment.citations)
    }
    return Manuscript(parts, rests_on)


class _Owners:
    """For each character of each block, its item."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self.of_block: list[list[int | None]] = [[None] * len(block.body.text) for block in blocks]
        # A LaTeX note is written inside its paragraph, so notes are sought apart.
        self._extents: defaultdict[tuple[str, bool], list[tuple[int, int, int]]] = defaultdict(list)
        for number, block in enumerate(blocks):
            _, start, end = block.words.location
            self._extents[block.file.path, block.kind == "note"].append((start, end, number))
        for extents in self._extents.values():
            extents.sort()

    def _touched(self, location: Location, is_note: bool) -> Iterator[tuple[int, int]]:
        """The start and the number of each block that it overlaps."""
        extents = self._extents[location.source.path, is_note]
        at = bisect_right(extents, (location.end,)) - 1
        while at >= 0 and extents[at][1] > location.start:
            yield extents[at][0], extents[at][2]
            at -= 1

    def give(self, location: Location, item: int, first_word: int) -> None:
        notes = [each for each in self._touched(location, True) if each[0] <= first_word]
        for _, number in notes or self._touched(location, False):
            block = self._blocks[number]
            start, end = (bisect_left(block.body.starts, at - block.base) for at in (location.start, location.end))
            self.of_block[number][start:end] = [item] * (end - start)

    def give_line(self, source: AssessedSource, item: int) -> bool:
        """A source takes the entry that lists it, unless that is another item's."""
        location = source.source.location
        for is_note in (True, False):
            for _, number in self._touched(location, is_note):
                owners = self.of_block[number]
                if self._blocks[number].kind in ("item", "note", "entry", "definition") and set(owners) == {None}:
                    owners[:] = [item] * len(owners)
                    return True
        return False


def _cells(block: Block, owners: Sequence[int | None], notes: Mapping[str, str]) -> list[list[Run]]:
    text = block.body.text
    shown = list(text.replace(BREAK, "\r\r").replace("\n", " ").replace("\r\r", " \n"))
    styles: list[Style] = [""] * len(text)
    for mark in block.body.marks:
        styles[mark.start : mark.end] = [_STYLES.get(mark.kind, "link")] * (mark.end - mark.start)
        if text[mark.start : mark.end] == MASK and mark.value:
            shown[mark.start] = mark.value if mark.kind == "link" else f"[{notes.get(mark.value, mark.value)}]"
    cells, start = [], 0
    for end in (*_cell_edges(block), len(text)):
        runs = []
        for (style, item), places in groupby(range(start, end), lambda at: (styles[at], owners[at])):
            words = (block.words.locate(at, at + 1).text if shown[at] == MASK else shown[at] for at in places)
            runs.append(Run("".join(words), style, item))
        cells.append(runs)
        start = end + len(CELL)
    return cells


def _cell_edges(block: Block) -> Iterator[int]:
    at = block.body.text.find(CELL) if block.kind == "row" else -1
    while at >= 0:
        is_edge = "|" not in block.words.locate(at + 1, at + 2).text  # or else the writer's own bar
        if is_edge:
            yield at
        at = block.body.text.find(CELL, at + (len(CELL) if is_edge else 1))


def _part(block: Block, before: Block | None, cells: list[list[Run]], notes: Mapping[str, str]) -> Part:
    if block.kind == "row":
        goes_on = before and before.kind == "row" and (block.label or not before.label)
        return Part("row" if goes_on else "head", cells, "", block.quote)
    if block.kind == "paragraph" or block.kind == "heading" or block.kind == "item":
        return Part(block.kind, cells, block.label, block.quote)
    return Part("entry", cells, notes.get(block.label, block.label), block.quote)


def _listed(source: AssessedSource, item: int) -> Part:
    entry = source.source.entry
    if not (entry and entry.title):
        title = source.stored and source.stored.title
        return Part("entry", [[Run(f"{title}. " if title else "", "", item), Run(source.name, "link", item)]])
    names = [name.partition(",")[0] for name in entry.authors]
    authors = ", ".join(names[:3]) + " et al." * (len(names) > 3 or entry.more_authors)
    opening = " ".join(filter(None, [authors, f"({entry.year})." if entry.year else ""]))
    runs = [Run(f"{opening} " if opening else "", "", item), Run(entry.title, "emphasis", item)]
    return Part("entry", [[*runs, Run(f". {entry.venue}" if entry.venue else "", "", item)]], source.source.key or "")
