"""The store: records by folder and key, and texts by digest. It is `.provlsp/`, or memory where nothing is kept."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from provlsp.core.errors import UserError
from provlsp.core.files import Files, Kind, Unreadable, read_bytes, shown
from provlsp.documents.layout import SOURCES, STORE, TEXTS
from provlsp.documents.model.records import Damage, digest_of, file_name, parsed, spelt
from provlsp.documents.model.stored import Stored, read_stored

if TYPE_CHECKING:
    from provlsp.documents.model.texts import Text

T = TypeVar("T")
Reader = Callable[[dict[str, Any]], T]

_LINKED = "is a symbolic link or not a regular file"
_ATTRIBUTES = b"# Each text is named by its hash, so no tool may change one.\ntexts/** -text linguist-generated\n"


class Store(ABC):
    @abstractmethod
    def record(self, folder: str, key: str, read: Reader[T]) -> T | Damage | None:
        """`read` is a module-level function, since its results are kept under it."""

    @abstractmethod
    def put(self, folder: str, key: str, values: Mapping[str, Any], text: bytes = b"") -> None:
        """Write a record, after the text that it names. A check sees it through a new `Files`."""

    @abstractmethod
    def find_text(self, digest: str) -> str | Damage | None:
        """The path of an intact text, which is empty in memory. None where texts are kept out, and it is not here."""

    @abstractmethod
    def _load(self, digest: str) -> bytes: ...

    def reading(self, key: str) -> Stored | Damage | None:
        return self.record(SOURCES, key, read_stored)

    def text(self, digest: str) -> Text:
        """For a digest that `find_text` has found."""
        from provlsp.documents.model.texts import RECENT

        return RECENT.get(digest, lambda: self._load(digest).decode(errors="replace").replace("\r\n", "\n"))


class MemoryStore(Store):
    def __init__(self) -> None:
        self._records: dict[tuple[str, str], bytes] = {}
        self._texts: dict[str, bytes] = {}

    def record(self, folder: str, key: str, read: Reader[T]) -> T | Damage | None:
        data = self._records.get((folder, key))
        return None if data is None else parsed(data, file_name(key), read)

    def put(self, folder: str, key: str, values: Mapping[str, Any], text: bytes = b"") -> None:
        if text:
            self._texts[digest_of(text)] = text
        self._records[folder, key] = spelt(key, values)

    def find_text(self, digest: str) -> str | None:
        return "" if digest in self._texts else None

    def _load(self, digest: str) -> bytes:
        return self._texts[digest]


class DiskStore(Store):
    """As saved: an unsaved buffer is no evidence. Without `holds_texts`, the texts lie in the user's cache."""

    def __init__(self, files: Files, root: str, *, holds_texts: bool = True) -> None:
        self.files = files
        self.root = root
        self.folder = os.path.join(root, STORE)
        self.holds_texts = holds_texts
        self._listings: dict[str, Mapping[str, Kind] | Damage] = {}

    def path(self, folder: str, key: str) -> str:
        return os.path.join(self.folder, folder, file_name(key))

    def record(self, folder: str, key: str, read: Reader[T]) -> T | Damage | None:
        return self._record(folder, file_name(key), read)

    def records(self, folder: str, read: Reader[T], start: str = "") -> Iterator[T | Damage]:
        names = self.names(folder)
        if isinstance(names, Damage):
            yield names
            return
        for name in sorted(name for name in names if name.startswith(start)):
            if name.endswith(".json") and (found := self._record(folder, name, read)) is not None:
                yield found

    def names(self, folder: str) -> Mapping[str, Kind] | Damage:
        if folder not in self._listings:
            path = os.path.join(self.folder, folder)
            link = self.files.link_between(self.root, path)
            names = Damage(link, _LINKED) if link else self.files.listing(path)
            if isinstance(names, Unreadable):
                self._listings[folder] = {} if names.cause == "missing" else _damage(names)
            else:
                self._listings[folder] = names
        return self._listings[folder]

    def find_text(self, digest: str) -> str | Damage | None:
        path = self._file(TEXTS, f"{digest}.txt")
        if isinstance(path, str):
            found = self.files.summarise(path, digest_of)
            if isinstance(found, Unreadable):
                return _damage(found)
            return path if found == digest else Damage(path, "was changed after it was written")
        if path is None and self.holds_texts:
            return Damage(self.text_path(digest), "is missing")
        return path or self._in_cache(digest)

    def _in_cache(self, digest: str) -> str | None:
        """Read directly: the cache is provlsp's own, and outside any folder that `files` may be kept to."""
        path, intact = self.text_path(digest), self.files.disk.until_changed
        if path not in intact and isinstance(data := read_bytes(path), bytes) and digest_of(data) == digest:
            intact[path] = True
        return path if path in intact else None

    def text_path(self, digest: str) -> str:
        """Where a new text goes."""
        if self.holds_texts:
            return os.path.join(self.folder, TEXTS, f"{digest}.txt")
        from platformdirs import user_cache_dir

        return os.path.join(user_cache_dir("provlsp"), TEXTS, f"{digest}.txt")

    def put(self, folder: str, key: str, values: Mapping[str, Any], text: bytes = b"") -> None:
        texts = [(self.text_path(digest_of(text)), text)] if text else []
        path = self.path(folder, key)
        # A first record replaces nothing. If a power cut spoils it, the checksum shows that, and it is fetched again.
        self.write([*texts, (path, spelt(key, values))], durable=os.path.lexists(path))

    def write(self, contents: Sequence[tuple[str, bytes]], *, durable: bool = True) -> None:
        from provlsp.core.writing import Write, locked, write_all

        for folder in (self.folder, *(os.path.dirname(path) for path, _ in contents)):
            if os.path.islink(folder):
                raise UserError(f"{shown(folder)} is a symbolic link, so nothing is written there. Make it a folder.")
        with locked(self.root):
            attributes = os.path.join(self.folder, ".gitattributes")
            found = read_bytes(attributes)
            # It has no checksum. A power cut leaves it empty, or full of zeros.
            if not (found.strip(b"\0") if isinstance(found, bytes) else os.path.isdir(self.folder)):
                contents = [(attributes, _ATTRIBUTES), *contents]
            write_all([Write(path, data) for path, data in contents if read_bytes(path) != data], durable=durable)

    def _record(self, folder: str, name: str, read: Reader[T]) -> T | Damage | None:
        path = self._file(folder, name)
        if not isinstance(path, str):
            return path
        found: T | Damage | Unreadable = self.files.summarise(path, parsed, path, read)
        return _damage(found) if isinstance(found, Unreadable) else found

    def _file(self, folder: str, name: str) -> str | Damage | None:
        names = self.names(folder)
        if isinstance(names, Damage):
            return names
        path = f"{self.folder}{os.sep}{folder}{os.sep}{name}"
        return None if name not in names else path if names[name] == "file" else Damage(path, _LINKED)

    def _load(self, digest: str) -> bytes:
        path = self.find_text(digest)
        data = read_bytes(path) if isinstance(path, str) else None
        if not isinstance(data, bytes) or digest_of(data) != digest:
            raise UserError(f"{shown(self.text_path(digest))} was changed after it was written. Delete it.")
        return data


def _damage(file: Unreadable) -> Damage:
    return Damage(file.path, file.reason.partition(". ")[0])
