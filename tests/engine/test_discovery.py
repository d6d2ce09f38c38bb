import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.engine.ignores import Patterns, _compile
from provlsp.engine.workspace import Workspace
from tests.support.library import HEADER, IN_ORDER, LEDGER, RECEIPT, lead, receipt
from tests.support.project import write_files

SMALL = HEADER + lead()


def anchors(root, files, *paths):
    write_files(root, files)
    return [
        os.path.relpath(project.anchor, root)
        for project in Workspace.of_paths([str(root / path) for path in paths or [""]]).projects
    ]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a/sources.md": "# Reading\n\n| Title | URL |\n| - | - |\n", "b/refs.json": ["main"]}, []),
        ({"a/Sources.md": SMALL, ".notes/sources.md": SMALL}, [".notes/sources.md", "a/Sources.md"]),
        ({"a/sources.md": "The table is gone.", "a/receipts/CLAIM-1.md": receipt()}, ["a/sources.md"]),
        ({"a/sources.md": HEADER.replace("Claim ID", "Ref") + lead()}, ["a/sources.md"]),
        ({"a/sources.md": SMALL.encode() + b"\xe9", "b/sources.md": b"caf\xe9"}, ["a/sources.md"]),
        ({"node_modules/a/sources.md": SMALL, "env/pyvenv.cfg": "", "env/sources.md": SMALL}, []),
        ({".gitignore": "/a/\n\\\n!\n", "a/sources.md": SMALL, "b/a/sources.md": SMALL}, ["b/a/sources.md"]),
        (
            {".gitignore": "sources.md", "a/.gitignore": "!sources.md", "a/sources.md": SMALL, "sources.md": SMALL},
            ["a/sources.md"],
        ),
        ({".git/info/exclude": "a", "a/sources.md": SMALL}, []),
        (
            {"provlsp.toml": 'exclude = ["old-*"]', "old-1/sources.md": SMALL, "new/sources.md": SMALL},
            ["new/sources.md"],
        ),
    ],
)
def test_what_a_folder_holds(tmp_path, files, expected):
    assert anchors(tmp_path, files) == expected


def test_outer_ignores_apply_but_yield_to_a_named_folder(tmp_path):
    files = {".git/HEAD": "", ".gitignore": "drafts\n", "pyproject.toml": "[tool.provlsp]\nexclude = ['old']"}
    files |= {f"site/{folder}/sources.md": SMALL for folder in ("drafts/a", "old/a", "new")}
    assert anchors(tmp_path, files, "site") == ["site/new/sources.md"]
    assert anchors(tmp_path, {}, "site/drafts", "site/old") == ["site/drafts/a/sources.md", "site/old/a/sources.md"]


@pytest.mark.parametrize("path", [LEDGER, RECEIPT, "plan.md", "research/library/receipts", "research"])
def test_a_file_stands_for_its_project(tmp_path, path):
    assert anchors(tmp_path, IN_ORDER | {"plan.md": "CLAIM-NO-1", "other/sources.md": SMALL}, path) == [LEDGER]
    assert [finding.rule for finding in Workspace.of_paths([str(tmp_path / path)]).check().findings] == [
        "unknown-claim"
    ]


def test_a_loop_of_links_is_not_followed(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    assert anchors(tmp_path, IN_ORDER) == [LEDGER]


def test_a_named_folder_without_a_project_is_mentioned(tmp_path):
    write_files(tmp_path, {"a/sources.md": SMALL, "b/sources.md": "| Claim ID | Amount |\n| - | - |\n| 123 | 4 |\n"})
    (note,) = Workspace.of_paths([str(tmp_path / "a"), str(tmp_path / "b")]).check().not_checked
    assert note.endswith("b holds no project and belongs to none.")


def test_a_link_to_a_folder_outside_is_named_and_can_be_checked_by_name(tmp_path):
    write_files(tmp_path, {"work/a/sources.md": SMALL, "elsewhere/deep/sources.md": SMALL, "work/.gitignore": "out/"})
    for name, target in (("site", "elsewhere"), ("out", "elsewhere"), ("alias", "work/a")):
        (tmp_path / "work" / name).symlink_to(tmp_path / target)
    (note,) = Workspace.of_paths([str(tmp_path / "work")]).check().not_checked
    assert "site is a symbolic link" in note
    both = Workspace.of_paths([str(tmp_path / "work"), str(tmp_path / "work/site")]).check()
    assert (len(both.projects), both.not_checked) == (2, [])


@given(
    st.lists(
        st.text("ab.*?/![]-\\ ", min_size=1, max_size=6).filter(lambda line: line.count("[") < 2),
        min_size=1,
        max_size=3,
    ),
    st.lists(st.text("ab.! ", min_size=1, max_size=3), min_size=1, max_size=3),
    st.booleans(),
)
def test_passing_over_patterns_that_cannot_apply_changes_no_verdict(lines, names, is_folder):
    relative = "/".join(names)
    expected = _compile(tuple(lines)).check_file(relative + "/" * is_folder).include
    assert Patterns("/top", tuple(lines)).verdict(f"/top/{relative}", is_folder=is_folder) == expected
