"""Telling what stands between a request and the source: by status, redirect, or the page itself."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from provlsp.match.pages import is_mostly_ocr
from provlsp.net.outcome import FailureKind, FetchFailure
from provlsp.page.abstracts import is_abstract_page
from provlsp.page.error_pages import error_notice, kind_of_notice
from provlsp.page.read import Page, read_page
from provlsp.page.retraction import announced_retraction, stamped_retraction
from provlsp.page.walls import find_wall, is_cut_short
from provlsp.sources.reading import Obstacle, Reading

BY_EYE = "Look for the words in the paper itself."
LANDING_PAGE = Obstacle("partial", "the page that was read may show no more than the abstract", BY_EYE)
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
_CAUSES = {"needs-javascript": "needs-javascript", "scanned-pdf": "scan", "too-large": "too-large"}


def of_failure(failure: FetchFailure) -> Obstacle:
    message = failure.message.rstrip(".")
    if failure.kind is FailureKind.REFUSED_ADDRESS:
        message, _, remedy = message.rpartition(". ")
        return Obstacle("refused-address", message, f"{remedy}.")
    if failure.is_unknown_host:
        return Obstacle("no-such-host", message)
    if failure.kind is FailureKind.HTTP_ERROR and failure.status in _STATUSES:
        return Obstacle(_STATUSES[failure.status], message)
    if failure.kind is FailureKind.HTTP_ERROR and 200 <= (failure.status or 0) < 300:
        return Obstacle(_kind_of_error_page(read_page(failure.body, failure.headers.get("content-type"))), message)
    return Obstacle(_FAILURES.get(failure.kind, "network"), message)


def examined(reading: Reading) -> Reading:
    """The reading with what stands in its way, and without a page whose words are none of the source's."""
    page, how = reading.page, reading.how
    if page is None:
        return reading
    wall = find_wall(page)
    if stand_in := _stand_in(reading, page) or (wall and wall.is_all and Obstacle(wall.kind, wall.message)):
        return reading._replace(how=how._replace(obstacle=stand_in), page=None)
    obstacle = of_answer(how.status, how.url, how.final_url if page.kind == "html" else how.url)
    if not obstacle and page.uncheckable:
        obstacle = Obstacle(_CAUSES.get(page.uncheckable.cause, "unreadable"), page.uncheckable.message)
    if not obstacle and (mark := page.paywall()):
        obstacle = Obstacle("paywall", f"the page is behind a paywall: {mark}")
    if not obstacle and wall:
        obstacle = Obstacle(wall.kind, wall.message)
    if not obstacle and page.kind == "html" and is_cut_short(page.source, length_was_known=_is_framed(reading)):
        obstacle = Obstacle("unfinished", "the page's HTML breaks off before its end")
    if not obstacle and page.kind == "html" and is_abstract_page(page.source, page.text):
        obstacle = LANDING_PAGE
    retraction = announced_retraction(page.title, page.text) if page.kind in ("html", "pdf") else None
    if page.kind == "pdf":
        retraction = retraction or stamped_retraction(page.text)
        how = how._replace(text_from="ocr" if is_mostly_ocr(page.text) else "text-layer")
    return reading._replace(how=how._replace(obstacle=obstacle, retraction=retraction or ""))


def of_answer(status: int | None, url: str, final_url: str) -> Obstacle | None:
    """What the status or the end of the redirects shows."""
    if status in _UNFINISHED:
        return Obstacle("unfinished", f"the server answered HTTP {status}, {_UNFINISHED[status]}")
    if url == final_url:
        return None
    asked, final = urlsplit(url), urlsplit(final_url)
    if _GATE.search(final.netloc + final.path) and not _GATE.search(asked.netloc + asked.path):
        return Obstacle("sign-in", f"it redirects to a sign-in or consent page, {final_url[:200]}")
    is_same_site = asked.netloc.lower().removeprefix("www.") == final.netloc.removeprefix("www.")
    if is_same_site and not final.path.strip("/") and not final.query and not _FRONT_PAGE.fullmatch(asked.path):
        return Obstacle("moved", "it redirects to the site's front page, as a removed page often does")
    return None


def _stand_in(reading: Reading, page: Page) -> Obstacle | None:
    # The fetcher has looked for a bot check already, to know whether to try again.
    if reading.how.route in ("saved", "browser") and (marker := page.challenge()):
        return Obstacle("bot-check", f"it is a bot check or access-denied page, not the source ({marker})")
    if page.uncheckable and page.uncheckable.cause == "error-page":
        return Obstacle(_kind_of_error_page(page), page.uncheckable.message)
    return None


def _kind_of_error_page(page: Page) -> str:
    return kind_of_notice(error_notice(page.title, page.text) or "") or "error-page"


def _is_framed(reading: Reading) -> bool:
    """Whether a connection that broke would have shown."""
    framing = ("content-length", "transfer-encoding", "content-encoding")
    return reading.how.route != "http" or any(name in reading.headers for name in framing)
