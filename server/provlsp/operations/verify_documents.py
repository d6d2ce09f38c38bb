"""Read the sources that documents cite, keep what was read, and check the documents against it."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Literal

from provlsp.core.files import Files
from provlsp.documents.actions.fetching import Options, read_sources
from provlsp.documents.actions.pruning import drop_uncited
from provlsp.documents.actions.saved import keep_copies, named, saved_copy
from provlsp.documents.actions.superseded import drop_superseded
from provlsp.documents.actions.tidying import tidy
from provlsp.documents.actions.wanted import wanted_by
from provlsp.documents.model.listing import add_to_list
from provlsp.documents.model.store import DiskStore, Store
from provlsp.documents.project import DocumentProject
from provlsp.engine.workspace import Workspace
from provlsp.operations.base import Host, Operation
from provlsp.operations.documents import DocumentsResult, Given, Opened, TextFormat
from provlsp.operations.judging import is_model_wanted, judge_by_model
from provlsp.prose.model import Document
from provlsp.sources.turns import lull

_NEEDED_LATER = (
    "provlsp.page.html",
    "w3lib.encoding",
    "provlsp.sources.obstacles",
    "provlsp.match.fairness",
    "provlsp.documents.rules.checking",
    "provlsp.documents.rules.assessing",
)


@dataclass(frozen=True)
class Params:
    """`text` is a document that is in no file, and of which nothing is stored.

    `saved` maps a source's address, DOI or key to a copy that was saved from a browser. `only` names the sources to
    fetch, in the same way. `model` is true, or an entailment model's name on Hugging Face, or its folder.
    """

    paths: Sequence[str] = ()
    bibliographies: Sequence[str] = ()
    text: str | None = None
    text_format: TextFormat = "markdown"
    refresh: bool = False
    model: bool | str = False
    strict: bool = False
    saved: Mapping[str, str] = field(default_factory=dict)
    only: Sequence[str] | None = None


async def verify(
    params: Params, host: Host, memory: Store | None = None, archive: Literal["read", "mention"] = "read"
) -> DocumentsResult:
    """With `memory`, no store on disk is believed or changed, and a later call with it fetches no page again."""
    given = Given(params.paths, params.bibliographies, params.text, params.text_format, memory)
    opened = given.open(host)
    stores = _stores_of([each for each in opened if each.cites])
    wanted = wanted_by((each.document, store) for each, store in stores)
    copies = {name: saved_copy(named(wanted, name), host.path(path)) for name, path in params.saved.items()}
    # The live page is always asked first, so that a saved one cannot overrule it.
    keys = None if params.only is None else {named(wanted, name).key for name in (*params.only, *copies)}
    due = [each for each in wanted if keys is None or each.key in keys]
    for each, store in stores:
        if isinstance(store, DiskStore):
            add_to_list(store, *each.project.listed)
    async with host.reader(opened[0].context.settings) as reader:
        loading = asyncio.create_task(_load_rules())
        try:
            fetched = await read_sources(due, reader, Options(params.refresh, archive), host.progress)
        finally:
            loading.cancel()
    if copies:
        keep_copies(wanted_by((each.document, store) for each, store in _stores_of(given.open(host))), copies)
    for store in {store for _, store in stores if isinstance(store, DiskStore)}:
        documents = [each.document for each, own in stores if own is store]
        has_globs = any(each.context.settings.documents.globs for each, own in stores if own is store)
        if (others := await asyncio.to_thread(_checked_against, store.root) if has_globs else []) is not None:
            await asyncio.to_thread(drop_uncited, store.root, [*documents, *others], opened[0].context.files)
        await asyncio.to_thread(tidy, DiskStore(Files(), store.root, holds_texts=store.holds_texts))
        await asyncio.to_thread(drop_superseded, store.root, documents)
    unjudged = await judge_by_model(given, params.model, host) if is_model_wanted(opened, params.model) else {}
    result = DocumentsResult(given.open(host), strict=params.strict, fetched=fetched)
    for checked in result.results.projects:
        checked.not_checked += unjudged.get(checked.project.anchor, [])
    return result


def _checked_against(root: str) -> list[Document] | None:
    """Those that the settings name rest on the store too, verified or not. None if one cannot be read."""
    workspace = Workspace.of_paths([root])
    projects = [each for each in workspace.projects if isinstance(each, DocumentProject) and each.root == root]
    documents = [document for each in projects if isinstance(document := each.document(workspace.files), Document)]
    return documents if len(documents) == len(projects) else None


async def _load_rules() -> None:
    """Import what reads and judges pages while the first of them are on their way, and not before or after."""
    await lull()  # the first is the turn of each host's further requests
    for name in _NEEDED_LATER:
        await lull()
        import_module(name)


def _stores_of(opened: Sequence[Opened]) -> list[tuple[Opened, Store]]:
    """Documents with one store get one object for it, so that a source is written to it once."""
    stores: dict[object, Store] = {}
    pairs = [(each, each.project.store(each.context)) for each in opened]
    return [
        (each, stores.setdefault((store.root, store.holds_texts) if isinstance(store, DiskStore) else store, store))
        for each, store in pairs
    ]


OPERATION = Operation("verify_documents", "Verifying", Params, frozenset({"network", "writes"}), verify)
