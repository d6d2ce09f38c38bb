"""The offline check of a manifest and the files beside it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from operator import attrgetter
from typing import get_args

from provlsp.core import remedies
from provlsp.core.catalog import UNSAFE_PATH
from provlsp.core.files import Files, shown
from provlsp.core.findings import Finding, Related
from provlsp.core.jsondoc import parse_json
from provlsp.core.project import Checked
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import counted, quoted
from provlsp.refs.catalog import ORPHAN_RECORD
from provlsp.refs.faults import Fault
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.manifest.reading import Item
from provlsp.refs.records.models import Record
from provlsp.refs.records.reading import RecordSet
from provlsp.refs.rules.embeds import EmbedCheck
from provlsp.refs.rules.readable import other_run, shown_pass
from provlsp.refs.rules.state import ManifestFiles, State

_STATES = [state for group in get_args(State) for state in get_args(group)]


class _Tally:
    def __init__(self) -> None:
        self.states: Counter[str] = Counter()
        self.outdated = self.unrepeatable = self.embeds = self.unjudged_embeds = 0


def check(files: Files, layout: ManifestPaths, checked: Checked) -> None:
    check_files(ManifestFiles(files, layout), checked)


def check_files(work: ManifestFiles, checked: Checked) -> None:
    manifest, tally = work.manifest, _Tally()
    checked.run(unreadable_files, work)
    checked.run(provider_definitions, work)
    for rule in (manifest.document.syntax_findings, manifest.shape_findings, manifest.entry_findings):
        checked.run(rule)
    checked.run(manifest.duplicate_ids)
    if work.records:
        checked.run(damaged_records, work.records)
        checked.run(orphan_records, work)
        checked.run(other_run, work.files, work.layout, work.records)
    checked.run(references_against_records, work, tally)
    checked.run(published_strings, work, tally)
    _summarise(work, tally, checked)
    if tally.states["MISMATCH"]:
        for item, standing in zip(manifest.items, work.standings, strict=True):
            if standing.state == "MISMATCH":
                checked.refuted[item.entry.id] = manifest.name_of(item)


def unreadable_files(work: ManifestFiles) -> Iterator[Finding]:
    top = work.manifest.source.at()
    for each in work.unreadable:
        # A file without text cannot be opened to see its finding.
        yield each.finding(top)
    if work.records and (link := work.files.link_between(os.path.dirname(work.layout.manifest), work.layout.records)):
        yield UNSAFE_PATH.at(top, f"The records are behind the symbolic link {shown(link)}. Put the real thing there.")


def provider_definitions(work: ManifestFiles) -> list[Finding]:
    return work.registry.findings


def damaged_records(records: RecordSet) -> list[Finding]:
    return records.findings


def references_against_records(work: ManifestFiles, tally: _Tally) -> Iterator[Finding]:
    tally.states.update(map(attrgetter("state"), work.standings))
    for item, (state, record, assessment, faults) in zip(work.manifest.items, work.standings, strict=True):
        if record and assessment:
            tally.outdated += record.status != assessment.status
            tally.unrepeatable += bool(assessment.cross and assessment.cross.unrepeatable)
        if state == "UNTRUSTED":
            yield from _mirrored(work, item)
        if not faults:
            continue
        is_overtaken = state in ("MISMATCH", "FAILED", "STALE") and record and work.records and record.status != state
        on_page = shown_pass(work.files, work.layout, record) if record and is_overtaken else None
        for fault in faults:
            location = work.manifest.locate(item, fault.path, on_key=fault.on_key)
            related = [Related(work.records.locate(record.id, "id"), "Its record.")] if record and work.records else []
            fixes = [mend.fix(work.manifest.document, item.path) for mend in fault.mends]
            message = fault.message
            if on_page and fault is faults[0]:
                yield _outdated(fault, on_page, location, item.entry.id, state)
                related.append(Related(on_page, f"records.md still says {on_page.text}."))
                message += f" records.md says {on_page.text} until the next verify."
            yield fault.rule.at(location, message, item.entry.id, fixes, related)


def _outdated(fault: Fault, on_page: Location, cause: Location, name: str, state: State) -> Finding:
    message = f"This is out of date: {quoted(name)} is now {state}. Run {remedies.VERIFY}."
    return fault.rule.at(on_page, message, name, related=[Related(cause, fault.message)])._replace(mirror=True)


def _mirrored(work: ManifestFiles, item: Item) -> Iterator[Finding]:
    """People work in the manifest, so a record's flaw shows there too."""
    records, name = work.records, item.entry.id
    if records and name in records.by_id:
        for fault in records.stored[records.by_id[name]].faults[:1]:
            related = [Related(records.locate(name, *fault.path), "In its record.")]
            yield fault.rule.at(work.manifest.name_of(item), fault.message, name, related=related)._replace(mirror=True)


def orphan_records(work: ManifestFiles) -> Iterator[Finding]:
    manifest = work.manifest
    if work.records and work.has_manifest and not manifest.document.problems:
        for name in work.records.by_id:
            if name and name not in manifest.by_id:
                message = (
                    f"The manifest has no reference {quoted(name)}. Restore it, or verify all to drop this record."
                )
                yield ORPHAN_RECORD.at(work.records.locate(name, "id"), message, name)


def published_strings(work: ManifestFiles, tally: _Tally) -> Iterator[Finding]:
    if work.embeds is None:
        return
    manifest = work.manifest
    # While the manifest is broken, an id may be missing from it only for the moment.
    is_broken = bool(manifest.document.problems) or not work.has_manifest
    ids = manifest.by_id.keys() | work.records.by_id.keys() if is_broken and work.records else manifest.by_id

    unretrieved = "its reference has not been retrieved. Verify it"
    # Backwards, so that the first entry under an id counts.
    records: dict[str, Record | str | None] = {
        item.entry.id: unretrieved if state in ("UNVERIFIED", "FAILED") else record if assessment else None
        for item, (state, record, assessment, _) in zip(reversed(manifest.items), reversed(work.standings), strict=True)
    }
    embeds = EmbedCheck(ids, records.get)
    yield from embeds.findings(work.embeds.derive(parse_json))
    tally.embeds, tally.unjudged_embeds = embeds.matching, embeds.unjudged


def _summarise(work: ManifestFiles, tally: _Tally, checked: Checked) -> None:
    states, total = tally.states, len(work.manifest.items)
    parts = ", ".join(f"{states[state]:,} {state}" for state in _STATES if states[state])
    checked.summary = counted(total, "reference") + (f" ({parts})" if parts else "")
    if isinstance(work.embeds, TextFile):
        checked.summary += f", {counted(tally.embeds, 'matching embed')}"
    if tally.outdated:
        checked.summary += f"; records.json gives another status for {tally.outdated:,} until the next verify"
    checked.counts = {"references": total, "matching_embeds": tally.embeds}
    checked.counts |= {f"references_{state.lower()}": states[state] for state in _STATES}
    without_text = sum(states[state] for state in ("UNVERIFIED", "FAILED", "STALE", "UNTRUSTED", "INVALID"))
    name = shown(work.layout.manifest)
    gaps = (
        (without_text, "reference", "for lack of a current record of a retrieval"),
        (tally.unrepeatable, "cross-check", "because the record holds no second text; verify again"),
        (tally.unjudged_embeds, "embed", "for lack of a current record"),
    )
    checked.not_checked += [f"{name}: {counted(n, noun)}, {why}." for n, noun, why in gaps if n]
    if not total:
        checked.not_checked.append(f"{name}: anything, since it has no reference.")
