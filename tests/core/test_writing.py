import os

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
