"""The one writer: under a lock, through a temporary file and a rename, so a reader sees all of a write or none."""

from __future__ import annotations

import hashlib
import os
import stat
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from provlsp.core.errors import UserError
from provlsp.core.files import Unreadable, read_bytes, shown
from provlsp.core.text import TextFile

_LOCK_WAIT_SECONDS = 60


class Write(NamedTuple):
    """`expected` is what the file must still hold; `fresh` demands that nothing else is there yet."""

    path: str
    data: bytes
    expected: bytes | None = None
    fresh: bool = False

    @classmethod
    def updating(cls, source: TextFile, text: str) -> Write:
        """New text for a file read from disk, in its own encoding, refused if the file has changed since."""
        return cls(source.path, source.encode(text), source.encode(source.text))

    @classmethod
    def creating(cls, path: str, text: str) -> Write:
        return cls(path, text.encode(), fresh=True)

    @classmethod
    def replacing(cls, path: str, text: str) -> Write:
        """For generated files, whose old content does not matter."""
        return cls(path, text.encode())


@contextmanager
def locked(folder: str) -> Iterator[None]:
    """Hold a folder against other provlsp writers from a read to its write. Not re-entrant; leaves no file behind."""
    with ExitStack() as held:
        if not _lock_folder_itself(folder, held):
            import filelock

            name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(folder)))).hexdigest()[:32]
            try:
                path = os.path.join(tempfile.gettempdir(), f"provlsp-{name}.lock")
                held.enter_context(filelock.FileLock(path, timeout=_LOCK_WAIT_SECONDS))
            except filelock.Timeout:
                raise _busy(folder) from None
        yield


def _lock_folder_itself(folder: str, held: ExitStack) -> bool:
    if sys.platform == "win32":
        return False
    import fcntl

    deadline = time.monotonic() + _LOCK_WAIT_SECONDS
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        held.callback(os.close, descriptor)
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return True
            time.sleep(0.02)
    except OSError:  # some network file systems cannot lock a folder
        return False
    raise _busy(folder)


def _busy(folder: str) -> UserError:
    return UserError(f"Another provlsp command is writing to {shown(folder)}. Try again when it has finished.")


def write_all(writes: Sequence[Write]) -> None:
    """Write every file in full beside its target, then rename them in order. Call it inside `locked`.

    A refusal, a full disk or Ctrl-C before the renames changes nothing. Put the file that refers to the others last.
    """
    staged: list[str] = []
    path = ""
    try:
        for write in writes:
            path = write.path
            _stage(write, staged)
        for write in writes:
            _refuse_if_changed(write)
        for temporary, write in zip(staged, writes, strict=True):
            path = write.path
            os.replace(temporary, path)
    except OSError as error:
        raise UserError(f"{shown(path)} cannot be written ({error.strerror}). Mend that and try again.") from error
    finally:
        _remove(staged)


def _stage(write: Write, staged: list[str]) -> None:
    folder, name = os.path.split(write.path)
    exists = os.path.lexists(write.path)
    if exists and not stat.S_ISREG(os.lstat(write.path).st_mode):
        raise UserError(f"{shown(write.path)} is a link or not a regular file, so it is not written. Replace it.")
    os.makedirs(folder or ".", exist_ok=True)
    temporary = os.path.join(folder, f".{name[:40]}.{os.urandom(6).hex()}.tmp")
    staged.append(temporary)
    with open(temporary, "xb") as file:
        file.write(write.data)
        file.flush()
        os.fsync(file.fileno())
    if exists:
        os.chmod(temporary, stat.S_IMODE(os.stat(write.path).st_mode))


def _refuse_if_changed(write: Write) -> None:
    if write.fresh and os.path.lexists(write.path) and read_bytes(write.path) != write.data:
        raise UserError(f"{shown(write.path)} already exists, so nothing was written.")
    if write.expected is not None:
        current = read_bytes(write.path)
        if isinstance(current, Unreadable) or current != write.expected:
            raise UserError(f"{shown(write.path)} changed after it was read, so nothing was written. Try again.")


def _remove(paths: Iterable[str]) -> None:
    for path in paths:
        with suppress(OSError):
            os.unlink(path)
