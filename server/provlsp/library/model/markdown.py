"""Which lines of a Markdown file speak, and which are examples in a code fence or an HTML comment."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate

from provlsp.core.text import split_lines

_CONTAINERS = r"(?:[ \t]*+(?:>|[-*+](?= )|\d{1,9}[.)](?= )))*+\s*+"
# Each fence that is never closed costs a search to the end of the file.
_MAX_UNCLOSED = 20


def container_width(line: str) -> int:
    """The length of the indent, quotation marks and list markers that a line starts with."""
    if line[:1] in "|#" or line[0].isalpha():
        return 0
    if line.isspace():
        return len(line)
    found = re.match(_CONTAINERS, line)
    return found.end() if found else 0


def spoken_lines(text: str) -> Iterator[tuple[int, str]]:
    """Offset and text, with its end, of each line outside fences and comments. A fence leaves an empty line.

    One that is not closed before the next opens hides nothing: a slip must not switch off the checks below it.
    """
    lines = split_lines(text)
    # One character is sought fifty times as fast as three.
    if not any(sign[0] in text and sign in text for sign in ("```", "~~~", "<!--")):
        return zip(accumulate(map(len, lines), initial=0), lines, strict=False)
    return _outside_blocks(text, lines)


def _outside_blocks(text: str, lines: list[str]) -> Iterator[tuple[int, str]]:
    offset = resume = unclosed = 0
    for index, line in enumerate(lines):
        start, offset = offset, offset + len(line)
        width = container_width(line) if start >= resume else 0
        if start >= resume and line.startswith("<!--", width):
            comment = re.compile(r"<!--|-->").search(text, start + width + 2)
            resume = comment.end() if comment and comment[0] == "-->" else resume
        if start < resume:
            if text[resume:offset].strip():
                yield resume, text[resume:offset]
            continue
        fence = line[width : width + 1] in "`~" and re.match(r"`{3,}(?!.*`)|~{3,}", line[width:])
        if fence and unclosed < _MAX_UNCLOSED:
            if (length := _fence_length(lines, index, fence[0], line[:width])) is not None:
                resume = offset + length
                yield start, ""
                continue
            unclosed += 1
        yield start, line


def _fence_length(lines: list[str], opening: int, fence: str, margin: str) -> int | None:
    """The length of what follows the opening line. A fence in a quotation or a list item ends with that."""
    length, is_quoted = 0, ">" in margin
    for index in range(opening + 1, len(lines)):
        line = lines[index]
        if is_quoted and not line.lstrip().startswith(">"):
            return length
        content = line.lstrip("> \t" if is_quoted else " \t").rstrip()
        if content.startswith(fence):
            return None if content.strip(fence[0]) else length + len(line)
        if len(margin.expandtabs()) > 1 and not is_quoted and not line[0].isspace():
            return length
        length += len(line)
    return None
