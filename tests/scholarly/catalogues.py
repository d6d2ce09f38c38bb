"""The scholarly services on loopback, each answering in its own shape about the papers that it is given."""

import asyncio
import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, replace
from urllib.parse import unquote, urlsplit

from provlsp.sources.reader import Limits, SourceReader
from provlsp.sources.scholarly.asking import ORIGINS, Asker
from provlsp.sources.services import Services
from tests.support.web import reply, serve


@dataclass(frozen=True)
class Paper:
    title: str = "Salt marshes as sea walls: evidence from forty estuaries"
    authors: tuple = ("Inés Ortega", "Piet van Dam")
    year: int = 2018
    venue: str = "Journal of Estuarine Engineering"
    doi: str = "10.5555/jee.18.4"
    arxiv: str = ""
    pmid: str = ""
    pmcid: str = ""
    held_by: tuple = ("crossref", "openalex", "semanticscholar")
    updates: tuple = ()  # in its own record
    noticed: tuple = ()  # only in the notices' records
    flagged: bool = False
    abstract: str = ""
    comment: str = ""
    copy: tuple = ()  # an address and its version

    def but(self, **changes):
        return replace(self, **changes)


PAPER = Paper()
PREPRINT = PAPER.but(venue="", doi="", year=2017, arxiv="1703.00042", held_by=("arxiv", "openalex", "semanticscholar"))
ABSENT = {
    "crossref": reply("Resource not found.", "text/plain", status=404),
    "doi": reply({"responseCode": 100}, status=404),
    "datacite": reply({"errors": [{"status": "404"}]}, status=404),
    "semanticscholar": reply({"error": "Title match not found"}, status=404),
}


def crossref_record(paper):
    title, _, subtitle = paper.title.partition(": ")
    return {
        "DOI": paper.doi, "type": "journal-article", "title": [title], "subtitle": [subtitle], "container-title": [paper.venue],
        "author": [{"given": name.split(" ", 1)[0], "family": name.split(" ", 1)[1]} for name in paper.authors],
        "issued": {"date-parts": [[paper.year - 1, 12]]}, "published-print": {"date-parts": [[paper.year, 3]]},
        "updated-by": [update(kind, f"10.5555/notice{n}", n) for n, kind in enumerate(paper.updates)],
        "abstract": paper.abstract and f"<jats:p>{paper.abstract}</jats:p>",
    }  # fmt: skip


def update(kind, doi, number=0):
    return {"DOI": doi, "type": kind, "updated": {"date-parts": [[2020 + number, 5, 1]]}}


def openalex_record(paper):
    source = {
        "display_name": paper.venue or "arXiv (Cornell University)",
        "type": "journal" if paper.venue else "repository",
    }
    return {
        "doi": f"https://doi.org/{paper.doi or '10.48550/arxiv.' + paper.arxiv}", "title": paper.title.partition(": ")[0],
        "publication_year": paper.year, "primary_location": {"source": source}, "is_retracted": paper.flagged,
        "authorships": [{"author": {"display_name": name}} for name in paper.authors],
        "best_oa_location": dict(zip(("pdf_url", "version"), paper.copy, strict=False)) or None,
    }  # fmt: skip


class Catalogues:
    """`instead` holds a reply for each service that is not to answer as usual. `pages` are other paths."""

    def __init__(self, site):
        self.site, self.papers, self.instead, self.pages = site, [PAPER], {"wayback": []}, site.routes
        self.mirrors = {name: site.url(f"/{name}") for name in ORIGINS}
        self.variable = ",".join(f"{name}={url}" for name, url in self.mirrors.items())
        site.routes["*"] = self._answer

    @property
    def asked(self):
        return Counter(path.split("/")[1] for path in self.site.paths)

    def run(self, work, only=ORIGINS):
        """`work` takes an Asker, and gives something to await."""

        async def run():
            services = Services({name: self.mirrors[name] for name in only})
            options = {"allow_private_network": True, "browser": False, "limits": Limits(backoff=0.001)}
            async with SourceReader(services=services, **options) as reader:
                return await work(Asker(reader))

        return asyncio.run(run())

    def _answer(self, request):
        service, _, path = unquote(urlsplit(request.path).path)[1:].partition("/")
        if service in self.instead or service not in ORIGINS:
            return self.instead.get(service, reply("Not found", status=404))
        held = [each for each in self.papers if service in each.held_by or service in ("doi", "unpaywall")]
        asked = f"{path} {' '.join(request.query.values())}".lower()
        terms = set(re.split(r'[\s,|:"]|(?:works|dois|handles|v2)/', asked))
        named = [
            each for each in held if terms & ({each.doi, each.arxiv, each.pmid, f"10.48550/arxiv.{each.arxiv}"} - {""})
        ]
        alike = [each for each in held if each.title.split()[0].lower() in terms]
        return getattr(self, service)(path, asked, named, alike) or ABSENT.get(service, reply("", status=404))

    def crossref(self, path, asked, named, alike):
        if path != "works":
            return named and {"message": crossref_record(named[0])}
        notices = [
            {"DOI": "10.5555/notice", "update-to": [update(kind, each.doi)]} for each in named for kind in each.noticed
        ]
        return {"message": {"items": notices if "updates:" in asked else list(map(crossref_record, named or alike))}}

    def doi(self, path, asked, named, alike):
        if path.startswith("api/handles/"):
            return named and {"responseCode": 1, "values": []}
        agencies = [each for each in self.papers if each.doi == path and "agency" in each.held_by]
        return crossref_record(agencies[0]) | {"title": agencies[0].title} if agencies else reply("", status=403)

    def datacite(self, path, asked, named, alike):
        for paper in named:
            creators = [{"name": name} for name in paper.authors]
            record = {"titles": [{"title": paper.title}], "creators": creators, "publicationYear": paper.year}
            return {"data": {"attributes": record | {"doi": path.removeprefix("dois/")}}}
        return None

    def arxiv(self, path, asked, named, alike):
        entries = "".join(
            f"<entry><id>http://arxiv.org/abs/{each.arxiv}v1</id><title>{each.title}</title><summary>{each.abstract}</summary>"
            f"<published>{each.year}-03-01T00:00:00Z</published><x:comment>{each.comment}</x:comment>"
            + "".join(f"<author><name>{name}</name></author>" for name in each.authors)
            + "</entry>"
            for each in named or alike
        )
        feed = f'<feed xmlns="http://www.w3.org/2005/Atom" xmlns:x="http://arxiv.org/schemas/atom">{entries}</feed>'
        return path == "api/query" and reply(feed, "application/atom+xml")

    def openalex(self, path, asked, named, alike):
        return {"results": list(map(openalex_record, named or alike))}

    def semanticscholar(self, path, asked, named, alike):
        papers = [
            {"title": each.title, "year": each.year, "venue": each.venue or "arXiv.org", "authors": [{"name": name} for name in each.authors]}
            for each in alike
        ]  # fmt: skip
        return papers and {"data": papers[:1]}

    def europepmc(self, path, asked, named, alike):
        papers = [
            {"pmid": each.pmid, "pmcid": each.pmcid, "doi": each.doi, "title": each.title + ".", "pubYear": str(each.year)}
            for each in named
        ]  # fmt: skip
        return path.endswith("search") and {"resultList": {"result": papers}}

    def unpaywall(self, path, asked, named, alike):
        return named and {"doi": named[0].doi, "best_oa_location": dict(zip(("url_for_pdf", "version"), named[0].copy, strict=False))}  # fmt: skip


@contextmanager
def serve_catalogues():
    with serve() as site:
        yield Catalogues(site)
