"""Taking out of a store the texts that should not be in it."""

from __future__ import annotations

import os
from contextlib import suppress

from provlsp.core.files import read_bytes
from provlsp.core.writing import locked
from provlsp.documents.layout import SOURCES, TEXTS
from provlsp.documents.model.records import Damage
from provlsp.documents.model.store import DiskStore
from provlsp.documents.model.stored import Stored, read_stored


def tidy(store: DiskStore) -> None:
    """A text goes once no record names it, and moves to the cache if the settings keep texts out.

    `store` must not have been read from yet: another command may have written to it meanwhile.
    """
    with locked(store.root):
        names, records = store.names(TEXTS), list(store.records(SOURCES, read_stored))
        # A damaged record may name any of them.
        if isinstance(names, Damage) or any(isinstance(each, Damage) for each in records):
            return
        digests = {name.removesuffix(".txt") for name, kind in names.items() if kind == "file" and len(name) == 68}
        used = {each.digest for each in records if isinstance(each, Stored)}
        for digest in digests - used:
            _remove(store, digest)
    for digest in () if store.holds_texts else digests & used:
        if isinstance(path := store.find_text(digest), str) and isinstance(text := read_bytes(path), bytes):
            store.write([(store.text_path(digest), text)])
        _remove(store, digest)


def _remove(store: DiskStore, digest: str) -> None:
    with suppress(OSError):
        os.unlink(os.path.join(store.folder, TEXTS, f"{digest}.txt"))
