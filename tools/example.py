"""Verifies a copy of fixtures/bridge/report.md against its sources, which a loopback server of its own gives out."""

import os
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[1] / "fixtures" / "bridge"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def main() -> int:
    handler = partial(Quiet, directory=str(EXAMPLE / "site"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        report = (EXAMPLE / "report.md").read_text(encoding="utf-8")
        report = report.replace("https://town.example", f"http://127.0.0.1:{server.server_port}")
        Path(folder, "report.md").write_text(report, encoding="utf-8")
        arguments = ["verify", "report.md", "--allow-private-network"]
        print("$ provlsp", *arguments, end="\n\n", flush=True)
        environment = {**os.environ, "PROVLSP_SERVICES": "none", "no_proxy": "127.0.0.1"}
        done = subprocess.run([sys.executable, "-m", "provlsp", *arguments], cwd=folder, env=environment, check=False)
        server.shutdown()
    if done.returncode != 1:
        return done.returncode or 1
    print("\nprovlsp exited with 1, as it should: the faults in this report were planted.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
