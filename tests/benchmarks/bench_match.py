"""How fast a quotation is located. Times are CPU time, the best of a few runs."""

import random
import textwrap
import time

from provlsp.match.corpus import CorpusIndex
from provlsp.match.ladder import find_excerpt
from provlsp.match.prepared import Prepared
from provlsp.page.challenge import is_challenge_text

MEGABYTE = 1_000_000
GOAL_MS = 25


def prose(size, seed, letters="eeeettaaooiinnsshrdlucmwfgypbvk"):
    chance = random.Random(seed)
    vocabulary = ["".join(chance.choices(letters, k=chance.randint(2, 9))) for _ in range(5000)]
    words = chance.choices(vocabulary, weights=[1 / rank for rank in range(1, 5001)], k=size // 3)
    sentences = (" ".join(words[at : at + 15]).capitalize() for at in range(0, len(words), 15))
    return "".join(sentence + (".\n\n" if index % 5 else " – “so”. ") for index, sentence in enumerate(sentences))[
        :size
    ]


def best_ms(work, runs=5):
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times) * 1000


def row(work, goal, measured, unit="ms"):
    return {"work": work, "goal": f"{goal} {unit}", "measured": f"{measured:.1f} {unit}", "met": measured <= goal}


def locating(name, text):
    """The slowest of a quote that is re-wrapped, one with a changed word, and one that is absent."""
    start = text.index(" ", len(text) - 2000) + 1
    quote = textwrap.fill(text[start : text.index(" ", start + 500)], 72)
    middle = quote.index(" ", 250)
    quotes = {quote: True, f"{quote[:middle]} never{quote[middle:]}": False, prose(500, seed=9): False}
    page = Prepared(text)
    assert {quote: find_excerpt(page, quote).passed for quote in quotes} == quotes
    slowest = max(best_ms(lambda quote=quote: find_excerpt(page, quote)) for quote in quotes)
    return [
        row(f"Locate 500 characters in 1 MB of {name}: found, changed or absent", GOAL_MS, slowest),
        row(f"Fold 1 MB of {name}, once a page", 2 * GOAL_MS, best_ms(lambda: Prepared(text).skeleton)),
    ]


def run() -> list[dict]:
    rows = locating("prose", prose(MEGABYTE, seed=1))
    rows += locating("Cyrillic prose", prose(MEGABYTE, seed=2, letters="оооееааииннттссрвлкмдпуяыгзбй"))
    rows += locating("one repeated sentence", "The route runs hourly. " * (MEGABYTE // 23))
    rows += locating("near-identical table rows", "".join(f"Route {n} runs hourly\tyes\n" for n in range(35_000)))

    text = prose(7500 * 1000, seed=3)
    items = [text[at : at + 1000] for at in range(0, len(text), 1000)]
    probes = [" ".join(item.split()[10:30]) for item in items[::25]]

    def probe_corpus():
        index = CorpusIndex(items, "latin")
        assert all(25 * number in index.find(probe) for number, probe in enumerate(probes))

    rows.append(row("Index 7,500 items of 1 KB and look up 300 probes", 2000, best_ms(probe_corpus, runs=1)))
    excerpts = [item[:200] for item in items]
    each = best_ms(lambda: list(map(is_challenge_text, excerpts))) * 1000 / len(excerpts)
    return [*rows, row("Tell an ordinary excerpt from a challenge page's text", 2, each, "µs")]


if __name__ == "__main__":
    for result in run():
        print(f"{'met ' if result['met'] else 'MISS'} {result['work']}: {result['measured']} (goal {result['goal']})")
