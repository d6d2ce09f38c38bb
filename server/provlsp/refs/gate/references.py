"""References that stayed, or whose words are still published, and that assert less."""

from __future__ import annotations

import heapq
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from provlsp.core.files import is_within, shown
from provlsp.core.findings import Finding
from provlsp.core.gate import UNCONFIRMED, Change, Reach, Tree
from provlsp.core.gate_rules import EVIDENCE_WEAKENED
from provlsp.core.jsondoc import parse_json
from provlsp.core.text import TextFile
from provlsp.core.wording import quoted
from provlsp.match.likeness import MOST, Terms, share, terms
from provlsp.prose.loose import Prose
from provlsp.refs.gate.plans import is_less, weaker
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.manifest.entries import Plan
from provlsp.refs.manifest.reading import Item
from provlsp.refs.project import ManifestProject
from provlsp.refs.rules.embeds import target_of
from provlsp.refs.rules.state import ManifestFiles
from provlsp.sources.urls import source_key

_MOST_COMPARED = 5


class _Reference(NamedTuple):
    work: ManifestFiles
    item: Item
    plan: Plan
    #: Of all that it asserts.
    terms: Terms


def _manifests(tree: Tree) -> dict[str, ManifestFiles]:
    return {each.anchor: ManifestFiles(tree.files, each.layout) for each in tree.of(ManifestProject)}


def _references(work: ManifestFiles, items: Sequence[Item] | None = None) -> Iterator[_Reference]:
    """An entry with an error checked nothing at the base, and has its own finding now."""
    for item in items or work.manifest.items:
        if plan := item.entry.plan:
            yield _Reference(work, item, plan, terms(" ".join(each.expected for each in plan.expectations)))


def weakened_references(change: Change, reached: Mapping[str, Reach]) -> Iterator[Finding]:
    before = {change.now(path): work for path, work in _manifests(change.before).items()}
    after = _manifests(change.after)
    added: dict[tuple[str, str], list[_Reference]] = {}
    for path, work in after.items():
        known = before[path].manifest.by_id if path in before else {}
        for new in (each for each in _references(work) if each.item.entry.id not in known):
            for key in _names(new):
                added.setdefault(key, []).append(new)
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
                successors = list(_references(work, [item]))
            elif not (successors := _successors(old, added)):
                yield from _still_published(prose, name, [each.expected for each in old.plan.expectations])
            yield from min((list(_compared(old, new, reached)) for new in successors), key=len, default=[])
        yield from _dropped_embeds(earlier, work, prose)


def _names(reference: _Reference) -> list[tuple[str, str]]:
    """By what it may be known under another id, or in another manifest."""
    plan = reference.plan
    names = {"id": plan.reference.id, "label": plan.reference.label or "", "url": source_key(plan.request.url)}
    return [name for name in names.items() if name[1]]


def _successors(old: _Reference, added: Mapping[tuple[str, str], list[_Reference]]) -> list[_Reference]:
    """One that asserts something else of the same page is another claim."""

    def is_the_same_claim(new: _Reference) -> bool:
        pairs = [(a.expected, b.expected) for a in old.plan.expectations for b in new.plan.expectations]
        return not pairs or any(is_less(a, b) or share(terms(a), terms(b)) >= MOST for a, b in pairs)

    candidates = [new for name in _names(old) for new in added.get(name, ())]
    nearest = heapq.nlargest(_MOST_COMPARED, candidates, key=lambda new: share(old.terms, new.terms))
    return list(filter(is_the_same_claim, nearest))


def _compared(old: _Reference, new: _Reference, reached: Mapping[str, Reach]) -> Iterator[Finding]:
    problems = list(weaker(old.plan, new.plan))
    url = source_key(new.plan.request.url)
    if url != source_key(old.plan.request.url) and reached.get(url) in UNCONFIRMED:
        problems.append((("locator",), "It now rests on a source that could not be read. Cite one that can be."))
    for path, message in problems:
        yield EVIDENCE_WEAKENED.at(new.work.manifest.locate(new.item, path), message, new.item.entry.id)


def _still_published(prose: Prose, name: str, texts: list[str]) -> Iterator[Finding]:
    for text in texts:
        if file := prose.having(text):
            message = f"{shown(file.path)} still has {quoted(text)}, and the check of it ({name}) is gone. Restore it."
            yield EVIDENCE_WEAKENED.at(file.line(0), message, name)


def _dropped_embeds(earlier: ManifestFiles, work: ManifestFiles, prose: Prose) -> Iterator[Finding]:
    now = _embeds(work.embeds)
    kept = set(now.values())
    for key, text in _embeds(earlier.embeds).items():
        if text not in kept and key not in now:
            target = target_of(key, earlier.manifest.by_id)
            yield from _still_published(prose, target.id if target else key, [text])


def _embeds(file: TextFile | None) -> dict[str, str]:
    value = file.derive(parse_json).value if file else None
    return {key: text for key, text in value.items() if isinstance(text, str)} if isinstance(value, dict) else {}
