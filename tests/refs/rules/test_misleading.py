import pytest

from tests.refs.desk import ref
from tests.support.web import reply


def test_a_cut_assertion_is_reported_and_widened(desk):
    desk.verify(ref(asserts={"contains": "fit for winter service"}))
    [finding] = desk.findings()
    assert finding.rule == "ref-misleading"
    desk.apply(finding.fixes[0])
    assert desk.read("refs.json")["refs"][0]["assert"]["contains"] == "not fit for winter service"


@pytest.mark.parametrize(
    ("sent", "expected", "status"),
    [("2.10", "2.10", "VERIFIED"), ("2.10", "2.1", "MISMATCH"), ("2.0", "2.0", "VERIFIED"), ("2.0", "2", "VERIFIED")],
)
def test_a_json_number_is_read_as_it_was_sent(desk, sent, expected, status):
    desk.site.routes["/a"] = reply(f'{{"text": {sent}}}', "application/json")
    assert desk.verify(ref(asserts={"equals": expected}))["a"]["status"] == status


@pytest.mark.parametrize(
    "markup", ["<main><s>The fare is 2.</s> It is 3.</main>", "<del><main>The fare is 2.</main></del>"]
)
def test_struck_text_verifies_nothing(desk, markup):
    desk.site.routes["/a"] = f"<h1>Fares</h1>{markup}"
    assert desk.verify(ref(source="site", asserts={"contains": "fare is 2"}))["a"]["status"] != "VERIFIED"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("The clerk said <q>the fare is too low</q> on Monday.", "said “the fare is too low” on Monday"),
        ('The <a href="/f">fare table<span class="sr-only"> (opens a new tab)</span></a> is out.', "table (opens a new tab) is out"),
    ],
)  # fmt: skip
def test_an_assertion_may_hold_what_a_field_leaves_out(desk, markup, expected):
    desk.site.routes["/a"] = f"<h1>Fares</h1><main>{markup}</main>"
    assert desk.verify(ref(source="site", asserts={"contains": expected}))["a"]["status"] == "VERIFIED"
    assert desk.rules() == []
    assert "marked" not in desk.verify(ref(source="site", asserts={"contains": "fare"}))["a"]


def test_a_mismatch_says_that_the_words_are_struck_out(desk):
    desk.site.routes["/a"] = "<h1>Fares</h1><main>The fare is <del>30</del> <ins>60</ins> pence.</main>"
    assert desk.verify(ref(source="site", asserts={"contains": "The fare is 30"}))["a"]["status"] == "MISMATCH"
    [finding] = desk.findings()
    assert 'the source has struck out "30"' in finding.message
