"""References: concurrent fetching, corpus lookups, and growth with the size of the manifest."""

import asyncio
import gc
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

from provlsp.refs import corpus
from tests.refs.desk import BOOK, Desk, book, ref
from tests.support.lsp import Editor
from tests.support.project import COMMAND
from tests.support.web import reply, serve

_RANDOM = random.Random(3)
_WORDS = ["".join(_RANDOM.choices("abcdefghiklmnoprstu", k=_RANDOM.randint(3, 9))) for _ in range(5000)]


def prose(seed, words):
    return " ".join(random.Random(seed).choices(_WORDS, k=words))


def row(work, goal, measured, met):
    return {"work": work, "goal": goal, "measured": measured, "met": bool(met)}


def timed(work):
    gc.collect()
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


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


# A child's peak starts at its parent's size, so the check is started by a small process that then reports on it.
_METER = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
    "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
)


def check(root):
    """CPU seconds and peak KiB of `provlsp check`, its start included."""
    output = subprocess.check_output([sys.executable, "-c", _METER, *COMMAND, "check", "--strict"], cwd=root)
    return tuple(map(float, output.split()))


async def keystroke(root):
    """Median seconds from an edit in the real server to its diagnostics. Each edit moves every other entry."""
    editor, times = await Editor(root).start(), []
    try:
        original = editor.text("refs.json")
        for number in range(17):
            text = original.replace('"contains": "', '"contains": "' + "x" * (number + 1), 1)
            started = time.perf_counter()
            editor.type("refs.json", text)
            await editor.expect("refs.json", "ref-mismatch")
            times.append(time.perf_counter() - started)
            await asyncio.sleep(0.2)
    finally:
        await editor.stop()
    return statistics.median(times[2:])


def costs(folder, size):
    """Every reference has a record and an embed."""
    with serve({f"/{number}": {"text": prose(number, 60)} for number in range(100)}) as site:
        desk = Desk(folder, site)
        desk.verify(
            *(ref(f"r{n}", locator={"key": n % 100}, asserts={"contains": prose(n % 100, 8)}) for n in range(size))
        )
    desk.write({"embeds.json": {f"r{number}": prose(number % 100, 60) for number in range(size)}})
    return *min(check(folder) for _ in range(5)), asyncio.run(keystroke(folder))


def growth(folder):
    small, large = costs(folder / "small", 500), costs(folder / "large", 5000)
    figures = (("time of `check`", 1e3, "ms"), ("memory of `check`", 2**-10, "MiB"), ("edit to diagnostics", 1e3, "ms"))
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
