"""A paper's own words: the open full text if there is one, else another version of it, else its abstract."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from contextlib import aclosing, suppress
from html import escape
from urllib.parse import quote

from provlsp.core.clock import utc_now
from provlsp.page.abstracts import is_whole_paper
from provlsp.page.read import read_page
from provlsp.sources.obstacles import BY_EYE, LANDING_PAGE
from provlsp.sources.reader import Fetched
from provlsp.sources.reading import Obstacle, Provenance, Reading, SourceRequest
from provlsp.sources.scholarly.asking import ORIGINS, Asker, UnansweredError
from provlsp.sources.scholarly.catalogues import europepmc, openalex, unpaywall
from provlsp.sources.scholarly.catalogues.replies import OddReplyError, Question
from provlsp.sources.scholarly.identifiers import arxiv_version, identifier_in, scheme_of, value_of
from provlsp.sources.scholarly.judging import Verdict
from provlsp.sources.scholarly.words import words_of
from provlsp.sources.scholarly.works import OpenCopy, Work

_PUBLISHED = "publishedVersion"
_VERSIONS = {"acceptedVersion": "the accepted manuscript", "submittedVersion": "a preprint"}
_ABSTRACT = Obstacle("partial", "only the abstract could be read, since no open full text was found", BY_EYE)
_CLOSED = Obstacle("paywall", "no open copy of the paper could be read", BY_EYE)
_MOST_COPIES = 4


async def read_open_text(
    verdict: Verdict, cited_url: str, asker: Asker, enough: Callable[[Reading], bool] | None = None
) -> Reading:
    """`verdict` has a work. `cited_url` is the address that the citation gives, if any."""
    best: Reading | None = None
    tried: list[Reading] = []
    async with aclosing(_Copies(verdict, cited_url, asker).readings()) as readings:
        async for reading in readings:
            if reading.text and not reading.obstacle:
                return with_retraction(reading, tried)
            tried.append(reading._replace(page=None))
            if best is None or _worth(reading, enough) > _worth(best, enough):
                best = reading
    best = best or Reading(Provenance("open-access", cited_url, fetched_at=utc_now(), obstacle=_CLOSED))
    return with_retraction(best, tried)


def with_retraction(reading: Reading, others: Iterable[Reading]) -> Reading:
    """The publisher's page may announce what the copy that has the text does not."""
    said = (each.how.retraction for each in (reading, *others))
    return reading._replace(how=reading.how._replace(retraction=next(filter(None, said), "")))


def as_paper(reading: Reading) -> Reading:
    """A paper's page often shows its abstract alone, with no word of the rest."""
    if reading.obstacle or reading.page is None or reading.page.kind == "pdf":
        return reading
    return (
        reading if is_whole_paper(reading.text) else reading._replace(how=reading.how._replace(obstacle=LANDING_PAGE))
    )


def _worth(reading: Reading, enough: Callable[[Reading], bool] | None) -> tuple[bool, bool, int]:
    is_whole = bool(reading.text and reading.obstacle and reading.obstacle.kind == "other-version")
    return bool(reading.text and enough and enough(reading)), is_whole, len(reading.text)


