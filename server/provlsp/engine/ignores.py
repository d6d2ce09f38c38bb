"""Which paths discovery passes over: `.gitignore` files and the `exclude` setting."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from provlsp.core.files import Files, ancestors, is_within, repository_top
from provlsp.core.text import TextFile, split_lines
from provlsp.engine.settings import find_settings, settings_in

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Patterns(NamedTuple):
    """Patterns in git's syntax, relative to `folder`."""

    folder: str
    lines: tuple[str, ...]

    def verdict(self, path: str, *, is_folder: bool) -> bool | None:
        """True if ignored, False if taken back in by a `!` pattern, None if no pattern applies."""
        relative = path[len(self.folder) :].replace(os.sep, "/").lstrip("/")
        if not relative or not is_within(path, self.folder):
            return None
        # Most patterns cannot apply to most paths, and importing pathspec doubles the time of a small check.
        if not any(piece in relative for piece in _needed_pieces(self.lines)):
            return None
        return _compile(self.lines).check_file(relative + "/" * is_folder).include


class Ignores(NamedTuple):
    """What applies in one folder. `git` runs from the outermost file to the innermost."""

    git: tuple[Patterns, ...] = ()
    excluded: Patterns | None = None

    def hides(self, path: str, *, is_folder: bool) -> bool:
        if self.excluded and self.excluded.verdict(path, is_folder=is_folder):
            return True
        for patterns in reversed(self.git):
            if (verdict := patterns.verdict(path, is_folder=is_folder)) is not None:
                return verdict
        return False

    def entering(self, files: Files, folder: str, names: Iterable[str]) -> "Ignores":
        """Add what the files of `folder` say."""
        git, excluded = self
        if ".git" in names:
            git = _git_patterns(files, folder, os.path.join(".git", "info", "exclude"))
        if ".gitignore" in names:
            git += _git_patterns(files, folder, ".gitignore")
        if ("provlsp.toml" in names or "pyproject.toml" in names) and (found := settings_in(files, folder)):
            excluded = Patterns(folder, found.settings.exclude) if found.settings.exclude else None
        return Ignores(git, excluded)


def ignores_above(files: Files, root: str) -> Ignores:
    """What outer folders say about `root`'s content. Patterns that hide `root` itself yield to its being asked for."""
    above = list(ancestors(root))
    top = above.index(repository_top(files, root) or root)
    git: tuple[Patterns, ...] = ()
    if top:
        git = _git_patterns(files, above[top], os.path.join(".git", "info", "exclude"))
    for folder in above[top:0:-1]:
        git += _git_patterns(files, folder, ".gitignore")
    excluded = _exclusions(files, root)
    return Ignores(
        tuple(patterns for patterns in git if not patterns.verdict(root, is_folder=True)),
        None if excluded and excluded.verdict(root, is_folder=True) else excluded,
    )


def is_excluded(files: Files, path: str) -> bool:
    excluded = _exclusions(files, os.path.dirname(path))
    return bool(excluded and excluded.verdict(path, is_folder=False))


def _exclusions(files: Files, folder: str) -> Patterns | None:
    settings = find_settings(files, folder).settings
    if settings.source and settings.exclude:
        return Patterns(os.path.dirname(settings.source.path), settings.exclude)
    return None


def _git_patterns(files: Files, folder: str, name: str) -> tuple[Patterns, ...]:
    source = files.read(os.path.join(folder, name))
    lines = source.derive(_pattern_lines) if isinstance(source, TextFile) else ()
    return (Patterns(folder, lines),) if lines else ()


def _pattern_lines(source: TextFile) -> tuple[str, ...]:
    return tuple(line.rstrip("\r\n") for line in split_lines(source.text) if line.strip() and line[0] != "#")


@lru_cache(maxsize=1024)
def _needed_pieces(lines: tuple[str, ...]) -> frozenset[str]:
    """For each pattern, text that every path which it matches must hold."""
    plain = (line.strip().removeprefix("!").partition("[")[0].partition("\\")[0] for line in lines)
    return frozenset(max(each.replace("?", "/").replace("*", "/").split("/"), key=len) for each in plain)


@lru_cache(maxsize=1024)
def _compile(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    import re

    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        with suppress(ValueError, re.error):  # git, too, passes over a malformed pattern
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return GitIgnoreSpec(patterns)
