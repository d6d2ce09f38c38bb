"""Runs every bench_*.py, or those named (`python -m tests.benchmarks library server`), and prints one table."""

import sys
from importlib import import_module
from pathlib import Path

names = sys.argv[1:] or sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
print("| Work | Goal | Measured | Met |\n| --- | --- | --- | --- |", flush=True)
for name in names:
    for row in import_module(f"tests.benchmarks.bench_{name}").run():
        print(f"| {row.work} | {row.goal} | {row.measured} | {'yes' if row.met else 'no'} |", flush=True)
