"""Asking each service about a work that it is known to have, and checking what it answers."""

import asyncio
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from provlsp.sources.scholarly.asking import CONTACT, Asker, UnansweredError
from provlsp.sources.scholarly.catalogues import (
    arxiv,
    crossref,
    datacite,
    doi,
    europepmc,
    openalex,
    semanticscholar,
    unpaywall,
)
from provlsp.sources.scholarly.catalogues.replies import Question, parsed, required_list
from provlsp.sources.scholarly.comparing import is_same_work
from provlsp.sources.scholarly.standing import standing
from provlsp.sources.scholarly.works import Reference, Work
from provlsp.sources.services import VARIABLE

_RETRACTED_DOI = "10.1016/s0140-6736(97)11096-0"
_OPEN_DOI = "10.1038/s42256-024-00832-8"
_JOURNAL = Reference("Augmenting large language models with chemistry tools", ("Bran, A.",), more_authors=True)
_CONFERENCE = Reference("Attention is all you need", ("Vaswani, A.",), more_authors=True)


class Trial(NamedTuple):
    service: str
    task: str
    outcome: Literal["answered", "unexpected", "failed", "not-asked"]
    detail: str = ""
    seconds: float = 0


def _finds(reference: Reference) -> Callable[[list[Work]], bool]:
    return lambda works: any(is_same_work(reference, work) and work.authors and work.years for work in works)


def _is_retracted(works: list[Work]) -> bool:
    return standing(notice for work in works for notice in work.notices).state == "retracted"


def _captures(body: bytes) -> list[Work]:
    """The first row is the header."""
    return [Work("wayback") for _ in required_list(parsed(body))[1:]]


_TASKS: tuple[tuple[str, Question, Callable[[list[Work]], bool]], ...] = (
    ("find a DOI", crossref.by_dois([_OPEN_DOI]), _finds(_JOURNAL)),
    ("show a retraction in a batch", crossref.by_dois([_OPEN_DOI, _RETRACTED_DOI]), _is_retracted),
    ("find a title", crossref.by_title(_JOURNAL), _finds(_JOURNAL)),
    ("list the notices on a DOI", crossref.notices_on([_OPEN_DOI, _RETRACTED_DOI]), _is_retracted),
    ("confirm a DOI", doi.handle(_OPEN_DOI), bool),
    ("deny an invented DOI", doi.handle("10.1038/provlsp-no-such-work"), lambda works: not works),
    ("find a DOI", datacite.by_doi("10.48550/arxiv.1706.03762"), _finds(_CONFERENCE)),
    ("find an id", arxiv.by_ids(["1706.03762"]), _finds(_CONFERENCE)),
    ("show a retraction in a batch", openalex.by_dois([_OPEN_DOI, _RETRACTED_DOI]), _is_retracted),
    ("find a title", openalex.by_title(_JOURNAL), _finds(_JOURNAL)),
    ("find a title", semanticscholar.by_title(_CONFERENCE), _finds(_CONFERENCE)),
    ("find a PubMed id", europepmc.by_identifiers(["pmid:38799228"]), lambda works: any(w.title for w in works)),
    ("find an open copy", unpaywall.by_doi(_OPEN_DOI), lambda works: any(work.copies for work in works)),
    (
        "list a page's copies",
        Question("wayback", "/cdx/search/cdx?url=example.com&output=json&limit=1", _captures),
        bool,
    ),
)


async def try_services(asker: Asker) -> list[Trial]:
    services = dict.fromkeys(question.service for _, question, _ in _TASKS)

    async def of(service: str) -> list[Trial]:
        return [await _tried(asker, *task) for task in _TASKS if task[1].service == service]

    return [trial for trials in await asyncio.gather(*map(of, services)) for trial in trials]


async def _tried(asker: Asker, task: str, question: Question, is_right: Callable[[list[Work]], bool]) -> Trial:
    service, started = question.service, time.monotonic()
    if not asker.may_ask(service):
        is_named = asker.reader.services.allows(service)
        why = f"it needs an e-mail address in {CONTACT}" if is_named else f"{VARIABLE} does not name it"
        return Trial(service, task, "not-asked", why)
    trial = Trial(service, task, "answered")
    try:
        if not is_right(await asker.ask(question)):
            trial = Trial(service, task, "unexpected", f"that is not the known answer to {question.path}")
    except UnansweredError as error:
        trial = Trial(service, task, "failed", f"it {error}")
    return trial._replace(seconds=round(time.monotonic() - started, 2))
