"""The documents of a folder that has a store or settings."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from provlsp.core.files import ancestors, is_within, shown
from provlsp.core.format import Search
from provlsp.core.project import Project
from provlsp.core.wording import quoted
from provlsp.documents.layout import STORE, SUFFIXES
from provlsp.documents.model.listing import Listed, listed_in, listing_of, root_for
from provlsp.documents.model.records import Damage
from provlsp.documents.model.store import DiskStore
from provlsp.documents.project import DamagedListing, DocumentProject

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def documents_of(search: Search, folder: str) -> Iterator[Project]:
    files = search.files
    for listed in listed_in(DiskStore(files, folder)) if files.exists(os.path.join(folder, STORE)) else ():
        if isinstance(listed, Damage):
            yield DamagedListing(folder, listed)
        elif not _is_ignored(search, listed.path) and root_for(files, None, listed.path) == folder:
            yield DocumentProject(files, folder, listed)
    settings = search.settings(folder)
    if settings.documents.globs and settings.source and os.path.dirname(settings.source.path) == folder:
        for path in set(_named_by(search, folder, settings.documents.globs)):
            root = root_for(files, folder, path)
            yield DocumentProject(files, root, listing_of(DiskStore(files, root), path) or Listed(path))


def idle_globs(search: Search, folder: str) -> Iterator[str]:
    """A misspelt glob would otherwise leave its documents unchecked without a word."""
    settings = search.settings(folder)
    if settings.source and os.path.dirname(settings.source.path) == folder:
        for glob in settings.documents.globs:
            if not glob.startswith("!") and not any(_named_by(search, folder, (glob,))):
                yield (
                    f"{shown(settings.source.path)}: {quoted(glob)} in documents matches no document that is not "
                    "ignored. Correct it, or remove it."
                )


def _is_ignored(search: Search, path: str) -> bool:
    """Whether a walk came by and passed it over."""
    folder, name = os.path.split(path)
    if (
        path in search.named
        or path in search.walked
        or name in search.walked.get(folder, ())
        or not search.files.exists(path)
    ):
        return False
    return any(each in search.walked for each in ancestors(folder))


def _named_by(search: Search, top: str, globs: tuple[str, ...]) -> Iterator[str]:
    walked = (
        os.path.join(folder, name)
        for folder, names in search.walked.items()
        if is_within(folder, top)
        for name in names
    )
    named = (path for path in search.named if is_within(path, top) and path not in search.walked)
    return (path for path in chain(walked, named) if _matches(globs, path[len(top) :]))


@lru_cache(maxsize=65536)
def _matches(globs: tuple[str, ...], relative: str) -> bool:
    lower, parts = relative.lower(), relative.strip(os.sep).split(os.sep)
    # Few JSON files are bibliographies, so a whole folder does not stand for those in it.
    if lower.endswith(".json") and not any(glob.lower().endswith(".json") for glob in globs):
        return False
    return lower.endswith(SUFFIXES) and STORE not in parts and _compiled(globs).match_file("/".join(parts))


@lru_cache(maxsize=16)
def _compiled(globs: tuple[str, ...]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(globs)
