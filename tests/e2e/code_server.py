"""Runs code-server with a profile of its own, on a machine that seems never to have seen provlsp."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tests.support.project import write_files

PATIENCE = 180  # seconds; only a failure waits this long

QUIET = {
    "telemetry.telemetryLevel": "off",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "never",
    "workbench.editor.useModal": "off",
    "workbench.enableExperiments": False,
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


def until(condition, what, patience=PATIENCE):
    """The first true value of `condition()`. A file that is not there yet counts as false."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        with suppress(FileNotFoundError):
            if value := condition():
                return value
        time.sleep(0.1)
    raise AssertionError(f"Waited {patience} s for {what}.")


@dataclass
class CodeServer:
    address: str
    profile: Path

    @property
    def private_environments(self):
        return sorted(self.profile.glob("user/User/globalStorage/provlsp.provlsp/env-*"))

    def log(self):
        return "\n".join(path.read_text() for path in sorted(self.profile.glob("user/logs/**/provlsp*.log")))


def make_vsix(path, manifest, script):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("extension/package.json", json.dumps(manifest))
        archive.writestr("extension/main.js", script)
    return path


def _surroundings(profile):
    """Python is on PATH, and neither provlsp nor uv."""
    tools = profile / "bin"
    tools.mkdir()
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    system = [part for part in os.defpath.split(os.pathsep) if not shutil.which("provlsp", path=part)]
    inherited = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "CONDA_PREFIX")}
    return inherited | {
        "PATH": os.pathsep.join([str(tools), *system]),
        "VSCODE_CLI": "1",  # or the extension host takes PATH from a login shell
        "EXTENSIONS_GALLERY": "{}",
        "XDG_DATA_HOME": str(profile / "data"),
        "XDG_CACHE_HOME": str(profile / "cache"),
        "no_proxy": "127.0.0.1",
        "NO_PROXY": "127.0.0.1",
    }


@contextmanager
def code_server(editors, extensions, settings):
    # Not under pytest's folder: the profile holds a socket, whose path must be short.
    with tempfile.TemporaryDirectory(prefix="cs-", ignore_cleanup_errors=True) as folder:
        profile = Path(folder)
        write_files(profile, {"config.yaml": "auth: none\n", "user/User/settings.json": QUIET | settings})
        environment = _surroundings(profile)
        command = [
            *(editors / "bin/node", editors / "share/code-server/out/node/entry.js"),
            *("--config", profile / "config.yaml", "--user-data-dir", profile / "user"),
            *("--extensions-dir", profile / "extensions", "--disable-telemetry", "--disable-update-check"),
        ]
        installs = [word for extension in extensions for word in ("--install-extension", extension)]
        subprocess.run([*command, *installs], env=environment, check=True, timeout=PATIENCE)
        output = profile / "output.txt"
        with output.open("w") as sink:
            process = subprocess.Popen(
                [*command, "--bind-addr", "127.0.0.1:0", "--disable-proxy"],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                start_new_session=True,
            )
        try:
            listening = until(lambda: re.search(r"http://(127\.0\.0\.1:\d+)/", output.read_text()), "code-server")
            yield CodeServer(listening[1], profile)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
