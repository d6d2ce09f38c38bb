"""Which lines of a Markdown file speak, and which are examples in a code fence or an HTML comment."""

from __future__ import annotations

import re
from collections.abc import Iterator

from provlsp.core.text import split_lines

_CONTAINERS = r"(?:[ \t]*+(?:>|[-*+](?= )|\d{1,9}[.)](?= )))*+\s*+"


def container_width(line: str) -> int:
    """The length of the indent, quotation marks and list markers that a line starts with."""
    if line[:1] in "|#" or line[0].isalpha():
        return 0
    found = re.match(_CONTAINERS, line)
    return found.end() if found else 0


def spoken_lines(text: str) -> Iterator[tuple[int, str]]:
    """Offset and text, with its end, of each line outside fences and comments. A fence leaves an empty line.

    One that is never closed hides nothing: a slip must not switch off the checks for the rest of the file.
    """
    lines = split_lines(text)
    has_blocks = "```" in text or "~~~" in text or "<!--" in text
    offset = resume = 0
    unclosed: set[str] = set()
    for index, line in enumerate(lines):
        start, offset = offset, offset + len(line)
        if start < resume:
            if resume < offset and text[resume:offset].strip():
                yield resume, text[resume:offset]
            continue
        if has_blocks and line[0] != "|":
            width = container_width(line)
            if line.startswith("<!--", width) and "<!--" not in unclosed:
                if (close := text.find("-->", start + width + 2)) >= 0:
                    resume = close + 3
                    if text[resume:offset].strip():
                        yield resume, text[resume:offset]
                    continue
                unclosed.add("<!--")
            elif (fence := re.match(r"`{3,}(?!.*`)|~{3,}", line[width:])) and fence[0] not in unclosed:
                if (length := _fence_length(lines, index, fence[0], is_quoted=">" in line[:width])) is not None:
                    resume = offset + length
                    yield start, ""
                    continue
                unclosed.add(fence[0])
        yield start, line


def _fence_length(lines: list[str], opening: int, fence: str, *, is_quoted: bool) -> int | None:
    length = 0
    for index in range(opening + 1, len(lines)):
        line = lines[index]
        if is_quoted and not line.lstrip().startswith(">"):
            return length
        length += len(line)
        content = line.lstrip("> \t" if is_quoted else " \t").rstrip()
        if content.startswith(fence) and not content.strip(fence[0]):
            return length
    return None
