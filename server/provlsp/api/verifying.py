"""`verify` and `verify_text`. The work runs on a thread of its own, so the caller may be inside an event loop."""

from __future__ import annotations

import asyncio
import logging
import os
import threading
from collections.abc import Mapping
from typing import Any, TypedDict, Unpack, get_args

from provlsp.api.checking import Path, Paths, errors_reworded, names_of
from provlsp.api.results import Citation, Quote, Source, Support, VerifyResult, from_json
from provlsp.core.errors import UserError
from provlsp.core.policy import Policy
from provlsp.core.wording import listed
from provlsp.documents.model.as_json import source_as_json
from provlsp.documents.model.assessment import AssessedSource
from provlsp.documents.model.store import MemoryStore
from provlsp.operations import verify_documents
from provlsp.operations.background import Background
from provlsp.operations.disk import DiskHost
from provlsp.operations.documents import DocumentsResult, NothingCitedError, TextFormat


class Pages:
    """Pages that were read, kept in memory for every call that is given this object. Such calls take turns."""

    def __init__(self) -> None:
        self._store = MemoryStore()
        self._turn = threading.Lock()


class Options(TypedDict, total=False):
    """The command's flags."""

    allow_private_network: bool
    no_browser: bool
    bibliography: Paths
    refresh: bool
    model: bool | str
    strict: bool
    saved: Mapping[str, Path]
    pages: Pages | None


def verify(paths: Paths, **options: Unpack[Options]) -> VerifyResult:
    """Read the sources that documents cite, and check the documents against them.

    What was read is kept in .provlsp/, or else in `pages`. Raises `UserError` if no document cites anything.
    """
    return _started(options, paths=names_of(paths)).result()


async def verify_async(paths: Paths, **options: Unpack[Options]) -> VerifyResult:
    """`verify`. Cancelling it stops the fetching."""
    return await _started(options, paths=names_of(paths)).finished()


def verify_text(text: str, *, format: TextFormat = "markdown", **options: Unpack[Options]) -> VerifyResult:
    """`verify` for a document that is in no file. Nothing is stored. A text that cites nothing is not `ok`."""
    return _started(options, **_as_document(text, format)).result()


async def verify_text_async(text: str, *, format: TextFormat = "markdown", **options: Unpack[Options]) -> VerifyResult:
    """`verify_text`. Cancelling it stops the fetching."""
    return await _started(options, **_as_document(text, format)).finished()


def _as_document(text: str, format: str) -> dict[str, Any]:
    if not isinstance(text, str):
        raise TypeError(f"The text must be a str, not {type(text).__name__}. For a file, use provlsp.verify.")
    if format not in get_args(TextFormat):
        raise UserError(f"{format!r} is not a format. Use {listed(get_args(TextFormat), 'or')}.")
    return {"text": text, "text_format": format}


def _started(options: Options, **documents: Any) -> Background[VerifyResult]:
    for name in options.keys() - Options.__annotations__:
        raise TypeError(f"{name!r} is not an option. There are {listed(Options.__annotations__)}.")
    params = verify_documents.Params(
        bibliographies=names_of(options.get("bibliography") or ()),
        refresh=options.get("refresh", False),
        model=options.get("model", False),
        strict=options.get("strict", False),
        saved={url: os.fspath(path) for url, path in (options.get("saved") or {}).items()},
        **documents,
    )
    policy = Policy(private_network=options.get("allow_private_network") is True, browser=not options.get("no_browser"))
    return Background(
        lambda: _verified(params, DiskHost(policy, notify=logging.getLogger("provlsp").warning), options.get("pages"))
    )


async def _verified(params: verify_documents.Params, host: DiskHost, pages: Pages | None) -> VerifyResult:
    # Taking turns keeps many calls from asking one host for one page at once.
    while pages and not pages._turn.acquire(blocking=False):
        await asyncio.sleep(0.05)
    try:
        with errors_reworded():
            try:
                result = await verify_documents.verify(params, host, pages._store if pages else None)
            except NothingCitedError as error:
                if params.paths:
                    raise
                return VerifyResult(False, str(error), DocumentsResult([], fetched=0).to_json(), [], [])
        return _public(result)
    finally:
        if pages:
            pages._turn.release()


def _public(result: DocumentsResult) -> VerifyResult:
    def source(assessed: AssessedSource) -> Source:
        return from_json(Source, source_as_json(assessed, lambda _: {}))

    data = result.to_json()
    citations = [
        from_json(
            Citation,
            each,
            sources=list(map(source, assessed.sources)),
            quotes=[from_json(Quote, quote) for quote in each["quotes"]],
            support=from_json(Support, each["support"]),
        )
        for each, assessed in zip(data["citations"], result.citations, strict=True)
    ]
    return VerifyResult(result.ok, result.summary(), data, citations, list(map(source, result.sources)))
