"""Putting questions to the services: one at a time to each, and none once it has said to wait."""

import asyncio
import os
import re
from collections import Counter, defaultdict
from urllib.parse import quote

from provlsp.sources.reader import FailureKind, Fetched, FetchFailure, SourceReader
from provlsp.sources.scholarly.catalogues.replies import OddReplyError, Question
from provlsp.sources.scholarly.works import Work

ORIGINS = {
    "crossref": "https://api.crossref.org",
    "doi": "https://doi.org",
    "datacite": "https://api.datacite.org",
    "arxiv": "https://export.arxiv.org",
    "openalex": "https://api.openalex.org",
    "semanticscholar": "https://api.semanticscholar.org",
    "europepmc": "https://www.ebi.ac.uk",
    "unpaywall": "https://api.unpaywall.org",
    "wayback": "https://web.archive.org",
}
CONTACT = "PROVLSP_CONTACT"
KEYS = {"openalex": "OPENALEX_API_KEY", "semanticscholar": "SEMANTIC_SCHOLAR_API_KEY"}
_FAILURES_IN_A_ROW = 3


class UnansweredError(Exception):
    """The message is a clause whose subject is the service."""


class Asker:
    """One run's questions. The reader keeps each service's pace, and waits out a short Retry-After."""

    def __init__(self, reader: SourceReader) -> None:
        self.reader = reader
        address = re.search(r"[\w.+-]+@[\w.-]+", os.environ.get(CONTACT) or reader.contact or "", re.ASCII)
        self._email = address[0] if address else ""
        self._keys = {service: os.environ.get(variable, "").strip() for service, variable in KEYS.items()}
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._failures: Counter[str] = Counter()
        self._stopped: dict[str, str] = {}

    def may_ask(self, service: str) -> bool:
        return self.reader.services.allows(service) and (service != "unpaywall" or bool(self._email))

    async def ask(self, question: Question) -> list[Work]:
        """No works means that the service says it has none. Raises UnansweredError."""
        service = question.service
        async with self._turns[service]:
            if service in self._stopped:
                raise UnansweredError(self._stopped[service])
            outcome = await self.reader.get(*self._request(question))
            if outcome.headers.get("x-ratelimit-remaining") == "0" and service == "openalex":
                self._stopped[service] = f"has no allowance left for today{self._key_hint(service)}"
            try:
                if isinstance(outcome, Fetched):
                    works = question.read(outcome.body)
                elif outcome.status == 404 and question.says_absent(outcome.body):
                    works = []
                else:
                    raise self._failed(service, outcome)
            except OddReplyError:
                raise self._count(service, "answered with something other than its records") from None
            self._failures[service] = 0
            return works

    def _request(self, question: Question) -> tuple[str, dict[str, str]]:
        service, url = question.service, ORIGINS[question.service] + question.path
        headers, key = {"Accept": question.accept}, self._keys.get(service, "")
        name, value = {
            "crossref": ("mailto", self._email),
            "unpaywall": ("email", self._email),
            "openalex": ("api_key", key),
        }.get(service, ("", ""))
        if value:
            url += f"{'&' if '?' in url else '?'}{name}={quote(value, safe='')}"
        if key and service == "semanticscholar":
            headers["x-api-key"] = key
        return url, headers

    def _failed(self, service: str, failure: FetchFailure) -> UnansweredError:
        if failure.status == 429 or (failure.status == 503 and "retry-after" in failure.headers):
            self._stopped[service] = f"asked to wait, and was not asked again{self._key_hint(service)}"
        elif failure.status in (401, 403) and self._keys.get(service):
            self._stopped[service] = f"refused the key in {KEYS[service]}"
        elif failure.status == 401:
            self._stopped[service] = f"wants a key{self._key_hint(service)}"
        # The reason is stored, and a redirect's address may hold the key or the contact.
        said = re.sub(r"(api_key|mailto|email)=[^&\s]*", r"\1=…", failure.message)
        why = self._stopped.get(service) or f"did not answer: {said}"
        is_questions_fault = failure.status in (400, 404, 406) or failure.kind == FailureKind.INVALID_URL
        return UnansweredError(why) if is_questions_fault else self._count(service, why)

    def _count(self, service: str, why: str) -> UnansweredError:
        self._failures[service] += 1
        if self._failures[service] >= _FAILURES_IN_A_ROW:
            self._stopped.setdefault(service, why)
        return UnansweredError(why)

    def _key_hint(self, service: str) -> str:
        return f" (a key in {KEYS[service]} allows more)" if service in KEYS and not self._keys[service] else ""
