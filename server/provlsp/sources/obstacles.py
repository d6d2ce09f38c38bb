"""Telling what stands between a request and the source: by status, redirect, or the page itself."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from provlsp.net.outcome import FailureKind, Fetched, FetchFailure
from provlsp.page.read import Page
from provlsp.sources.reading import Obstacle

_GATE = re.compile(r"(?i)(?:^|[/.])(?:log-?[io]n|sign[-_]?in|sso|consent|cookie-?absent)(?:[/.]|$)")
_FRONT_PAGE = re.compile(r"(?i)/?(?:(?:index|default|home)(?:\.\w+)?|[a-z]{2}(?:-[a-z]{2})?)?/?")
_UNFINISHED = {202: "which means that the page is not ready", 206: "which means a part of the page"}
_STATUSES = {401: "sign-in", 402: "paywall", 403: "denied", 404: "gone", 410: "gone", 451: "denied"}
_FAILURES = {
    FailureKind.BLOCKED: "bot-check",
    FailureKind.TOO_LARGE: "too-large",
    FailureKind.NOT_ASKED: "not-asked",
    FailureKind.HTTP_ERROR: "error-page",
}
_CAUSES = {"needs-javascript": "needs-javascript", "scanned-pdf": "scan", "error-page": "error-page"}


def of_failure(failure: FetchFailure) -> Obstacle:
    message = failure.message.rstrip(".")
    if failure.kind is FailureKind.REFUSED_ADDRESS:
        message, _, remedy = message.rpartition(". ")
        return Obstacle("refused-address", message, f"{remedy}.")
    if failure.kind is FailureKind.HTTP_ERROR and failure.status in _STATUSES:
        return Obstacle(_STATUSES[failure.status], message)
    return Obstacle(_FAILURES.get(failure.kind, "network"), message)


def of_page(page: Page) -> Obstacle | None:
    if page.uncheckable:
        return Obstacle(_CAUSES.get(page.uncheckable.cause, "unreadable"), page.uncheckable.message)
    if mark := page.paywall():
        return Obstacle("paywall", f"the page is behind a paywall ({mark})")
    return None


def of_answer(fetched: Fetched) -> Obstacle | None:
    """What the status or the redirects show."""
    if fetched.status in _UNFINISHED:
        return Obstacle("unfinished", f"the server answered HTTP {fetched.status}, {_UNFINISHED[fetched.status]}")
    if fetched.redirects and fetched.page.kind == "html":
        return of_redirect(fetched.redirects[0].url, fetched.final_url)
    return None


def of_redirect(url: str, final_url: str) -> Obstacle | None:
    asked, final = urlsplit(url), urlsplit(final_url)
    if _GATE.search(final.netloc + final.path) and not _GATE.search(asked.netloc + asked.path):
        return Obstacle("sign-in", f"it redirects to a sign-in or consent page, {final_url[:200]}")
    is_same_site = asked.netloc.removeprefix("www.") == final.netloc.removeprefix("www.")
    if is_same_site and not final.path.strip("/") and not final.query and not _FRONT_PAGE.fullmatch(asked.path):
        return Obstacle("moved", "it redirects to the site's front page, as a removed page often does")
    return None
