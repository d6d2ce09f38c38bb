"""The editor's "Verify" command."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from provlsp.core.errors import UserError
from provlsp.core.files import Files, shown
from provlsp.core.jobs import Job, Outcome
from provlsp.core.wording import counted
from provlsp.refs.actions.recording import Written
from provlsp.refs.actions.verification import Options, verify
from provlsp.refs.layout import ManifestPaths


async def verify_in_editor(layout: ManifestPaths, arguments: Mapping[str, Any], job: Job) -> Outcome:
    ids = arguments.get("ids")
    if ids is not None and not (isinstance(ids, list) and all(isinstance(name, str) for name in ids)):
        raise UserError('"ids" must be a list of reference ids.')
    files = job.context.files
    refuse_linked_records(files, layout)
    if files.is_unsaved(layout.records):
        raise UserError(f"{shown(layout.records)} has unsaved edits. Revert or close it, and verify again.")
    options = Options(ids, allow_private_network=job.allow_private_network, contact=job.context.settings.contact)
    written = await verify(files, layout, options, job.progress)
    statuses = {result.record.id: result.record.status for result in written.results}
    retracted = any(result.record.retractions for result in written.results)
    data = {"counts": written.counts, "statuses": statuses}
    return Outcome(written.ok and not retracted, _message(written), layout.readable_records, data)


def refuse_linked_records(files: Files, layout: ManifestPaths) -> None:
    """A checkout must not be able to send the records to another folder."""
    if link := files.link_between(os.path.dirname(layout.manifest), layout.records):
        raise UserError(f"{shown(link)} is a symbolic link, so no records are written there. Remove the link.")


def _message(written: Written) -> str:
    if len(written.results) > 1:
        return tally_line(written)
    record, assessment = written.results[0]
    remarks = [fault.message for fault in assessment.faults[:1]]
    remarks += ["Its text changed since the last run."] * bool(record.changes)
    return " ".join([f"{record.id}: {record.status}.", *remarks])


def tally_line(written: Written) -> str:
    records = [result.record for result in written.results]
    parts = [f"{count:,} {status}" for status, count in written.counts.items()]
    line = f"{counted(len(records), 'reference')}: {', '.join(parts)}."
    if retracted := sum(bool(record.retractions) for record in records):
        line += f" {counted(retracted, 'work is', 'works are')} retracted."
    if changed := sum(bool(record.changes) for record in records):
        line += f" The text of {changed:,} changed since the last run."
    return line
