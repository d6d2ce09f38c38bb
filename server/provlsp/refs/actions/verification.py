"""One run of `verify`, for the command line and the editor alike."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from provlsp.core.errors import UserError
from provlsp.core.files import Files, Unreadable, shown
from provlsp.core.findings import Finding
from provlsp.core.jsondoc import error_at
from provlsp.core.wording import closest, quoted
from provlsp.refs.actions.earlier import Earlier
from provlsp.refs.actions.recording import Written, write_records
from provlsp.refs.actions.retrieval import Retriever
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.manifest.reading import Item, Manifest, read_manifest
from provlsp.refs.providers.corpus import Corpora
from provlsp.refs.providers.registry import built_in, parse_providers
from provlsp.sources.reader import Limits, SourceReader, reader_or_new


class Options(NamedTuple):
    """`only` names the references to verify; the other records are then kept."""

    only: Sequence[str] | None = None
    rebuild_corpus: bool = False
    allow_private_network: bool = False
    contact: str | None = None
    limits: Limits | None = None


async def verify(
    files: Files,
    layout: ManifestPaths,
    options: Options,
    progress: Callable[[int, int, str], None],
    *,
    reader: SourceReader | None = None,
) -> Written:
    """Writes every record or, if it is refused or cancelled, none."""
    manifest = _usable_manifest(files, layout)
    entries = [item.entry for item in _selected(manifest, options.only)]
    keep_others = options.only is not None
    earlier = Earlier(layout.records, required=keep_others)
    known = earlier.now().trusted
    private = options.allow_private_network
    progress(0, len(entries), "")
    async with reader_or_new(
        reader, allow_private_network=private, contact=options.contact, limits=options.limits
    ) as sources:
        retriever = Retriever(sources, Corpora(sources, rebuild=options.rebuild_corpus, allow_private_network=private))
        results = await retriever.results(entries, progress, known)
    await asyncio.sleep(0)  # the last moment for a cancel
    return write_records(layout, manifest, results, keep_others=keep_others, read=earlier)


def _usable_manifest(files: Files, layout: ManifestPaths) -> Manifest:
    source, providers = files.require(layout.manifest), files.read(layout.providers)
    if isinstance(providers, Unreadable):
        if providers.cause != "missing" or os.path.lexists(layout.providers):
            raise providers.error()
        return read_manifest(source, built_in())
    registry = providers.derive(parse_providers)
    if not registry.complete:  # it may replace a built-in provider in the part that cannot be read
        _refuse(registry.findings)
    return read_manifest(source, registry)


def _refuse(findings: Sequence[Finding]) -> None:
    for finding in findings:
        raise error_at(finding.location, finding.message)


def _selected(manifest: Manifest, only: Sequence[str] | None) -> list[Item]:
    """An entry with an error gets a FAILED record. One that no record could be filed under stops the run."""
    document = manifest.document
    syntax, duplicates = list(document.syntax_findings()), list(manifest.duplicate_ids())
    if only is None:
        _refuse([*syntax, *manifest.shape_findings(), *duplicates])
        for item in manifest.items:
            if not item.entry.id:
                _refuse([fault.finding(document, item.path) for fault in item.entry.errors])
        if not manifest.items:
            raise UserError(f"{shown(manifest.source.path)} has no references yet. Add one.")
        return manifest.items
    if not only:
        raise UserError("No reference is named. Give at least one id.")
    for name in only:
        if name not in manifest.by_id:
            _refuse([*syntax, *manifest.shape_findings()])
            meant = closest(name, manifest.by_id)
            advice = f'Did you mean "{meant}"?' if meant else "Check the id."
            raise UserError(f"{shown(manifest.source.path)} has no reference {quoted(name)}. {advice}")
        if not manifest.by_id[name].is_whole:
            span = document.span(manifest.by_id[name].path)
            _refuse([finding for finding in syntax if span.holds(finding.location.start)] or syntax)
    wanted = set(only)
    _refuse([finding for finding in duplicates if finding.subject in wanted])
    return [item for item in manifest.items if item.entry.id in wanted]
