"""What a site sends in place of the source is never worded as what the source says."""

import pytest

from tests.refs.desk import BOOK, FERRY, book, providers, ref, second
from tests.support.web import redirect, reply

FIT = {"contains": "is not fit"}
SHELL = "<main>You need to enable JavaScript to run this app.</main><script src=app.js></script>"
TEASER = "<main>The harbour board met on Monday to talk of ferries.</main><p>Subscribe to continue reading.</p>"
STAND_INS = {
    "shell": SHELL,
    "loading": "<main id=root>Loading...</main><script src=app.js></script>",
    "bot check among menus": "<nav>"
    + "<a href=x>Town news</a> " * 200
    + "</nav><main>Please verify you are human.</main>",
    "sign-in": redirect("/account/login?next=b"),
    "front page": redirect("/"),
    "not ready": reply("<main>We are preparing your document.</main>", status=202),
    "a part": reply("<main>The harbour board counted</main>", status=206),
}


@pytest.fixture(autouse=True)
def _other_pages(desk):
    desk.site.routes["/"] = "<main>Welcome to the harbour.</main>"
    desk.site.routes["/account/login"] = "<main>Give your email address and your password.</main>"


@pytest.mark.parametrize("asserts", [FIT, None])
@pytest.mark.parametrize("name", STAND_INS)
def test_a_stand_in_is_not_retrieved(desk, name, asserts):
    desk.site.routes["/b"] = STAND_INS[name]
    assert desk.verify(ref("b", "site", asserts=asserts))["b"]["status"] == "FAILED"
    assert desk.rules() == ["ref-failed"]


@pytest.mark.parametrize("page", [SHELL, TEASER, STAND_INS["sign-in"]])
def test_a_source_that_was_not_seen_whole_contradicts_no_other(desk, page):
    desk.site.routes |= {"/b": page, "/book": book(FERRY)}
    desk.verify(
        ref(asserts=FIT, crossCheck=second(provider="site")),
        ref("b", "site", crossCheck=second("a")),
        ref("c", "site", locator={"key": "b"}, crossCheck=BOOK),
    )
    assert desk.written.counts == {"FAILED": 3}
    assert desk.rules() == ["ref-failed"] * 3


@pytest.mark.parametrize("key", ["index.html", "en/"])
def test_a_front_page_under_another_name_is_the_source(desk, key):
    desk.site.routes["/" + key] = redirect("/")
    assert desk.verify(ref("b", "site", locator={"key": key}))["b"]["status"] == "RETRIEVED"


def test_a_difference_before_a_paywall_is_a_mismatch(desk):
    desk.site.routes["/b"] = f"<main>{FERRY.replace('not ', '')}</main><p>Subscribe to continue reading.</p>"
    assert desk.verify(ref(crossCheck=second(provider="site")))["a"]["status"] == "MISMATCH"


@pytest.mark.parametrize(
    ("quote", "status"),
    [("board met on Monday to talk of ferries and fares", "FAILED"), ("board never met on Monday to talk", "MISMATCH")],
)
def test_a_paywall_may_cut_a_passage_short(desk, quote, status):
    desk.site.routes["/b"] = TEASER
    assert desk.verify(ref("b", "site", asserts={"contains": quote}))["b"]["status"] == status


@pytest.mark.parametrize(("asserts", "status"), [(None, "RETRIEVED"), ({"contains": "in summer"}, "MISMATCH")])
def test_data_in_a_shells_script_is_the_source(desk, asserts, status):
    desk.site.routes["/b"] = SHELL + f'<script>data = {{"body": "{FERRY}"}}</script>'
    site = providers(desk.site.base)["site"] | {"extract": [{"as": "text", "regex": '"body": "(.*?)"'}]}
    desk.write({"providers.json": {"site": site}})
    assert desk.verify(ref("b", "site", asserts=asserts))["b"]["status"] == status
