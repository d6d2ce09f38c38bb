import os
import subprocess
import sys

import pytest

from provlsp.core.errors import UserError
from provlsp.core.files import Files
from provlsp.core.writing import Write, write_all
from tests.support.project import read_tree, write_files


def test_a_file_changed_since_it_was_read_stops_every_write(tmp_path):
    write_files(tmp_path, {"a": "one"})
    source = Files().require(str(tmp_path / "a"))
    write_files(tmp_path, {"a": "two"})
    with pytest.raises(UserError, match="changed after it was read"):
        write_all([Write.creating(str(tmp_path / "b"), "new"), Write.updating(source, "three")])
    assert read_tree(tmp_path) == {"a": b"two"}


def test_nothing_is_created_over_a_file_or_written_through_a_link(tmp_path):
    write_files(tmp_path, {"a": "one"})
    (tmp_path / "link").symlink_to("a")
    with pytest.raises(UserError, match="already exists"):
        write_all([Write.creating(str(tmp_path / "a"), "new")])
    with pytest.raises(UserError, match="is a link"):
        write_all([Write.replacing(str(tmp_path / "link"), "new")])
    assert read_tree(tmp_path) == {"a": b"one", "link": b"one"}


def test_an_interrupt_leaves_no_half_written_file(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    write_files(tmp_path, {"a": "one"})
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_all([Write.replacing(str(tmp_path / "a"), "two")])
    assert read_tree(tmp_path) == {"a": b"one"}


def test_permissions_are_kept(tmp_path):
    write_files(tmp_path, {"a": "one"})
    (tmp_path / "a").chmod(0o640)
    write_all([Write.replacing(str(tmp_path / "a"), "two")])
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o640


def test_a_read_only_file_stops_every_write(tmp_path):
    write_files(tmp_path, {"a": "one"})
    (tmp_path / "a").chmod(0o444)
    with pytest.raises(UserError, match="is read-only"):
        write_all([Write.creating(str(tmp_path / "b"), "new"), Write.replacing(str(tmp_path / "a"), "two")])
    assert read_tree(tmp_path) == {"a": b"one"}


KILLED_BETWEEN_RENAMES = """
import os, signal, sys
from provlsp.core.writing import Write, write_all
rename = os.replace
os.replace = lambda *paths: (rename(*paths), signal.raise_signal(getattr(signal, sys.argv[1])))
write_all([Write.replacing(os.path.abspath(name), "new") for name in "ab"])
"""


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_waits_until_every_file_is_in_place(tmp_path, name):
    write_files(tmp_path, {"a": "old", "b": "old"})
    done = subprocess.run(
        [sys.executable, "-c", KILLED_BETWEEN_RENAMES, name], cwd=tmp_path, capture_output=True, check=False
    )
    assert done.returncode != 0
    assert read_tree(tmp_path) == {"a": b"new", "b": b"new"}


def test_what_a_killed_writer_left_is_removed_by_the_next(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED_BETWEEN_RENAMES, "SIGKILL"], cwd=tmp_path, check=False)
    assert [name.endswith(".tmp") for name in sorted(read_tree(tmp_path))] == [True, False]
    write_files(tmp_path, {".notes.tmp": "mine"})
    write_all([Write.replacing(str(tmp_path / name), "newer") for name in "ab"])
    assert read_tree(tmp_path) == {"a": b"newer", "b": b"newer", ".notes.tmp": b"mine"}
