"""List each cited statement of documents, with its sources and what is known of it. Nothing is fetched or written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from provlsp.operations.base import Host, Operation
from provlsp.operations.documents import DocumentsResult, Given, TextFormat


@dataclass(frozen=True)
class Params:
    paths: Sequence[str] = ()
    bibliographies: Sequence[str] = ()
    text: str | None = None
    text_format: TextFormat = "markdown"


async def citations(params: Params, host: Host) -> DocumentsResult:
    return DocumentsResult(Given(params.paths, params.bibliographies, params.text, params.text_format).open(host))


OPERATION = Operation("citations", "Listing citations", Params, frozenset(), citations)
