"""References: concurrent fetching, corpus lookups, and growth with the size of the manifest.

python -m tests.benchmarks.bench_refs
"""

import gc
import json
import os
import random
import sys
import tempfile
import time
import tracemalloc
import urllib.request
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

if not __package__:
    sys.path.insert(0, str(Path(__file__).parents[2]))

from provlsp.core.files import Files
from provlsp.core.project import Checked
from provlsp.core.text import Source
from provlsp.engine.context import context_for
from provlsp.refs import corpus
from provlsp.refs.faults import memo_for
from provlsp.refs.project import ManifestProject
from tests.refs.desk import BOOK, Desk, book, ref
from tests.support.web import reply, serve

_RANDOM = random.Random(3)
_WORDS = ["".join(_RANDOM.choices("abcdefghiklmnoprstu", k=_RANDOM.randint(3, 9))) for _ in range(5000)]


def prose(seed, words):
    return " ".join(random.Random(seed).choices(_WORDS, k=words))


def row(work, goal, measured, met):
    return {"work": work, "goal": goal, "measured": measured, "met": bool(met)}


def timed(work, clock=time.perf_counter):
    gc.collect()
    started = clock()
    work()
    return clock() - started


def fetching(folder):
    with ExitStack() as stack:
        slow = {"*": reply({"text": prose(0, 80)}, delay=0.05)}
        sites = [stack.enter_context(serve(slow, f"127.0.0.{number}")) for number in range(1, 9)]
        urls = [sites[number % 8].url(f"/{number}") for number in range(150)]
        desk = Desk(folder, sites[0])
        locators = [{"url": urls[number % 150], "path": "text"} for number in range(200)]
        desk.manifest(
            *(
                ref(f"r{n}", "generic-json", locator=each, asserts={"contains": prose(0, 8)})
                for n, each in enumerate(locators)
            )
        )
        ours = timed(desk.verify)
        requests = sum(len(site.requests) for site in sites)
        assert desk.written.counts == {"VERIFIED": 200}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        one_by_one = timed(lambda: [direct.open(url).read() for url in urls])
    return row(
        "Verify 200 references on 150 URLs over 8 hosts of 50 ms",
        "at most 1/6 of fetching the URLs one by one",
        f"1/{one_by_one / ours:.1f} ({ours:.2f} s against {one_by_one:.2f} s; {requests} requests)",
        ours <= one_by_one / 6 and requests == 150,
    )


def corpus_lookups(folder):
    items = [prose(number, 146) for number in range(7500)]
    routes = {f"/{number}": {"text": " ".join(items[number * 25].split()[20:50])} for number in range(300)}
    with (
        serve(routes | {"/book": book(*items)}) as site,
        mock.patch.object(corpus, "CorpusIndex", wraps=corpus.CorpusIndex) as index,
    ):
        desk = Desk(folder, site)
        desk.manifest(*(ref(str(number), crossCheck=BOOK) for number in range(300)))
        first, loads = timed(desk.verify), index.call_count
        again = timed(desk.verify)
        downloads = site.paths.count("/book")
    assert [record["crossCheck"]["matchedIds"] for record in desk.read()["records"]] == [
        [n * 25 + 1] for n in range(300)
    ]
    return row(
        "300 probes in a corpus of 7,500 items of 1 KB",
        "one download, one load",
        f"{downloads} download in two runs, {loads} load a run ({first:.1f} s; {again:.1f} s from the cache)",
        (downloads, loads, index.call_count) == (1, 1, 2),
    )


def check(desk, files):
    project = ManifestProject(desk.layout.manifest)
    checked = Checked(project)
    project.check(context_for(str(desk.root))._replace(files=files), checked)
    assert not checked.findings, checked.findings[0]


def costs(folder, size):
    """CPU time and peak memory of a first check, and the time of a check after a keystroke."""
    with serve({f"/{number}": {"text": prose(number, 60)} for number in range(100)}) as site:
        desk = Desk(folder, site)
        desk.verify(
            *(
                ref(f"r{n}", locator={"key": n % 100}, label="x", asserts={"contains": prose(n % 100, 8)})
                for n in range(size)
            )
        )
    desk.write({"embeds.json": {f"r{number}": prose(number % 100, 60) for number in range(size)}})
    desk.written = None

    def cold():
        memo_for.cache_clear()
        files = Files()
        return timed(lambda: check(desk, files), time.process_time), files.disk

    seconds = min(cold()[0] for _ in range(3))
    tracemalloc.start()
    disk = cold()[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    text = json.dumps(desk.read("refs.json"), indent=2)

    def keystroke(number):
        buffer = Source(desk.layout.manifest, text.replace('"x"', f'"x{number}"', 1))
        return timed(lambda: check(desk, Files(disk, {buffer.path: buffer})), time.process_time)

    return seconds, peak, min(map(keystroke, range(5)))


def growth(folder):
    small, large = costs(folder / "small", 500), costs(folder / "large", 5000)
    figures = (("time of a check", 1e3, "ms"), ("memory of a check", 2**-20, "MiB"), ("time of a keystroke", 1e3, "ms"))
    return [
        row(
            f"Ten times the references (500 to 5,000): {what}",
            "at most 12 times",
            f"{more / less:.1f} times ({less * scale:.0f} to {more * scale:.0f} {unit})",
            more <= 12 * less,
        )
        for (what, scale, unit), less, more in zip(figures, small, large, strict=True)
    ]


def run() -> list[dict]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(folder / "cache"), no_proxy="*", NO_PROXY="*"):
            return [fetching(folder / "fetching"), corpus_lookups(folder / "corpus"), *growth(folder)]


if __name__ == "__main__":
    for each in run():
        print(f"{'met   ' if each['met'] else 'MISSED'} {each['work']}: {each['measured']} (goal: {each['goal']})")
