"""A source as a scholarly reference, and the catalogues' answers about it in the store."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from provlsp.documents.layout import WORKS
from provlsp.documents.model.records import Damage, file_name
from provlsp.documents.model.store import DiskStore, Store
from provlsp.prose.model import Entry, Source
from provlsp.sources.scholarly.identifiers import doi_of, identifier_in
from provlsp.sources.scholarly.works import Lookup, Reference

# Every source is asked whether it is a paper. What judges one is loaded only if it is.
if TYPE_CHECKING:
    from provlsp.sources.scholarly.judging import Verdict

# A name in abbreviations or in a few capitalised words, then a volume and a page.
_JOURNAL_AND_PLACE = (
    r"(?:(?:[A-Z][a-z]{0,8}\. ){2,6}(?:[A-Z][a-z]{0,8}\.?)?|[A-Z][\w&]*(?: (?:[A-Z][\w&]*|of|the|and|&)){0,5}\.?)"
    r",? ?(?<=[ ,])\d+(?: ?\(\d+\))?[,:] ?[A-Za-z]?\d+(?:[–-]+\d+)?(?:[.,;(]| \W| doi| http|$)"
)
_identifier_in = lru_cache(maxsize=16384)(identifier_in)


class Answers:
    """A stored lookup. It lasts while its file is unchanged, and with it the verdicts on recent wordings."""

    def __init__(self, key: str, lookup: Lookup) -> None:
        self.key = key
        self.lookup = lookup
        self._verdicts: dict[Reference, Verdict] = {}

    def verdict(self, reference: Reference) -> Verdict:
        if (verdict := self._verdicts.get(reference)) is None:
            from provlsp.sources.scholarly.judging import judge

            verdict = judge(reference, self.lookup)
            self._verdicts = dict([*self._verdicts.items(), (reference, verdict)][-4:])
        return verdict


def read_answers(record: dict[str, Any]) -> Answers:
    from provlsp.sources.scholarly import storing

    return Answers(record["key"], storing.from_json(record))


def own_page(source: Source) -> str | None:
    """Its address, unless that only names the work, as one at doi.org, arXiv or PubMed does."""
    return source.url if source.url and not _identifier_in(source.url) else None


def reference_of(source: Source) -> Reference | None:
    """None for a plain web page, and for what nothing identifies."""
    named = (("doi", source.doi), ("arxiv", source.arxiv), ("pmid", source.pmid))
    given = (*(f"{scheme}:{name}" for scheme, name in named if name), source.url)
    identifiers = tuple(dict.fromkeys(filter(None, (_identifier_in(each) for each in given if each))))
    if (entry := source.entry) is None:
        return Reference(identifiers=identifiers) if identifiers else None
    written = entry.places["doi"].text.strip() if "doi" in entry.places else ""
    reference = Reference(
        (entry.title or "")[:1000],
        entry.authors,
        entry.more_authors,
        entry.year,
        entry.venue or "",
        entry.kind,
        identifiers,
        entry.text,
        "" if any(map(doi_of, identifiers)) or not any(map(str.isdigit, written)) else written,
    )
    if _has_journal_for_title(entry):
        reference = reference._replace(title="", venue="")
    return reference if identifiers or (reference.title and (reference.is_article or not source.url)) else None


def _has_journal_for_title(entry: Entry) -> bool:
    """Physics and astronomy cite without a title, so the journal stands in its place: `Lee, K. 2019, ApJ, 870, 12`."""
    if entry.format != "typed" or not entry.title or (start := entry.text.find(entry.title)) < 0:
        return False
    return bool(re.match(_JOURNAL_AND_PLACE, entry.text[start:]))


def work_key(source: Source, reference: Reference) -> str:
    """It starts with the entry's key, by which the answers are still found once the title or DOI is edited."""
    from provlsp.sources.scholarly.words import words_of

    asked = reference.identifiers[0] if reference.identifiers else " ".join(words_of(reference.title))
    return f"{entry_key(source)} {asked}".lstrip()


def stored_answers(source: Source, reference: Reference, store: Store) -> Answers | Damage | None:
    found = store.record(WORKS, work_key(source, reference), read_answers)
    if found is None and entry_key(source) and isinstance(store, DiskStore):
        start = file_name(entry_key(source)).rpartition("-")[0] + "-"
        earlier = (each for each in store.records(WORKS, read_answers, start) if isinstance(each, Answers))
        related = [each for each in earlier if each.verdict(reference).work]
        return max(related, key=lambda each: each.lookup.fetched_at, default=None)
    return found


def entry_key(source: Source) -> str:
    return (source.key or "") if source.entry and source.entry.format != "typed" else ""
