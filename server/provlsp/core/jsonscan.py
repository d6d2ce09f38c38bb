"""A JSON reader that keeps positions and goes on after an error.

The standard decoder reads every value that is whole. Only a container that it refuses is walked here, member by
member, so valid files cost little more than `json.loads`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from provlsp.core.limits import MAX_NESTING, MAX_SYNTAX_ERRORS
from provlsp.core.wording import quoted

_SPACE = re.compile(r"[ \t\r\n]*")
_BETWEEN_ITEMS = re.compile(r"[ \t\r\n,]*")
# What strays into a file and holds no value, with the message for each.
_LITTER = re.compile(
    r"(?P<comment>(?://|#)[^\r\n]*|/\*.*?(?:\*/|\Z))|(?P<fence>```\w*)|(?P<conflict>[<=>|]{7}[^\r\n]*)"
    r"|(?P<space>[\xa0\u2000-\u200b\u202f\u3000\ufeff]+)",
    re.DOTALL,
)
_ABOUT_LITTER = {
    "comment": "JSON has no comments. Remove this one, or keep its text in a string.",
    "fence": "A Markdown code fence was pasted with the JSON. Remove it.",
    "conflict": "A merge conflict is not resolved. Choose a side, and remove the markers.",
    "space": "A no-break, wide or invisible space stands outside a string. Replace it with a plain space.",
}
# What follows a string that an inner quotation mark has ended early, up to the end that was meant.
_REST_OF_STRING = re.compile(r"""(?![\s,:\]}/#])[^\r\n]{0,2000}?"(?=[ \t]*(?:,\s*["{\[]|,?[\r\n]|[\]}]|\Z))""")
_TOKEN = re.compile(r""""(?:[^"\\\r\n]|\\.)*+"?|'[^'\r\n]*'|[“”][^“”"\r\n]*[“”"]|[^ \t\r\n,:\[\]{}"]+|.""", re.DOTALL)
_COLON = re.compile(r"[ \t]*:")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_new = tuple.__new__  # skips the Python-level constructor of a named tuple


class Node:
    """A value and its range. `whole` is false if a syntax error lies in it; `present` if there is no value yet."""

    __slots__ = ("end", "members", "present", "start", "value", "whole")

    def __init__(self, start: int, end: int, value: Any, *, whole: bool = True, present: bool = True) -> None:
        self.start = start
        self.end = end
        self.value = value
        self.whole = whole
        self.present = present
        self.members: dict[str | int, Member] | None = None


class Member(NamedTuple):
    key: Node | None
    node: Node


class Problem(NamedTuple):
    """`removable` marks text whose removal mends the error and changes no value."""

    start: int
    end: int
    message: str
    removable: bool = False


class GaveUpError(Exception):
    pass


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) != len(pairs):
        raise ValueError("repeated key")
    return value


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


_STRICT = json.JSONDecoder(object_pairs_hook=_refuse_repeats, parse_constant=_refuse_constant)
_FAST = json.JSONDecoder()


def _is_deeper(value: Any, limit: int) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limit):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            break
    return bool(level)


