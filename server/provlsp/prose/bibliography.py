"""The entries that a document's keys may name, and the files that they are sought in."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from provlsp.core.files import Unreadable, repository_top
from provlsp.core.text import TextFile
from provlsp.prose.front_matter import read_settings
from provlsp.prose.gathering import Gathering
from provlsp.prose.model import Problem, Source
from provlsp.prose.outline import Outline

_PROJECT_FILES = ("_quarto.yml", "_config.yml", "myst.yml", "index.Rmd")
_HIGHEST_PROJECT = 4


class Entries(NamedTuple):
    """One file's. An entry is worked out when it is asked for, since a paper cites few of a shared file's."""

    keys: dict[str, Callable[[], Source]]
    #: Entries whose key an earlier one has.
    repeated: list[Callable[[], Source]]
    problems: list[Problem]

    def all(self) -> Iterator[Source]:
        return (make() for make in dict.fromkeys((*self.keys.values(), *self.repeated)))


def entries_of(file: TextFile) -> Entries:
    """For `TextFile.derive`."""
    if file.path.lower().endswith((".json", ".yaml", ".yml")):
        from provlsp.prose.csl import read_csl

        return Entries(*read_csl(file))
    from provlsp.prose.bibtex import read_bibtex

    return Entries(*read_bibtex(file))


class Bibliography:
    """Nothing is read until a key is asked for."""

    def __init__(self, gathering: Gathering, given: Sequence[str], own: dict[str, Source]) -> None:
        self._gathering = gathering
        self._given = given
        self._own = own
        self._files: list[TextFile] | None = None
        self.is_named = bool(given or gathering.bibliographies)

    @property
    def files(self) -> list[TextFile]:
        if self._files is None:
            self._files = list(self._find())
        return self._files

    def get(self, key: str) -> Source | None:
        if key in self._own:
            return self._own[key]
        for file in self.files:
            if make := file.derive(entries_of).keys.get(key):
                return make()
        for file in self.files:  # BibTeX ignores the case of keys
            if make := file.derive(_in_lower_case).get(key.lower()):
                return make()
        return None

    def all(self) -> Iterator[Source]:
        return (source for file in self.files for source in file.derive(entries_of).all())

    def remedy(self, key: str, has_own_list: bool) -> str:
        for file in self.files:
            keys, _, problems = file.derive(entries_of)
            if problems and not keys:
                return f"{os.path.basename(file.path)}, line {problems[0].location.line_number}: {problems[0].message}"
            for problem in problems[:50]:
                if f"{key}," in problem.location.text:
                    return f"Mend it on line {problem.location.line_number} of {os.path.basename(file.path)}."
        if self.files or has_own_list:
            names = ", ".join(os.path.basename(file.path) for file in self.files[:3]) or "the bibliography"
            return f"Add it to {names}, or correct the key."
        return "No bibliography was found. Name one in the document, or put a .bib file beside it."

    def _find(self) -> Iterator[TextFile]:
        gathering = self._gathering
        for path in self._given:
            if isinstance(file := gathering.read(os.path.abspath(path)), Unreadable):
                raise file.error()
            yield file
        named = gathering.bibliographies or ([] if self._given else self._of_the_project().bibliographies)
        for each in named:
            # IEEE's files of abbreviations come with TeX, and hold no entries.
            is_needed = not self._given and not each.name.startswith("IEEE")
            if found := gathering.find(each, () if "." in each.name[-5:] else (".bib",), is_needed=is_needed):
                yield found
        if not named and not self._given:
            yield from self._lying_in(gathering.folder) or self._lying_in(os.path.dirname(gathering.folder))

    def _lying_in(self, folder: str) -> list[TextFile]:
        names = self._gathering.files.listing(folder)
        paths = [] if isinstance(names, Unreadable) else sorted(name for name in names if name.endswith(".bib"))
        files = (self._gathering.read(os.path.join(folder, name)) for name in paths)
        return [file for file in files if isinstance(file, TextFile)]

    def _of_the_project(self) -> Outline:
        outline, folder = Outline(), self._gathering.folder
        top = repository_top(self._gathering.files, folder)
        for _ in range(_HIGHEST_PROJECT):
            for name in _PROJECT_FILES:
                if isinstance(file := self._gathering.read(os.path.join(folder, name)), TextFile):
                    read_settings(file, len(file.text), outline)
            if outline.bibliographies or folder == top:
                break
            folder = os.path.dirname(folder)
        return outline


def _in_lower_case(file: TextFile) -> dict[str, Callable[[], Source]]:
    return {key.lower(): make for key, make in file.derive(entries_of).keys.items()}
