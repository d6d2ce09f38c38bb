"""Reading and writing the cells of a table row."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Any

# mistune takes quadratic time on some runs of markers, and no wrapped cell is longer than this.
_MAX_MARKED_LENGTH = 4000
_CLOSERS = {"<": ">", "[": ")", "`": "`", "*": "*", "_": "_"}


def pieces(content: str) -> list[str]:
    """What stands between the pipes, unstripped. Outer pipes leave an empty piece at that end."""
    return re.split(r"(?<!\\)\|", content) if "\\|" in content else content.split("|")


def inner(content: str) -> tuple[list[str], bool, bool]:
    """A stripped row's cells, unstripped, and whether it has its first and its last pipe."""
    parts = pieces(content)
    opens = not parts[0]
    closes = len(parts) > 1 + opens and not parts[-1]
    return parts[opens : len(parts) - closes], opens, closes


def cell_spans(content: str) -> list[tuple[int, int]]:
    """Each cell's text within a stripped row. An empty cell's is the place to type it."""
    parts, offset, _ = inner(content)
    spans, at = [], int(offset)
    for part in parts:
        lead = len(part) - len(part.lstrip()) if part.strip() else min(len(part), 1)
        spans.append((at + lead, at + lead + len(part.strip())))
        at += len(part) + 1
    return spans


def as_cell(value: str) -> str:
    return " ".join(value.split()).replace("|", "\\|")


@lru_cache(maxsize=20_000)
def unwrapped(cell: str, *, link_target: bool) -> str:
    """A cell without the Markdown that wraps all of it. A link gives its target or its text."""
    while cell[-1:] == _CLOSERS.get(cell[:1]) and len(cell) <= _MAX_MARKED_LENGTH:
        tokens = _inline_parser()(cell, {"ref_links": {}})
        kind = tokens[0]["type"] if len(tokens) == 1 else None
        # The text is cut from the cell, because mistune hands back URLs re-encoded.
        if kind == "codespan":
            return cell.strip("`").strip()
        if kind == "link" and cell[0] == "<":
            return cell[1:-1]
        if kind == "link" and link_target:
            target = cell[cell.rindex("](") + 2 : -1].strip()
            target = target[1:].partition(">")[0] if target.startswith("<") else target.partition(" ")[0]
            return re.sub(r"\\([()])", r"\1", target).replace("&amp;", "&")
        if kind == "link":
            cell = cell[1 : cell.rindex("](")].strip()
        elif kind in ("strong", "emphasis"):
            cell = cell[1:-1]
        else:
            break
    return cell


@cache
def _inline_parser() -> Any:
    from mistune import InlineParser

    return InlineParser()
