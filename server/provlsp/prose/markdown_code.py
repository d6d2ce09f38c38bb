"""Where a Markdown file's code blocks are, for those who search its text as written."""

import re
from collections.abc import Iterable, Iterator
from typing import cast

import pyromark

from provlsp.prose.markdown_inline import Event, Offsets, encoded

_FENCE = re.compile(r"\s*(`{3,}|~{3,})[^\r\n]*")
# Each fence that is never closed costs another reading of the rest.
_MOST_UNCLOSED = 20


def code_blocks(text: str) -> Iterator[tuple[int, int]]:
    """Where examples stand. A fence that is left open hides nothing: a slip must not switch off what is below it."""
    at = 0
    for _ in range(_MOST_UNCLOSED):
        data = encoded(text[at:])
        offsets = Offsets(data)
        for event, span in cast(Iterable[Event], pyromark.events_with_range(data.decode())):
            if type(event) is dict and type(tag := event.get("Start")) is dict and "CodeBlock" in tag:
                start, end = at + offsets(span["start"]), at + offsets(span["end"])
                fence = _FENCE.match(text, start) if tag["CodeBlock"] != "Indented" else None
                if fence and _is_left_open(text, fence, end):
                    at = fence.end()
                    break
                yield start, end
        else:
            return


def _is_left_open(text: str, fence: re.Match[str], end: int) -> bool:
    """Until the end of the file, or until another opens. One in a quotation or a list item ends with that."""
    closing = re.compile(rf"^[> \t]*{fence[1]}+(.*)", re.MULTILINE).search(text, fence.end(), end)
    return bool(closing[1].strip()) if closing else not text[end:].strip()
