"""Installs what a task needs into .venv, and runs it. It needs only Python 3.11 or later.

python3 tools/dev.py example   verify a short report with a few planted faults
python3 tools/dev.py test      run the tests (further arguments go to pytest)
python3 tools/dev.py lint      ruff, mypy and import-linter; tsc and the linter on the extension (needs Node)
python3 tools/dev.py e2e       the tests in real editors and a browser, and beside research-os (needs Node)
python3 tools/dev.py extras    the tests with a real browser and the real model, which is downloaded
python3 tools/dev.py fuzz      the property-based tests, with thirty times as many cases
python3 tools/dev.py bench     the benchmarks (needs Node, for research-os)
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

import editors

REPOSITORY = Path(__file__).resolve().parents[1]
ENVIRONMENT = REPOSITORY / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PINS = REPOSITORY / "tools" / "pins.txt"
ORACLE = REPOSITORY / "tests" / "e2e" / "oracle"


def run(program: str, *arguments: str, folder: Path = REPOSITORY, variables: Mapping[str, str] | None = None) -> int:
    path = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    found = shutil.which(program, path=path) or sys.exit(f"{program} is not on PATH. Install it first.")
    environment = {**os.environ, "PATH": path, **(variables or {})}
    return subprocess.run([found, *arguments], cwd=folder, env=environment, check=False).returncode


def require(status: int) -> None:
    if status:
        sys.exit(status)


def install(target: str) -> None:
    """Skipped while the stamp shows that the same things were installed from the same place."""
    wanted = hashlib.sha256(os.fsencode(REPOSITORY) + (REPOSITORY / "pyproject.toml").read_bytes() + PINS.read_bytes())
    stamp = ENVIRONMENT / f"installed-{target.strip('.[]') or 'base'}"
    if stamp.is_file() and stamp.read_text(encoding="utf-8") == wanted.hexdigest():
        return
    print(f"Installing provlsp into {ENVIRONMENT.name} ...", file=sys.stderr, flush=True)
    if not shutil.which("pip", path=PROGRAMS):
        require(run(sys.executable, "-m", "venv", str(ENVIRONMENT)))
    options = ["--quiet", "--quiet", "--disable-pip-version-check", "--constraint", str(PINS)]
    require(run("python", "-m", "pip", "install", *options, "--editable", target))
    stamp.write_text(wanted.hexdigest(), encoding="utf-8")


def install_oracle() -> None:
    require(run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=ORACLE))


def example(_: list[str]) -> int:
    return run("python", "tools/example.py")


def test(arguments: list[str]) -> int:
    return run("python", "-m", "pytest", "-q", *(arguments or ["-n", "auto"]))


def fuzz(arguments: list[str]) -> int:
    options = ["-q", "-n", "auto", "-m", "hypothesis", *arguments]
    return run("python", "-m", "pytest", *options, variables={"HYPOTHESIS_PROFILE": "fuzz"})


def lint(_: list[str]) -> int:
    statuses = [run("ruff", "check"), run("ruff", "format", "--check"), run("mypy"), run("lint-imports")]
    editors.install_node_packages()
    return max(*statuses, run("npm", "run", "--silent", "check", folder=editors.EXTENSION))


def e2e(arguments: list[str]) -> int:
    install_oracle()
    return run("python", "-m", "pytest", "-q", *(arguments or ["tests/e2e"]), variables=editors.install())


def extras(arguments: list[str]) -> int:
    editors.chromium()
    return run("python", "-m", "pytest", "-q", *(arguments or ["-n", "auto", "tests/extras"]))


def bench(arguments: list[str]) -> int:
    install_oracle()
    return run("python", "-m", "tests.benchmarks", *arguments)


TASKS: dict[str, Callable[[list[str]], int]] = {
    task.__name__: task for task in (example, test, fuzz, lint, e2e, extras, bench)
}
# What a task installs, where that is not the tools for development.
TARGETS = {"example": ".", "extras": ".[dev,all]"}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"provlsp needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not arguments or arguments[0] not in TASKS:
        print(__doc__, file=sys.stderr)
        return 2
    install(TARGETS.get(arguments[0], ".[dev]"))
    # An editable install has no bytecode, and where Python may not write any, each start would compile the package.
    require(run("python", "-m", "compileall", "-q", "server"))
    return TASKS[arguments[0]](arguments[1:])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
