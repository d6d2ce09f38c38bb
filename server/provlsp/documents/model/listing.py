"""Which documents were verified, and which store is theirs."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from provlsp.core.files import Files, ancestors, is_within, repository_top
from provlsp.documents.layout import DOCUMENTS, STORE
from provlsp.documents.model.records import Damage
from provlsp.documents.model.store import DiskStore


class Listed(NamedTuple):
    """A verified document, with the bibliographies that were named for it. The paths are absolute."""

    path: str
    bibliographies: tuple[str, ...] = ()


def listed_in(store: DiskStore) -> Iterator[Listed | Damage]:
    for found in store.records(DOCUMENTS, _read):
        if isinstance(found, Damage):
            yield found
        elif is_within((listed := _absolute(store.root, found)).path, store.root):
            yield listed
        else:
            yield Damage(store.path(DOCUMENTS, found.path), "names a document outside its folder")


def listing_of(store: DiskStore, path: str) -> Listed | None:
    found = store.record(DOCUMENTS, _relative(store.root, path), _read)
    return _absolute(store.root, found) if isinstance(found, Listed) else None


def add_to_list(store: DiskStore, path: str, bibliographies: Sequence[str]) -> None:
    named = [_relative(store.root, each) for each in bibliographies]
    store.put(DOCUMENTS, _relative(store.root, path), {"bibliographies": named} if named else {})


def root_for(files: Files, settings_folder: str | None, path: str) -> str:
    """The folder whose store has this document's evidence, or is to have it.

    A store that lists the document stays its own, even if a repository or settings are later made around it.
    """
    folders = list(ancestors(os.path.dirname(path)))
    for folder in folders:
        if files.exists(os.path.join(folder, STORE)) and listing_of(DiskStore(files, folder), path):
            return folder
    tops = (settings_folder, repository_top(files, folders[0]))
    return next((each for each in folders if each in tops), folders[0])


def _read(record: dict[str, Any]) -> Listed:
    return Listed(record["key"], tuple(map(str, record.get("bibliographies", ()))))


def _relative(root: str, path: str) -> str:
    try:
        return os.path.relpath(path, root).replace(os.sep, "/")
    except ValueError:  # on another drive
        return path


def _absolute(root: str, listed: Listed) -> Listed:
    path, *others = (os.path.normpath(os.path.join(root, each)) for each in (listed.path, *listed.bibliographies))
    return Listed(path, tuple(others))
