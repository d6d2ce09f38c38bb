"""The inside of one Markdown block, from pulldown-cmark's events. HTML tags among them are read too."""

import html
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.prose.blocks import BREAK, CELL, MASK, Body, Builder, Mark, with_line_feeds

Event = tuple[Any, Any]

_ROLE = lazy_regex(r"\{([\w:-]{1,40})\}\Z")
_TAG = lazy_regex(r"<(/?)([a-zA-Z][\w-]*)")
_ATTRIBUTE = lazy_regex(r"""\s(?:href|cite)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_HIDING = lazy_regex(r"display\s*:\s*none", re.IGNORECASE)
_IN_ADDRESS = lazy_regex(r"(?:https?://|\b10\.\d{4,9}/)\S*\Z")
_STRAY_BOLD = lazy_regex(r"(?<![\d\s*])\*\*|\*\*(?![\d\s*])")
_CITING_CAPTION = lazy_regex(r"\[@|\]\(http[^)]*\)[^\]]*\]")
_TAG_MARKS: dict[str, Any] = {"sup": "raised", "em": "emphasis", "i": "emphasis", "cite": "emphasis"}
_TAG_MARKS |= dict.fromkeys(("code", "kbd", "samp", "tt"), "code")
_UNSEEN = frozenset({"script", "style", "pre", "svg", "textarea"})
_BREAKING = frozenset({"br", "p", "div", "li", "tr", "footer", "figcaption", "summary", "dt", "dd", "h1", "h2", "h3"})


class _Open(NamedTuple):
    name: str
    at: int
    value: str = ""
    address: tuple[int, int] | None = None


class Offsets:
    """From UTF-8 offsets to code points, in time that grows with the distance from the last one asked for."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._is_ascii = data.isascii()
        self._byte = self._point = 0

    def __call__(self, byte: int) -> int:
        if self._is_ascii:
            return byte
        if byte >= self._byte:
            self._point += len(self._data[self._byte : byte].decode())
        else:
            self._point -= len(self._data[byte : self._byte].decode())
        self._byte = byte
        return self._point


def encoded(text: str) -> bytes:
    """With as many characters, less what the parser does not take."""
    return with_line_feeds(text).encode(errors="replace")


def inline_body(data: bytes, first: int, events: Sequence[Event]) -> Body:
    """`data` is the block as written, and starts at `first` among the events' offsets."""
    return _Inline(data, first).read(events)


class _Inline:
    def __init__(self, data: bytes, first: int) -> None:
        self._raw = data.decode()
        self._offsets = Offsets(data)
        self._first = first
        self._out = Builder()
        self._open: list[_Open] = []
        self._tags: dict[str, _Open] = {}
        self._unseen: str | None = None
        self._skipped = 0
        self._role = ""
        self._image_at = -1

    def read(self, events: Sequence[Event]) -> Body:
        reached = cells = 0
        for number, (event, span) in enumerate(events):
            start, end = self._offsets(span["start"] - self._first), self._offsets(span["end"] - self._first)
            kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
            reached = max(reached, end)
            if self._skipped:
                self._skipped += (kind == "Start") - (kind == "End")
            elif kind == "InlineHtml":
                self._tag(value, start, end)
            elif self._unseen:
                continue
            elif value == "TableCell" and kind in ("Start", "End"):
                if kind == "Start" and (cells := cells + 1) > 1:
                    self._out.add(CELL, start, start)
            elif kind == "Text":
                before_code = number + 1 < len(events) and "Code" in events[number + 1][0]
                self._text(value, start, end, _ROLE.search(value[-42:]) if before_code else None)
            else:
                self._markup(kind, value, start, end)
        # A table drops the cells that its head lacks, and an unescaped bar in a link's label makes one.
        if cells and (rest := self._raw[reached:].rstrip("| \t\r\n")):
            self._out.add(rest, reached)
        return self._out.body()

    def _text(self, text: str, start: int, end: int, role: re.Match[str] | None) -> None:
        if "\t" in text and len(text) == end - start:
            text = self._raw[start:end]  # an HTML block is parsed with tabs for its line ends
        if text in ("*", "**") and self._is_stray_bold(start):
            return
        if role:
            self._role, text, end = role[1], text[: -len(role[0])], end - len(role[0])
        self._out.add(text, start, end)

    def _is_stray_bold(self, at: int) -> bool:
        """In `**It shut.**7` Markdown sees no emphasis, but the writer did."""
        return bool(_STRAY_BOLD.search(self._raw, max(at - 2, 0), at + 3)) and self._raw[at - 1 : at] != "\\"

    def _markup(self, kind: str, value: Any, start: int, end: int) -> None:
        out = self._out
        match kind:
            case "SoftBreak":
                out.add("\n", start, end)
            case "HardBreak":
                out.add(BREAK, start, start)
            case "FootnoteReference":
                out.add(f"[^{value}]", start, end)
            case "Code":
                self._code(value, start, end)
            case "Start" if isinstance(value, dict) and "Link" in value:
                self._link(value["Link"], start, end)
            case "Start" if isinstance(value, dict) and _CITING_CAPTION.search(self._raw, start, end):
                self._open.append(_Open("Image", out.length))
            case "Start" if isinstance(value, dict):  # an image
                self._skipped, self._image_at = 1, out.length
            case "Start":
                width = 1 if value == "Emphasis" else 2
                in_address = self._raw[start] == "_" and _IN_ADDRESS.search(out.tail())
                out.add(delimiter := self._raw[start : start + width] if in_address else "", start)
                self._open.append(_Open(value, out.length, delimiter))
            case "End" if self._open:
                opened = self._open.pop()
                if opened.name == "Link":
                    self._close_link(opened, start, end)
                elif opened.value:
                    out.add(opened.value, end - len(opened.value))
                elif opened.name == "Emphasis":
                    out.marks.append(Mark("emphasis", opened.at, out.length))

    def _code(self, text: str, start: int, end: int) -> None:
        out, role, at = self._out, self._role, self._out.length
        self._role = ""
        if role.partition(":")[0] in ("cite", "footcite"):
            keys = re.sub(r"\{[^{}]*\}|\s", "", text)
            is_name = role.partition(":")[2].lstrip("c").startswith(("t", "author"))
            out.add(keys if is_name else MASK, start - len(role) - 2, end)
            out.marks.append(Mark("name" if is_name else "key", at, out.length, keys))
            return
        inside = self._raw.find(text, start, end)
        out.add(text, *((inside, None) if inside >= 0 else (start, end)))
        out.marks.append(Mark("code", at, out.length))

    def _link(self, link: dict[str, str], start: int, end: int) -> None:
        raw = self._raw[start:end]
        if link["link_type"] != "Inline" and re.fullmatch(r"(?:\[\d+\]){1,2}|\[@[^\]]+\]", raw):
            # In `[1][3]` both are markers, though Markdown makes one link of them. So is Manubot's `[@alias]`.
            self._out.add(raw, start)
            self._skipped = 1
            return
        address = None
        if link["link_type"] == "Autolink":
            address = start + 1, end - 1
        elif link["link_type"] == "Inline" and (found := re.compile(r"\s*<?(\S*)").match(raw, raw.rfind("](") + 2)):
            written = found[1][:-1] if found.end() == len(raw) else found[1]
            address = start + found.start(1), start + found.start(1) + len(written.removesuffix(">"))
        self._open.append(_Open("Link", self._out.length, link["dest_url"], address))

    def _close_link(self, opened: _Open, start: int, end: int) -> None:
        if opened.at == self._out.length:
            if self._image_at == opened.at:
                return
            self._out.add(MASK, start, end)
        self._out.marks.append(Mark("link", opened.at, self._out.length, opened.value, opened.address, (start, end)))

    def _tag(self, tag: str, start: int, end: int) -> None:
        if not (found := _TAG.match(tag)):
            return
        closes, name, out = bool(found[1]), found[2].lower(), self._out
        if self._unseen:
            self._unseen = None if closes and name == self._unseen else self._unseen
        elif not closes and name != "img" and (name in _UNSEEN or _HIDING.search(tag)):
            self._unseen = name
        elif name in _BREAKING:
            out.add(BREAK if out.length else "", start, start)
        elif name in ("td", "th"):
            out.add(CELL if closes else "", start, start)
        elif not closes:
            self._image_at = out.length if name == "img" else self._image_at
            target = _ATTRIBUTE.search(self._raw, start, end)
            span = target.span(target.lastindex or 0) if target else None
            self._tags[name] = _Open(name, out.length, html.unescape(self._raw[slice(*span)]) if span else "", span)
            out.add("“" if name == "q" else "", start, end)
        elif opened := self._tags.pop(name, None):
            out.add("”" if name == "q" else "", start, end)
            if name in _TAG_MARKS:
                out.marks.append(Mark(_TAG_MARKS[name], opened.at, out.length))
            elif opened.value:
                self._close_link(opened if name == "a" else opened._replace(at=out.length), start, end)
