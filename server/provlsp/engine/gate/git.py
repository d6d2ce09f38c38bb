"""Reading a revision from git. Only plumbing is run, so the work tree, the index and hooks are left alone."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable, Iterator
from typing import NamedTuple

from provlsp.core.errors import UserError
from provlsp.core.files import ancestors, is_within, shown
from provlsp.core.limits import MAX_FILE_BYTES
from provlsp.core.wording import quoted

_GIT = ("git", "-c", "core.fsmonitor=false")
_DEEPEN = "This clone is shallow: run git fetch --unshallow, or give actions/checkout fetch-depth: 0."
_LINK = b"120000"


class _Blob(NamedTuple):
    name: str
    id: bytes
    is_link: bool


class Repository:
    """The one around `folder`. `top` is spelt as `folder` is, with links not resolved."""

    def __init__(self, folder: str) -> None:
        self.top = folder
        done = self._run("rev-parse", "--show-toplevel")
        if done.returncode:
            said = os.fsdecode(done.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
            raise UserError(f"A base needs a git repository, and git cannot use one at {shown(folder)}: {said}.")
        top = os.path.normpath(os.fsdecode(done.stdout).removesuffix("\n"))
        self.top = next((each for each in ancestors(folder) if os.path.samefile(each, top)), top)

    def fork_point(self, revision: str) -> str:
        """The commit at which HEAD left `revision`: what that has gained since is no part of this change."""
        commit = "\0" not in revision and self._answer(
            "rev-parse", "--verify", "--end-of-options", revision + "^{commit}"
        )
        fork = commit and self._answer("merge-base", commit, "HEAD")
        if fork:
            return fork
        is_shallow = self._answer("rev-parse", "--is-shallow-repository") == "true"
        if not commit:
            advice = _DEEPEN if is_shallow else "Check its spelling, or fetch it."
            raise UserError(f"The base {quoted(revision)} is no commit of this repository. {advice}")
        if is_shallow:
            raise UserError(f"No commit is known that the base {quoted(revision)} and HEAD share. {_DEEPEN}")
        return commit

    def paths(self, commit: str | None = None) -> list[str]:
        """A commit's files, as the work tree would have them. By default, those that are committed or would be."""
        asked = ("ls-tree", "-r", "--name-only", commit) if commit else ("ls-files", "-co", "--exclude-standard")
        names = self._output(asked[0], "-z", *asked[1:]).split(b"\0")
        return [os.path.normpath(os.path.join(self.top, os.fsdecode(name))) for name in names if name]

    def export(self, commit: str, folder: str, is_wanted: Callable[[str], bool]) -> list[str]:
        """Write the commit's wanted files into `folder`, as they are stored, and return their paths."""
        os.mkdir(os.path.join(folder, ".git"))  # discovery takes it for the top of a repository
        blobs = [each for each in self._blobs(commit) if is_wanted(each.name)]
        # Links come last, so that nothing is written through one.
        blobs.sort(key=lambda each: each.is_link)
        written = []
        for blob, data in zip(blobs, self._contents(blobs), strict=True):
            path = os.path.normpath(os.path.join(folder, blob.name))
            target = os.path.join(os.path.dirname(path), os.fsdecode(data)) if blob.is_link else path
            if all(is_within(os.path.realpath(each), folder) for each in (path, target)) and not os.path.lexists(path):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                if blob.is_link and os.name != "nt":
                    os.symlink(os.fsdecode(data), path)
                else:
                    with open(path, "wb") as file:
                        file.write(data)
                written.append(path)
        return written

    def _blobs(self, commit: str) -> Iterator[_Blob]:
        for line in filter(None, self._output("ls-tree", "-r", "-z", "--long", commit).split(b"\0")):
            facts, _, name = line.partition(b"\t")
            mode, kind, blob, size = facts.split()
            if kind == b"blob" and (not size.isdigit() or int(size) <= MAX_FILE_BYTES):
                yield _Blob(os.fsdecode(name), blob, mode == _LINK)

    def _contents(self, blobs: list[_Blob]) -> Iterator[bytes]:
        pipe = subprocess.PIPE
        with subprocess.Popen(
            [*_GIT, "cat-file", "--batch"], cwd=self.top, stdin=pipe, stdout=pipe, stderr=pipe
        ) as git:
            assert git.stdin
            assert git.stdout
            for blob in blobs:
                git.stdin.write(blob.id + b"\n")
                git.stdin.flush()
                header = git.stdout.readline().split()
                if len(header) != 3:
                    raise UserError(f"git does not have {blob.name} as it was at the base. Fetch that commit whole.")
                yield git.stdout.read(int(header[2]) + 1)[:-1]

    def _answer(self, *words: str) -> str:
        done = self._run(*words)
        return "" if done.returncode else os.fsdecode(done.stdout).strip()

    def _output(self, *words: str) -> bytes:
        done = self._run(*words)
        if done.returncode:
            raise UserError(f"git {words[0]} failed: {os.fsdecode(done.stderr).strip()}")
        return done.stdout

    def _run(self, *words: str) -> subprocess.CompletedProcess[bytes]:
        try:
            return subprocess.run(
                [*_GIT, *words], cwd=self.top, stdin=subprocess.DEVNULL, capture_output=True, check=False
            )
        except FileNotFoundError as error:
            raise UserError("A base is read with git, which is not installed. Install it.") from error
