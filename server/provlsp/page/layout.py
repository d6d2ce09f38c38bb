"""From an HTML tree to the text that a person would copy from a browser."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from provlsp.match import marks
from provlsp.match.numbers import LOWERED, RAISED
from provlsp.page.notes import is_footnote_mark, may_be_left_out
from provlsp.page.styles import Style


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_UNSEEN = _tags(
    "head title script style template noscript noembed noframes iframe audio video canvas datalist rp select textarea"
    " meter progress annotation annotation-xml mphantom desc metadata defs symbol -comment"
)
_PARAGRAPHS = _tags(
    "p h1 h2 h3 h4 h5 h6 blockquote pre table ul ol dl figure section article header footer nav aside main hr"
)
_BLOCKS = _PARAGRAPHS | _tags(
    "address body caption center dd details dialog dir div dt fieldset figcaption form hgroup legend li listing menu"
    " plaintext search summary tbody tfoot thead tr xmp text mtr"
)
_CELLS = _tags("td th mtd")
_PREFORMATTED = _tags("pre listing xmp plaintext")
_BLOCK_DISPLAYS = _tags("block flex grid list-item table table-row table-caption flow-root -webkit-box -webkit-flex")
_RAISE = str.maketrans("0123456789+-−–()", RAISED + "⁺⁻⁻⁻⁽⁾")
_LOWER = str.maketrans("0123456789", LOWERED)
# What separates two pieces of text, weakest first.
_GAPS = ("", marks.MAYBE_SPACE, " ", "\t", "\n", "\n\n")
_NONE, _MAYBE, _SPACE, _TAB, _LINE, _PARAGRAPH = range(len(_GAPS))
_WHITE = re.compile(r"[ \t\n\r\f]+")
RESERVED = re.compile(f"[{marks.SHIFTED}{marks.ASIDE_START}{marks.ASIDE_END}]")


class _Context(NamedTuple):
    """What an element passes on to its children."""

    preformatted: bool = False
    visible: bool = True
    in_code: bool = False
    in_aside: bool = False
    #: The children of a flex or grid container are blocks, whatever their tags.
    container: bool = False


class _Close(NamedTuple):
    """What remains to be done when an element's children have been written."""

    gap: int
    first_part: int
    role: str


