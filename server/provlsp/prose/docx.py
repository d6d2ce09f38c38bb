"""A Word document as blocks, in a text that has one paragraph a line, with the footnotes and endnotes last."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from docx.opc.exceptions import OpcError
from docx.opc.package import OpcPackage
from docx.oxml.parser import parse_xml

from provlsp.core.files import Unreadable
from provlsp.core.text import Location, TextFile
from provlsp.prose.blocks import CELL, Block, Builder, Kind
from provlsp.prose.csl import csl_source
from provlsp.prose.docx_paragraph import UNSEEN, Paragraph, W, name_of, value_of
from provlsp.prose.limits import MAX_DOCX_UNPACKED
from provlsp.prose.model import Source

_NOT_WORD = "is not a Word document that can be read. Open it in Word, take off any password, and save it as .docx."


class WordDocument(NamedTuple):
    file: TextFile
    blocks: list[Block]
    #: The works that a reference manager left in its fields.
    entries: dict[str, Source]


def read_docx(data: bytes, path: str) -> WordDocument | Unreadable:
    try:
        # Python's zipfile never unpacks more than an entry declares.
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_DOCX_UNPACKED:
            reason = (
                f"unpacks to more than the limit of {MAX_DOCX_UNPACKED >> 20} MiB. Split it, or take out its images."
            )
            return Unreadable(path, "too-large", reason)
        main = OpcPackage.open(io.BytesIO(data)).main_document_part
        related = {
            each.reltype.rpartition("/")[2]: each.target_part for each in main.rels.values() if not each.is_external
        }
        return _Reader(path, related).read(main)
    except (zipfile.BadZipFile, zlib.error, OpcError, KeyError, ValueError, SyntaxError, RuntimeError, EOFError):
        return Unreadable(path, "undecodable", _NOT_WORD)


def _root(part: Any) -> Any:
    return part.element if hasattr(part, "element") else parse_xml(part.blob)


def _inside(parent: Any, *names: str) -> Iterator[Any]:
    """The outermost elements with these names."""
    for element in parent:
        if name_of(element) in names:
            yield element
        elif name_of(element) not in UNSEEN:
            yield from _inside(element, *names)


class _Reader:
    def __init__(self, path: str, related: dict[str, Any]) -> None:
        self._related = related
        self._document = WordDocument(TextFile(path, ""), [], {})
        self._lines: list[str] = []
        self._length = self._quote = 0
        self._targets: dict[str, str] = {}
        self._cited: list[tuple[str, dict[str, Any], Location]] = []
        self._counts: Counter[str] = Counter()
        styles = list(_root(related["styles"]).iter(W + "style")) if "styles" in related else []
        self._lists = {style.get(W + "styleId"): value_of(style, "pPr", "numPr", "numId") for style in styles}
        self._styles = {style.get(W + "styleId"): value_of(style, "name") or "" for style in styles}
        self._starts = dict(_numbered_lists(_root(related["numbering"]))) if "numbering" in related else {}

    def read(self, main: Any) -> WordDocument:
        if _root(main).tag != W + "document":
            raise ValueError("another kind of Office file")
        for name, part in (("", main), *((name, self._related.get(name + "s")) for name in ("footnote", "endnote"))):
            if part is not None:
                self._targets = {key: each.target_ref for key, each in part.rels.items() if each.is_external}
                for holder in _inside(_root(part), name or "body"):
                    if holder.get(W + "type", "normal") == "normal":
                        self._content(holder, name and name[0] + holder.get(W + "id", ""))
        self._document.file.text = "".join(self._lines)
        for key, item, place in self._cited:
            if key not in self._document.entries:
                self._document.entries[key] = csl_source(item, key, f"entry:{key}", lambda _, place=place: place)  # type: ignore[misc]
        return self._document

    def _content(self, parent: Any, note: str) -> None:
        for element in _inside(parent, "p", "tbl"):
            if name_of(element) == "tbl":
                self._table(element, note)
                continue
            block = self._paragraph(element)
            style = value_of(element, "pPr", "pStyle") or ""
            style = self._styles.get(style, style).lower()
            self._quote = (self._quote or block.base + 1) if re.search("quot|block ?text", style) else 0
            kind, label = self._kind(element, style, note)
            if "code" not in style:
                self._keep(block._replace(kind=kind, label=label, quote=self._quote))
            for box in _inside(element, "txbxContent"):
                self._content(box, note)

    def _kind(self, element: Any, style: str, note: str) -> tuple[Kind, str]:
        if note:
            return "note", note
        if heading := re.fullmatch(r"heading ?(\d)|title", style):
            return "heading", heading[1] or "1"
        listed = value_of(element, "pPr", "numPr", "numId") or self._lists.get(value_of(element, "pPr", "pStyle"))
        if listed in (None, "0") and not style.startswith("list"):
            return "paragraph", ""
        if value_of(element, "pPr", "numPr", "ilvl") not in (None, "0") or listed not in self._starts:
            return "item", ""
        self._counts[listed] += 1
        return "item", str(self._starts[listed] + self._counts[listed] - 1)

    def _table(self, table: Any, note: str) -> None:
        head = ""
        for row in _inside(table, "tr"):
            builder, base = Builder(), self._length
            for column, cell in enumerate(_inside(row, "tc")):
                for number, element in enumerate(_inside(cell, "p")):
                    block = self._paragraph(element)
                    shift = block.base - base
                    builder.add(" " if number else CELL if column else "", shift, shift)
                    builder.append(block.body, shift)
            body = builder.body()
            self._keep(Block(self._document.file, base, body, "note" if note else "row", note or head))
            head = head or body.text

    def _paragraph(self, element: Any) -> Block:
        paragraph = Paragraph(element, self._targets)
        block = Block(self._document.file, self._length, paragraph.body)
        for mark in paragraph.body.marks:
            if mark.kind == "key":
                place = block.words.locate(mark.start, mark.end)
                self._cited += [
                    (key, paragraph.cited[key], place) for key in mark.value.split(",") if key in paragraph.cited
                ]
        self._lines.append(paragraph.line + "\n")
        self._length += len(paragraph.line) + 1
        return block

    def _keep(self, block: Block) -> None:
        if block.body.text.strip():
            self._document.blocks.append(block)


def _numbered_lists(numbering: Any) -> Iterator[tuple[str, int]]:
    """Word counts a list's items itself. Each list of numbers, with its first."""
    levels = {each.get(W + "abstractNumId"): each.find(W + "lvl") for each in numbering.iter(W + "abstractNum")}
    for each in numbering.iter(W + "num"):
        level = levels.get(value_of(each, "abstractNumId"))
        if level is not None and value_of(level, "numFmt") == "decimal":
            start = value_of(each, "lvlOverride", "startOverride") or value_of(level, "start") or "1"
            yield each.get(W + "numId"), int(start)
