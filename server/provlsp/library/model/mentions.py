"""Claim IDs in the Markdown around a ledger."""

import os
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from provlsp.core.context import Context
from provlsp.core.files import Files, is_within, read_source
from provlsp.core.text import Location, TextFile
from provlsp.library.model.layout import LibraryPaths

MARKDOWN = (".md", ".markdown")
_MENTION = r"CLAIM-(?<![A-Za-z0-9]CLAIM-)(?<![A-Za-z0-9]-CLAIM-)[A-Za-z0-9](?:[A-Za-z0-9_]|-(?!-|CLAIM-)|\\_)*+"
# A comment that is not closed before the next opens hides only its own line.
_ASIDE = r"<!--(?:(?:[^<-]++|<(?!!--)|-(?!->))*+-->|.*)|https?://[^\s|)\]>]+"

_ENDINGS = ("based", "backed", "related", "derived", "supported", "dependent", "specific")


class Mention(NamedTuple):
    """`id` is as written, less trailing `-` and `_`, which are nearly always punctuation."""

    id: str
    location: Location

    def within(self, ids: Callable[[str], bool]) -> "Mention":
        """With as much of that trailing punctuation as makes it a known ID, or without an ending such as -based."""
        source, start, end = self.location
        tail = re.compile(r"[_-]{0,200}").match(source.text, end)
        for length in range(len(tail[0]) if tail else 0, 0, -1):
            if ids(longer := self.id + source.text[end : end + length]):
                return Mention(longer, source.at(start, end + length))
        stem, _, ending = self.id.rpartition("-")
        if ending in _ENDINGS and not ids(self.id) and ids(stem):
            return Mention(stem, source.at(start, end - len(ending) - 1))
        return self


def mentions_in(source: TextFile, start: int = 0, end: int | None = None) -> Iterator[Mention]:
    for found in re.compile(_MENTION).finditer(source.text, start, len(source.text) if end is None else end):
        written = found[0].rstrip("-_\\")
        yield Mention(written.replace("\\", ""), source.at(found.start(), found.start() + len(written)))


def citations(source: TextFile) -> list[Mention]:
    """For `source.derive`: the mentions outside code blocks, comments and web addresses."""
    text = source.text
    if "CLAIM-" not in text:
        return []
    code: list[tuple[int, int]] = []
    if any(sign in text for sign in ("```", "~~~", "    ", "\t")):
        from provlsp.prose.markdown_code import code_blocks

        code += code_blocks(text)
    edges = [0, *(edge for span in code for edge in span), len(text)]
    found: list[Mention] = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        for aside in re.compile(_ASIDE).finditer(text, start, end):
            found += mentions_in(source, start, aside.start())
            start = aside.end()  # noqa: PLW2901
        found += mentions_in(source, start, end)
    return found


def lists_leads(source: TextFile) -> bool:
    return os.path.basename(source.path).lower() == "unresolved-claims.md"


def documents(
    context: Context, layout: LibraryPaths, others: list[LibraryPaths], holding: str = "CLAIM-"
) -> Iterator[TextFile]:
    """This library's other Markdown files that mention a claim. Those of a library further in are its own."""
    inner = [other.root for other in others if other.root != layout.root]
    stores = {folder for each in (layout, *others) for folder in (each.receipts, each.snapshots)}
    ledgers = {each.ledger for each in (layout, *others)}
    for folder, names in context.documents(layout.root).items():
        if names and folder not in stores and not any(is_within(folder, root) for root in inner):
            for name in names:
                path = f"{folder.rstrip(os.sep)}{os.sep}{name}"
                if (
                    name.lower().endswith(MARKDOWN)
                    and path not in ledgers
                    and (source := _mentioning(context.files, path, holding))
                ):
                    yield source


def _mentioning(files: Files, path: str, word: str) -> TextFile | None:
    return files.buffers.get(path) or files.disk.load(path, _read_if_mentioning, word)


def _read_if_mentioning(path: str, word: str) -> TextFile | None:
    """The rest of a large repository's Markdown is not kept in memory."""
    source = read_source(path)
    if isinstance(source, TextFile):
        return source if word in source.text else None
    if source.cause != "undecodable":
        return None
    # IDs are ASCII, so a document in a legacy encoding still shows them. It is never written back.
    with open(path, encoding="utf-8", errors="replace", newline="") as file:
        text = file.read()
    return TextFile(path, text) if word in text else None
