"""Looking references up: by identifier in batches, then by title, then whether the works found still stand."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence

from provlsp.core.clock import utc_now
from provlsp.sources.scholarly.asking import Asker, UnansweredError
from provlsp.sources.scholarly.catalogues import arxiv, crossref, datacite, doi, europepmc, openalex, semanticscholar
from provlsp.sources.scholarly.catalogues.replies import Question
from provlsp.sources.scholarly.comparing import cites_preprint, is_same_work
from provlsp.sources.scholarly.identifiers import doi_of, scheme_of, value_of
from provlsp.sources.scholarly.judging import Verdict, is_settled, judge
from provlsp.sources.scholarly.words import words_of
from provlsp.sources.scholarly.works import Lookup, Reference, Work
from provlsp.sources.services import VARIABLE

MOST_REQUESTS = 4  # for one reference; a batch counts as one for each of its members
_SEARCHES = (crossref.by_title, openalex.by_title, semanticscholar.by_title)
_BREAKS_A_FILTER = re.compile("[,|]")


class _Inquiry:
    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.requests = 0
        self.identifiers: dict[str, str] = {}
        self.searched = False
        self.works: list[Work] = []
        self.asked: list[str] = []
        self.failures: dict[str, str] = {}

    @property
    def lookup(self) -> Lookup:
        title, failures = self.reference.title * self.searched, self.failures
        if not (self.asked or failures):
            failures = {"": f"{VARIABLE} names no service that could be asked"}
        works, asked = tuple(dict.fromkeys(self.works)), tuple(dict.fromkeys(self.asked))
        return Lookup(utc_now(), self.identifiers, title, works, asked, failures)

    @property
    def verdict(self) -> Verdict:
        return judge(self.reference, self.lookup)

    def cited(self, *schemes: str) -> list[str]:
        return [each for each in self.reference.identifiers if scheme_of(each) in schemes]

    def take(self, works: Iterable[Work]) -> None:
        for work in works:
            self.works.append(work)
            self.identifiers |= {each: "exists" for each in self.reference.identifiers if each in work.identifiers}


async def look_up(
    references: Sequence[Reference], asker: Asker, progress: Callable[[int], None] = lambda _: None
) -> list[Lookup]:
    """Never raises for a service's fault. `progress` is told how many references are done."""
    inquiries = {reference: _Inquiry(reference) for reference in references}
    await _Search(asker, list(inquiries.values())).run(progress)
    return [inquiries[reference].lookup for reference in references]


