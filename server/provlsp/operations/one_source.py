"""Reading one source as a document's would be read, for a question about it. Nothing is stored."""

from __future__ import annotations

from typing import Any

from provlsp.core.errors import UserError
from provlsp.core.text import TextFile
from provlsp.core.wording import quoted
from provlsp.documents.actions.fetching import Options, read_sources
from provlsp.documents.actions.wanted import Wanted
from provlsp.documents.model.as_json import source_as_json
from provlsp.documents.model.assessment import AssessedSource
from provlsp.documents.model.store import MemoryStore, Store
from provlsp.documents.model.stored import key_of
from provlsp.documents.rules.sources import standing_of
from provlsp.operations.base import Host
from provlsp.prose.addresses import address_of


async def read_one(url: str, quotes: list[str], host: Host) -> tuple[AssessedSource, Store]:
    address = address_of(url)
    if address is None:
        raise UserError(f"{quoted(url)} is no source. Give an http or https URL, a DOI or an arXiv id.")
    source, store = address.source(TextFile("", url).at()), MemoryStore()
    wanted = Wanted(key_of(source) or url, source, [store], quotes, [(source, store)], is_cited=True)
    async with host.reader(host.context(host.path(".")).settings) as reader:
        await read_sources([wanted], reader, Options(), host.progress)
    return standing_of(source, store), store


def described(source: AssessedSource) -> dict[str, Any]:
    obstacle = source.obstacle
    return {
        **source_as_json(source, lambda _: {}),
        "remedy": (obstacle and obstacle.remedy) or None,
        "retracted": source.is_retracted,
    }


def route_of(source: AssessedSource) -> str:
    """A further sentence, where the text is not that of the live page."""
    return f" It was {source.how.note}." if source.digest and source.how and source.how.note else ""
