"""The real server process, from an edit to its diagnostics. Linux only: memory is read from /proc."""

import asyncio
import re
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.benchmarks.bench_library import write_library
from tests.support.library import LEDGER
from tests.support.lsp import Editor


@asynccontextmanager
async def editing(root):
    editor = await Editor(root).start(options={"statusNotifications": True})
    try:
        yield editor
    finally:
        await editor.stop()


def edit(editor, original, number):
    """Each edit moves every row and changes one finding."""
    editor.type(LEDGER, "x" * (number % 50) + original.replace("OPENED", f"OPEN{number}", 1))


async def seconds_until_shown(editor):
    started = time.perf_counter()
    await editor.expect(LEDGER, "invalid-status")
    return time.perf_counter() - started


async def latency(root, size, goal):
    async with editing(root) as editor:
        original, times = editor.text(LEDGER), []
        await editor.until(lambda: editor.statuses)
        for number in range(25):
            started = time.perf_counter()
            edit(editor, original, number)
            await editor.expect(LEDGER, "invalid-status")
            times.append(time.perf_counter() - started)
            await asyncio.sleep(0.2)
        for number in range(60):
            await asyncio.sleep(0.05)
            edit(editor, original, number)
        backlog = await seconds_until_shown(editor)
    median = statistics.median(times[2:])
    return [
        {
            "work": f"Edit to diagnostics, {size:,} claims (median)",
            "goal": f"≤ {goal} ms",
            "measured": f"{median * 1000:.0f} ms",
            "met": median * 1000 <= goal,
        },
        {
            "work": "The same after 60 edits, 20 a second",
            "goal": "no backlog: ≤ 3× that goal",
            "measured": f"{backlog * 1000:.0f} ms",
            "met": backlog * 1000 <= 3 * goal,
        },
    ]


async def first_diagnostics(root):
    async with editing(root) as editor:
        started = time.perf_counter()
        edit(editor, editor.text(LEDGER), 0)
        shown = await seconds_until_shown(editor)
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
        {
            "work": "First diagnostics among 100,000 unrelated files",
            "goal": "before the scan ends",
            "measured": measured,
            "met": shown < scanned / 2,
        }
    ]


async def long_sitting(root):
    async with editing(root) as editor:
        original, sizes = editor.text(LEDGER), []
        status = Path(f"/proc/{editor.client._server.pid}/status")
        for number in range(5000):
            edit(editor, original, number)
            await editor.expect(LEDGER, "invalid-status")
            sizes.append(int(re.search(r"VmRSS:\s*(\d+)", status.read_text())[1]))
    early, late = max(sizes[:1000]), max(sizes[-1000:])
    measured = f"{late / early:.2f}× ({late / 1024:.0f} MiB)"
    return [
        {
            "work": "Memory in the last 1,000 of 5,000 edits, against the first (100 claims)",
            "goal": "flat: ≤ 1.05×",
            "measured": measured,
            "met": late <= 1.05 * early,
        }
    ]


def run():
    rows = []
    for size, trial in (
        (1000, lambda root: latency(root, 1000, 50)),
        (10_000, lambda root: latency(root, 10_000, 150)),
        (25, crowded),
        (100, long_sitting),
    ):
        with tempfile.TemporaryDirectory() as root:
            write_library(root, size)
            rows += asyncio.run(trial(root))
    return rows
