"""`check`, which imports no more than the command does."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from provlsp.api.results import CheckResult
from provlsp.core.errors import UserError
from provlsp.core.remedies import reworded
from provlsp.engine.workspace import Workspace
from provlsp.operations import check as checking

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]


def names_of(paths: Paths) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


@contextmanager
def errors_reworded() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(reworded(str(error), "python")) from None


def check(paths: Paths = ".", *, strict: bool = False, fix: bool = False) -> CheckResult:
    """Check every verified document, library, manifest and pack under the paths, offline.

    Raises `UserError` if there is nothing to check.
    """
    if not (names := names_of(paths)):
        raise UserError("No path is given. Name a file or a folder.")
    with errors_reworded():
        result = checking.check(Workspace.of_paths(names), names, fix=fix, strict=strict)
    return CheckResult(result.ok, result.summary(), result.to_json())


async def check_async(paths: Paths = ".", *, strict: bool = False, fix: bool = False) -> CheckResult:
    """`check`, on another thread."""
    import asyncio

    return await asyncio.to_thread(check, paths, strict=strict, fix=fix)
