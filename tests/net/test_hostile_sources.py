"""Through the real command: a source that misbehaves costs one failed item, and the run ends."""

import gzip
import json
import signal
import subprocess
import sys
import time

import pytest

from tests.support.project import COMMAND, write_files
from tests.support.web import Reply, hang, redirect, reply, serve, trickle

VERIFY = ["verify", "--refs", "refs.json", "--out", "out", "--allow-private-network"]
# The command as it is, but for shorter waits.
IMPATIENT = """
import functools, sys
from provlsp.cli.main import main
from provlsp.net import fetcher
fetcher.Limits = functools.partial(fetcher.Limits, read_timeout=1, deadline=2, attempts=1)
sys.exit(main())
"""
GIGABYTE = gzip.compress(bytes(1 << 20)) * 1024
HOSTILE = {
    "hangs": (hang(), "sent nothing"),
    "trickles": (trickle(), "no whole answer"),
    "redirects": (lambda request: redirect(f"/redirects?{len(request.path)}{request.path[-9:]}"), "still redirects"),
    "bomb": (reply(GIGABYTE, headers={"Content-Encoding": "gzip"}), "64 MiB"),
    "endless": (lambda request: Reply(iter(lambda: bytes(1 << 20), None)), "64 MiB"),
}


def manifest(site, names):
    check = {"contains": "ferry ran"}
    return [{"id": n, "source": "generic-html", "locator": {"url": site.url(f"/{n}")}, "assert": check} for n in names]


def test_each_costs_one_failure(tmp_path):
    with serve(
        {f"/{name}": route for name, (route, _) in HOSTILE.items()} | {"/good": "<p>The ferry ran.</p>"}
    ) as site:
        write_files(tmp_path, {"refs.json": manifest(site, [*HOSTILE, "good"])})
        done = subprocess.run([sys.executable, "-c", IMPATIENT, *VERIFY], cwd=tmp_path, timeout=60, check=False)
    records = {record["id"]: record for record in json.loads((tmp_path / "out/records.json").read_bytes())["records"]}
    assert (done.returncode, records["good"]["status"]) == (1, "VERIFIED")
    for name, (_, said) in HOSTILE.items():
        assert records[name]["status"] == "FAILED"
        assert said in records[name]["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_ends_a_hanging_run(tmp_path):
    with serve({"*": hang()}) as site:
        write_files(tmp_path, {"refs.json": manifest(site, "abcdef")})
        with subprocess.Popen([*COMMAND, *VERIFY], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
            while not site.requests and process.poll() is None:
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=10)
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert not list(tmp_path.glob("out/*"))
