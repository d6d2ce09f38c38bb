"""Verifying a manifest's references, and writing their records."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from provlsp.core.errors import UserError
from provlsp.core.files import Files, shown
from provlsp.core.wording import counted
from provlsp.operations.base import Host, Operation
from provlsp.refs.actions.recording import Written
from provlsp.refs.actions.retrieval import Result
from provlsp.refs.actions.verification import Options, verify
from provlsp.refs.layout import MANIFEST, ManifestPaths


@dataclass(frozen=True)
class Params:
    """With `ids`, the other records are kept. `out` and `providers` are beside the manifest unless they are given."""

    refs: str = MANIFEST
    ids: Sequence[str] | None = None
    out: str | None = None
    providers: str | None = None
    rebuild_corpus: bool = False


@dataclass(frozen=True)
class Verified:
    layout: ManifestPaths
    written: Written

    @property
    def ok(self) -> bool:
        return self.written.ok

    @property
    def has_retraction(self) -> bool:
        return any(result.record.retractions for result in self.written.results)

    def summary(self) -> str:
        if len(self.written.results) > 1:
            return tally_line(self.written)
        record, assessment = self.written.results[0]
        remarks = [fault.message for fault in assessment.faults[:1]]
        remarks += ["Its text changed since the last run."] * bool(record.changes)
        return " ".join([f"{record.id}: {record.status}.", *remarks])

    def to_json(self) -> dict[str, Any]:
        written = self.written
        return {
            "version": 1,
            "references": [_reference(result) for result in written.results],
            "summary": {"counts": written.counts, "kept": written.kept, "kept_failing": written.kept_failing},
            "written": [shown(self.layout.records), shown(self.layout.readable_records)],
        }


def _reference(result: Result) -> dict[str, Any]:
    record, assessment = result
    return {
        "id": record.id,
        "status": record.status,
        "url": record.url,
        "final_url": record.final_url,
        "fetched_at": record.fetched_utc,
        "assertions": [each.model_dump(by_alias=True) for each in record.assertions],
        "problems": [{"rule": fault.rule.name, "message": fault.message} for fault in assessment.faults],
        "retractions": record.retractions,
        "notices": record.notices,
        "changes": [change.model_dump() for change in record.changes],
    }


def tally_line(written: Written) -> str:
    records = [result.record for result in written.results]
    parts = [f"{count:,} {status}" for status, count in written.counts.items()]
    line = f"{counted(len(records), 'reference')}: {', '.join(parts)}."
    if retracted := sum(bool(record.retractions) for record in records):
        line += f" {counted(retracted, 'work is', 'works are')} retracted."
    if changed := sum(bool(record.changes) for record in records):
        line += f" The text of {changed:,} changed since the last run."
    return line


def refuse_linked_records(files: Files, layout: ManifestPaths) -> None:
    """A checkout must not be able to send the records to another folder."""
    if link := files.link_between(os.path.dirname(layout.manifest), layout.records):
        raise UserError(f"{shown(link)} is a symbolic link, so no records are written there. Remove the link.")


async def run(params: Params, host: Host) -> Verified:
    layout = ManifestPaths.beside(host.path(params.refs))
    context = host.context(os.path.dirname(layout.manifest))
    files = context.files
    if params.out is not None:
        layout = layout._replace(records=os.path.join(host.path(params.out), "records.json"))
    if layout == ManifestPaths.beside(layout.manifest):
        refuse_linked_records(files, layout)
    if files.is_unsaved(layout.records):
        raise UserError(f"{shown(layout.records)} has unsaved edits. Revert or close it, and verify again.")
    if params.providers is not None:
        layout = layout._replace(providers=files.require(host.path(params.providers)).path)
    options = Options(params.ids, params.rebuild_corpus, host.policy.private_network, context.settings.contact)
    async with host.reader(context.settings) as reader:
        return Verified(layout, await verify(files, layout, options, host.progress, reader=reader))


OPERATION = Operation("verify_references", "Verifying references", Params, frozenset({"network", "writes"}), run)
