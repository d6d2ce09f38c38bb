import sys

import pytest

from provlsp.core.extras import install_command, is_installed, missing_extra, requirement

CHECKOUT = {"url": "https://git.example/provlsp.git", "vcs_info": {"vcs": "git", "commit_id": "abc123"}}


@pytest.mark.parametrize(
    ("origin", "words"),
    [
        ({}, ["path/to/provlsp[ocr]"]),
        (CHECKOUT | {"url": "file:///src/provlsp"}, ["provlsp[ocr] @ git+file://localhost/src/provlsp@abc123"]),
        ({"url": "file:///src/provlsp", "dir_info": {}}, ["provlsp[ocr] @ file:///src/provlsp"]),
        (CHECKOUT, ["provlsp[ocr] @ git+https://git.example/provlsp.git@abc123"]),
    ],
)
def test_an_extra_comes_from_where_provlsp_came(origin, words):
    assert requirement("ocr", origin) == words


@pytest.mark.skipif(sys.platform == "win32", reason="a POSIX path")
def test_an_editable_install_stays_editable():
    origin = {"url": "file:///my%20src/provlsp", "dir_info": {"editable": True}}
    assert requirement("model", origin) == ["--editable", "/my src/provlsp[model]"]


def test_the_command_installs_into_the_running_environment():
    assert sys.executable in install_command("ocr")
    assert missing_extra("ocr").endswith(install_command("ocr"))
    assert is_installed("json")
    assert not is_installed("json", "no_such_module")
