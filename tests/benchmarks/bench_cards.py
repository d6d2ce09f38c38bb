"""The audit beside research-os, its growth with the number of cards, and a keystroke in a proposal.

Run `python -m tests.benchmarks.bench_cards` after `npm ci --ignore-scripts` in tests/e2e/oracle.
"""

import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from unittest import mock

from provlsp.cards import bodies
from provlsp.core.files import Disk
from tests.cards.packs import PROPOSAL, RESEARCH_OS, TITLE, proposed, workspace, write_pack
from tests.support.project import COMMAND

CARDS = 1000
BODY_BYTES = 100_000
VOCABULARY = ["the", "tide", "gauge", "at", "harbour", "logged", "level", "of", "marée", "estuary", "and", "weir"]


def article(seed, size):
    """A page with a site's usual parts: styles, scripts, navigation, and paragraphs with inline markup."""
    words = random.Random(seed)

    def text(count):
        return " ".join(words.choices(VOCABULARY, k=count))

    head = f"<title>{TITLE}</title><style>{'.a{margin:0}' * (size // 400)}</style><script>{'f(1);' * (size // 100)}</script>"
    menu = "".join(f'<li class="item"><a href="/{n}">{text(2)}</a></li>\n' for n in range(size // 1000))
    page = f"<!doctype html><html><head>{head}</head><body><nav><ul>{menu}</ul></nav><main>"
    while len(page) < size:
        page += f'<p class="text">{text(30)} <a href="/x">{text(3)}</a> {text(20)} <em>{text(2)}</em>.</p>\n'
    return page + "</main></body></html>"


def write_large_pack(root, cards, size):
    pages = [article(seed, size) for seed in range(10)]
    sources = ({"body": f"{pages[n % 10]}<!--{n}-->", "publisher": "Port" if n % 10 else None} for n in range(cards))
    write_pack(root, *sources)
    return root


def cost(command, root):
    """CPU seconds and peak MiB of one audit."""
    # A child's peak starts at its parent's size, so the audit is started by a small process that then reports on it.
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN)\n"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10))"
    )
    arguments = [COMMAND[0], "-c", script, *command, "source-card", "audit", "--pack", root]
    return tuple(map(float, subprocess.check_output(arguments, cwd=root).split()))


def best(root):
    return min(cost(COMMAND, root) for _ in range(3))


def keystrokes(root):
    """Bodies parsed again, and the median CPU milliseconds of a check, while a reason is typed."""
    disk, spent = Disk(), []
    workspace(root, disk=disk).check()
    with mock.patch.object(bodies, "LexborHTMLParser", wraps=bodies.LexborHTMLParser) as parser:
        for typed in range(11):
            buffers = {PROPOSAL: json.dumps([proposed(new_publisher="Port", reason="a" * typed)])}
            start = time.process_time()
            workspace(root, buffers, disk).check()
            spent.append(time.process_time() - start)
    return parser.call_count, sorted(spent)[5] * 1000


def run():
    with tempfile.TemporaryDirectory() as folder:
        root = write_large_pack(Path(folder, "large"), CARDS, BODY_BYTES)
        (seconds, memory), (their_seconds, their_memory) = best(root), cost([RESEARCH_OS], root)
        parsed, milliseconds = keystrokes(root)
        few, many = (best(write_large_pack(Path(folder, str(count)), count, 10_000)) for count in (CARDS, CARDS * 10))
    work = "Audit of 1,000 cards with 100 KB bodies"
    rows = [
        (
            f"{work}: CPU time",
            "at most 1/20 of research-os's",
            f"1/{their_seconds / seconds:.0f} ({seconds:.1f} s against {their_seconds:.1f} s)",
            seconds * 20 <= their_seconds,
        ),
        (f"{work}: memory", "under 100 MiB", f"{memory:.0f} MiB (research-os: {their_memory:.0f} MiB)", memory < 100),
        (
            "Audit of 10,000 cards against 1,000",
            "at most 12 times the time and memory",
            f"{many[0] / few[0]:.1f} times the time, {many[1] / few[1]:.1f} times the memory",
            many[0] <= 12 * few[0] and many[1] <= 12 * few[1],
        ),
        (
            "A keystroke in a proposal, 1,000 cards",
            "no body is parsed again",
            f"{parsed} parsed; {milliseconds:.0f} ms a check",
            parsed == 0,
        ),
    ]
    return [dict(zip(("work", "goal", "measured", "met"), row, strict=True)) for row in rows]


if __name__ == "__main__":
    for row in run():
        print(f"{'met   ' if row['met'] else 'MISSED'} {row['work']}: {row['measured']} (goal: {row['goal']})")
