import pytest

from provlsp.cards.audit.classifier import classify, raw_github_url
from provlsp.core.settings import ClassifierRule
from tests.cards.urls import API, HINTS, RAW


@pytest.mark.parametrize(("url", "hint"), HINTS.items())
def test_table(url, hint):
    assert classify(url).hint == hint


@pytest.mark.parametrize(
    ("rule", "url", "expected"),
    [
        (ClassifierRule(host="Tides.example", source_type="primary"), "https://www.tides.example/a", (3, "primary", "project:Tides.example", None)),
        (ClassifierRule(host="tides.example", flag="spam"), "https://riptides.example/", (6, "unknown", "no-rule-match", None)),
        (ClassifierRule(prefix="https://tides.example/blog/", flag="blog"), "http://TIDES.example/blog/1", (2, "unknown", "flagged:blog", None)),
        (ClassifierRule(prefix="tides.example", flag="blog"), "https://tides.example.org/", (6, "unknown", "no-rule-match", None)),
        (ClassifierRule(prefix="github.com/ada/", source_type="docs"), "https://github.com/ada/x", (3, "docs", "project:github.com/ada/", None)),
        (ClassifierRule(host="Häfen.example", flag="port"), "https://www.xn--hfen-loa.example/", (2, "unknown", "flagged:port", None)),
        (ClassifierRule(prefix="tides.example/marée", flag="blog"), "https://tides.example/mar%C3%A9e/1", (2, "unknown", "flagged:blog", None)),
        (ClassifierRule(host="reddit.com", publisher="Reddit"), "https://reddit.com/", (6, "forum", "fallback:known-forum", "Reddit")),
    ],
)  # fmt: skip
def test_project_rules_come_first(rule, url, expected):
    assert classify(url, [rule]) == expected


@pytest.mark.parametrize(
    ("page", "raw"),
    [
        (".git", f"{RAW}/ada/tides/HEAD/README.md"),
        ("/blob/v2/docs/a.md#L3", f"{RAW}/ada/tides/v2/docs/a.md"),
        ("/tree/main/docs/", f"{RAW}/ada/tides/main/docs/README.md"),
        ("/wiki", f"{RAW}/wiki/ada/tides/Home.md"),
        ("/pull/7/files", f"{API}/repos/ada/tides/issues/7"),
        ("/issues?q=open", f"{API}/repos/ada/tides/issues"),
        ("/releases/tag/v2", f"{API}/repos/ada/tides/releases/tags/v2"),
    ],
)
def test_raw_url_of_a_github_page(page, raw):
    assert raw_github_url(f"https://github.com/ada/tides{page}") == raw
