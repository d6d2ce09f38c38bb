"""`verify` beside lychee, which only asks whether links answer. It must be on the PATH: conda-forge has it."""

import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from provlsp.documents.layout import STORE
from provlsp.net.limits import Limits
from tests.benchmarks.bench_documents import REPORT, VERIFY, as_html, pages, report
from tests.benchmarks.measuring import Row
from tests.support.project import write_files
from tests.support.web import reply, serve

LINKS, HOSTS, DELAY, PAGE_BYTES = 60, 12, 0.2, 10_000
# By default lychee also waits 50 ms between two requests to a host, which provlsp does not.
LYCHEE = ["lychee", "--no-progress", f"--host-concurrency={Limits().per_host}", "--host-request-interval=1ms", REPORT]
WORK = f"`verify` on {LINKS} links over {HOSTS} hosts of {DELAY * 1000:.0f} ms, against lychee"


def wall_time(command, root, sites):
    shutil.rmtree(Path(root, STORE), ignore_errors=True)
    for site in sites:
        site.requests.clear()
    started = time.perf_counter()
    subprocess.run(command, cwd=root, stdout=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - started
    assert len({(site, path) for site in sites for path in site.paths}) == LINKS
    return seconds


def run():
    if not shutil.which("lychee"):
        yield Row(WORK, "≤ 2×", "not run: lychee is not on the PATH", False)
        return
    texts = pages(LINKS, PAGE_BYTES)
    routes = {f"/{number}": reply(as_html(text), delay=DELAY) for number, text in enumerate(texts)}
    with tempfile.TemporaryDirectory() as root, ExitStack() as stack:
        sites = [stack.enter_context(serve(routes, f"127.0.0.{number + 1}")) for number in range(HOSTS)]
        urls = [sites[number % HOSTS].url(path) for number, path in enumerate(routes)]
        for work, once in ((WORK, True), ("The same with each page cited three times", False)):
            write_files(root, {REPORT: report(texts, urls, once=once)})
            pairs = [[wall_time(command, root, sites) for command in (VERIFY, LYCHEE)] for _ in range(15)]
            ours, theirs = map(statistics.median, zip(*pairs, strict=True))
            yield Row(work, "≤ 2×", f"{ours / theirs:.1f}× ({ours:.2f} s; lychee: {theirs:.2f} s)", ours <= 2 * theirs)
