"""Hover, completion, navigation and commands in a manifest and the files beside it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from provlsp.core.editor import Action, Completion, Editor, Hover, Link, Symbol
from provlsp.core.escape import for_markdown, is_web_url, markdown_link
from provlsp.core.files import Files
from provlsp.core.jsondoc import Cursor, parse_json
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import clipped, listed
from provlsp.refs.editor import completion
from provlsp.refs.layout import VERIFY, ManifestPaths
from provlsp.refs.manifest.reading import Item
from provlsp.refs.providers.requests import locator_keys
from provlsp.refs.records.describing import MEANINGS, facts
from provlsp.refs.rules.embeds import target_of
from provlsp.refs.rules.state import ManifestFiles, Standing

_LONGEST_TEXT = 700
_NAMES_A_DEFINITION = (("source",), ("crossCheck", "provider"), ("crossCheck", "corpus"))


class ManifestEditor(Editor):
    def __init__(self, files: Files, layout: ManifestPaths) -> None:
        self._layout = layout
        self._work = ManifestFiles(files, layout)
        self._manifest = self._work.manifest

    def _cursor(self, source: TextFile, offset: int) -> Cursor | None:
        is_json = source.path in self._layout
        return source.derive(parse_json).cursor(offset) if is_json else None

    def _choices(self, source: TextFile, cursor: Cursor) -> completion.Choices:
        if source.path == self._layout.manifest:
            return completion.manifest_choices(self._work, cursor)
        if source.path == self._layout.providers:
            return completion.providers_choices(source.derive(parse_json), cursor)
        return completion.embeds_choices(self._work, cursor) if source.path == self._layout.embeds else {}

    def _item(self, source: TextFile, offset: int) -> Item | None:
        """The reference that the cursor is in, or whose embed or record it is in."""
        if source.path == self._layout.manifest:
            return self._manifest.item_at(offset)
        cursor, by_id = self._cursor(source, offset), self._manifest.by_id
        if cursor and source.path == self._layout.embeds:
            target = target_of(str(cursor.path[0]) if cursor.path else cursor.text, by_id)
            return by_id[target.id] if target else None
        if cursor and source.path == self._layout.records:
            depth = 2 if cursor.path[:1] == ("records",) else 1
            name = completion.at_path(source.derive(parse_json).value, (*cursor.path[:depth], "id"))
            return by_id.get(name) if isinstance(name, str) else None
        return None

    def _definition_name(self, source: TextFile, cursor: Cursor) -> str | None:
        inner = cursor.path[len(self._manifest.base) + 1 :]
        is_name = source.path == self._layout.manifest and not cursor.on_key and inner in _NAMES_A_DEFINITION
        return cursor.text if is_name else None

    def completions(self, source: TextFile, offset: int) -> Iterable[Completion]:
        cursor = self._cursor(source, offset)
        return (
            completion.offered(source.derive(parse_json), cursor, offset, self._choices(source, cursor))
            if cursor
            else ()
        )

    def hover(self, source: TextFile, offset: int) -> Hover | None:
        cursor = self._cursor(source, offset)
        if cursor is None or not cursor.location.text:
            return None
        if (name := self._definition_name(source, cursor)) and (about := self._about_definition(name)):
            return Hover(cursor.location, about)
        if source.path != self._layout.embeds and not (cursor.on_key and cursor.text == "id"):
            description = self._choices(source, cursor).get(cursor.text)
            if description:
                return Hover(cursor.location, f"**{for_markdown(cursor.text)}**: {for_markdown(description)}")
        item = self._item(source, offset)
        return Hover(cursor.location, "\n\n".join(self._about_reference(item))) if item and item.entry.id else None

    def _about_definition(self, name: str) -> str | None:
        registry = self._work.registry
        provider = registry.providers.get(name)
        definition = provider or registry.corpora.get(name)
        if definition is None:
            return None
        lines = {
            "URL": definition.url,
            "Locator": listed(locator_keys(definition)),
            "Fields": listed(spec.name for spec in provider.extract) if provider else "",
            "Profile": definition.profile,
        }
        heading = f"**{for_markdown(name)}** {for_markdown(definition.description or '')}"
        return heading + "\n\n" + "\n".join(f"- {label}: {for_markdown(text)}" for label, text in lines.items() if text)

    def _about_reference(self, item: Item) -> Iterator[str]:
        entry, standing = item.entry, self._work.standing(item)
        yield f"**{for_markdown(entry.id)}**: **{standing.state}**, {MEANINGS[standing.state]}"
        record = standing.record
        if record is None:
            return
        if standing.state != record.status:
            yield f"The last run recorded {record.status}."
        if record.url:
            yield markdown_link(record.url)
        labelled = facts(record, standing.assessment, entry.plan.profile if entry.plan else record.profile)
        yield "\n".join("- " + for_markdown(f"{label}: {clipped(text, 400)}") for label, text in labelled)
        for name in record.fields:
            if record.text(name):
                yield f"> **{for_markdown(name)}:** {for_markdown(_telling_part(record.text(name), name, standing))}"

    def definition(self, source: TextFile, offset: int) -> Location | None:
        cursor, work = self._cursor(source, offset), self._work
        name = self._definition_name(source, cursor) if cursor else None
        if name is not None:
            providers = work.files.read(self._layout.providers)
            is_own = isinstance(providers, TextFile) and name in work.registry.own
            return providers.derive(parse_json).key([name]) if is_own and isinstance(providers, TextFile) else None
        item = self._item(source, offset)
        if item and source.path != self._layout.manifest:
            return self._manifest.name_of(item)
        if item and work.records and item.entry.id in work.records.by_id:
            return work.records.locate(item.entry.id, "id")
        return None

    def references(self, source: TextFile, offset: int, *, with_declaration: bool) -> Iterator[Location]:
        item, work = self._item(source, offset), self._work
        if item is None or not item.entry.id:
            return
        if with_declaration:
            yield self._manifest.name_of(item)
        embeds = work.embeds.derive(parse_json) if work.embeds else None
        if embeds and isinstance(embeds.value, dict):
            targets = ((key, target_of(key, self._manifest.by_id)) for key in embeds.value)
            yield from (embeds.key([key]) for key, target in targets if target and target.id == item.entry.id)
        if work.records and item.entry.id in work.records.by_id:
            yield work.records.locate(item.entry.id, "id")

    def _named_items(self, source: TextFile) -> list[Item]:
        return [item for item in self._manifest.items if item.entry.id] if source.path == self._layout.manifest else []

    def symbols(self, source: TextFile) -> Iterator[Symbol]:
        for item in self._named_items(source):
            detail = f"{self._work.standing(item).state} {item.entry.text('label') or item.entry.text('source')}"
            yield Symbol(
                item.entry.id, detail.strip(), self._manifest.document.span(item.path), self._manifest.name_of(item)
            )

    def links(self, source: TextFile) -> Iterator[Link]:
        for item in self._named_items(source):
            plan = item.entry.plan
            if plan and is_web_url(plan.request.url):
                values = plan.reference.locator or {}
                keys = [key for key in locator_keys(plan.request.provider) if key in values]
                inner = ("locator", "url" if "url" in keys else keys[0]) if keys else ("source",)
                yield Link(self._manifest.locate(item, inner), plan.request.url)

    def lenses(self, source: TextFile) -> Iterator[Action]:
        items = self._named_items(source)
        if items:
            yield Action("Verify all", VERIFY, {}, self._manifest.document.key(self._manifest.base))
        for item in items:
            yield _verify_one(item, self._manifest.document.key(item.path))

    def actions(self, source: TextFile, offset: int) -> Iterator[Action]:
        item = self._item(source, offset) or self._item_on_line(source, offset)
        if item and item.entry.id:
            yield _verify_one(item, source.at(offset))
        if self._manifest.by_id and source.path in self._layout:
            yield Action("Verify all", VERIFY, {}, source.at(offset))

    def _item_on_line(self, source: TextFile, offset: int) -> Item | None:
        """The cursor often rests in the indent before an entry, or after its comma."""
        line = source.line(source.position(offset)[0])
        first, last = line.end - len(line.text.lstrip()), line.start + len(line.text.rstrip(", \t"))
        return self._item(source, min(max(offset, first), last)) if source.path == self._layout.manifest else None


def _verify_one(item: Item, location: Location) -> Action:
    return Action("Verify this reference", VERIFY, {"ids": [item.entry.id]}, location)


def _telling_part(text: str, field: str, standing: Standing) -> str:
    """Of a long text, the stretch where an assertion was found."""
    verdicts = standing.assessment.verdicts if standing.assessment and len(text) > _LONGEST_TEXT else ()
    spans = [each.comparison.span for each in verdicts if each.expectation.field == field and each.comparison.span]
    start = text.rfind(" ", 0, max(spans[0][0] - 120, 0)) + 1 if spans else 0
    return "…" * bool(start) + clipped(text[start:], _LONGEST_TEXT)
