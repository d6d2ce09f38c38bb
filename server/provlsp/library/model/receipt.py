"""A receipt: its fields, as they are meant, and where they stand."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

from provlsp.core.text import Location, TextFile

T = TypeVar("T")

REQUIRED = ("url", "fetched_at", "tool", "result", "published", "excerpt")
FIELDS = (*REQUIRED, "snapshot")
MIN_EXCERPT = 80

_FIELD = re.compile(rf"\n({'|'.join(FIELDS)}):(.*)")
_INDENTED = re.compile(r"(?:\n+[ \t\xa0].*)*+")
_BLOCK_MARK = r"[|>][-+1-9]{0,2}(?: +#.*)?"
OWN_FIELD = r"[a-z][a-z0-9_-]*:(?: |$)"
# Letters and marks that draw nothing: fillers, the blank Braille pattern and variation selectors.
_BLANKS = "[\u034f\u115f\u1160\u180b-\u180d\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"


class Field(NamedTuple):
    """`value` is the text after the colon, as it is written."""

    name: str
    label: Location
    value: Location


class Receipt:
    """`values` has each field's first value; that of `excerpt` is the passage on one line.

    `block` is the range of the lines under `excerpt:`, each with the line end before it.
    """

    __slots__ = ("_text", "block", "field_count", "is_styled", "is_unindented", "source", "values", "verdicts")

    def __init__(self, source: TextFile) -> None:
        self.source = source
        # With a line end in front, every field follows one. All line ends become LF, and every offset is one too high.
        text = "\n" + source.text
        self._text = text = text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text
        found = _FIELD.findall(text)
        self.field_count = len(found)
        self.values = values = {name: value.strip() for name, value in reversed(found)}
        self.block = (0, 0)
        self.is_unindented = self.is_styled = False
        # What the rules made of this version, by what else they looked at.
        self.verdicts: dict[object, object] = {}
        if "excerpt" in values:
            self._read_excerpt()
        if '"' in text or "'" in text or "<" in text:
            self._unquote()
        if values.get("published", "unknown") != "unknown" and values["published"].lower() == "unknown":
            values["published"], self.is_styled = "unknown", True

    def _read_excerpt(self) -> None:
        text, head = self._text, self.values["excerpt"]
        start = text.find("\n", text.index("\nexcerpt:") + 1)
        start = len(text) if start < 0 else start
        indented = _INDENTED.match(text, start)
        body = indented[0].rstrip() if indented else ""
        is_block = head in ("|", "") or re.fullmatch(_BLOCK_MARK, head) is not None
        if is_block and not body:
            body = self._unindented_lines(start)
            self.is_unindented = bool(body)
        self.is_styled = head != "|" and (bool(body) or (is_block and bool(head)))
        self.block = (start - 1, start - 1 + len(body))
        self.values["excerpt"] = " ".join((body if is_block else head + body).split())

    def _unindented_lines(self, start: int) -> str:
        """Up to the next field. Lines at the end that look like somebody's own fields are not the passage."""
        following = _FIELD.search(self._text, start)
        lines = self._text[start : following.start() if following else None].split("\n")
        while lines and (not lines[-1].strip() or re.match(OWN_FIELD, lines[-1])):
            lines.pop()
        return "\n".join(lines).rstrip()

    def _unquote(self) -> None:
        for name in ("url", "fetched_at", "published", "snapshot"):
            value = self.values.get(name, "")
            is_quoted = len(value) > 1 and value[0] + value[-1] in ('""', "''", "<>" * (name == "url"))
            if is_quoted and not (name == "published" and value in self.values.get("excerpt", "")):
                self.values[name], self.is_styled = value[1:-1].strip(), True

    def remembered(self, name: str, key: object, work: Callable[[], T]) -> T:
        """`work()`, done again only when `key`, which is what else it rests on, is not as it last was."""
        known = cast("tuple[object, T] | None", self.verdicts.get(name))
        if known is None or known[0] != key:
            known = self.verdicts[name] = key, work()
        return known[1]

    def run_on(self) -> Location | None:
        """Unindented lines straight under the block, which look like more of the excerpt and are not."""
        end = self.block[1] + 1
        if self.block[0] == self.block[1] or end + 2 >= len(self._text):
            return None
        lines = re.compile(r"[ \t]*\n((?:(?![\w-]+:(?: |\n|$)|#|---|```)[^\n]*\S[^\n]*\n?)+)").match(self._text, end)
        return self.source.at(lines.start(1) - 1, lines.start(1) - 1 + len(lines[1].rstrip())) if lines else None

    def fields(self) -> list[Field]:
        return [*map(self._field, _FIELD.finditer(self._text))]

    def field(self, name: str) -> Field | None:
        return next((self._field(found) for found in _FIELD.finditer(self._text) if found[1] == name), None)

    def _field(self, found: re.Match[str]) -> Field:
        value = found[2]
        start = found.start(2) - 1 + (len(value) - len(value.lstrip()) if value.strip() else 0)
        label = self.source.at(found.start(1) - 1, found.end(1))
        return Field(found[1], label, self.source.at(start, start + len(value.strip())))

    def place(self, name: str) -> Location:
        """A field's value; its label if it is empty; the first line if it is absent."""
        if name == "excerpt" and (lines := self._excerpt_lines()):
            return self.source.at(lines[0].start, lines[-1].end)
        field = self.field(name)
        if field is None:
            return self.source.line(0)
        return field.value if field.value.text and name != "excerpt" else field.label

    @property
    def excerpt(self) -> str:
        """The passage with its own line breaks, without the indent."""
        return "\n".join(line.text for line in self._excerpt_lines())

    @property
    def excerpt_length(self) -> int:
        flat = self.values.get("excerpt", "")
        return len(flat if flat.isascii() and flat.isprintable() else visible(flat))

    def excerpt_span(self, start: int, end: int) -> Location:
        """Where a range of `excerpt` stands in the file."""
        offsets = []
        for wanted in (start, end):
            for line in self._excerpt_lines():
                if wanted <= line.end - line.start:
                    break
                wanted -= line.end - line.start + 1  # noqa: PLW2901
            offsets.append(min(line.start + wanted, line.end))
        return self.source.at(*offsets)

    def _excerpt_lines(self) -> list[Location]:
        field = self.field("excerpt")
        if field is None or not self.values["excerpt"]:
            return []
        lines = [field.value] if field.value.text and not re.fullmatch(_BLOCK_MARK, field.value.text) else []
        at = self.block[0] + 1
        for line in self._text[at + 1 : self.block[1] + 1].split("\n") if self.block[1] > at else ():
            content = line.rstrip()
            indent = len(content) - len(content.lstrip())
            if content or lines:
                lines.append(self.source.at(at + (min(indent, 2) if lines else indent), at + len(content)))
            at += len(line) + 1
        return lines


def visible(text: str) -> str:
    """One line, without the characters that take up no room."""
    line = " ".join(text.split())
    if not line.isprintable():
        from unicodedata import category

        line = "".join(char for char in line if category(char) not in ("Cc", "Cf"))
    return " ".join((line if line.isascii() else re.sub(_BLANKS, "", line)).split())


def indented(passage: str) -> str:
    """A passage as the lines of an excerpt block, each ended by LF."""
    return "".join(f"  {line}".rstrip() + "\n" for line in re.split(r"\r\n|\r|\n", passage.strip()))
