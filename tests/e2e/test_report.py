"""The report in Chromium: filters, users' markup, right-to-left text, themes, print, a phone and a long ledger."""

import json
import shutil

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.report import samples
from tests.report.samples import HEADER, LEDGER, PAGES, receipt, receipt_path, reference, report, row
from tests.support.project import REPOSITORY, provlsp, write_files
from tests.support.web import serve

MARKUP = """"'></script></style></title><img src=x onerror=alert(1)><a href="javascript:alert(1)">x</a>{{7*7}}"""
SCRIPT_URL = "javascript:alert(1)"
# The lowest contrast between any visible text and what is behind it.
LOWEST_CONTRAST = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const light = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => { const c = getComputedStyle(e).backgroundColor; return c === "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : c; };
  const worded = [...document.body.querySelectorAll("*")].filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()));
  return Math.min(...worded.map((e) => { const r = light(getComputedStyle(e).color) / light(behind(e)); return Math.max(r, 1 / r); }));
}"""


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    root = tmp_path_factory.mktemp("mixed")
    with serve(PAGES) as site:
        samples.mixed_project(root, site)
    return report(root)


@pytest.fixture
def show(browser):
    """Opens a report, and fails the test on any request, dialog, script error or refusal by the page's policy."""
    pages, events = [], []

    def opened(path, **options):
        page = browser.new_page(**options)
        page.set_default_timeout(180_000)  # 10,000 claims on a busy machine
        pages.append(page)
        page.on("request", lambda request: request.url == path.as_uri() or events.append(request.url))
        for name in ("console", "pageerror", "dialog"):
            page.on(name, lambda event: events.append(str(event)))
        page.goto(path.as_uri())
        return page

    yield opened
    for page in pages:
        page.close()
    assert events == []


def ids(page):
    return page.locator("article:visible h3").all_text_contents()


def printed(page):
    with pypdfium2.PdfDocument(page.pdf(format="A4")) as document:
        return " ".join(" ".join(each.get_textpage().get_text_range() for each in document).split())


def test_filters_combine_and_clear(show, mixed):
    page = show(mixed)
    page.get_by_label("Filter by text").fill("KÍLN depot")
    page.get_by_label("Filter by verdict").select_option("Failed")
    assert ids(page) == ["CLAIM-TRAM-02", "depot"]
    page.get_by_label("Filter by kind").select_option("References")
    assert ids(page) == ["depot"]
    expect(page.get_by_role("status")).to_contain_text("Failed, References: 1 match.")
    expect(page.locator(".group:visible h2")).to_have_text(["Failed 1 of 6"])
    page.get_by_label("Filter by text").fill("no such words")
    expect(page.get_by_role("status")).to_contain_text("0 matches")
    page.get_by_role("button", name="Clear").click()
    assert len(ids(page)) == 16


def test_a_total_leads_to_its_section_even_when_filtered(show, mixed):
    page = show(mixed)
    page.get_by_label("Filter by verdict").select_option("Failed")
    page.locator(".totals a", has_text="Passed").click()
    expect(page.locator("#passed h2")).to_be_in_viewport()


def test_everything_is_there_without_scripts(show, mixed):
    page = show(mixed, java_script_enabled=False)
    assert len(ids(page)) == 16
    expect(page.locator("#filters")).to_be_hidden()


def test_the_policy_refuses_a_script_that_is_not_the_pages_own(browser, mixed):
    with browser.new_page() as page:
        page.set_content(mixed.read_text(encoding="utf-8").replace("<main>", "<main><script>window.ran = 1</script>"))
        assert page.evaluate("window.ran") is None
        expect(page.locator("#filters")).to_be_visible()


