"""Telling an invented DOI from one that Crossref merely lacks."""

import re
from collections.abc import Awaitable, Callable
from urllib.parse import unquote

from provlsp.refs.providers.requests import Request
from provlsp.sources.reader import FetchFailure, Outcome
from provlsp.sources.scholarly.asking import ORIGINS
from provlsp.sources.scholarly.catalogues.doi import handle


async def denied_doi(request: Request, get: Callable[[str], Awaitable[Outcome]]) -> str | None:
    """The DOI that a request for a work names, if doi.org says that there is none."""
    named = re.search(r"/works/(10\.\d[^?#]*)", request.url)
    if not named or not (request.name == "crossref-doi" or request.url.startswith(ORIGINS["crossref"])):
        return None
    question = handle(doi := unquote(named[1]))
    outcome = await get(ORIGINS["doi"] + question.path)
    is_denied = isinstance(outcome, FetchFailure) and outcome.status == 404 and question.says_absent(outcome.body)
    return doi if is_denied else None
