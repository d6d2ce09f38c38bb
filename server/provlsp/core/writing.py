"""The one writer: under a lock, through a temporary file and a rename, so a reader sees all of a write or none."""

from __future__ import annotations

import hashlib
import os
import re
import signal
import stat
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from provlsp.core.errors import UserError
from provlsp.core.files import Unreadable, read_bytes, shown
from provlsp.core.text import TextFile

_LOCK_WAIT_SECONDS = 60
_TEMPORARY = re.compile(r"\.(.{1,40})\.[0-9a-f]{12}\.tmp")
# No write takes this long, so an older temporary file was left by one that was killed.
_ABANDONED_SECONDS = 600
_swept: dict[str, float] = {}


class Write(NamedTuple):
    """`expected` is what the file must still hold; `fresh` demands that nothing else is there yet."""

    path: str
    data: bytes | Iterator[bytes]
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


def write_all(writes: Sequence[Write], *, durable: bool = True) -> None:
    """Write every file in full beside its target, then rename them in order. Call it inside `locked`.

    A refusal, a full disk or Ctrl-C before the renames changes nothing. Put the file that refers to the others last.
    Unless it is `durable`, it does not wait for the disk, so a power cut can leave the files empty.
    """
    staged: list[str] = []
    path = ""
    with _postponing("SIGTERM", "SIGHUP"):
        try:
            _sweep(writes)
            for write in writes:
                path = write.path
                _stage(write, staged, durable)
            for write in writes:
                _refuse_if_changed(write)
            with _postponing("SIGINT"):
                for temporary, write in zip(staged, writes, strict=True):
                    path = write.path
                    os.replace(temporary, path)
        except OSError as error:
            raise UserError(f"{shown(path)} cannot be written ({error.strerror}). Mend that and try again.") from error
        finally:
            _remove(staged)


@contextmanager
def _postponing(*names: str) -> Iterator[None]:
    """Signals that would part files which belong together take effect afterwards. Only the main thread may ask."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in names if is_main and hasattr(signal, name)]
    arrived: list[int] = []
    handlers = {number: signal.signal(number, lambda number, _: arrived.append(number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
        for number in arrived:
            signal.raise_signal(number)


def _sweep(writes: Sequence[Write]) -> None:
    """Remove what a killed writer left. A folder is listed once in a while, and not for each of a thousand files."""
    now, targets = time.time(), {(os.path.dirname(path), os.path.basename(path)[:40]) for path, *_ in writes}
    for folder in {folder for folder, _ in targets if now - _swept.get(folder, 0) > _ABANDONED_SECONDS}:
        _swept[folder] = now
        with suppress(OSError), os.scandir(folder or ".") as entries:
            _remove(
                entry.path
                for entry in entries
                if (found := _TEMPORARY.fullmatch(entry.name))
                and ((folder, found[1]) in targets or now - entry.stat().st_mtime > _ABANDONED_SECONDS)
            )


def _stage(write: Write, staged: list[str], durable: bool) -> None:
    folder, name = os.path.split(write.path)
    exists = os.path.lexists(write.path)
    if exists and not stat.S_ISREG(os.lstat(write.path).st_mode):
        raise UserError(f"{shown(write.path)} is a link or not a regular file, so it is not written. Replace it.")
    # A rename would replace it all the same, since only the folder's permissions count for that.
    if exists and not (os.stat(write.path).st_mode & 0o222 and os.access(write.path, os.W_OK)):
        raise UserError(f"{shown(write.path)} is read-only, so nothing was written. Make it writable and try again.")
    os.makedirs(folder or ".", exist_ok=True)
    temporary = os.path.join(folder, f".{name[:40]}.{os.urandom(6).hex()}.tmp")
    staged.append(temporary)
    with open(temporary, "xb") as file:
        file.writelines(write.data if isinstance(write.data, Iterator) else [write.data])
        if durable:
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
