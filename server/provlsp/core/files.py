"""Reading: never blocked by a pipe, never unbounded, with unsaved buffers laid over the disk."""

import os
import stat
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from provlsp.core.catalog import UNREADABLE_FILE, UNSAFE_PATH
from provlsp.core.errors import UserError
from provlsp.core.findings import Finding
from provlsp.core.limits import MAX_FILE_BYTES
from provlsp.core.text import Location, TextFile, decode

T = TypeVar("T")
Kind = Literal["file", "folder", "link", "other"]
Stamp = tuple[int, ...]

_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_ABSENT: Stamp = ()
# A second write within one tick of the file system's clock would leave the stamp as it was, so a file read that soon
# after a write gets a stamp that matches nothing.
_TICK_NS = 30_000_000
_UNSETTLED: Stamp = (0,)


class Unreadable(NamedTuple):
    """Why a file has no text. `reason` completes a sentence that starts with the file's name."""

    path: str
    cause: Literal["missing", "not-a-file", "denied", "too-large", "undecodable"]
    reason: str

    def finding(self, location: Location | None = None, subject: str | None = None) -> Finding:
        rule = UNSAFE_PATH if self.cause == "not-a-file" else UNREADABLE_FILE
        message = f"{os.path.basename(self.path)} {self.reason}"
        return rule.at(location or TextFile(self.path, "").at(), message, subject)

    def error(self) -> UserError:
        return UserError(f"{shown(self.path)} {self.reason}")


def shown(path: str) -> str:
    """A path as output gives it: relative to the working folder, with `/`."""
    try:
        return os.path.relpath(path).replace(os.sep, "/")
    except (ValueError, OSError):  # on another drive, or the working folder is gone
        return path.replace(os.sep, "/")


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder if folder.endswith(os.sep) else folder + os.sep)


def ancestors(folder: str) -> Iterator[str]:
    """`folder`, then each folder above it."""
    while True:
        yield folder
        folder, name = os.path.split(folder)
        if not name:
            return


def _stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return _ABSENT
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _settled_stamp(path: str) -> Stamp:
    """The stamp to remember just before reading `path`."""
    stamp = _stamp(path)
    return _UNSETTLED if stamp and 0 <= time.time_ns() - stamp[1] < _TICK_NS else stamp


