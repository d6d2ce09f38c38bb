"""What the benchmarks share. Linux only."""

import asyncio
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

PROVLSP = str(Path(sys.executable).with_name("provlsp"))
# A child's peak starts at its parent's size, so a command is started by a small process that then reports on it.
_METER = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
    "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
)


class Row(NamedTuple):
    work: str
    goal: str
    measured: str
    met: bool


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def cost(command, folder, runs=1):
    """CPU time and peak memory of the quickest run, its start included."""
    outputs = (subprocess.check_output([sys.executable, "-c", _METER, *command], cwd=folder) for _ in range(runs))
    return min(Cost(*map(float, output.split())) for output in outputs)


def beside(command, yardstick, folder, pairs):
    """The command's median cost, and its median ratio to the yardstick's CPU time. They run in turn."""
    costs = [(cost(command, folder), cost(yardstick, folder)) for _ in range(pairs)]
    ratio = statistics.median(ours.seconds / plain.seconds for ours, plain in costs)
    return statistics.median_low(ours for ours, _ in costs), ratio


def growth(work, small, large):
    slower, larger = large.seconds / small.seconds, large.mebibytes / small.mebibytes
    return Row(work, "≤ 12×", f"{slower:.1f}× the time, {larger:.1f}× the memory", max(slower, larger) <= 12)


async def typing_delay(editor, name, texts, rule):
    """Median seconds from sending each text to having its one diagnostic. The first two warm up."""
    times = []
    for text in texts:
        started = time.perf_counter()
        editor.type(name, text)
        await editor.expect(name, rule)
        times.append(time.perf_counter() - started)
        await asyncio.sleep(0.2)
    return statistics.median(times[2:])
