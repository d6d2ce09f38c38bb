"""One paragraph of a Word document as text, with its links, notes and reference managers' fields."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from provlsp.prose.blocks import BREAK, Body, Builder, Mark

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
#: What a reader does not see, and paragraphs in text boxes, which are read by themselves.
UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "p")
_CHARACTERS = {"tab": " ", "noBreakHyphen": "-"}
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"?([^"\s]+)"?(?:.*?\\l\s+"([^"]*)")?')
_CODE = re.compile(r"(?i)verbatim|code")


def name_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def value_of(element: Any, *path: str) -> str | None:
    """None if there is no such property, and "" if it has no value."""
    found = element.find("/".join(W + name for name in path))
    return None if found is None else str(found.get(W + "val", ""))


@dataclass
class _Field:
    start: int
    instruction: str = ""


class Paragraph:
    """`line` is its line in the document's text. `cited` gains the CSL items of Zotero's and Mendeley's fields."""

    def __init__(self, element: Any, targets: Mapping[str, str]) -> None:
        self._targets = targets
        self._out = Builder()
        self._line: list[str] = []
        self._column = 0
        self._fields: list[_Field] = []
        self.cited: dict[str, dict[str, Any]] = {}
        self._children(element)
        self.line = "".join(self._line)
        self.body: Body = self._out.body()

    def _add(self, text: str, shown: str | None = None) -> None:
        shown = re.sub("[\r\n]", " ", text) if shown is None else shown
        self._out.add(text, self._column, self._column + len(shown))
        self._line.append(shown)
        self._column += len(shown)

    def _children(self, parent: Any) -> None:
        for element in parent:
            name, at = name_of(element), self._out.length
            if name == "t":
                self._add(element.text or "")
            elif name in _CHARACTERS:
                self._add(_CHARACTERS[name])
            elif name in ("br", "cr"):
                self._add(BREAK, " ")
            elif name in ("footnoteReference", "endnoteReference"):
                label = name[0] + element.get(W + "id", "")
                self._add(f"[^{label}]")
            elif name == "fldChar":
                self._field_edge(element.get(W + "fldCharType"))
            elif name == "instrText" and self._fields:
                self._fields[-1].instruction += element.text or ""
            elif name == "r":
                self._run(element)
            elif name not in UNSEEN:
                self._children(element)
                if name == "fldSimple":
                    self._field(_Field(at, element.get(W + "instr", "")))
                elif name == "hyperlink":
                    self._link(at, self._targets.get(element.get(_RELATION), ""), element.get(W + "anchor"))

    def _run(self, run: Any) -> None:
        at, marks = self._out.length, self._out.marks
        if value_of(run, "rPr", "vanish") in ("", "1", "true"):
            return
        self._children(run)
        kinds: dict[Any, object] = {
            "raised": value_of(run, "rPr", "vertAlign") == "superscript",
            "emphasis": value_of(run, "rPr", "i") in ("", "1", "true"),
            "code": _CODE.search(value_of(run, "rPr", "rStyle") or ""),
        }
        for kind in (kind for kind, holds in kinds.items() if holds and self._out.length > at):
            # Word cuts runs anywhere, also in the middle of a number.
            start = marks.pop().start if marks and (marks[-1].kind, marks[-1].end) == (kind, at) else at
            marks.append(Mark(kind, start, self._out.length))

    def _link(self, start: int, url: str, anchor: str | None) -> None:
        if self._out.length > start:
            self._out.marks.append(Mark("link", start, self._out.length, f"{url}#{anchor}" if anchor else url))

    def _field_edge(self, edge: str | None) -> None:
        if edge == "begin":
            self._fields.append(_Field(self._out.length))
        elif edge == "end" and self._fields:
            self._field(self._fields.pop())

    def _field(self, field: _Field) -> None:
        if link := _HYPERLINK.match(field.instruction):
            self._link(field.start, link[1], link[2])
        elif "CSL_CITATION" in field.instruction and self._out.length > field.start:
            try:
                citation = json.JSONDecoder().raw_decode(field.instruction, field.instruction.index("{"))[0]
                items = {
                    str(item["itemData"]["id"]).replace(",", ""): dict(item["itemData"])
                    for item in citation["citationItems"]
                }
            except (ValueError, KeyError, TypeError, RecursionError):
                return  # what it shows is still read, as a number or as an author and a year
            self.cited |= items
            self._out.marks.append(Mark("key", field.start, self._out.length, ",".join(items)))
