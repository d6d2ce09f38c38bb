"""JSON addressed by key path: findings and edits name a path, which is resolved to text only on demand."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from provlsp.core.catalog import INVALID_JSON
from provlsp.core.errors import UserError
from provlsp.core.files import shown
from provlsp.core.findings import Edit, Finding, Rule, replace
from provlsp.core.jsonrescan import EarlierList, Rescanner
from provlsp.core.jsonscan import Member, Node, Scanner
from provlsp.core.text import Location, TextFile, split_lines

KeyPath = Sequence[str | int]


class Cursor(NamedTuple):
    """Where the cursor is. On a key, `path` leads to the object; on a value, to the value.

    `location` is the token there, with its quotes, or empty where nothing is typed yet. `text` is its content.
    """

    path: tuple[str | int, ...]
    on_key: bool
    location: Location
    text: str


class JsonDocument:
    """A file, or one line of a JSON Lines file. `value` holds all that could be understood, and None if nothing was."""

    def __init__(
        self, source: TextFile, start: int = 0, end: int | None = None, *, earlier: JsonDocument | None = None
    ) -> None:
        self.source = source
        self._base = start
        self._text = source.text[start:end]
        scanner = earlier._scanner_for(self._text) if earlier else Scanner(self._text)
        self._root = scanner.document()
        self.problems = scanner.problems
        self.value: Any = self._root.value

    def _scanner_for(self, edited: str) -> Scanner:
        """It reuses the items of the longest list at the top of this version."""
        root = self._root
        nodes = [each.node for each in self._members(root).values()] if isinstance(root.value, dict) else [root]
        lists = [node for node in nodes if isinstance(node.value, list) and node.value]
        if not lists:
            return Scanner(edited)
        longest = max(lists, key=lambda node: node.end - node.start)
        items = [each.node for each in self._members(longest).values()]
        return Rescanner(edited, EarlierList(self._text, self.problems, longest.start, int(longest is not root), items))

    def syntax_findings(self, rule: Rule = INVALID_JSON) -> Iterator[Finding]:
        for problem in self.problems:
            location = self._at(problem.start, problem.end)
            fixes = [replace("Remove the trailing comma", location, "", safe=True)] if problem.removable else []
            yield rule.at(location, problem.message, fixes=fixes)

    def require(self) -> Any:
        """The value, for a command that must not act on a broken file."""
        for finding in self.syntax_findings():
            raise error_at(finding.location, finding.message)
        return self.value

    def is_whole(self, path: KeyPath) -> bool:
        """False if a syntax error lies in this value, so that further complaints about it may be noise."""
        return not self.problems or self._find(path).node.whole

    def broken_items(self, path: KeyPath) -> set[str | int]:
        """The members of this value that are not whole."""
        members = self._members(self._find(path).node) if self.problems else {}
        return {name for name, member in members.items() if not member.node.whole}

    def span(self, path: KeyPath = ()) -> Location:
        """All of a value; of its nearest ancestor if it is absent."""
        node = self._find(path).node
        return self._at(node.start, node.end)

    def key(self, path: KeyPath) -> Location:
        """The key of a value, with its quotes; the opening bracket of one that has no key."""
        member = self._find(path)
        if member.key:
            return self._at(member.key.start, member.key.end)
        return self._at(member.node.start, min(member.node.start + 1, member.node.end))

    def locate(self, path: KeyPath = ()) -> Location:
        """What to underline: a value on one line, else its key or opening bracket."""
        span = self.span(path)
        return self.key(path) if not span.text.strip() or "\n" in span.text or "\r" in span.text else span

    def cursor(self, offset: int) -> Cursor | None:
        offset -= self._base
        node, path = self._root, list[str | int]()
        while isinstance(node.value, dict | list):
            if offset <= node.start or offset > node.end or (offset == node.end and node.whole):
                return None
            for name, (key, child) in self._members(node).items():
                if key and key.start <= offset <= key.end:
                    return Cursor(tuple(path), True, self._at(key.start, key.end), str(name))
                if child.start <= offset <= child.end:
                    node = child
                    path.append(name)
                    break
                if key and key.end < offset < child.start:
                    return None
            else:
                on_key = isinstance(node.value, dict)
                return Cursor(tuple(path if on_key else [*path, len(node.value)]), on_key, self._at(offset, offset), "")
        if not node.present:
            return Cursor(tuple(path), False, self._at(offset, offset), "")
        return Cursor(tuple(path), False, self._at(node.start, node.end), str(node.value))

    def set_value(self, path: KeyPath, value: Any) -> Edit:
        return Edit(self.span(path), to_json(value))

    def rename_key(self, path: KeyPath, name: str) -> Edit:
        return Edit(self.key(path), to_json(name))

    def add_member(self, path: KeyPath, key: str, value: Any) -> Edit:
        return self._extend(path, [(to_json(key) + ": ", value)])

    def add_items(self, path: KeyPath, values: Sequence[Any]) -> Edit:
        return self._extend(path, [("", value) for value in values])

    def _extend(self, path: KeyPath, entries: list[tuple[str, Any]]) -> Edit:
        """Append to an object or array in the layout that it has."""
        node = self._find(path).node
        members = list(self._members(node).values())
        outer = self._indent_at(node.start)
        if members:
            first = (members[0].key or members[0].node).start
            end = members[-1].node.end
            if not {"\n", "\r"} & set(self._text[node.start : first]):
                return Edit(self._at(end, end), "".join(f", {lead}{to_json(value)}" for lead, value in entries))
            indent, where, opening, closing = self._indent_at(first), self._at(end, end), ",", ""
        elif self._text[node.start] == "{":
            where = self._at(node.start + 1, node.start + 1)
            return Edit(where, ", ".join(lead + to_json(value) for lead, value in entries))
        else:
            end = node.end - 1 if node.whole else node.start + 1
            indent, where, opening, closing = outer + "  ", self._at(node.start + 1, end), "", "\n" + outer
        step = indent.removeprefix(outer) or "  "
        block = ",".join("\n" + lead + json.dumps(value, ensure_ascii=False, indent=step) for lead, value in entries)
        return Edit(where, (opening + block.replace("\n", "\n" + indent) + closing).replace("\n", self.source.newline))

    def _indent_at(self, offset: int) -> str:
        line = self.source.line(self.source.position(self._base + offset)[0]).text
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _at(self, start: int, end: int) -> Location:
        return Location(self.source, self._base + start, self._base + end)

    def _members(self, node: Node) -> dict[str | int, Member]:
        if node.members is None and isinstance(node.value, dict | list):
            node.members = Scanner(self._text, trusted=True).container(node.start, 0).members
        return node.members or {}

    def _find(self, path: KeyPath) -> Member:
        """The member at `path`, or its nearest ancestor."""
        member = Member(None, self._root)
        for step in path:
            child = self._members(member.node).get(step)
            if child is None:
                break
            member = child
        return member


def parse_json(source: TextFile) -> JsonDocument:
    """For `source.derive`."""
    return JsonDocument(source)


def parse_json_after(earlier: TextFile, source: TextFile) -> None:
    """Have `parse_json` ready for an edited file, at less cost, if it was asked of the version before."""
    if document := earlier.derived(parse_json):
        source.provide(parse_json, JsonDocument(source, earlier=document))


def parse_json_lines(source: TextFile) -> list[JsonDocument]:
    """For `source.derive`: a document for each line that is not blank."""
    documents, start = [], 0
    for line in split_lines(source.text):
        if line.strip():
            documents.append(JsonDocument(source, start, start + len(line.rstrip("\r\n"))))
        start += len(line)
    return documents


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def error_at(location: Location, message: str) -> UserError:
    line, column = location.source.position(location.start)
    return UserError(f"{shown(location.source.path)}:{line + 1}:{column + 1}: {message}")