class _Search:
    def __init__(self, asker: Asker, inquiries: list[_Inquiry]) -> None:
        self._asker = asker
        self._inquiries = inquiries

    async def run(self, progress: Callable[[int], None]) -> None:
        await asyncio.gather(
            self._in_batches(_by_values(crossref.by_dois), crossref.BATCH, lambda each: each.cited("doi")),
            self._in_batches(_by_values(arxiv.by_ids), arxiv.BATCH, lambda each: each.cited("arxiv"), "absent"),
            self._in_batches(europepmc.by_identifiers, europepmc.BATCH, _pubmed_ids, "absent"),
        )
        # Searches may use up OpenAlex's allowance, so those that need none are asked about first.
        await self._in_batches(_by_values(openalex.by_dois), openalex.BATCH, _settled_dois)
        done = 0

        async def finish(inquiry: _Inquiry) -> None:
            nonlocal done
            for identifier in inquiry.cited("doi", "arxiv"):
                await self._trace(inquiry, identifier)
            await self._search(inquiry)
            progress(done := done + 1)

        await asyncio.gather(*map(finish, self._inquiries))
        await self._in_batches(_by_values(openalex.by_dois), openalex.BATCH, _dois_new_to_openalex)
        await self._in_batches(_by_values(crossref.notices_on), crossref.BATCH, _crossref_dois)

    async def _ask(self, question: Question, inquiries: Sequence[_Inquiry]) -> list[Work] | None:
        """None if there is no answer."""
        if not self._asker.may_ask(question.service) or any(each.requests >= MOST_REQUESTS for each in inquiries):
            return None
        try:
            works = await self._asker.ask(question)
        except UnansweredError as error:
            for inquiry in inquiries:
                inquiry.failures[question.service] = str(error)
                inquiry.requests += 1
            return None
        for inquiry in inquiries:
            inquiry.asked.append(question.service)
            inquiry.requests += 1
        return works

    async def _in_batches(
        self,
        question: Callable[[list[str]], Question],
        size: int,
        wanted: Callable[[_Inquiry], list[str]],
        if_missing: str = "",
    ) -> None:
        waiting: dict[str, list[_Inquiry]] = {}
        for inquiry in self._inquiries:
            for identifier in wanted(inquiry) if inquiry.requests < MOST_REQUESTS else ():
                waiting.setdefault(identifier, []).append(inquiry)
        alone = [each for each in waiting if _BREAKS_A_FILTER.search(each)]
        together = [each for each in waiting if each not in alone]
        for batch in [together[at : at + size] for at in range(0, len(together), size)] + [[each] for each in alone]:
            members = list(dict.fromkeys(inquiry for each in batch for inquiry in waiting[each]))
            works = await self._ask(question(batch), [each for each in members if each.requests < MOST_REQUESTS])
            for identifier in batch if works is not None else ():
                for inquiry in waiting[identifier]:
                    inquiry.take(work for work in works or () if identifier in work.identifiers)
                    if if_missing:
                        inquiry.identifiers.setdefault(identifier, if_missing)

    async def _trace(self, inquiry: _Inquiry, identifier: str) -> None:
        """An identifier that its own catalogue did not give: whether it exists, and which work it is."""
        name = doi_of(identifier) or ""
        if identifier in inquiry.identifiers:
            return
        if scheme_of(identifier) == "arxiv":
            if not await self._describe(inquiry, identifier, [datacite.by_doi(name)]):
                await self._resolve(inquiry, identifier)
        elif (state := await self._resolve(inquiry, identifier)) != "denied":
            questions = [datacite.by_doi(name), openalex.by_dois([name]), doi.record(name)]
            if "crossref" in inquiry.failures:
                del questions[0]  # most DOIs are Crossref's, and OpenAlex has those of both
            elif state:
                del questions[1]  # the agency's own record is better
            await self._describe(inquiry, identifier, questions)

    async def _resolve(self, inquiry: _Inquiry, identifier: str) -> str | None:
        if (answer := await self._ask(doi.handle(doi_of(identifier) or ""), [inquiry])) is not None:
            inquiry.identifiers[identifier] = "exists" if answer else "denied"
        return inquiry.identifiers.get(identifier)

    async def _describe(self, inquiry: _Inquiry, identifier: str, questions: list[Question]) -> bool:
        for question in questions:
            if works := await self._ask(question, [inquiry]):
                # The DOI may be an alias of the record's own.
                inquiry.take([works[0]._replace(identifiers=tuple(dict.fromkeys((*works[0].identifiers, identifier))))])
                return True
        return False

    async def _search(self, inquiry: _Inquiry) -> None:
        reference = inquiry.reference
        if not words_of(reference.title):
            return
        searches = (arxiv.by_title, *_SEARCHES) if cites_preprint(reference) else _SEARCHES
        answers = []
        for question in (search(reference) for search in searches):
            if is_settled(inquiry.reference, inquiry.lookup):
                return
            if self._asker.may_ask(question.service):
                answers.append(hits := await self._ask(question, [inquiry]))
                inquiry.take(hit for hit in hits or () if is_same_work(reference, hit))
        inquiry.searched = bool(answers) and None not in answers


def _by_values(question: Callable[[list[str]], Question]) -> Callable[[list[str]], Question]:
    return lambda identifiers: question([value_of(each) for each in identifiers])


def _pubmed_ids(inquiry: _Inquiry) -> list[str]:
    return inquiry.cited("pmid", "pmcid")


def _dois(inquiry: _Inquiry) -> list[str]:
    work = inquiry.verdict.work
    return [each for each in work.identifiers if scheme_of(each) == "doi"][:1] if work else []


def _settled_dois(inquiry: _Inquiry) -> list[str]:
    return _dois(inquiry) if is_settled(inquiry.reference, inquiry.lookup) else []


def _dois_new_to_openalex(inquiry: _Inquiry) -> list[str]:
    is_known = "openalex" in inquiry.failures or ("openalex" in inquiry.asked and inquiry.cited("doi", "pmid", "pmcid"))
    held = {each for work in inquiry.works if work.service == "openalex" for each in work.identifiers}
    return [] if is_known else [each for each in _dois(inquiry) if each not in held]


def _crossref_dois(inquiry: _Inquiry) -> list[str]:
    return [] if "crossref" in inquiry.failures else [each for each in _dois(inquiry) if "," not in each]
