"""provlsp runs away from its checkout, from a wheel or a git URL, with and without extras."""

import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.project import REPOSITORY

PINS = REPOSITORY / "tools/pins.txt"
HEAVY = ("playwright", "tesserocr", "torch")
PRESENT = f"from importlib.util import find_spec; print(*filter(find_spec, {HEAVY}))"


def run(*command, folder, status=0):
    done = subprocess.run(
        list(map(str, command)), cwd=folder, capture_output=True, text=True, timeout=1800, check=False
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("origin", "extra", "added"), [("wheel", "all", HEAVY), ("git", "ocr", ("tesserocr",))])
def test_an_installed_copy_works_and_names_the_command_that_adds_an_extra(tmp_path, origin, extra, added):
    run(sys.executable, "-m", "venv", "env", folder=tmp_path)
    programs, package = tmp_path / "env/bin", f"git+{REPOSITORY.as_uri()}"
    if origin == "wheel":
        run(programs / "pip", "wheel", "--no-deps", REPOSITORY, folder=tmp_path)
        (package,) = tmp_path.glob("provlsp-*-py3-none-any.whl")
    run(programs / "pip", "install", "--no-compile", package, folder=tmp_path)
    python = (programs / "python", "-I")
    assert run(*python, "-c", PRESENT, folder=tmp_path).split() == []

    examples = shutil.copytree(REPOSITORY / "fixtures", tmp_path / "examples")
    checked = run(programs / "provlsp", "check", folder=examples, status=1)
    assert "excerpt-not-on-page" in checked
    assert "internal-error" not in checked
    run(programs / "provlsp", "report", "--out", "report.html", folder=examples)
    assert "quote-not-in-source" in run(*python, REPOSITORY / "tools/example.py", folder=tmp_path)

    advice = f"from provlsp.core.extras import install_command; print(install_command({extra!r}))"
    command = shlex.split(run(*python, "-c", advice, folder=tmp_path))
    run(*command, "--no-compile", "--constraint", PINS, folder=tmp_path)
    assert run(*python, "-c", PRESENT, folder=tmp_path).split() == list(added)
    shutil.rmtree(tmp_path / "env")
