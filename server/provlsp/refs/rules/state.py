"""A manifest with its providers and records, and how each reference stands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from provlsp.core import remedies
from provlsp.core.files import Files, Unreadable
from provlsp.core.text import TextFile
from provlsp.refs.catalog import NOT_VERIFIED
from provlsp.refs.faults import Fault
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.manifest.entries import Plan
from provlsp.refs.manifest.reading import Item, Manifest, read_manifest
from provlsp.refs.providers.registry import Registry, built_in, parse_providers
from provlsp.refs.records.judging import Assessment, assess
from provlsp.refs.records.models import Record, Status
from provlsp.refs.records.reading import RecordSet, parse_records
from provlsp.refs.records.staleness import staleness

State = Status | Literal["UNVERIFIED", "STALE", "UNTRUSTED", "INVALID"]


class Standing(NamedTuple):
    """`record` is set where it can be trusted, and `assessment` where it also answers the entry as it now is."""

    state: State
    record: Record | None = None
    assessment: Assessment | None = None
    faults: Sequence[Fault] = ()


_UNVERIFIED = Standing(
    "UNVERIFIED", faults=[Fault(NOT_VERIFIED, ("id",), f"This reference has no record yet. Run {remedies.VERIFY}.")]
)


class ManifestFiles:
    """`unreadable` lists the files that exist and have no text."""

    def __init__(self, files: Files, layout: ManifestPaths) -> None:
        self.files = files
        self.layout = layout
        self.unreadable: list[Unreadable] = []
        source = self._read(layout.manifest)
        providers = self._read(layout.providers)
        self.registry: Registry = providers.derive(parse_providers) if providers else built_in()
        self.manifest: Manifest = read_manifest(source or TextFile(layout.manifest, "[]"), self.registry)
        self.has_manifest = source is not None
        records = self._read(layout.records)
        self.records: RecordSet | None = records.derive(parse_records) if records else None
        self.embeds = self._read(layout.embeds)

    def _read(self, path: str) -> TextFile | None:
        source = self.files.read(path)
        if isinstance(source, TextFile):
            return source
        if source.cause != "missing" or self.files.kind(path) == "link":
            self.unreadable.append(source)
        return None

    @cached_property
    def _records_are_broken(self) -> bool:
        if self.records is None:
            return any(each.path == self.layout.records for each in self.unreadable)
        return not self.records.is_readable

    @cached_property
    def standings(self) -> list[Standing]:
        """Of each item, in order."""
        return [*map(self.standing, self.manifest.items)]

    def standing(self, item: Item) -> Standing:
        entry, records = item.entry, self.records
        record = records.trusted.get(entry.id) if records else None
        if entry.plan is None or not item.is_whole or self.manifest.by_id[entry.id] is not item:
            return Standing("INVALID", record)
        if record is None:
            is_there = self._records_are_broken or (records is not None and entry.id in records.by_id)
            return Standing("UNTRUSTED") if is_there else _UNVERIFIED
        standing: Standing | None = entry.verdicts.get("standing")
        if standing is None or standing.record is not record:
            standing = entry.verdicts["standing"] = self._judged(entry.plan, record)
        return standing

    def _judged(self, plan: Plan, record: Record) -> Standing:
        if stale := staleness(plan, record, own_provider=plan.request.name in self.registry.own):
            return Standing("STALE", record, faults=[stale])
        assessment = assess(record, plan.expectations, plan.profile)
        return Standing(assessment.status, record, assessment, assessment.faults)