def test_markup_in_users_text_stays_text(show, tmp_path):
    root = tmp_path / "<img src=x onerror=alert(1)>"
    sentence = f"The page itself says {MARKUP} in the middle of a sentence."
    with serve({"*": f"<p>&lt;img src=x> before. {sentence.replace('<', '&lt;')} &lt;img src=x> after.</p>"}) as site:
        url = site.url('/a"onmouseover="alert(1)')
        rows = [
            row("CLAIM-X-01", f"statement {MARKUP} \u202e021", url, domain=f"domain {MARKUP}"),
            row("CLAIM-X-02", "A script for an address.", SCRIPT_URL),
            row(f"id {MARKUP}", "A lead.", f"JAVA{SCRIPT_URL[4:]}//https://a.example", MARKUP),
            f"| broken {MARKUP} |\n",
        ]
        references = [reference("a", site.url("/a"), sentence.replace("middle", "<b>"), f"label {MARKUP}"), reference(MARKUP, SCRIPT_URL, "x")]  # fmt: skip
        files = {
            LEDGER: HEADER + "".join(rows),
            receipt_path("CLAIM-X-01"): receipt(url, f"excerpt {sentence}", f"tool {MARKUP}"),
            receipt_path("CLAIM-X-02"): receipt(SCRIPT_URL, sentence),
            "refs.json": {"refs": references},
        }
        write_files(root, files)
        done = provlsp(root, "verify", "--only", "a", "--allow-private-network")
        assert done.returncode == 1, done.stderr
    write_files(root, {"provlsp.toml": f"{json.dumps(MARKUP)} = 1\n"})
    card = (
        shutil.copytree(REPOSITORY / "fixtures" / "pack", root / "<b>pack")
        / "evidence/source-cards/src_000000000001.json"
    )
    hostile = {key: f"{key} {MARKUP}" for key in ("title", "publisher", "asserts")} | {"url": SCRIPT_URL}
    card.write_text(json.dumps(json.loads(card.read_bytes()) | hostile), encoding="utf-8")

    page = show(report(root))
    text = page.locator("main").text_content()
    for field in ("statement", "domain", "id", "broken", "tool", "label", "title", "publisher", "asserts"):
        assert f"{field} {MARKUP}" in text
    assert "\\u202e021" in text
    assert MARKUP in page.locator("mark").first.text_content()
    assert page.title() == f"Evidence report: {root.name}"
    assert page.locator("img, [onerror], [onmouseover], main script, main style").count() == 0
    links = page.eval_on_selector_all("a[href]", "links => links.map(link => link.getAttribute('href'))")
    assert url in links
    assert all(link.startswith(("#", "http://", "https://")) for link in links)


def test_right_to_left_text_runs_right_to_left(show, mixed):
    claim = show(mixed).locator("article", has_text="CLAIM-TRAM-05")
    for selector, direction in {".statement": "rtl", "blockquote": "rtl", "header": "ltr", "dl": "ltr"}.items():
        expect(claim.locator(selector)).to_have_css("direction", direction)


@pytest.mark.parametrize(("scheme", "background"), [("light", "rgb(246, 246, 243)"), ("dark", "rgb(21, 23, 26)")])
def test_text_is_legible_in_both_themes(show, mixed, scheme, background):
    page = show(mixed, color_scheme=scheme)
    expect(page.locator("body")).to_have_css("background-color", background)
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5


def test_a_phone_needs_no_sideways_scrolling(show, mixed):
    assert show(mixed, viewport={"width": 320, "height": 640}).evaluate("document.documentElement.scrollWidth") == 320


def test_a_print_has_every_item_or_names_its_filter(show, mixed):
    page = show(mixed, color_scheme="dark")
    whole = printed(page)
    assert all(each in whole for each in [*ids(page), "What the checks do not establish"])
    page.get_by_label("Filter by verdict").select_option("Passed")
    part = printed(page)
    assert "Filtered by Passed: 5 matches." in part
    assert "CLAIM-TRAM-02" not in part


def long_report(root, claims):
    rows = (row(f"CLAIM-L-{n:05}", "A lead.", "https://tram.example/", "UNVERIFIED") for n in range(1, claims + 1))
    write_files(root, {LEDGER: HEADER + "".join(rows)})
    return report(root)


def test_the_last_of_10000_claims_can_be_found(show, tmp_path):
    page = show(long_report(tmp_path, 10_000))
    page.fill("#words", "claim-l-10000")
    expect(page.locator("#showing")).to_contain_text("1 match.")
    last = page.locator(".batch:last-child > article:last-child")
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight") < 2000


def test_items_that_were_never_scrolled_to_are_printed(show, tmp_path):
    assert "CLAIM-L-00100" in printed(show(long_report(tmp_path, 100)))
