"""Manifests, checked against what their sources answer now in place of their records."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Iterator, Mapping, Sequence

from provlsp.core.context import Context
from provlsp.core.files import Files
from provlsp.core.findings import Finding
from provlsp.core.gate import UNCONFIRMED, Change, Gate, Progress, Reach, Tree
from provlsp.core.project import Checked, Project
from provlsp.refs.actions.retrieval import Result, Retriever, urls_of
from provlsp.refs.catalog import NOT_VERIFIED, REF_FAILED, UNKNOWN_EMBED
from provlsp.refs.gate.references import weakened_references
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.manifest.entries import Entry
from provlsp.refs.manifest.reading import Item
from provlsp.refs.project import ManifestProject
from provlsp.refs.providers.corpus import Corpora
from provlsp.refs.records.models import NO_SUCH_DOI
from provlsp.refs.rules.checking import check_files
from provlsp.refs.rules.state import ManifestFiles, Standing
from provlsp.sources.reach import reach_of
from provlsp.sources.reader import SourceReader
from provlsp.sources.urls import source_key


class ManifestGate(Gate):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._files = {each.anchor: _LiveFiles(tree.files, each.layout) for each in tree.of(ManifestProject)}
        self._entries = [(work, item.entry) for work in self._files.values() for item in work.usable()]

    def addresses(self) -> Iterable[str]:
        return (url for _, entry in self._entries for url in urls_of(entry))

    async def fetch(self, reader: SourceReader, progress: Progress) -> Sequence[Project]:
        corpora = Corpora(reader, rebuild=True, allow_private_network=False, keeps=False)
        retriever, done = Retriever(reader, corpora), 0

        async def one(work: _LiveFiles, entry: Entry) -> None:
            nonlocal done
            work.results[entry.id] = await retriever.result(entry)
            done += 1
            progress(done, len(self._entries), entry.id)

        with reader.watched(lambda url, reading: self.reached.update({source_key(url): reach_of(reading.how)})):
            await asyncio.gather(*(one(*each) for each in self._entries))
        for work in self._files.values():
            work.reached = self.reached
        self.has_checked = any(
            entry.plan and work.results[entry.id].record.status != "FAILED" for work, entry in self._entries
        )
        return [_Live(work) for work in self._files.values()]

    def weakenings(self, change: Change) -> Iterator[Finding]:
        return weakened_references(change, self.reached)


class _LiveFiles(ManifestFiles):
    def __init__(self, files: Files, layout: ManifestPaths) -> None:
        super().__init__(files, layout)
        self.records = None
        self.unreadable = [each for each in self.unreadable if each.path != layout.records]
        self.results: dict[str, Result] = {}
        self.reached: Mapping[str, Reach] = {}

    def usable(self) -> list[Item]:
        return [item for item in self.manifest.items if ManifestFiles.standing(self, item).state != "INVALID"]

    def standing(self, item: Item) -> Standing:
        if (stored := super().standing(item)).state == "INVALID":
            return stored
        record, assessment = self.results[item.entry.id]
        faults = [each for each in assessment.faults if not any(each is own for own in item.entry.faults)]
        if self.is_withheld(item.entry):
            faults = [each._replace(rule=NOT_VERIFIED) if each.rule is REF_FAILED else each for each in faults]
        return Standing(assessment.status, record, assessment, faults)

    def is_withheld(self, entry: Entry) -> bool:
        """Whether it failed only since a source could not be read. A page that lacks the field was read."""
        record = self.results[entry.id].record
        if record.status != "FAILED" or entry.plan is None or record.error_kind == NO_SUCH_DOI:
            return False
        request = entry.plan.second if record.error_kind == "cross-check" else entry.plan.request
        return request is not None and self.reached.get(source_key(request.url)) in UNCONFIRMED


class _Live(ManifestProject):
    def __init__(self, work: _LiveFiles) -> None:
        super().__init__(work.layout.manifest)
        self._work = work

    def check(self, context: Context, checked: Checked) -> None:
        work = self._work
        check_files(work, checked)
        withheld = {item.entry.id for item in work.usable() if work.is_withheld(item.entry)}
        checked.findings = [
            NOT_VERIFIED.at(
                each.location, "This string is not confirmed, since its source could not be read.", each.subject
            )
            if each.rule == UNKNOWN_EMBED.name and each.subject in withheld
            else each
            for each in checked.findings
        ]
