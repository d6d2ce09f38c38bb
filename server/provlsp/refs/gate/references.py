"""References that stayed, or whose words are still published, and that assert less."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from provlsp.core.files import is_within, shown
from provlsp.core.findings import Finding
from provlsp.core.gate import Change, Reach, Tree
from provlsp.core.gate_rules import EVIDENCE_WEAKENED
from provlsp.core.jsondoc import parse_json
from provlsp.core.text import TextFile
from provlsp.core.wording import quoted
from provlsp.prose.loose import Prose
from provlsp.refs.gate.plans import weaker
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.manifest.entries import Plan
from provlsp.refs.manifest.reading import Item
from provlsp.refs.project import ManifestProject
from provlsp.refs.rules.embeds import target_of
from provlsp.refs.rules.state import ManifestFiles
from provlsp.sources.urls import source_key


class _Reference(NamedTuple):
    work: ManifestFiles
    item: Item
    plan: Plan


def _manifests(tree: Tree) -> dict[str, ManifestFiles]:
    return {each.anchor: ManifestFiles(tree.files, each.layout) for each in tree.of(ManifestProject)}


def _references(work: ManifestFiles) -> Iterator[_Reference]:
    """An entry with an error checked nothing at the base, and has its own finding now."""
    return (_Reference(work, item, item.entry.plan) for item in work.manifest.items if item.entry.plan)


def weakened_references(change: Change, reached: Mapping[str, Reach]) -> Iterator[Finding]:
    before = {change.now(path): work for path, work in _manifests(change.before).items()}
    after = _manifests(change.after)
    added = [
        each
        for path, work in after.items()
        for each in _references(work)
        if path not in before or each.item.entry.id not in before[path].manifest.by_id
    ]
    for path, earlier in before.items():
        work = after.get(path) or ManifestFiles(change.after.files, ManifestPaths.beside(path))
        if path not in after and work.manifest.by_id.keys() & earlier.manifest.by_id.keys():
            why = change.hidden_by(path) or "no longer taken for a manifest"
            message = f"These references were checked at the base. Their file is {why}."
            yield EVIDENCE_WEAKENED.at(work.manifest.source.line(0), message)
            continue
        folder = os.path.dirname(path)
        prose = Prose(change.after.files, [each for each in change.unchecked if is_within(each, folder)])
        for old in _references(earlier):
            name = old.item.entry.id
            if item := work.manifest.by_id.get(name):
                successors = [_Reference(work, item, item.entry.plan)] if item.entry.plan else []
            elif not (successors := [each for each in added if _is_renamed(old, each)]):
                yield from _still_published(prose, name, [each.expected for each in old.plan.expectations])
            yield from min((list(_compared(old, new, reached)) for new in successors), key=len, default=[])
        yield from _dropped_embeds(earlier, work, prose)


def _is_renamed(old: _Reference, new: _Reference) -> bool:
    """Under another id, or moved to another manifest."""
    then, now = old.plan.reference, new.plan.reference
    if source_key(old.plan.request.url) != source_key(new.plan.request.url):
        return then.id == now.id or bool(then.label and then.label == now.label)
    return old.plan.request.specs == new.plan.request.specs or old.plan.expectations == new.plan.expectations


def _compared(old: _Reference, new: _Reference, reached: Mapping[str, Reach]) -> Iterator[Finding]:
    problems = list(weaker(old.plan, new.plan))
    url = source_key(new.plan.request.url)
    if url != source_key(old.plan.request.url) and reached.get(url) in ("withheld", "unreachable"):
        problems.append((("locator",), "It now rests on a source that could not be read. Cite one that can be."))
    for path, message in problems:
        yield EVIDENCE_WEAKENED.at(new.work.manifest.locate(new.item, path), message, new.item.entry.id)


def _still_published(prose: Prose, name: str, texts: list[str]) -> Iterator[Finding]:
    for text in texts:
        if file := prose.having(text):
            message = f"{shown(file.path)} still has {quoted(text)}, and the check of it ({name}) is gone. Restore it."
            yield EVIDENCE_WEAKENED.at(file.line(0), message, name)


def _dropped_embeds(earlier: ManifestFiles, work: ManifestFiles, prose: Prose) -> Iterator[Finding]:
    kept = set(_embeds(work.embeds).values())
    for key, text in _embeds(earlier.embeds).items():
        if text not in kept and key not in _embeds(work.embeds):
            target = target_of(key, earlier.manifest.by_id)
            yield from _still_published(prose, target.id if target else key, [text])


def _embeds(file: TextFile | None) -> dict[str, str]:
    value = file.derive(parse_json).value if file else None
    return {key: text for key, text in value.items() if isinstance(text, str)} if isinstance(value, dict) else {}