class Scanner:
    """Reads `text`. With `trusted`, the range asked for is known to be valid and is only being positioned."""

    def __init__(self, text: str, *, trusted: bool = False) -> None:
        self.text = text
        self.problems: list[Problem] = []
        self._trusted = trusted

    def document(self) -> Node:
        try:
            start = self._skip(0)
            if start == len(self.text):
                self._report(0, 0, "There is no JSON here yet. Write an object or an array.")
                return Node(start, start, None, whole=False, present=False)
            root = self._value(start, 0)
            rest = self._skip(root.end)
            if rest < len(self.text):
                self._report(
                    rest, rest + 1, "Text follows the end of the JSON. Remove it, or check the brackets above."
                )
            return root
        except GaveUpError:
            return Node(0, 0, None, whole=False, present=False)

    def _report(self, start: int, end: int, message: str, *, removable: bool = False) -> None:
        if len(self.problems) < MAX_SYNTAX_ERRORS:
            self.problems.append(Problem(start, end, message, removable))
            return
        self._give_up(start, f"After {MAX_SYNTAX_ERRORS} syntax errors this file is not checked. Mend those first.")

    def _give_up(self, start: int, message: str) -> None:
        self.problems.append(Problem(start, min(start + 1, len(self.text)), message))
        raise GaveUpError

    def _skip(self, offset: int) -> int:
        while True:
            space = _SPACE.match(self.text, offset)
            offset = space.end() if space else offset
            litter = _LITTER.match(self.text, offset)
            if not litter:
                return offset
            self._report(offset, litter.end(), _ABOUT_LITTER[str(litter.lastgroup)])
            offset = litter.end()

    def _value(self, start: int, depth: int) -> Node:
        if self._trusted and self.text[start] == "[":
            return self._trusted_array(start)
        if self._trusted:
            value, end = _FAST.raw_decode(self.text, start)
            return Node(start, end, value)
        try:
            value, end = _STRICT.raw_decode(self.text, start)
            if _is_deeper(value, MAX_NESTING - depth):
                raise RecursionError
            if _SURROGATE_ESCAPE.search(self.text, start, end):
                json.dumps(value, ensure_ascii=False).encode()
            if isinstance(value, str) and (rest := _REST_OF_STRING.match(self.text, end)):
                self._report(end - 1, end, 'This mark ends the string. Write it as \\", or add a comma after it.')
                return Node(start, rest.end(), value, whole=False)
            return Node(start, end, value)
        except RecursionError:
            self._give_up(start, f"This is nested more than {MAX_NESTING} levels deep, past the limit. Flatten it.")
        except ValueError:
            pass
        return self.container(start, depth) if self.text[start] in "[{" else self._bad_scalar(start)

    def _trusted_array(self, start: int) -> Node:
        """Finding its end costs as much as placing its items, so one pass does both."""
        text, decode, gap, nodes = self.text, _FAST.raw_decode, _BETWEEN_ITEMS.match, []
        end = start + 1
        while (found := gap(text, end)) and text[offset := found.end()] != "]":
            value, end = decode(text, offset)
            nodes.append(Node(offset, end, value))
        node = Node(start, text.index("]", end) + 1, [each.value for each in nodes])
        node.members = {index: Member(None, each) for index, each in enumerate(nodes)}
        return node

    def _bad_scalar(self, start: int) -> Node:
        found = _TOKEN.match(self.text, start)
        token = found.group() if found else ""
        if token[0] != '"':
            message = f"{quoted(token, 30)} is not JSON. Put text in straight double quotes."
        elif len(token) == 1 or token[-1] != '"':
            message = 'This string does not end on its line. Add the closing ", or write a line break as \\n.'
        else:
            message = "This string has a bad escape or a control character. Write a backslash as \\\\ and a tab as \\t."
        self._report(start, start + len(token), message)
        return Node(start, start + len(token), token.strip("\"'“”"), whole=False)

    def container(self, start: int, depth: int) -> Node:
        if self._trusted and self.text[start] == "[":
            return self._trusted_array(start)
        if depth >= MAX_NESTING:
            self._give_up(start, f"This is nested more than {MAX_NESTING} levels deep, past the limit. Flatten it.")
        text, is_object = self.text, self.text[start] == "{"
        closer = "}" if is_object else "]"
        members: dict[str | int, Member] = {}
        problems_before, offset, comma, last = len(self.problems), start + 1, None, None
        while True:
            offset = self._skip(offset)
            character = text[offset : offset + 1]
            if character == closer:
                if comma is not None:
                    self._report(comma, comma + 1, f"JSON allows no comma before {closer}. Remove it.", removable=True)
                offset += 1
                break
            if character in ("", "]", "}") or (is_object and character in "[{"):
                self._report(start, start + 1, f"This {text[start]} is never closed. Add its {closer}.")
                break
            if character == ",":
                if comma is not None or last is None:
                    self._report(offset, offset + 1, "This comma follows no value. Remove it.")
                else:
                    comma = offset
                offset += 1
                continue
            if last is not None and comma is None and last.whole:
                self._report(last.end - 1, last.end, "A comma is missing after this value. Add it.")
            if not is_object and (known := self._known_items(offset, depth)):
                members.update(enumerate([_new(Member, (None, each)) for each in known], len(members)))
                last, comma, offset = known[-1], None, known[-1].end
                continue
            member = self._pair(offset, depth) if is_object else Member(None, self._value(offset, depth + 1))
            name = str(member.key.value) if member.key else len(members)
            if member.key and name in members:
                message = f"The key {quoted(str(name))} stands twice, and other tools keep only the last. Remove one."
                self._report(member.key.start, member.key.end, message)
            members[name] = member
            last, comma, offset = member.node, None, member.node.end
        values = {name: member.node.value for name, member in members.items() if member.node.present}
        whole = len(self.problems) == problems_before
        node = Node(start, offset, values if is_object else list(values.values()), whole=whole)
        node.members = members
        return node

    def _known_items(self, offset: int, depth: int) -> Sequence[Node]:
        """The items of a list from here on that need no reading. See `Rescanner`."""
        return ()

    def _pair(self, start: int, depth: int) -> Member:
        text = self.text
        key = self._value(start, depth + 1) if text[start] == '"' else self._bad_scalar(start)
        colon = self._skip(key.end)
        if text[colon : colon + 1] != ":":
            if key.whole:
                self._report(key.start, key.end, "This key has no value. Add a colon and a value.")
            return Member(key, Node(key.end, key.end, None, whole=False, present=False))
        offset = self._skip(colon + 1)
        if text[offset : offset + 1] not in ("", ",", "]", "}"):
            node = self._value(offset, depth + 1)
            # A string on a later line with a colon after it is the next key.
            if not ("\n" in text[colon:offset] and _COLON.match(text, node.end)):
                return Member(key, node)
        self._report(key.start, colon + 1, "A value is missing after this key. Add one.")
        return Member(key, Node(colon + 1, offset, None, whole=False, present=False))
