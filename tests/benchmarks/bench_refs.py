"""References: concurrent fetching, corpus lookups, and growth with the size of the manifest."""

import asyncio
import gc
import os
import random
import tempfile
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

from provlsp.refs.providers import corpus
from tests.benchmarks.bench_documents import as_html, pages
from tests.benchmarks.measuring import PROVLSP, Row, cost, growth, typing_delay
from tests.refs.desk import BOOK, Desk, book, ref
from tests.support.lsp import Editor
from tests.support.project import write_files
from tests.support.web import reply, serve

_RANDOM = random.Random(3)
_WORDS = ["".join(_RANDOM.choices("abcdefghiklmnoprstu", k=_RANDOM.randint(3, 9))) for _ in range(5000)]


def prose(seed, words):
    return " ".join(random.Random(seed).choices(_WORDS, k=words))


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
    return Row(
        "Verifying 200 references on 150 URLs at 8 hosts of 50 ms, against fetching one by one",
        "≤ 1/6",
        f"1/{one_by_one / ours:.1f} ({ours:.2f} s; {requests} requests)",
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
    return Row(
        "300 probes in a corpus of 7,500 items of 1 KB",
        "one download, one load",
        f"{downloads} download in two runs, {loads} load a run ({first:.1f} s; {again:.1f} s from the cache)",
        (downloads, loads, index.call_count) == (1, 1, 2),
    )


async def keystroke(root):
    """Each edit moves every other entry."""
    editor = await Editor(root).start()
    try:
        original = editor.text("refs.json")
        texts = (original.replace('"contains": "', '"contains": "' + "x" * number, 1) for number in range(1, 18))
        return await typing_delay(editor, "refs.json", texts, "ref-mismatch")
    finally:
        await editor.stop()


def costs(folder, size):
    """Every reference has a record and an embed."""
    with serve({f"/{number}": {"text": prose(number, 60)} for number in range(100)}) as site:
        desk = Desk(folder, site)
        desk.verify(
            *(ref(f"r{n}", locator={"key": n % 100}, asserts={"contains": prose(n % 100, 8)}) for n in range(size))
        )
    desk.write({"embeds.json": {f"r{number}": prose(number % 100, 60) for number in range(size)}})
    return cost([PROVLSP, "check", "--strict"], folder, runs=5), asyncio.run(keystroke(folder))


def long_pages(folder):
    """The second `verify` also holds the first one's records. One curly apostrophe doubles a text's size in memory."""
    texts, found = [[*text, "That’s all"] for text in pages(1000)], {}
    with serve({f"/{number}": as_html(text) for number, text in enumerate(texts)}) as site:
        for size in (100, 1000):
            entries = [
                ref(f"r{n}", "generic-html", locator={"url": site.url(f"/{n}")}, asserts={"contains": text[9]})
                for n, text in enumerate(texts[:size])
            ]
            write_files(root := folder / str(size), {"refs.json": entries})
            verify = [PROVLSP, "verify", "--allow-private-network"]
            found[size] = [cost(command, root) for command in (verify, verify, [PROVLSP, "check"])]
    for name, few, many in zip(("`verify`", "A second `verify`", "`check`"), found[100], found[1000], strict=True):
        measured = f"{many.mebibytes:.0f} MiB ({many.seconds:.1f} s)"
        yield Row(f"{name} on a manifest with 1,000 sources of 50 KB", "≤ 300 MiB", measured, many.mebibytes <= 300)
        yield growth("The same against 100 sources", few, many)


def run():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(folder / "cache"), no_proxy="*", NO_PROXY="*"):
            yield fetching(folder / "fetching")
            yield corpus_lookups(folder / "corpus")
            yield from long_pages(folder / "pages")
            (small, quick), (large, slow) = costs(folder / "small", 500), costs(folder / "large", 5000)
    yield growth("`check` on 5,000 references against 500", small, large)
    measured = f"{slow * 1000:.0f} ms ({quick * 1000:.0f} ms for 500)"
    yield Row("Edit to diagnostics, 5,000 references", "≤ 100 ms", measured, slow <= 0.1)