class _Copies:
    def __init__(self, verdict: Verdict, cited_url: str, asker: Asker) -> None:
        assert verdict.work
        self._work = verdict.work
        self._records = [verdict.work, *verdict.versions]
        self._cited_url = cited_url
        self._asker = asker
        self._tried: set[str] = set()

    async def readings(self) -> AsyncGenerator[Reading, None]:
        """The likeliest to be the cited version come first. Each service is asked only when its turn comes."""
        doi, arxiv_id = self._identifier("doi"), self._identifier("arxiv")
        pdf = f"https://arxiv.org/pdf/{arxiv_id}{arxiv_version(self._cited_url)}"
        preprints = [OpenCopy(pdf, "submittedVersion", is_whole=True)] if arxiv_id else []
        if self._work.is_preprint or arxiv_version(self._cited_url):
            async for reading in self._read(preprints):
                yield reading
        async for reading in self._read(self._copies(published=True)):
            yield reading
        if doi and not self._identifier("pmcid"):
            await self._learn(europepmc.by_identifiers([f"doi:{doi}"]))
        if jats := await self._from_europe_pmc():
            yield jats
        if doi:
            await self._learn(unpaywall.by_doi(doi))
        landing_page = [OpenCopy(f"{ORIGINS['doi']}/{quote(doi)}", _PUBLISHED)] if doi else []
        if self._cited_url and not identifier_in(self._cited_url):
            landing_page = []  # the caller reads the cited page
        others = [*preprints, *self._copies(published=False)][:2]
        async for reading in self._read([*self._copies(published=True), *landing_page, *others]):
            yield reading
        if doi and not any(each.abstract for each in self._records):
            await self._learn(openalex.by_dois([doi]))
        if record := next((each for each in self._records if each.abstract), None):
            yield self._abstract(record)

    def _identifier(self, scheme: str) -> str:
        found = (each for record in self._records for each in record.identifiers if scheme_of(each) == scheme)
        return value_of(next(found, ""))

    def _copies(self, *, published: bool) -> list[OpenCopy]:
        copies = [copy for record in self._records for copy in record.copies if not identifier_in(copy.url)]
        return [copy for copy in copies if (copy.version == _PUBLISHED) == published][:_MOST_COPIES]

    async def _learn(self, question: Question) -> None:
        known = {each for record in self._records for each in record.identifiers}
        if self._asker.may_ask(question.service):
            with suppress(UnansweredError):
                self._records += [each for each in await self._asker.ask(question) if known & {*each.identifiers}]

    async def _read(self, copies: list[OpenCopy]) -> AsyncIterator[Reading]:
        for copy in copies:
            if copy.url in self._tried:
                continue
            self._tried.add(copy.url)
            reading = await self._asker.reader.read(SourceRequest(copy.url))
            # An address in a catalogue may lead to another paper, or to a journal's front page.
            if reading.text and (identifier_in(copy.url) or self._bears_title(reading.text)):
                how = reading.how._replace(route="open-access", obstacle=self._shortcoming(copy, reading))
                if how.obstacle and how.obstacle.kind == "other-version" and "retract" not in how.retraction.lower():
                    how = how._replace(retraction="")  # a withdrawn preprint says nothing of the published paper
                yield reading._replace(how=how)

    def _bears_title(self, text: str) -> bool:
        """Word by word, since a PDF's first page breaks its lines where it likes."""
        title, start = words_of(self._work.title), "".join(words_of(text[:20_000]))
        return sum(word in start for word in title) >= 0.8 * len(title)

    def _shortcoming(self, copy: OpenCopy, reading: Reading) -> Obstacle | None:
        is_cited = copy.version == _PUBLISHED or (self._work.is_preprint and copy.version != "acceptedVersion")
        if not is_cited and not (identifier_in(copy.url) and arxiv_version(self._cited_url)):
            version = _VERSIONS.get(copy.version, "a copy of unknown version")
            return Obstacle("other-version", f"only {version} could be read, which may be worded otherwise", BY_EYE)
        return reading.obstacle if copy.is_whole and not reading.redirects else as_paper(reading).obstacle

    async def _from_europe_pmc(self) -> Reading | None:
        if not (pmcid := self._identifier("pmcid")):
            return None
        outcome = await self._asker.reader.get(ORIGINS["europepmc"] + europepmc.full_text_path(pmcid))
        if isinstance(outcome, Fetched):
            how = Provenance("open-access", outcome.url, outcome.final_url, outcome.status, outcome.fetched_utc)
            with suppress(OddReplyError):
                return await asyncio.to_thread(lambda: _of_html(how, europepmc.as_html(outcome.body)))
        return None

    def _abstract(self, record: Work) -> Reading:
        obstacle = _ABSTRACT
        if record.is_preprint and not self._work.is_preprint:
            obstacle = Obstacle("other-version", "only the abstract of a preprint could be read", BY_EYE)
        how = Provenance("open-access", self._cited_url, fetched_at=utc_now(), obstacle=obstacle)
        return _of_html(how, f"<h1>{escape(record.full_title)}</h1><p>{escape(record.abstract)}</p>")


def _of_html(how: Provenance, html: str) -> Reading:
    return Reading(how, read_page(html.encode(), "text/html; charset=utf-8"))
