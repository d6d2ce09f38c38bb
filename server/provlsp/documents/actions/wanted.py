"""Which sources a run is about, each once however many documents and links cite it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

from provlsp.core.text import stored_text
from provlsp.documents.layout import SOURCES
from provlsp.documents.model.records import Damage, digest_of
from provlsp.documents.model.store import Store
from provlsp.documents.model.stored import Stored, key_of
from provlsp.prose.model import Document, Source
from provlsp.sources.reading import Reading
from provlsp.sources.urls import without_tracking


class Wanted(NamedTuple):
    """`source` is its first mention. `quotes` are those that it alone can hold."""

    key: str
    source: Source
    stores: list[Store]
    quotes: list[str]
    #: Each document's entry or link for it. Two entries may share a DOI, and differ in the rest.
    mentions: list[tuple[Source, Store]]
    #: Whether a statement rests on it. Otherwise it is only listed.
    is_cited: bool = False

    @property
    def url(self) -> str | None:
        source = self.source
        if source.url:
            # The key keeps a fragment that names a page of an application.
            return without_tracking(source.url) + "".join(self.key.partition("#")[1:])
        if source.doi:
            return f"https://doi.org/{quote(source.doi)}"
        return f"https://arxiv.org/abs/{source.arxiv}" if source.arxiv else None

    @property
    def is_known(self) -> bool:
        """Whether every store has it whole and intact."""
        for store in self.stores:
            stored = store.reading(self.key)
            if not (
                isinstance(stored, Stored) and stored.is_settled and isinstance(store.find_text(stored.digest), str)
            ):
                return False
        return True

    def is_met_by(self, reading: Reading) -> bool:
        return reading.obstacle is None and self._outcomes(reading) <= {"found"}

    def is_settled_by(self, live: Reading) -> bool:
        """A quotation that the live page has in other words is final: no other route may overrule that."""
        return "altered" in self._outcomes(live) or self.is_met_by(live)

    def _outcomes(self, reading: Reading) -> set[str]:
        # Only a page that is hindered comes here, and the first request does not wait for these.
        from provlsp.match.prepared import SearchText
        from provlsp.page.excerpt import find_excerpt
        from provlsp.sources.judging import judge

        page = SearchText(reading.text)
        return {judge(reading.how, each, find_excerpt(page, each, editorial=True)).outcome for each in self.quotes}

    def keep(self, reading: Reading) -> None:
        has_text = reading.text.strip() or not reading.obstacle
        text = stored_text(reading.text).encode(errors="replace") if has_text else b""
        title = " ".join(((reading.page and reading.page.title) or "").split())[:300]
        # A store is committed, and an address may carry a password.
        how = reading.how._replace(url=_public(reading.how.url), final_url=_public(reading.how.final_url))
        new = Stored(how, digest_of(text) if text else "", title if text else "")
        for store in self.stores:
            old = store.reading(self.key)
            if isinstance(old, Damage) and old.is_newer:
                continue
            kept = old.followed_by(new) if isinstance(old, Stored) else new
            store.put(SOURCES, self.key, kept.to_json(), text if kept.digest == new.digest else b"")


def wanted_by(documents: Iterable[tuple[Document, Store]]) -> list[Wanted]:
    wanted: dict[str, Wanted] = {}
    for document, store in documents:
        for source in document.sources:
            if key := key_of(source):
                stores = wanted.setdefault(key, Wanted(key, source, [], [], [])).stores
                stores += [store] * (store not in stores)
                wanted[key].mentions.append((source, store))
        for source in (each for citation in document.citations for each in citation.sources):
            if (key := key_of(source)) in wanted:
                wanted[key] = wanted[key]._replace(is_cited=True)
        for quotation in (each for citation in document.citations for each in citation.quotations):
            if quotation.sure and len(quotation.sources) == 1 and (key := key_of(quotation.sources[0])) in wanted:
                wanted[key].quotes.append(quotation.text)
    return list(wanted.values())


def _public(url: str) -> str:
    scheme, slashes, rest = url.partition("://")
    authority, slash, path = rest.partition("/")
    return f"{scheme}{slashes}{authority.rpartition('@')[2]}{slash}{path}"
