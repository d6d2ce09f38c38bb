"""Running heads, page numbers and line numbers: what a page has that is no part of the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from provlsp.match import marks
from provlsp.page.pdf.model import Line, Sheet

#: A line by its page, and its place among that page's lines.
LineId = tuple[int, int]

_NUMBER = re.compile(r"\d{1,6}|\b(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})\b")
_ROMAN = {"i": 1, "v": 5, "x": 10}
_MOST_ROWS = 4
# Left and right pages differ, and a chapter's first page has no head.
_NEAR_PAGES = (-4, -3, -2, -1, 1, 2, 3, 4)


def find_furniture(sheets: list[Sheet], pitch: float) -> set[LineId]:
    """Lines that stand apart at a page's edge, and come again on pages near it or count the pages.

    `pitch` is the usual distance between two lines.
    """
    edges = [dict(_at_edges(sheet.lines, pitch)) for sheet in sheets]
    found: set[LineId] = set()
    for page, lines in enumerate(edges):
        near = [(step, edges[page + step]) for step in _NEAR_PAGES if 0 <= page + step < len(edges)]
        for at, line in lines.items():
            is_number = line.text == str(page + 1) and _is_alone(line, sheets[page].lines, pitch)
            if is_number or any(_recurs(line, other, step) for step, others in near for other in others.values()):
                found.add((page, at))
    # A head that names the section changes from page to page, but keeps its place.
    places: defaultdict[tuple[int, int, int], set[int]] = defaultdict(set)
    for page, at in found:
        places[_place(edges[page][at])].add(page)
    usual = {place for place, pages in places.items() if len(pages) >= max(len(sheets) / 2, 3)}
    found |= {(page, at) for page, lines in enumerate(edges) for at in lines if _place(lines[at]) in usual}
    return {(page, at) for page, at in found if not _is_amid_text(page, at, sheets[page].lines, found)}


def _is_amid_text(page: int, at: int, lines: list[Line], furniture: set[LineId]) -> bool:
    """Each chapter may open with the same words, under its own title."""
    line = lines[at]
    others = (other for index, other in enumerate(lines) if (page, index) not in furniture and other.overlaps(line))
    return len({other.baseline > line.baseline for other in others}) == 2


def without_line_numbers(sheet: Sheet) -> Sheet:
    """The page, with the numbers that a manuscript has beside each line marked as asides."""
    labels = {at: found for at, line in enumerate(sheet.lines) if (found := re.match(r"\d{1,5}(?: |$)", line.text))}
    if len(labels) < 12:
        return sheet
    counted = set()
    for one, other in pairwise(labels):
        if (
            int(labels[other][0]) == int(labels[one][0]) + 1
            and abs(sheet.lines[one].left - sheet.lines[other].left) < 9
        ):
            counted |= {one, other}
    rests = [line.text[labels[at].end() if at in counted else 0 :] for at, line in enumerate(sheet.lines)]
    prose = [rest for rest in rests if len(rest) > 40]
    # The rows of a numbered list or a table start with capitals; the lines of a paragraph seldom do.
    if len(counted) < max(12, 0.9 * len(prose)) or 3 * sum(rest[0].islower() for rest in prose) <= len(counted):
        return sheet
    lines = list(sheet.lines)
    for at in counted:
        text = f"{marks.ASIDE_START}{labels[at][0].strip()}{marks.ASIDE_END} {rests[at]}"
        lines[at] = lines[at]._replace(text=text.strip(), has_cells=False)
    return sheet._replace(lines=lines)


def _at_edges(lines: list[Line], pitch: float) -> Iterator[tuple[int, Line]]:
    """The first and last few rows, as far as a gap parts them from the rest; and what is in a margin or sideways."""
    turns: Counter[int] = Counter()
    for line in lines:
        turns[line.turn] += len(line.text)
    for turn, length in turns.items():
        turned = sorted(((at, line) for at, line in enumerate(lines) if line.turn == turn), key=lambda one: one[1][3])
        if 4 * length < turns.total() and len(turned) <= 2 * _MOST_ROWS:
            yield from turned
            continue
        if wide := [line for _, line in turned if len(line.text) > 30]:
            left, right = min(line.left for line in wide), max(line.right for line in wide)
            beside = [(at, line) for at, line in turned if line.right < left or line.left > right]
            # More would be a table's column.
            yield from beside if len(beside) <= _MOST_ROWS else ()
            turned = [one for one in turned if len(beside) > _MOST_ROWS or one not in beside]
        for inward in (turned, turned[::-1]):
            rows = apart = 0
            for count, ((_, line), (_, following)) in enumerate(pairwise(inward), 1):
                distance = abs(following.baseline - line.baseline)
                rows += distance > line.size / 2
                if rows > _MOST_ROWS or abs(line.baseline - inward[0][1].baseline) > 5 * pitch:
                    break
                if distance > min(1.4 * pitch, 2.2 * max(line.size, following.size)) and distance > 1.1 * pitch:
                    apart = count
            yield from inward[:apart]
        if len(turned) == 1:
            yield from turned


def _recurs(line: Line, other: Line, step: int) -> bool:
    """Whether a line `step` pages on is the same but for the page's number, or has that number at one end."""
    if line.turn != other.turn or abs(line.baseline - other.baseline) > 0.6 * line.size:
        return False
    ours, theirs = ([_value(number) for number in _NUMBER.findall(each.text)] for each in (line, other))
    if _NUMBER.sub("#", line.text) == _NUMBER.sub("#", other.text):
        changes = {there - here for here, there in zip(ours, theirs, strict=True)}
        # A number or a word that merely comes twice may be a table's cell, or the end of a sentence.
        is_long = len(line.text) >= 8 and not re.fullmatch(r"[\W\d]*\d[\W\d]*", line.text)
        return changes - {0} == {step} or (changes <= {0} and is_long)
    return any(there - here == step for here in _outer_numbers(line) for there in _outer_numbers(other))


def _outer_numbers(line: Line) -> list[int]:
    """The numbers that start or end a line of several parts."""
    words = line.text.split()
    return [_value(word) for word in (words[0], words[-1]) if line.has_cells and _NUMBER.fullmatch(word)]


def _is_alone(line: Line, lines: list[Line], pitch: float) -> bool:
    return all(other is line or abs(other.baseline - line.baseline) > 1.8 * pitch for other in lines)


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    values = [_ROMAN[letter] for letter in number]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))


def _place(line: Line) -> tuple[int, int, int]:
    return line.turn, round(line.baseline), round(line.size)
