"""A document's report in Chromium: selecting, the keys, the order, and what is left in print or without scripts."""

import pytest
from playwright.sync_api import expect

from tests.e2e.test_report import LOWEST_CONTRAST, printed, show  # noqa: F401
from tests.report.manuscripts import briefing
from tests.report.samples import report
from tests.support.documents import ROUTES, TRUE
from tests.support.project import provlsp, write_files
from tests.support.web import serve


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    root = tmp_path_factory.mktemp("briefing")
    with serve(ROUTES) as site:
        write_files(root, {"briefing.md": briefing(site)})
        assert provlsp(root, "verify", "briefing.md", "--allow-private-network", "--no-browser").returncode == 1
    return report(root)


@pytest.fixture
def opened(show, written):  # noqa: F811
    return lambda **options: show(written, **options)


def test_the_keys_go_round_the_problems(opened):
    page = opened()
    for key, number in zip("nnnnnp", (2, 4, 7, 10, 2, 10), strict=True):
        page.keyboard.press(key)
        expect(page.locator(f"#text-{number}")).to_be_focused()
        expect(page.locator(".shown h3").first).to_contain_text(f"{number} ·")
        expect(page.locator(".steps")).to_be_in_viewport()
    page.click("#text-5")
    page.keyboard.press("p")
    expect(page.locator(".place")).to_have_text("2 of 4")
    page.keyboard.press("Escape")
    expect(page.locator(".shown article")).to_have_count(0)


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (320, "dark")])
def test_the_passage_is_in_view_with_its_citation(opened, width, scheme):
    page = opened(viewport={"width": width, "height": 720}, color_scheme=scheme)
    page.keyboard.press("n")
    expect(page.locator("#text-2")).to_be_in_viewport()
    expect(page.locator(".shown .diff")).to_be_in_viewport()
    expect(page.locator(".shown mark")).to_have_text(TRUE)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5


def test_the_most_doubtful_come_first(opened):
    page = opened()
    scores = "all => all.map(each => Number(each.dataset.score))"
    written = page.eval_on_selector_all("#unchecked article", scores)
    assert written != sorted(written)
    for order, expected in (("Most doubtful first", sorted(written)), ("In written order", written)):
        page.get_by_label("Order").select_option(order)
        assert page.eval_on_selector_all("#unchecked article", scores) == expected


def test_without_scripts_a_citation_links_to_its_evidence_and_back(opened):
    page = opened(java_script_enabled=False)
    page.click("#text-2")
    expect(page.locator("#item-2 mark")).to_be_in_viewport()
    page.click("#item-2 .back")
    expect(page.locator("#text-2")).to_be_in_viewport()


def test_a_print_has_the_text_and_each_item_once(opened):
    page = opened()
    page.keyboard.press("n")
    text = printed(page)
    assert ("Nobody has asked" in text, text.count("2 · Citation"), "Next problem" in text) == (True, 1, False)
