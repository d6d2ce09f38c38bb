"""`provlsp check` beside a script that only reads and splits the same files."""

import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.library import HEADER, LEDGER, receipt, row
from tests.support.project import REPOSITORY, write_files

READ_AND_SPLIT = """
import os
os.chdir("research/library")
with open("sources.md", encoding="utf-8") as file:
    rows = [line.split("|") for line in file.read().splitlines()]
for name in os.listdir("receipts"):
    with open("receipts/" + name, encoding="utf-8") as file:
        fields = [line.split(":", 1) for line in file.read().splitlines()]
"""
CHECK = [str(Path(sys.executable).with_name("provlsp")), "check"]


def write_library(root, size):
    """Every claim is different, and has a figure and a date to look for in its excerpt."""
    rows, files = [], {}
    for n in range(size):
        url, figure = f"https://water.example/reports/{n}", f"{1000 + 7 * n:,}"
        statement = f"The reservoir held {figure} megalitres, too little for a dry summer."
        excerpt = (
            f"  On 7 June 2025 the reservoir held {figure} megalitres, which is not enough to last the town\n"
            "  through a dry summer, the board told councillors, who asked for a plan by the autumn.\n"
        )
        rows.append(row(f"CLAIM-DAM-{n}", statement=statement, url=url))
        fetched_at = f"2025-07-01T{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}Z"
        files[f"research/library/receipts/CLAIM-DAM-{n}.md"] = receipt(excerpt, url=url, fetched_at=fetched_at)
    write_files(root, {LEDGER: "# Sources\n\n" + HEADER + "".join(rows), **files})


def cost(command, folder):
    """CPU seconds and peak memory in KiB."""
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def run():
    compileall.compile_dir(REPOSITORY / "server", quiet=1)  # as pip does when it installs
    rows, costs = [], {}
    for size in (25, 1000, 10_000):
        with tempfile.TemporaryDirectory() as root:
            write_library(root, size)
            pairs = [(cost(CHECK, root), cost([sys.executable, "-c", READ_AND_SPLIT], root)) for _ in range(9)]
        ours, plain = min(pair[0] for pair in pairs), min(pair[1] for pair in pairs)
        costs[size], ratio = ours, ours[0] / plain[0]
        measured = f"{ratio:.1f}× ({ours[0] * 1000:.0f} ms)"
        rows.append(
            {
                "work": f"`check` on {size:,} claims, against reading and splitting",
                "goal": "≤ 3×",
                "measured": measured,
                "met": ratio <= 3,
            }
        )
    time, memory = (large / small for large, small in zip(costs[10_000], costs[1000], strict=True))
    measured = f"{time:.1f}× the time, {memory:.1f}× the memory"
    return [
        *rows,
        {"work": "Ten times the claims", "goal": "≤ 12×", "measured": measured, "met": max(time, memory) <= 12},
    ]
