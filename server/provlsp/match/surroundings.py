"""A passage with the text around it, for showing."""

import re

from provlsp.core.evidence import Passage
from provlsp.match.interruptions import closed_up

_CONTEXT = 240


def in_context(caption: str, text: str, start: int, end: int) -> Passage:
    """Each side is cut at a space where there is one nearby, so that no half word is shown."""
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "…" + re.sub(r"^\S{0,30} ", "", before)
    if end + _CONTEXT < len(text):
        after = re.sub(r" \S{0,30}$", "", after) + "…"
    return Passage(caption, closed_up(text[start:end]), closed_up(before), closed_up(after.rstrip("\n")))
