"""provlsp runs away from its checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support.project import REPOSITORY


def run(*command, folder):
    return subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True, timeout=900, check=False)


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_checks_and_reports(tmp_path, origin):
    assert run(sys.executable, "-m", "venv", "env", folder=tmp_path).returncode == 0
    programs, package = tmp_path / "env/bin", f"git+{REPOSITORY.as_uri()}"
    if origin == "wheel":
        built = run(programs / "pip", "wheel", "--no-deps", REPOSITORY, folder=tmp_path)
        assert built.returncode == 0, built.stderr
        (package,) = tmp_path.glob("provlsp-*-py3-none-any.whl")
    installed = run(programs / "pip", "install", "--no-compile", package, folder=tmp_path)
    assert installed.returncode == 0, installed.stderr

    examples = shutil.copytree(REPOSITORY / "fixtures", tmp_path / "examples")
    checked = run(programs / "provlsp", "check", folder=examples)
    assert (checked.returncode, checked.stderr) == (1, "")
    assert "excerpt-not-on-page" in checked.stdout
    assert "internal-error" not in checked.stdout
    assert run(programs / "provlsp", "report", "--out", "report.html", folder=examples).returncode == 0
