"""What an author cites, what a catalogue holds, and what a lookup learnt."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from provlsp.sources.scholarly.identifiers import doi_of

SERVICE_NAMES = {
    "crossref": "Crossref",
    "doi": "doi.org",
    "datacite": "DataCite",
    "arxiv": "arXiv",
    "openalex": "OpenAlex",
    "semanticscholar": "Semantic Scholar",
    "europepmc": "Europe PMC",
    "unpaywall": "Unpaywall",
    "wayback": "Wayback Machine",
}
# BibTeX's and CSL's types for what catalogues cover well.
_ARTICLES = frozenset({"article", "inproceedings", "conference", "article-journal", "paper-conference"})


class Reference(NamedTuple):
    """A work as it is cited, in plain text. A bare link has only an identifier."""

    title: str = ""
    authors: tuple[str, ...] = ()
    more_authors: bool = False  # "and others", "et al."
    year: int | None = None
    venue: str = ""
    kind: str = "article"
    identifiers: tuple[str, ...] = ()
    line: str = ""  # all of a typed entry, whose fields may have been told apart wrongly
    odd_doi: str = ""  # what the entry gives as its DOI, if that cannot be one

    @property
    def is_article(self) -> bool:
        return self.kind.lower() in _ARTICLES


class Notice(NamedTuple):
    """`kind` is one of Crossref's update types. A notice with no date counts as older than any with one."""

    kind: str
    date: str = ""
    doi: str = ""
    seen_in: str = ""  # where there is no notice as such: "its title", "OpenAlex"


class OpenCopy(NamedTuple):
    url: str
    version: str = ""  # publishedVersion, acceptedVersion or submittedVersion
    is_whole: bool = False  # given as the text itself, where a landing page may show only the abstract


class Work(NamedTuple):
    """One catalogue's record of one version of a work."""

    service: str
    title: str = ""
    subtitle: str = ""
    authors: tuple[str, ...] = ()  # "Family, Given" where the catalogue tells them apart; a group is in braces
    years: tuple[int, ...] = ()  # the one to cite comes first
    venues: tuple[str, ...] = ()  # likewise
    identifiers: tuple[str, ...] = ()
    is_preprint: bool = False
    remark: str = ""  # a preprint's own word on where it was published
    notices: tuple[Notice, ...] = ()
    copies: tuple[OpenCopy, ...] = ()
    abstract: str = ""

    @property
    def full_title(self) -> str:
        if not self.subtitle or self.subtitle.casefold() in self.title.casefold():
            return self.title
        return f"{self.title}{'' if self.title.endswith((':', '?', '!')) else ':'} {self.subtitle}"

    @property
    def doi(self) -> str:
        """A published work is not cited by its preprint's DOI."""
        own = (each for each in self.identifiers if self.is_preprint or each.startswith("doi:"))
        return next(filter(None, map(doi_of, own)), "")


class Lookup(NamedTuple):
    """The catalogues' answers about one reference. It holds no verdict, so an edited entry can be judged by it."""

    fetched_at: str = ""
    identifiers: Mapping[str, str] = {}  # each that got an answer: "exists", "denied" or "absent" (from a catalogue)
    title: str = ""  # if it was searched for, and no search that was needed failed
    works: tuple[Work, ...] = ()
    asked: tuple[str, ...] = ()  # the services that answered
    failures: Mapping[str, str] = {}  # those that did not, and why
