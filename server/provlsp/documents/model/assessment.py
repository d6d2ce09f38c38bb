"""What is known of a document: its citations, quotations and sources, each with its outcome. It holds no whole text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple
from zlib import crc32

from provlsp.core.evidence import Passage
from provlsp.core.text import Location
from provlsp.core.wording import clipped
from provlsp.documents.model.records import Damage
from provlsp.documents.model.stored import Stored
from provlsp.prose.model import Citation, Document, Quotation, Source
from provlsp.sources.reading import Obstacle, Provenance

if TYPE_CHECKING:
    from provlsp.match.result import Comparison
    from provlsp.sources.scholarly.judging import Verdict
    from provlsp.support.result import Support

SourceOutcome = Literal["read", "gone", "blocked", "unreachable", "not-checkable", "not-fetched"]
QuoteOutcome = Literal["found", "changed", "absent", "unchecked"]


class AssessedSource(NamedTuple):
    """`digest` names its text, and is empty unless that is at hand and intact. `path` is the text's file, if any."""

    source: Source
    store_key: str | None = None
    stored: Stored | None = None
    damage: Damage | None = None
    digest: str = ""
    path: str = ""
    #: What the catalogues say of the work; None for a plain web page.
    reference: Verdict | None = None

    @property
    def url(self) -> str | None:
        return self.source.url

    @property
    def how(self) -> Provenance | None:
        """How the text that is at hand was read; failing that, the last attempt that came to nothing."""
        if self.stored is None:
            return None
        return self.stored.how if self.digest or not self.stored.digest else self.stored.since

    @property
    def obstacle(self) -> Obstacle | None:
        how = self.how
        return how.obstacle if how else None

    @property
    def outcome(self) -> SourceOutcome:
        if self.stored and self.stored.gone:
            return "gone"
        if obstacle := self.obstacle:
            return obstacle.outcome
        return "read" if self.digest else "not-fetched" if self.store_key else "not-checkable"

    @property
    def is_retracted(self) -> bool:
        """A paper's verdict has weighed what its page says."""
        if self.reference:
            return self.reference.outcome == "retracted"
        return bool(self.stored and self.stored.retraction)

    @property
    def id(self) -> str:
        """What a `silence` entry calls it."""
        source = self.source
        return (source.entry and source.entry.format != "typed" and source.key) or self.store_key or self.name

    @property
    def name(self) -> str:
        """Short, for a message."""
        source = self.source
        if source.url:
            return clipped(re.sub(r"^https?://(www\.)?", "", self.store_key or "").rstrip("/"), 70)
        title = source.entry and (source.entry.title or source.entry.text)
        return clipped(source.doi or title or source.label or source.key or self.store_key or "The source", 70)


class Shown(NamedTuple):
    """A passage of a source with its surroundings. `location` is in the stored text, and None if that is no file."""

    passage: Passage
    location: Location | None
    #: Of a PDF, from 1.
    page: int | None = None


class Match(NamedTuple):
    """How some words stand to a list of sources. `holder` indexes the one that has them or comes nearest."""

    outcome: QuoteOutcome
    holder: int | None = None
    comparison: Comparison | None = None
    shown: Shown | None = None
    #: Why it is unchecked, or why words that are there do not say what the source says. A clause in lower case.
    reason: str = ""
    #: The quotation as the source would have it. Empty if it needs no other, or none would do.
    wording: str = ""


class AssessedQuote(NamedTuple):
    quotation: Quotation
    sources: tuple[AssessedSource, ...]
    match: Match

    @property
    def text(self) -> str:
        return self.quotation.text

    @property
    def outcome(self) -> QuoteOutcome:
        return self.match.outcome

    @property
    def holder(self) -> AssessedSource | None:
        return None if self.match.holder is None else self.sources[self.match.holder]

    @property
    def nearest(self) -> str | None:
        return self.match.shown.passage.text if self.match.shown else None

    @property
    def is_refuted(self) -> bool:
        return self.outcome == "changed" or (self.outcome == "absent" and self.quotation.sure)

    @property
    def is_misleading(self) -> bool:
        return self.outcome == "found" and bool(self.match.reason)


class AssessedFragment(NamedTuple):
    """The `#:~:text=` of one link. `lacking` has its terms that are not on the page."""

    mention: Source
    source: AssessedSource
    outcome: Literal["found", "absent", "unchecked"]
    lacking: tuple[str, ...] = ()
    shown: Shown | None = None


class AssessedCitation(NamedTuple):
    citation: Citation
    sources: tuple[AssessedSource, ...]
    quotes: tuple[AssessedQuote, ...]
    fragments: tuple[AssessedFragment, ...]
    #: Its passages index `weighed`.
    support: Support

    @property
    def statement(self) -> str:
        return self.citation.statement.text

    @property
    def location(self) -> Location:
        return self.citation.location

    @property
    def weighed(self) -> tuple[AssessedSource, ...]:
        return tuple(source for source in self.sources if source.digest)

    @property
    def id(self) -> str:
        """What a `silence` entry calls it. It follows the sentence about, and ends when that is reworded."""
        opening = " ".join(self.statement.split()[:4])[:40]
        return f"{opening} #{crc32(self.statement.encode(errors='replace')) >> 8:06x}".lstrip()


class Assessment(NamedTuple):
    document: Document
    citations: tuple[AssessedCitation, ...]
    #: By the id of each `prose.model.Source`.
    sources: Mapping[str, AssessedSource]

    @property
    def quotes(self) -> list[AssessedQuote]:
        return [quote for citation in self.citations for quote in citation.quotes]
