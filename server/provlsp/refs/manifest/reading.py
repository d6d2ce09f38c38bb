"""A manifest's entries, each read on its own, so that one broken entry hides no other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from provlsp.core.catalog import DUPLICATE_ID
from provlsp.core.findings import Finding, Related
from provlsp.core.jsondoc import parse_json
from provlsp.core.memo import memo_for
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import closest, quoted
from provlsp.refs.catalog import INVALID_REF
from provlsp.refs.faults import Fault, Path, changing, placed
from provlsp.refs.layout import holds_entries
from provlsp.refs.manifest.entries import Entry
from provlsp.refs.providers.registry import Registry

_new = tuple.__new__  # skips the Python-level constructor of a named tuple


class Item(NamedTuple):
    """An entry at its place in the file. `is_whole` is false while it has a syntax error."""

    entry: Entry
    path: Path
    is_whole: bool


class Manifest:
    def __init__(self, source: TextFile, registry: Registry) -> None:
        self.source = source
        self.registry = registry
        self.document = document = source.derive(parse_json)
        self.base: Path = ("refs",) if isinstance(document.value, dict) else ()
        listed = document.value.get("refs") if self.base else document.value
        self.has_list = isinstance(listed, list)
        entries = _entries(source.path, listed if self.has_list else (), registry)
        base, broken = self.base, document.broken_items(self.base)
        self.items = [_new(Item, (entry, (*base, index), index not in broken)) for index, entry in enumerate(entries)]

    @cached_property
    def by_id(self) -> dict[str, Item]:
        """The first entry under each id."""
        return {item.entry.id: item for item in reversed(self.items) if item.entry.id}

    def name_of(self, item: Item) -> Location:
        return self.locate(item, ("id",))

    def locate(self, item: Item, path: Path, *, on_key: bool = False) -> Location:
        """Scanning an entry is slow, so places in it are kept for as long as its text stays the same."""
        whole = self.document.span(item.path)
        spelling, places = item.entry.places
        if spelling != whole.text:
            spelling, places = item.entry.places = whole.text, {}
        if (path, on_key) not in places:
            found = (self.document.key if on_key else self.document.locate)((*item.path, *path))
            places[path, on_key] = found.start - whole.start, found.end - whole.start
        start, end = places[path, on_key]
        return self.source.at(whole.start + start, whole.start + end)

    def item_at(self, offset: int) -> Item | None:
        low, high = 0, len(self.items)
        while low < high:
            middle = (low + high) // 2
            span = self.document.span(self.items[middle].path)
            if span.holds(offset):
                return self.items[middle]
            low, high = (middle + 1, high) if offset > span.end else (low, middle)
        return None

    def shape_findings(self) -> Iterator[Finding]:
        """What is wrong outside the entries. Other top-level keys are free, unless they hide references."""
        value = self.document.value
        others = {key: each for key, each in value.items() if key != "refs"} if self.base else {}
        strays = [key for key, each in others.items() if key != "meta" and holds_entries(each)]
        if self.base and "refs" not in value:
            strays = strays or [key for key in others if closest(key, ["refs"])]
        for key in strays:
            mends = changing((key,), "refs", key=True) if "refs" not in value else ()
            message = f'References under {quoted(key)} are not read. They belong under "refs".'
            yield Fault(INVALID_REF, (key,), message, True, mends).finding(self.document, ())
        if not self.has_list and not strays and not self.document.problems:
            message = 'A manifest is {"refs": [...]} or a list of references. Put the entries in such a list.'
            yield INVALID_REF.at(self.document.locate(self.base), message)

    def entry_findings(self) -> Iterator[Finding]:
        for item in self.items:
            if item.entry.faults:
                yield from placed(item.entry.faults, self.document, item.path, item.entry.id or None)

    def duplicate_ids(self) -> Iterator[Finding]:
        for item in self.items if len(self.by_id) < len(self.items) else ():
            first = self.by_id.get(item.entry.id, item)
            if first is not item:
                earlier = self.name_of(first)
                message = f"The id {quoted(item.entry.id)} is already used on line {earlier.line_number}. Change one."
                related = [Related(earlier, "First used here.")]
                yield DUPLICATE_ID.at(self.name_of(item), message, item.entry.id, related=related)


def _entries(path: str, values: Sequence[Any], registry: Registry) -> list[Entry]:
    """An edit leaves most values the very same objects. Those of a file that was read afresh are known by `repr`."""
    earlier, now = memo_for(path).turn()
    # It holds each value, so that no other can come to have its id.
    known: dict[int, tuple[Any, str, Entry]] = earlier.get(registry, {})
    gone = known.keys() - map(id, values)
    by_repr = {spelling: entry for _, spelling, entry in map(known.__getitem__, gone)}

    def read(raw: Any) -> tuple[Any, str, Entry]:
        if (spelling := repr(raw)) not in by_repr:
            by_repr[spelling] = Entry(raw, registry)
        return raw, spelling, by_repr[spelling]

    rows = [known.get(id(raw)) or read(raw) for raw in values]
    now[registry] = dict(zip(map(id, values), rows, strict=True))
    return [entry for _, _, entry in rows]


def read_manifest(source: TextFile, registry: Registry) -> Manifest:
    latest = source.derive(_latest)
    manifest = latest.get(registry)
    if manifest is None:
        manifest = Manifest(source, registry)
        latest.clear()
        latest[registry] = manifest
    return manifest


def _latest(source: TextFile) -> dict[Registry, Manifest]:
    return {}
