"""Drafting a manifest's references from a Markdown document."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from provlsp.core.errors import UserError
from provlsp.core.files import shown
from provlsp.core.wording import counted
from provlsp.operations.base import Host, Operation
from provlsp.refs.actions.drafting import Draft, extract
from provlsp.refs.layout import MANIFEST


@dataclass(frozen=True)
class Params:
    document: str
    refs: str = MANIFEST


@dataclass(frozen=True)
class Extracted:
    document: str
    manifest: str
    draft: Draft
    ok = True

    def summary(self) -> str:
        added, unsourced = counted(len(self.draft.added), "reference"), counted(len(self.draft.unsourced), "quotation")
        there = f"{self.draft.already_listed:,} already there"
        return f"{added} added to {shown(self.manifest)}, {there}; {unsourced} with no source."

    def to_json(self) -> dict[str, Any]:
        draft = self.draft
        return {
            "version": 1,
            "added": draft.added,
            "already_listed": draft.already_listed,
            "unsourced": [{"path": shown(self.document), "line": line, "text": text} for line, text in draft.unsourced],
            "written": [shown(self.manifest)] if draft.added else [],
        }


async def run(params: Params, host: Host) -> Extracted:
    files, manifest = host.workspace([params.document]).files, host.path(params.refs)
    document = files.require(host.path(params.document))
    if manifest == document.path:
        raise UserError(f"{shown(manifest)} is the manifest. Name a Markdown document to read.")
    return Extracted(document.path, manifest, extract(document, manifest))


OPERATION = Operation("extract", "Drafting references", Params, frozenset({"writes"}), run)
