"""What a URL says about its source's type."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import Url

from provlsp.core.settings import ClassifierRule


class Classification(NamedTuple):
    level: int
    source_type: str
    hint: str
    publisher: str | None = None

    @property
    def matched(self) -> bool:
        return self.hint != _NO_RULE.hint

    @property
    def flag(self) -> str | None:
        return self.hint.removeprefix("flagged:") if self.hint.startswith("flagged:") else None


_NO_RULE = Classification(6, "unknown", "no-rule-match")

_BELOW = "(?:/|$)"
_CANONICAL = "(?i:XRPLF|godotengine|MicrosoftDocs)"
_API = r"api\.github\.com/repos"
_RAW = r"raw\.githubusercontent\.com"

# Level, a pattern for the start of host + path, type, hint. The first match wins.
_TABLE = (
    (2, r"github\.com/[^/]+/[^/]+", "unknown", "flagged:github-ui-html"),
    (3, r"(?:xls\.)?xrpl\.org/", "primary", "canonical-vendor:xrpl-foundation"),
    (3, r"(?:docs\.)?ipfs\.tech/", "primary", "canonical-vendor:ipfs-foundation"),
    (3, r"(?:docs\.)?arweave\.org/", "primary", "canonical-vendor:arweave"),
    (3, r"(?:(?:docs\.)?anthropic|claude)\.com/", "primary", "canonical-vendor:anthropic"),
    (3, r"(?:docs\.)?godotengine\.org/", "docs", "canonical-vendor:godot-foundation"),
    (3, r"(?:docs\.)?developer\.apple\.com/", "docs", "canonical-vendor:apple"),
    (3, r"learn\.microsoft\.com/", "docs", "canonical-vendor:microsoft"),
    (3, r"developer\.mozilla\.org/", "docs", "canonical-vendor:mozilla"),
    (3, r"developer\.android\.com/", "docs", "canonical-vendor:google-android"),
    (3, rf"support\.google\.com/googleplay{_BELOW}", "docs", "canonical-vendor:google-play"),
    (3, rf"itch\.io/docs{_BELOW}", "docs", "canonical-vendor:itch-io"),
    (4, r"api\.github\.com/search/issues", "forum", "github-api:search-issues"),
    (4, rf"{_API}/{_CANONICAL}/[^/]+/releases{_BELOW}", "primary", "github-api:canonical-releases"),
    (4, rf"{_API}/[^/]+/[^/]+/releases{_BELOW}", "secondary", "github-api:releases-noncanonical"),
    (4, rf"{_API}/[^/]+/[^/]+/issues/[0-9]+{_BELOW}", "forum", "github-api:issue-thread"),
    (4, rf"{_API}/[^/]+/[^/]+/issues{_BELOW}", "forum", "github-api:issues-list"),
    (4, rf"{_API}/[^/]+/[^/]+/tags{_BELOW}", "secondary", "github-api:tags"),
    (
        5,
        rf"{_RAW}/(?:{_CANONICAL}/[^/]+|[^/]+/[^/]*-(?:docs|documentation))/[^/]+/.*\.(?i:md|rst)$",
        "docs",
        "raw-github:project-docs",
    ),
    (5, rf"{_RAW}/[^/]+/[^/]+/[^/]+/(?:.*/)?(?i:README\.md)$", "secondary", "raw-github:plugin-readme"),
    (5, rf"{_RAW}/", "secondary", "raw-github:other"),
    (6, r"docs\.", "docs", "fallback:docs-host-prefix"),
    (6, r"(?:[^/]*\.)?(?:stackoverflow|reddit|news\.ycombinator)\.com/", "forum", "fallback:known-forum"),
)
_ANY_ROW = re.compile("|".join(f"({pattern})" for _, pattern, _, _ in _TABLE), re.ASCII)


def classify(url: str, project_rules: Sequence[ClassifierRule] = ()) -> Classification:
    """The first of the project's rules that matches comes ahead of the table."""
    address = _address(url)
    found = _ANY_ROW.match(address)
    built_in = _NO_RULE
    if found and found.lastindex:
        level, _, source_type, hint = _TABLE[found.lastindex - 1]
        built_in = Classification(level, source_type, hint)
    rule = next((rule for rule in project_rules if _matches(rule, address)), None)
    if rule is None:
        return built_in
    if rule.flag:
        return Classification(2, rule.source_type or "unknown", f"flagged:{rule.flag}", rule.publisher)
    if rule.source_type:
        return Classification(3, rule.source_type, f"project:{rule.prefix or rule.host}", rule.publisher)
    return built_in._replace(publisher=rule.publisher)


@lru_cache(maxsize=2**15)
def _address(url: str) -> str:
    """Host in lower case, then the path, both as a browser reads them; empty for what has no host."""
    try:
        parts = Url(url)
    except ValueError:
        return ""
    return parts.host.lower() + (parts.path or "/") if parts.host else ""


def _matches(rule: ClassifierRule, address: str) -> bool:
    if rule.host:
        domain = _address(f"https://{rule.host}").partition("/")[0] or rule.host
        if not f".{address.partition('/')[0]}".endswith(f".{domain}"):
            return False
    if rule.prefix:
        start = _address(rule.prefix if "://" in rule.prefix else f"https://{rule.prefix}")
        return bool(start) and address.startswith(start)
    return bool(rule.host)


def raw_github_url(url: str) -> str:
    """Where GitHub serves the content of one of its pages without the interface around it."""
    _, owner, repository, *rest = _address(url).rstrip("/").split("/")
    project = f"{owner}/{repository.removesuffix('.git')}"
    raw, api = "https://raw.githubusercontent.com", f"https://api.github.com/repos/{project}"
    match rest:
        case ["blob" | "raw" | "blame", *path] if path:
            return f"{raw}/{project}/{'/'.join(path)}"
        case ["tree", *path] if path:
            return f"{raw}/{project}/{'/'.join(path)}/README.md"
        case ["wiki", *path]:
            return f"{raw}/wiki/{project}/{'/'.join(path) or 'Home'}.md"
        case ["issues" | "pull", number, *_] if number.isdigit():
            return f"{api}/issues/{number}"
        case ["releases", "tag", *tag] if tag:
            return f"{api}/releases/tags/{'/'.join(tag)}"
        case ["commit", sha, *_]:
            return f"{api}/commits/{sha}"
        case ["discussions", number, *_] if number.isdigit():
            return f"{api}/discussions/{number}"
        case ["issues" | "pulls" | "releases" | "tags" | "commits" as listing, *_]:
            return f"{api}/{listing}"
    return f"{raw}/{project}/HEAD/README.md"
