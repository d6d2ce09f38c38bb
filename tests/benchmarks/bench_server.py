"""The real server process, from an edit to its diagnostics."""

import asyncio
import re
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.benchmarks.bench_library import write_library
from tests.benchmarks.bench_match import prose
from tests.benchmarks.measuring import PROVLSP, Row, cost, typing_delay
from tests.support.library import LEDGER
from tests.support.lsp import Editor


@asynccontextmanager
async def editing(root):
    editor = await Editor(root).start(options={"statusNotifications": True})
    try:
        yield editor
    finally:
        await editor.stop()


def edited(original, number):
    """Each edit moves every row and changes one finding."""
    return "x" * (number % 50) + original.replace("OPENED", f"OPEN{number}", 1)


async def seconds_until_shown(editor, text):
    started = time.perf_counter()
    editor.type(LEDGER, text)
    await editor.expect(LEDGER, "invalid-status")
    return time.perf_counter() - started


async def latency(root, size, goal):
    async with editing(root) as editor:
        original = editor.text(LEDGER)
        await editor.until(lambda: editor.statuses)
        median = 1000 * await typing_delay(editor, LEDGER, (edited(original, n) for n in range(42)), "invalid-status")
        for number in range(59):
            editor.type(LEDGER, edited(original, number))
            await asyncio.sleep(0.05)
        last = 1000 * await seconds_until_shown(editor, edited(original, 59))
    return [
        Row(f"Edit to diagnostics, {size:,} claims", f"≤ {goal} ms", f"{median:.0f} ms", median <= goal),
        Row(
            "The same for the last of 60 edits, 50 ms apart",
            f"no backlog: ≤ {3 * goal} ms",
            f"{last:.0f} ms",
            last <= 3 * goal,
        ),
    ]


async def first_diagnostics(root):
    async with editing(root) as editor:
        started = time.perf_counter()
        shown = await seconds_until_shown(editor, edited(editor.text(LEDGER), 0))
        await editor.until(lambda: editor.statuses)
        return shown, time.perf_counter() - started


async def crowded(root):
    alone, _ = await first_diagnostics(root)
    for number in range(100_000):
        folder = Path(root, "src", str(number // 1000), str(number // 20))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.{('py', 'ts', 'c', 'json', 'md')[number % 5]}").write_text("unrelated\n")
    shown, scanned = await first_diagnostics(root)
    measured = (
        f"{shown * 1000:.0f} ms ({alone * 1000:.0f} ms without them); the scan ends after {scanned * 1000:.0f} ms"
    )
    return [
        Row("First diagnostics among 100,000 unrelated files", "before the scan ends", measured, shown < scanned / 2)
    ]


async def long_sitting(root):
    async with editing(root) as editor:
        original, sizes = editor.text(LEDGER), []
        status = Path(f"/proc/{editor.client._server.pid}/status")
        for number in range(5000):
            await seconds_until_shown(editor, edited(original, number))
            sizes.append(int(re.search(r"VmRSS:\s*(\d+)", status.read_text())[1]))
    early, late = max(sizes[:1000]), max(sizes[-1000:])
    measured = f"{late / early:.2f}× ({late / 1024:.0f} MiB)"
    work = "Memory in the last 1,000 of 5,000 edits, against the first (100 claims)"
    return [Row(work, "flat: ≤ 1.05×", measured, late <= 1.05 * early)]


async def with_snapshots(root):
    write_library(root, 1000, prose(20_000, seed=1))
    seconds = cost([PROVLSP, "check", "--strict"], root, runs=3).seconds
    delay = (await latency(root, 1000, 50))[0]
    measured = f"{delay.measured}; a whole `check` takes {seconds:.1f} s"
    return [delay._replace(work=f"{delay.work} with a 20 KB snapshot each", measured=measured)]


def run():
    rows = []
    for size, trial in (
        (1000, lambda root: latency(root, 1000, 50)),
        (10_000, lambda root: latency(root, 10_000, 75)),
        (0, with_snapshots),
        (25, crowded),
        (100, long_sitting),
    ):
        with tempfile.TemporaryDirectory() as root:
            write_library(root, size)
            rows += asyncio.run(trial(root))
    return rows
