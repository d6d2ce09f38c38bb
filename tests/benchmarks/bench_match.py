"""How fast a quotation is located. Times are CPU time, the best of a few runs."""

import random
import textwrap
import time

from provlsp.match.ladder import find_excerpt
from provlsp.match.prepared import SearchText
from tests.benchmarks.measuring import Row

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


def locating(name, text):
    """The slowest of a quote that is re-wrapped, one with a changed word, and one that is absent."""
    start = text.index(" ", len(text) - 2000) + 1
    quote = textwrap.fill(text[start : text.index(" ", start + 500)], 72)
    middle = quote.index(" ", 250)
    quotes = {quote: True, f"{quote[:middle]} never{quote[middle:]}": False, prose(500, seed=9): False}
    page = SearchText(text)
    assert {quote: find_excerpt(page, quote).passed for quote in quotes} == quotes
    slowest = max(best_ms(lambda quote=quote: find_excerpt(page, quote)) for quote in quotes)
    folding = best_ms(lambda: SearchText(text).skeleton)
    measured = f"{slowest:.0f} ms, after {folding:.0f} ms once for the page"
    return Row(f"Locate 500 characters in 1 MB of {name}", f"≤ {GOAL_MS} ms", measured, slowest <= GOAL_MS)


def nearly_matching(size):
    """CPU seconds to find what differs in a long excerpt with one word added."""
    text = prose(2 * size, seed=3)
    quote = text[text.index(" ", size // 2) + 1 : text.index(" ", size // 2 + size)]
    middle = quote.index(" ", size // 2)
    quote = f"{quote[:middle]} never{quote[middle:]}"
    assert not find_excerpt(SearchText(text), quote).passed
    return best_ms(lambda: find_excerpt(SearchText(text), quote), runs=3) / 1000


def run():
    short, long = nearly_matching(19_000), nearly_matching(190_000)
    measured = f"{long / short:.1f}× ({short:.2f} s and {long:.2f} s)"
    yield Row("A nearly matching excerpt of 190 KB against 19 KB", "≤ 12×", measured, long <= 12 * short)
    yield locating("prose", prose(MEGABYTE, seed=1))
    yield locating("Cyrillic prose", prose(MEGABYTE, seed=2, letters="оооееааииннттссрвлкмдпуяыгзбй"))
    yield locating("one repeated sentence", "The route runs hourly. " * (MEGABYTE // 23))
    yield locating("near-identical table rows", "".join(f"Route {n} runs hourly\tyes\n" for n in range(35_000)))
