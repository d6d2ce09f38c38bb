"""Downloading a corpus and indexing it, or taking its index from the cache."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from provlsp.core.errors import UserError
from provlsp.core.wording import counted
from provlsp.operations.base import Host, Operation
from provlsp.refs.actions.corpus_choice import chosen_corpus
from provlsp.refs.providers.corpus import Corpora, CorpusError, Items


@dataclass(frozen=True)
class Params:
    """`corpus` is a name in the providers, or the path of a definition."""

    corpus: str
    locator: Mapping[str, str] = field(default_factory=dict)
    providers: str | None = None
    profile: str | None = None
    rebuild: bool = False


@dataclass(frozen=True)
class Indexed:
    items: Items
    ok = True

    @property
    def dated(self) -> str:
        time = self.items.origin.fetched_utc
        return f", downloaded at {time}{' (cached)' * self.items.from_cache}" if time else ""

    def summary(self) -> str:
        origin = self.items.origin
        return f"{counted(len(self.items.ids), 'item')} from {origin.url}{self.dated}; profile {origin.profile}"

    def to_json(self) -> dict[str, Any]:
        items, origin = self.items, self.items.origin
        return {
            "version": 1,
            "index": items.path,
            "items": len(items.ids),
            "url": origin.url,
            "fetched_at": origin.fetched_utc,
            "cached": items.from_cache,
            "profile": origin.profile,
        }


async def run(params: Params, host: Host) -> Indexed:
    context = host.context(host.path("."))
    request = chosen_corpus(context.files, params.corpus, params.providers, dict(params.locator))
    async with host.reader(context.settings) as reader:
        corpora = Corpora(reader, rebuild=params.rebuild, allow_private_network=host.policy.private_network)
        try:
            return Indexed(await corpora.get(request._replace(profile=params.profile or request.profile)))
        except CorpusError as error:
            raise UserError(f"Nothing was looked up: {str(error).rstrip('.')}.") from error


OPERATION = Operation("content_index", "Indexing", Params, frozenset({"network", "writes"}), run)
