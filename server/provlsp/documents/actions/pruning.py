"""Taking out of a store the sources that no verified document cites."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from provlsp.core.files import Files
from provlsp.core.text import TextFile
from provlsp.core.writing import locked
from provlsp.documents.layout import SOURCES
from provlsp.documents.model.listing import Listed, listed_in
from provlsp.documents.model.records import Damage, file_name
from provlsp.documents.model.store import DiskStore
from provlsp.documents.model.stored import key_of, read_stored
from provlsp.prose.model import Document
from provlsp.prose.reader import read_document


def drop_uncited(root: str, documents: Sequence[Document], editing: Files) -> None:
    """`documents` were just verified. What a document cites either as saved or as it is in `editing` stays.

    Nothing goes while any citation is unresolved, since it may be of any source.
    """
    with locked(root):
        store, cited = DiskStore(Files(), root), _keys(documents)
        names = store.names(SOURCES)
        if isinstance(names, Damage) or names.keys() <= set(map(file_name, cited)):
            return
        versions = [documents, every_document(store)]
        if editing.buffers:
            versions.append(every_document(DiskStore(Files(buffers=editing.buffers), root)))
        for version in versions:
            if version is None or any(document.problems for document in version):
                return
            cited |= _keys(version)
        for key in list(store.records(SOURCES, _key_if_fetched)):
            if isinstance(key, str) and key not in cited:
                with suppress(OSError):
                    os.unlink(store.path(SOURCES, key))


def every_document(store: DiskStore) -> list[Document] | None:
    """None if one cannot be read whole, since it may rest on any record."""
    documents = []
    for listed in listed_in(store):
        if not isinstance(listed, Listed) or not all(
            isinstance(store.files.read(each), TextFile) for each in listed.bibliographies
        ):
            return None
        document = read_document(store.files, listed.path, listed.bibliographies)
        if not isinstance(document, Document) or any(kind == "unreadable" for kind, *_ in document.problems):
            return None
        documents.append(document)
    return documents


def _keys(documents: Iterable[Document]) -> set[str]:
    return {key for document in documents for source in document.sources if (key := key_of(source))}


def _key_if_fetched(record: dict[str, Any]) -> str | None:
    """None for a copy that the user saved, which no later run could get back."""
    return None if read_stored(record).how.route == "saved" else record["key"]
