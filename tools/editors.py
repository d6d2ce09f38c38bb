"""Installs what the tests in real editors need, and builds the .vsix that they try."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
EXTENSION = REPOSITORY / "vscode-extension"
EDITORS = REPOSITORY / ".tools" / "editors"
CONDA_PACKAGES = ("code-server=4.114", "nvim=0.12", "actionlint", "shellcheck")
DEBIAN_PACKAGES = ("chromium", "fonts-dejavu-core", "fonts-noto-core")


def install() -> dict[str, str]:
    """The environment variables that tests/e2e reads. Exits with a message if something cannot be installed."""
    browser = chromium()
    _editors()
    install_node_packages()
    _run([_program("npm"), "run", "--silent", "vsix"], EXTENSION)
    return {
        "PROVLSP_E2E_CHROMIUM": browser,
        "PROVLSP_E2E_EDITORS": str(EDITORS),
        "PROVLSP_E2E_VSIX": str(EXTENSION / "provlsp.vsix"),
    }


def install_node_packages() -> None:
    """`npm ci` for the extension, unless its lock file is the one last installed."""
    wanted = hashlib.sha256((EXTENSION / "package-lock.json").read_bytes()).hexdigest()
    stamp = EXTENSION / "node_modules" / ".installed"
    if not _is_stamped(stamp, wanted):
        _run([_program("npm"), "ci", "--no-audit", "--no-fund"], EXTENSION)
        stamp.write_text(wanted, encoding="utf-8")


def find_chromium() -> str | None:
    names = (os.environ.get("PROVLSP_E2E_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next((found for name in names if name and (found := shutil.which(name))), None)


def chromium() -> str:
    """Installed from Debian if there is none."""
    if not find_chromium() and shutil.which("apt-get"):
        as_root = [] if os.geteuid() == 0 else [_program("sudo")]
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]
        _run([*apt, "update"])
        _run([*apt, "install", "--yes", "--no-install-recommends", *DEBIAN_PACKAGES])
    return find_chromium() or sys.exit("Chromium is needed. Install it, or set PROVLSP_E2E_CHROMIUM to its path.")


def _editors() -> None:
    # A conda environment stops working when it is moved, so its place is part of the stamp.
    wanted = " ".join([str(EDITORS), *CONDA_PACKAGES])
    stamp = EDITORS / ".installed"
    if _is_stamped(stamp, wanted):
        return
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if not conda:
        sys.exit("The editors come from conda-forge. Install micromamba, mamba or conda to get them.")
    shutil.rmtree(EDITORS, ignore_errors=True)
    options = ["--yes", "--quiet", "--prefix", str(EDITORS), "--override-channels", "--channel", "conda-forge"]
    _run([conda, "create", *options, *CONDA_PACKAGES])
    stamp.write_text(wanted, encoding="utf-8")


def _is_stamped(stamp: Path, wanted: str) -> bool:
    return stamp.is_file() and stamp.read_text(encoding="utf-8") == wanted


def _program(name: str) -> str:
    remedy = "Install Node.js 20 or later." if name == "npm" else f"Install {', '.join(DEBIAN_PACKAGES)} as root."
    return shutil.which(name) or sys.exit(f"{name} is not on PATH. {remedy}")


def _run(command: list[str], folder: Path = REPOSITORY) -> None:
    print("$", *command, file=sys.stderr, flush=True)
    status = subprocess.run(command, cwd=folder, stdout=sys.stderr, check=False).returncode
    if status != 0:
        sys.exit(f"'{' '.join(command)}' failed with status {status}. Its output is above.")


if __name__ == "__main__":
    for variable, value in install().items():
        print(f"{variable}={value}")
