"""The other files that a document rests on: those that it includes, and its bibliographies."""

import os
from collections.abc import Callable, Sequence

from provlsp.core.files import Files, Unreadable
from provlsp.core.text import Location, TextFile
from provlsp.prose.blocks import Block
from provlsp.prose.limits import MAX_CHARACTERS, MAX_INCLUDE_DEPTH, MAX_INCLUDED_FILES
from provlsp.prose.model import Problem
from provlsp.prose.outline import Named, Outline

_TEXTS = (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".txt", ".tex", ".ltx", ".latex", ".bbl")
_DRAWINGS = (".tikz", ".pgf", ".pdf_tex", ".eps_tex", ".pdf_t", ".svg")


class Gathering:
    """Reads through `Files`, so that unsaved buffers count, and remembers what it asked for."""

    def __init__(self, files: Files, path: str) -> None:
        self.files = files
        self.folder = os.path.dirname(path)
        self.paths = {path: None}
        self.problems: list[Problem] = []
        self.blocks: list[Block] = []
        self.bibliographies: list[Named] = []
        self.also_listed: list[Named] = []
        self._included: set[str] = set()

    def read(self, path: str) -> TextFile | Unreadable:
        self.paths[path] = None
        file = self.files.read(path)
        if isinstance(file, TextFile) and len(file.text) > MAX_CHARACTERS:
            return Unreadable(path, "too-large", f"is over the limit of {MAX_CHARACTERS:,} characters. Split it.")
        return file

    def find(self, named: Named, suffixes: Sequence[str], *, is_needed: bool = True) -> TextFile | None:
        """TeX counts a name from the main file, and Markdown from the one that has it; both are tried."""
        folders = dict.fromkeys((self.folder, os.path.dirname(named.location.source.path)))
        names = [named.name + suffix for suffix in suffixes if not named.name.endswith(suffix)] + [named.name]
        failures = []
        for path in (os.path.abspath(os.path.join(folder, name)) for folder in folders for name in names):
            if isinstance(file := self.read(path), TextFile):
                return file
            failures.append(file)
        why = next((each for each in failures if each.cause != "missing"), failures[0])
        if is_needed:
            self.refuse(named.location, why)
        return None

    def refuse(self, location: Location, why: Unreadable) -> None:
        self.problems.append(Problem("unreadable", location, f"{os.path.basename(why.path)} {why.reason}"))

    def take(self, outline: Outline) -> None:
        self.problems += outline.problems
        self.bibliographies += outline.bibliographies
        self.also_listed += outline.also_listed

    def include(
        self, file: TextFile, read: Callable[[TextFile], Outline], suffixes: Sequence[str], within: tuple[str, ...] = ()
    ) -> None:
        within = (*within, file.path)
        self._included.add(file.path)
        outline = file.derive(read)
        self.take(outline)
        for part in outline.parts:
            if isinstance(part, Block):
                self.blocks.append(part)
            elif not part.name.endswith(_DRAWINGS) and (other := self.find(part, suffixes)):
                if reason := self._obstacle(other.path, within):
                    self.refuse(part.location, Unreadable(other.path, "too-large", reason))
                elif other.path not in self._included:
                    self.include(other, read, suffixes, within)

    def _obstacle(self, path: str, within: tuple[str, ...]) -> str | None:
        if not path.lower().endswith(_TEXTS):  # a report shows all that is read, and a document may be a stranger's
            return "is not Markdown, LaTeX or plain text by its name, so it was not read. Rename it if it cites."
        if path in within:
            return "includes itself. Take this line out."
        if len(within) > MAX_INCLUDE_DEPTH:
            return f"is included more than {MAX_INCLUDE_DEPTH} files deep, so it was not read. Check it by itself."
        if len(self._included) > MAX_INCLUDED_FILES:
            return (
                f"is past the limit of {MAX_INCLUDED_FILES:,} included files, so it was not read. Check it by itself."
            )
        return None
