"""A scratch git repository, and the gate run on it in this process."""

import asyncio
import subprocess

from provlsp.core.policy import Policy
from provlsp.operations.disk import DiskHost
from provlsp.operations.gate import OPERATION, Params
from tests.support.project import write_files

LOCAL = DiskHost(Policy(private_network=True, browser=False))


def git(root, *words):
    author = ["-c", "user.name=Test", "-c", "user.email=test@tram.example", "-c", "commit.gpgsign=false"]
    done = subprocess.run(["git", *author, *map(str, words)], cwd=root, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit_all(root, files=None):
    write_files(root, files or {})
    for words in (["init", "-b", "main"], ["add", "-A"], ["commit", "--allow-empty", "-m", "Add the files"]):
        git(root, *words)


def gated(root, files=None, *paths, **params):
    """Write the files, deleting those that are None, and run the gate."""
    for name, content in (files or {}).items():
        if content is None:
            (root / name).unlink()
        else:
            write_files(root, {name: content})
    return asyncio.run(OPERATION(Params([str(root / each) for each in paths or ["."]], **params), LOCAL))


def weakenings(root, files=None, *paths, base="HEAD"):
    findings = gated(root, files, *paths, base=base).results.findings
    assert not [each.message for each in findings if each.rule == "internal-error"]
    return [each.message for each in findings if each.rule == "evidence-weakened"]


def assert_weakened(found, expected):
    """`expected` is part of the one finding's message, or None for no finding."""
    assert [expected in each for each in found] == [True] if expected else found == [], found
