"""A report that cites many long pages: verifying it, checking it and editing it."""

import asyncio
import random
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.bench_match import prose
from tests.benchmarks.bench_server import editing
from tests.benchmarks.measuring import PROVLSP, Row, beside, cost, growth, typing_delay
from tests.support.documents import article
from tests.support.project import write_files
from tests.support.web import serve

REPORT = "report.md"
VERIFY = [PROVLSP, "verify", REPORT, "--allow-private-network"]
SPLIT_INTO_WORDS = r"""
import glob, re
for path in glob.glob(".provlsp/texts/*"):
    with open(path, encoding="utf-8") as file:
        words = re.findall(r"\w+", file.read().lower())
"""


def pages(count, size=50_000):
    """The sentences of each. They share one vocabulary, as pages on one subject do."""
    words = prose(1_000_000, seed=1).replace(" – “so”", "").replace(".", "").lower().split()
    chance = random.Random(2)
    length = size * len(words) // len(" ".join(words)) // 15
    return [[" ".join(chance.choices(words, k=15)).capitalize() for _ in range(length)] for _ in range(count)]


def as_html(sentences):
    return article("</p><p>".join(". ".join(sentences[at : at + 4]) + "." for at in range(0, len(sentences), 4)))


def reworded(sentence, other):
    """Two thirds of its words in another order, among some from elsewhere."""
    words = sentence.lower().split()
    return " ".join([*words[7:12], *other.lower().split()[:5], *words[:5]]).capitalize()


def report(texts, urls, paraphrased=False, once=False):
    """A quotation and two statements from each page; or, with `once`, one of the three in turn."""
    paragraphs = []
    for number, (text, url) in enumerate(zip(texts, urls, strict=True)):
        places = len(text) // 3, len(text) - 2
        stated = [reworded(text[at], texts[number - 1][at]) if paraphrased else text[at] for at in places]
        sentences = [f'The board wrote that "{text[5]}"', *stated]
        sentences = [sentences[number % 3]] if once else sentences
        paragraphs.append(" ".join(f"{sentence} ([board]({url}))." for sentence in sentences))
    return "# Findings\n\n" + "\n\n".join(paragraphs) + "\n"


def verified(root, texts):
    """The cost of `verify`, and the pages' addresses."""
    with serve({f"/{number}": as_html(text) for number, text in enumerate(texts)}) as site:
        urls = [site.url(path) for path in site.routes]
        write_files(root, {REPORT: report(texts, urls)})
        return cost(VERIFY, root), urls


async def edit_delay(root, quote):
    """Each edit moves every citation and changes one quotation."""
    async with editing(root) as editor:
        original, (first, rest) = editor.text(REPORT), quote.split(" ", 1)
        await editor.until(lambda: editor.statuses)
        texts = (original.replace("#", "# " + "x" * n, 1).replace(quote, f"{first} o{n} {rest}") for n in range(22))
        delay = 1000 * await typing_delay(editor, REPORT, texts, "quote-not-in-source")
    return Row("Edit to diagnostics, 300 citations", "≤ 50 ms", f"{delay:.0f} ms", delay <= 50)


def run():
    texts = pages(1000)
    with tempfile.TemporaryDirectory() as folder:
        usual, large = Path(folder, "usual"), Path(folder, "large")
        few, urls = verified(usual, texts[:100])
        yield asyncio.run(edit_delay(usual, texts[50][5]))
        for kind in ("paraphrased", "word for word"):
            write_files(usual, {REPORT: report(texts[:100], urls, kind == "paraphrased")})
            check, ratio = beside([PROVLSP, "check"], [sys.executable, "-c", SPLIT_INTO_WORDS], usual, pairs=11)
            work = f"`check` on 300 citations, {kind}, against splitting the 100 sources into words"
            yield Row(work, "≤ 4×", f"{ratio:.1f}× ({check.seconds * 1000:.0f} ms)", ratio <= 4)
        costs = {"verify": (few, verified(large, texts)[0]), "check": (check, cost([PROVLSP, "check"], large))}
    for name, (small, many) in costs.items():
        measured = f"{many.mebibytes:.0f} MiB ({many.seconds:.1f} s)"
        yield Row(f"`{name}` on a document with 1,000 sources", "≤ 300 MiB", measured, many.mebibytes <= 300)
        yield growth("The same against 100 sources", small, many)
