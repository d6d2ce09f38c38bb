"""Words that may be quoted, with nothing to show for certain where they start and end."""

from collections.abc import Iterator

from provlsp.prose.attribution import can_be_close, is_said_next
from provlsp.prose.blocks import Body
from provlsp.prose.model import Unclear
from provlsp.prose.quote_marks import is_within, quoted_spans
from provlsp.prose.statements import Passage
from provlsp.prose.words import Spelling

_SIGHT = 40
_SHORTEST = 20


def unclear_in(passage: Passage) -> Iterator[tuple[Unclear, Spelling]]:
    prose = passage.prose
    for at in passage.unpaired:
        # A single mark may as well be an apostrophe, as in 'Oumuamua.
        is_single = prose[at] in "'‘" and prose[at - 1 : at] != prose[at]
        if not is_single or is_said_next(prose[max(at - _SIGHT, 0) : at].removesuffix("that ")):
            yield "unpaired", passage.body.kept([(at, at + 1)])
    for kind, start, end, *_ in passage.body.marks:
        if kind == "emphasis" and end - start > _SHORTEST and is_said_next(prose[max(start - _SIGHT, 0) : start]):
            words = passage.words(start, end)
            if can_be_close(words.text) and not is_within((start + end) // 2, passage.quoted):
                yield "italics", words


def is_all_italics(body: Body) -> bool:
    """For `Body.derive`: a paragraph that is set off so, and not by quotation marks."""
    is_whole = any(mark.kind == "emphasis" and mark.end - mark.start >= len(body.text) - 1 for mark in body.marks)
    return is_whole and can_be_close(body.text) and not quoted_spans(body.text)
