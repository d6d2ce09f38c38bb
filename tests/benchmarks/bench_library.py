"""`provlsp check` beside a script that only reads and splits the same files."""

import sys
import tempfile

from provlsp.library.model.snapshots import digest_of
from tests.benchmarks.measuring import PROVLSP, Row, beside, growth
from tests.support.library import HEADER, LEDGER, receipt, row
from tests.support.project import write_files

READ_AND_SPLIT = """
import os
os.chdir("research/library")
with open("sources.md", encoding="utf-8") as file:
    rows = [line.split("|") for line in file.read().splitlines()]
for name in os.listdir("receipts"):
    with open("receipts/" + name, encoding="utf-8") as file:
        fields = [line.split(":", 1) for line in file.read().splitlines()]
"""


def write_library(root, size, page=""):
    """Every claim is different, and has a figure and a date to look for. With `page`, each has a snapshot of its own."""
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
        text = receipt(excerpt, url=url, fetched_at=fetched_at)
        if page:
            snapshot = f"{page}\n{' '.join(excerpt.split())}\n"
            files[f"research/library/snapshots/{digest_of(snapshot)}.txt"] = snapshot
            text += f"snapshot: sha256:{digest_of(snapshot)}\n"
        files[f"research/library/receipts/CLAIM-DAM-{n}.md"] = text
    write_files(root, {LEDGER: "# Sources\n\n" + HEADER + "".join(rows), **files})


def run():
    costs = {}
    for size in (25, 1000, 10_000):
        with tempfile.TemporaryDirectory() as root:
            write_library(root, size)
            yardstick = [sys.executable, "-c", READ_AND_SPLIT]
            costs[size], ratio = beside([PROVLSP, "check"], yardstick, root, pairs=61 if size == 25 else 21)
        measured = f"{ratio:.1f}× ({costs[size].seconds * 1000:.0f} ms)"
        yield Row(f"`check` on {size:,} claims, against reading and splitting", "≤ 3×", measured, ratio <= 3)
    yield growth("`check` on 10,000 claims against 1,000", costs[1000], costs[10_000])
