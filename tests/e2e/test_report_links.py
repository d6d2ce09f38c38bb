"""Chromium follows the report's links to the very passage, on pages served from loopback."""

import pytest

from tests.report.samples import ARABIC, HEADER, LEDGER, RIDERS, capture, receipt, receipt_path, report, row
from tests.support.project import write_files
from tests.support.web import serve

GAP = '<div style="height: 3000px"></div>'
CHINESE = "夜间电车在第一个冬天每周运送三千一百名乘客，是市议会原先计划的两倍。星期五晚上最为繁忙，许多医院员工都乘坐这条线路回家。市议会将在春季决定是否保留这项服务，并考虑增加班次以满足需求。"
SYNTAX = (
    "R&D on the low-floor, so-called “e-tram” took 15% of the budget (item #4, a/b?c=d) and a year + more to finish."
)
FIRST, SECOND = (
    "The line opened in November after a long petition.",
    "It ran every night of that winter without a break.",
)
# A page's markup around <p id=here>, the words to capture or else the typed excerpt, and the address's fragment.
CAPTURED = {
    "long": (f"<p id=here>{RIDERS}</p>", RIDERS, ""),
    "syntax": (f"<p id=here>{SYNTAX.replace('&', '&amp;')}</p>", SYNTAX, ""),
    "blocks": (f"<h2 id=here>{FIRST}</h2><ul><li>{SECOND}</ul>", f"{FIRST} {SECOND}", ""),
    "cells": (f"<table><tr><td id=here>{FIRST[:-1]}<td>{SECOND}</table>", f"{FIRST[:-1]} {SECOND}", ""),
    "footnotes": (f"<p id=here>The line<sup><a href=#n>[1]</a></sup>{FIRST[8:]}<sup><a href=#n>2</a></sup> {SECOND}</p>", f"{FIRST} {SECOND}", ""),
    "inline": (f"<p id=here>The <b>night</b>&nbsp;tram\n  car&shy;ried{RIDERS[22:]}</p>", RIDERS, ""),
    "fragment": (f"<p id=here>{RIDERS}</p>", RIDERS, "#top"),
    "repeated": (f"<p>{RIDERS[:60]} once.</p>{GAP}<p>As it turned out.</p><p id=here>{RIDERS}</p>", RIDERS, ""),
    "arabic": (f"<p id=here dir=rtl>{ARABIC}</p>", ARABIC, ""),
    "chinese": (f"<p id=here lang=zh>{CHINESE}</p>", CHINESE, ""),
}  # fmt: skip
TYPED = {
    "wrapped": (f"<p id=here>{RIDERS}</p>", RIDERS.replace("3,100 ", "3,100\n  "), ""),
    "styles": (f"<p>However, no.</p>{GAP}<p id=here>However,<sup>[4]</sup> the “night line” – as it’s known to all – ran on.<sup>5</sup> {SECOND}</p>",
               f'However, the "night line" - as it\'s known to all - ran on. {SECOND}', ""),
    "omission": (f"<p id=here>{FIRST} Snow fell. {SECOND}</p>", f"{FIRST} [...] {SECOND}", ""),
}  # fmt: skip


def claim(name):
    return f"CLAIM-{name.upper()}-01"


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    root = tmp_path_factory.mktemp("links")
    pages = {f"/{name}": f"<h1 id=top>Trams</h1>{GAP}{case[0]}{GAP}" for name, case in (CAPTURED | TYPED).items()}
    with serve(pages) as site:
        write_files(root, {receipt_path(claim(name)): receipt(site.url(f"/{name}"), TYPED[name][1]) for name in TYPED})
        write_files(
            root, {LEDGER: HEADER + "".join(row(claim(name), "Typed.", site.url(f"/{name}")) for name in TYPED)}
        )
        for name, (_, quote, fragment) in CAPTURED.items():
            capture(root, claim(name), site.url(f"/{name}{fragment}"), quote)
        yield report(root), site


def follow(browser, path, name):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(path.as_uri())
        with context.expect_page() as opened:
            page.locator("article", has_text=claim(name)).get_by_role("link", name="Show on the live page").click()
        opened.value.wait_for_function(
            "document.getElementById('here')?.matches(':target, :has(:target), :target *')", timeout=10_000
        )
        opened.value.wait_for_function(
            "Math.abs(here.getBoundingClientRect().top - innerHeight / 2) < innerHeight / 2", timeout=10_000
        )
        return opened.value.evaluate("scrollY")


@pytest.mark.parametrize("name", CAPTURED | TYPED)
def test_the_link_scrolls_to_the_passage(browser, linked, name):
    assert follow(browser, linked[0], name) > 2000


def test_the_link_survives_a_change_around_the_passage(browser, linked, monkeypatch):
    path, site = linked
    monkeypatch.setitem(site.routes, "/long", f"<h1>Buses</h1>{GAP}<p id=here>{RIDERS[:70]} or so.</p>{GAP}")
    assert follow(browser, path, "long") > 2000