def read_bytes(path: str) -> bytes | Unreadable:
    try:
        descriptor = os.open(path, _OPEN_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                return _not_a_file(path)
            if status.st_size > MAX_FILE_BYTES:
                return Unreadable(path, "too-large", f"is over the limit of {MAX_FILE_BYTES >> 20} MiB. Split it.")
            data = os.read(descriptor, status.st_size)
            while len(data) < status.st_size and (more := os.read(descriptor, status.st_size - len(data))):
                data += more
            return data
        finally:
            os.close(descriptor)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return Unreadable(path, "missing", "does not exist. Check the path.")
    except OSError as error:
        if os.path.exists(path) and not os.path.isfile(path):
            return _not_a_file(path)
        return Unreadable(path, "denied", f"cannot be read ({error.strerror}). Check its permissions.")


def read_start(path: str, size: int) -> bytes:
    """Enough of a file to tell whose it is; nothing if it cannot be read."""
    try:
        with open(path, "rb", buffering=0, opener=lambda name, _: os.open(name, _OPEN_FLAGS)) as file:
            return file.read(size) if stat.S_ISREG(os.fstat(file.fileno()).st_mode) else b""
    except OSError:
        return b""


def _not_a_file(path: str) -> Unreadable:
    what = "a folder" if os.path.isdir(path) else "a pipe, socket or device"
    return Unreadable(path, "not-a-file", f"is {what}, not a regular file. Put a file in its place.")


def read_source(path: str) -> TextFile | Unreadable:
    data = read_bytes(path)
    if isinstance(data, Unreadable):
        return data
    try:
        return decode(path, data)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        if error.object[error.start] == 0:
            return Unreadable(path, "undecodable", f"holds a NUL byte on line {line}, so it is not text. Remove it.")
        place = f"byte 0x{error.object[error.start]:02X} on line {line}"
        return Unreadable(path, "undecodable", f"is not valid {error.encoding.upper()} ({place}). Save it as UTF-8.")


def _list_folder(path: str) -> dict[str, Kind] | Unreadable:
    try:
        with os.scandir(path) as entries:
            return {entry.name: _kind(entry) for entry in entries}
    except (FileNotFoundError, ValueError):
        return Unreadable(path, "missing", "does not exist. Check the path.")
    except NotADirectoryError:
        return Unreadable(path, "not-a-file", "is not a folder. Put a folder in its place.")
    except OSError as error:
        return Unreadable(path, "denied", f"cannot be listed ({error.strerror}). Check its permissions.")


def _kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_file(follow_symlinks=False):
        return "file"
    return "link" if entry.is_symlink() else "folder" if entry.is_dir() else "other"


class Disk:
    """Remembers what was read until it is told to forget. With `watched`, it can also tell what has changed."""

    def __init__(self, *, watched: bool = False) -> None:
        self._watched = watched
        # One entry holds a path's stamp and its results, so that threads can never part them.
        self._entries: dict[str, tuple[Stamp, dict[Hashable, Any]]] = {}
        # For results that rest on many files. It is replaced whenever any is forgotten, so take it before reading.
        self.until_changed: dict[Hashable, Any] = {}

    def load(self, path: str, reader: Callable[..., T], *arguments: Hashable) -> T:
        entry = self._entries.get(path)
        if entry is None:
            entry = self._entries[path] = (_settled_stamp(path) if self._watched else _ABSENT, {})
        results = entry[1]
        key = (reader, *arguments) if arguments else reader
        if key not in results:
            results[key] = reader(path, *arguments)
        result: T = results[key]
        return result

    def changed(self) -> list[str]:
        return [path for path, (stamp, _) in self._entries.copy().items() if _stamp(path) != stamp]

    def forget(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._entries.pop(path, None)
        self.until_changed = {}


def _summarise(path: str, summary: Callable[..., T], *arguments: Hashable) -> T | Unreadable:
    data = read_bytes(path)
    return data if isinstance(data, Unreadable) else summary(data, *arguments)


class Files:
    """What one check sees. Every path is absolute and normalised (`os.path.abspath`), with links not resolved."""

    def __init__(self, disk: Disk | None = None, buffers: Mapping[str, TextFile] | None = None) -> None:
        self.disk = disk or Disk()
        self.buffers = buffers or {}

    def read(self, path: str) -> TextFile | Unreadable:
        return self.buffers.get(path) or self.disk.load(path, read_source)

    def require(self, path: str) -> TextFile:
        source = self.read(path)
        if isinstance(source, Unreadable):
            raise source.error()
        return source

    def summarise(self, path: str, summary: Callable[..., T], *arguments: Hashable) -> T | Unreadable:
        """`summary(bytes on disk, *arguments)`, for files too large to keep: only the result is remembered."""
        result: T | Unreadable = self.disk.load(path, _summarise, summary, *arguments)
        return result

    def listing(self, folder: str) -> Mapping[str, Kind] | Unreadable:
        """Names in a folder, in no order, with those that exist only as buffers."""
        on_disk = self.disk.load(folder, _list_folder)
        names = [os.path.basename(path) for path in self.buffers if os.path.dirname(path) == folder]
        known = {} if isinstance(on_disk, Unreadable) else on_disk
        unsaved: dict[str, Kind] = {name: "file" for name in names if name not in known}
        return known | unsaved if unsaved else on_disk

    def kind(self, path: str) -> Kind | None:
        """What is at `path`, without following a link there. The name's case must match on every system."""
        folder, name = os.path.split(path)
        names = self.listing(folder)
        return None if isinstance(names, Unreadable) else names.get(name)

    def exists(self, path: str) -> bool:
        """Cheaper than `kind` in a large or busy folder."""
        return path in self.buffers or self.disk.load(path, os.path.lexists)

    def link_between(self, folder: str, path: str) -> str | None:
        """A symbolic link on the way from `folder` (not itself judged) down to `path`."""
        while path != folder and is_within(path, folder):
            if self.kind(path) == "link":
                return path
            path = os.path.dirname(path)
        return None

    def is_unsaved(self, path: str) -> bool:
        if path not in self.buffers:
            return False
        saved = read_source(path)
        return isinstance(saved, Unreadable) or _plain(saved.text) != _plain(self.buffers[path].text)


def repository_top(files: Files, folder: str) -> str | None:
    return next((each for each in ancestors(folder) if files.exists(os.path.join(each, ".git"))), None)


def _plain(text: str) -> str:
    # Editors even out line ends, and some add a last one, without any edit by the user.
    return text.replace("\r\n", "\n").removesuffix("\n")
