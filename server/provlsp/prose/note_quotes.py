"""Block quotes inside footnotes. A note is otherwise read as one block, in which they would not show."""

from collections.abc import Sequence
from itertools import groupby

from provlsp.prose.block_quotes import quotation_of
from provlsp.prose.blocks import Block, Body, joined
from provlsp.prose.markers import scan
from provlsp.prose.statements import Passage, Statement


def quotes_in_notes(blocks: Sequence[Block]) -> dict[tuple[str, int], list[Block]]:
    """Each as one block, by the file and the place where its note starts."""
    found = {}
    for _, run in groupby([each for each in blocks if each.kind == "note"], lambda each: (each.label, each.file)):
        note = list(run)
        if quotes := [joined(list(own)) for number, own in groupby(note, lambda each: each.quote) if number]:
            found[note[0].file.path, note[0].base] = quotes
    return found


def as_quotation(body: Body) -> Statement | None:
    """For `Body.derive`. None for a remark."""
    found = body.derive(scan)
    markers = [each for each in found.candidates if each.kind == "link" or not each.doubtful]
    whole = quotation_of(Passage(body, found, markers, ()), is_introduced=True)
    return whole.cited[0] if whole and whole.cited else None
