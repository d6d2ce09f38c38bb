"""Joining a passage to the line after it that names its source."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from provlsp.prose.blocks import CAPTION, Block, Body, joined
from provlsp.prose.credit_lines import CREDIT, LONGEST_CREDIT
from provlsp.prose.lists import Part
from provlsp.prose.markers import scan
from provlsp.prose.statements import Passage


def with_credits(parts: Sequence[Part]) -> Iterator[Part]:
    """Each block quote as one block, with the credit that follows it. So too a paragraph and its line of sources."""
    held: list[Block] = []
    for _, run in groupby(
        parts, lambda part: part.block.quote if part.role == "text" and part.block.quote else id(part)
    ):
        first, *others = run
        block = first.block
        if held and first.role == "text" and _credits(held[0], block):
            yield Part("text", joined([*held, block]))
            held = []
            continue
        if held:
            yield Part("text", joined(held))
        held = [block, *(part.block for part in others)] if first.role == "text" else []
        if not held:
            yield first
    if held:
        yield Part("text", joined(held))


def _credits(before: Block, block: Block) -> bool:
    if block.quote or block.label == CAPTION or block.file is not before.file or block.base < before.base:
        return False
    if before.quote:
        return block.kind == "paragraph" and block.body.derive(_is_credit)
    if before.kind not in ("paragraph", "item") or block.kind not in ("paragraph", "item"):
        return False
    return block.body.derive(_is_only_markers, block.kind == "item")


def _is_only_markers(body: Body, is_item: bool) -> bool:
    """An item or an address that stands alone may be a list's, unless "Source:" leads it."""
    found = body.derive(scan)
    is_listed = (is_item or "://" in body.text) and not re.match(CREDIT, body.text)
    if not found.candidates or is_listed or len(body.text) > 2000:
        return False
    if (opening := re.match(r"[A-Za-z]+ [a-z]", found.prose)) and opening.end() <= found.candidates[0].start:
        return False  # as nearly every paragraph does, it opens with words
    return not re.search(r"\w", Passage(body, found, found.candidates, ()).prose)


def _is_credit(body: Body) -> bool:
    """A paragraph such as "— Author, Title", or one that is only a link or a marker."""
    text = body.text.strip()
    if len(text) > LONGEST_CREDIT:
        return False
    if re.match(CREDIT, text) or re.fullmatch(r"\([^()]*\)\.?|(?:\[\^?\w+\]\s*)+", text):
        return True
    return any(mark.kind in ("link", "key") and mark.end - mark.start >= len(text) - 1 for mark in body.marks)
