"""The audit beside research-os, its growth with the number of cards, and a keystroke in a proposal."""

import json
import random
import tempfile
import time
from pathlib import Path
from unittest import mock

from provlsp.cards.audit import bodies
from provlsp.core.files import Disk
from tests.benchmarks.measuring import PROVLSP, Row, cost, growth
from tests.cards.packs import PROPOSAL, RESEARCH_OS, TITLE, proposed, workspace, write_pack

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


def audit(root, program=PROVLSP, runs=3):
    return cost([program, "source-card", "audit", "--pack", root], root, runs)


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
        ours, theirs = audit(root), audit(root, RESEARCH_OS, runs=1)
        parsed, milliseconds = keystrokes(root)
        few, many = (audit(write_large_pack(Path(folder, str(count)), count, 10_000)) for count in (CARDS, CARDS * 10))
    ratio = theirs.seconds / ours.seconds
    measured = f"1/{ratio:.0f} ({ours.seconds:.1f} s)"
    yield Row("`audit` of 1,000 cards with 100 KB bodies, against research-os", "≤ 1/20", measured, ratio >= 20)
    measured = f"{ours.mebibytes:.0f} MiB (research-os: {theirs.mebibytes:.0f} MiB)"
    yield Row("Its memory", "< 100 MiB", measured, ours.mebibytes < 100)
    measured = f"{parsed} parsed; {milliseconds:.0f} ms a check"
    yield Row("A keystroke in a proposal for those cards", "no body is parsed again", measured, parsed == 0)
    yield growth("`audit` of 10,000 cards against 1,000, with 10 KB bodies", few, many)