class Layout:
    """Writes the text of a subtree. It keeps its own stack, since real pages nest deeper than Python recurses."""

    def __init__(self, styles: dict[int, Style]) -> None:
        self._styles = styles
        self._parts: list[str] = []
        self._gap = _NONE

    def text(self, root: LexborNode, *, even_if_hidden: bool = False) -> str:
        """The visible text under `root`, with the invisible marks of `provlsp.match.marks`."""
        self._parts, self._gap = [], _NONE
        stack: list[tuple[LexborNode, _Context] | _Close] = []
        if even_if_hidden:
            stack += [(child, _Context(root.tag in _PREFORMATTED)) for child in _children(root, "")]
        else:
            stack.append((root, _Context()))
        while stack:
            entry = stack.pop()
            if isinstance(entry, _Close):
                self._close(entry)
            elif entry[0].is_text_node:
                self._write(entry[0].text_content or "", entry[1])
            elif opened := self._open(*entry):
                close, context = opened
                stack.append(close)
                stack += [(child, context) for child in _children(entry[0], entry[0].tag or "")]
        return "".join(self._parts).strip()

    def _open(self, node: LexborNode, outer: _Context) -> tuple[_Close, _Context] | None:
        tag = node.tag or ""
        if tag in _UNSEEN or not node.is_element_node:
            return None
        style, attributes = self._styles.get(node.mem_id, {}), node.attributes
        display = style.get("display")
        if display == "none" or (
            display is None and ("hidden" in attributes or (tag == "dialog" and "open" not in attributes))
        ):
            return None
        if tag == "br":
            self._gap = _PARAGRAPH if self._gap >= _LINE else _LINE
            return None
        gap = _gap_around(tag, style, outer.container)
        self._gap = max(self._gap, gap)
        if not self._gap and "class" in attributes and not outer.in_code:
            self._gap = _MAYBE
        role = _role(node, tag, style, outer)
        context = _Context(
            preformatted=style["white-space"].startswith(("pre", "break"))
            if "white-space" in style
            else outer.preformatted or tag in _PREFORMATTED,
            visible=style["visibility"] not in ("hidden", "collapse") if "visibility" in style else outer.visible,
            in_code=outer.in_code or tag in ("pre", "code", "kbd", "samp", "tt", "math"),
            in_aside=outer.in_aside or role == "aside",
            container=display is not None and display.endswith(("flex", "grid")),
        )
        return _Close(gap, len(self._parts), role), context

    def _write(self, text: str, context: _Context) -> None:
        text = RESERVED.sub("", text)
        if not context.visible:
            return
        after = _NONE
        if not context.preformatted:
            text = _WHITE.sub(" ", text)
            if text.startswith(" "):
                self._gap = max(self._gap, _SPACE)
            after = _SPACE if text.endswith(" ") else _NONE
            text = text.strip(" ")
        if not text:
            return
        if self._gap == _MAYBE and not (self._parts and _look_apart(self._parts[-1][-1], text[0])):
            self._gap = _NONE
        # Gaps and texts alternate, so that an element's text can be found again without the gap before it.
        self._parts += [_GAPS[self._gap], text]
        self._gap = after

    def _close(self, close: _Close) -> None:
        self._gap = max(self._gap, close.gap)
        first = close.first_part + 1
        if not close.role or first >= len(self._parts):
            return
        text = "".join(self._parts[first:])
        if close.role == "aside":
            text = marks.ASIDE_START + text + marks.ASIDE_END if may_be_left_out(text) else text
        else:
            text = _shifted(text, close.role, "".join(self._parts[max(first - 4, 0) : first]))
        self._parts[first:] = [text]


def _children(node: LexborNode, tag: str) -> list[LexborNode]:
    """The children, last first."""
    children = []
    child = node.last_child
    while child is not None:
        children.append(child)
        child = child.prev
    return children


def _gap_around(tag: str, style: Style, in_container: bool) -> int:
    display = style.get("display")
    if in_container or style.get("float", "none") != "none" or style.get("position") in ("absolute", "fixed"):
        display = "block"
    if display == "table-cell" or (display is None and tag in _CELLS):
        return _TAB
    if display in _BLOCK_DISPLAYS or (display is None and tag in _BLOCKS):
        return _PARAGRAPH if tag in _PARAGRAPHS else _LINE
    return _MAYBE if tag in _BLOCKS or tag in ("img", "button") or display == "inline-block" else _NONE


def _role(node: LexborNode, tag: str, style: Style, outer: _Context) -> str:
    if outer.in_aside:
        return ""
    if tag == "rt" or style.get("user-select") == "none" or (not outer.in_code and is_footnote_mark(node, tag)):
        return "aside"
    return tag if tag in ("sup", "sub") else ""


def _look_apart(last: str, first: str) -> bool:
    """Whether two characters would not follow each other inside one word or number."""
    return (last.islower() and (first.isupper() or first.isdigit())) or (last.isdigit() and first.isupper())


def _shifted(text: str, tag: str, before: str) -> str:
    """Raised or lowered text in the characters that Unicode has for it. H₂O and 18th need none."""
    after_number = re.search(r"\d[.,]?$", marks.readable(before)) is not None
    if tag == "sub":
        return text.translate(_LOWER) + marks.SHIFTED if after_number and text.isdigit() else text
    if marks.ASIDE_START in text or not re.search("[0-9]", text):
        return text
    return re.sub(f"[{RAISED}⁺⁻⁽⁾]+", lambda run: run[0] + marks.SHIFTED * after_number, text.translate(_RAISE))
