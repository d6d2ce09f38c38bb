"""Telling from its status and redirects that an answer stands in for the page that was asked for."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from provlsp.net.outcome import Fetched

_GATE = re.compile(r"(?i)(?:^|[/.])(?:log-?[io]n|sign[-_]?in|sso|consent|cookie-?absent)(?:[/.]|$)")
_FRONT_PAGE = re.compile(r"(?i)/?(?:(?:index|default|home)(?:\.\w+)?|[a-z]{2}(?:-[a-z]{2})?)?/?")
_UNFINISHED = {202: "which means that the page is not ready", 206: "which means a part of the page"}


class StandIn(NamedTuple):
    """`message` is a clause. Behind a gate, a person with a browser may still get the page."""

    message: str
    is_gate: bool = False


def stand_in_for(fetched: Fetched) -> StandIn | None:
    """What such an answer lacks may still be on the page."""
    if fetched.status in _UNFINISHED:
        return StandIn(f"the server answered HTTP {fetched.status}, {_UNFINISHED[fetched.status]}")
    if not fetched.redirects or fetched.page.kind != "html":
        return None
    asked, final = urlsplit(fetched.redirects[0].url), urlsplit(fetched.final_url)
    if _GATE.search(final.netloc + final.path) and not _GATE.search(asked.netloc + asked.path):
        return StandIn(f"it redirects to a sign-in or consent page, {fetched.final_url[:200]}", is_gate=True)
    is_same_site = asked.netloc.removeprefix("www.") == final.netloc.removeprefix("www.")
    if is_same_site and not final.path.strip("/") and not final.query and not _FRONT_PAGE.fullmatch(asked.path):
        return StandIn("it redirects to the site's front page, as a removed page often does")
    return None
