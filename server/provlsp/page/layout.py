"""From an HTML tree to the text that a person would copy from a browser."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from provlsp.match import marks
from provlsp.page.boxes import CODE, PREFORMATTED, Gap, Role, gap_around, is_hidden, is_struck, role_of
from provlsp.page.notes import LINKED, may_be_left_out, settle_citations
from provlsp.page.shadow import shown_children
from provlsp.page.shifted import shifted
from provlsp.page.styles import Style

_GAPS = ("", marks.MAYBE_SPACE, " " + marks.JOINABLE, " ", "\n" + marks.JOINABLE, "\t", "\n", "\n\n")
_LABELS = ("b", "strong", "label")
# Older journals show these as pictures, and a figure means something else without them.
_SIGNS = frozenset("−±≤≥⩽⩾≠≈∼")
_WHITE = re.compile(r"[ \t\n\r\f]+")
_RESERVED = re.compile(f"[{marks.RESERVED}]")
# A longer passage is the page's content, which a style merely guards against copying.
_MAX_PASSAGE = 5000
_MAX_SPOKEN = 300
# What a browser draws before and after an element, and does not copy.
_DRAWN = {
    "q": (f"{marks.ASIDE_START}“{marks.ASIDE_END}", f"{marks.ASIDE_START}”{marks.ASIDE_END}"),
    "msqrt": (marks.ROOT, ""),
    "mroot": (marks.ROOT, ""),
}


class _Context(NamedTuple):
    """What an element passes on to its children."""

    preformatted: bool = False
    visible: bool = True
    in_code: bool = False
    container: bool = False


class _Close(NamedTuple):
    """What remains to be done when an element's children have been written."""

    gap: Gap
    first_part: int
    role: Role | None
    #: A style sheet may set it apart from what follows.
    may_be_label: bool = False
    struck: bool = False
    tag: str = ""


class _FoldedRest(NamedTuple):
    """Stands after the summary of a closed `<details>`: the children that a click would show."""

    children: list[LexborNode]
    context: _Context


class TextWriter:
    """Writes the text of a subtree. It keeps its own stack, since real pages nest deeper than Python recurses."""

    def __init__(self, styles: dict[int, Style], *, has_shadows: bool = False) -> None:
        self._styles, self._has_shadows = styles, has_shadows
        # Gaps and texts alternate, so that an element's text can be found again without the gap before it.
        self._parts: list[str] = []
        self._gap = Gap.NONE
        self._stack: list[tuple[LexborNode, _Context] | _Close | _FoldedRest] = []

    def text(self, root: LexborNode) -> str:
        """The visible text under `root`, with the invisible marks. Whether `root` itself is hidden is not asked."""
        self._parts, self._gap = [], Gap.NONE
        self._push(
            shown_children(root, has_shadows=self._has_shadows),
            self._context(root.tag or "", self._styles.get(root.mem_id, {}), _Context())._replace(visible=True),
        )
        while self._stack:
            entry = self._stack.pop()
            if isinstance(entry, _Close):
                self._close(entry)
            elif isinstance(entry, _FoldedRest):
                self._gap = max(self._gap, Gap.LINE)
                self._stack.append(_Close(Gap.LINE, len(self._parts), "passage"))
                self._push(entry.children, entry.context)
            elif entry[0].is_text_node:
                self._write(entry[0].text_content or "", entry[1])
            elif entry[0].is_element_node:
                self._open(*entry)
        return settle_citations("".join(self._parts[1:])).strip()

    def is_struck(self, node: LexborNode | None) -> bool:
        """Whether the element is struck out, or lies in one that is."""
        while node is not None and node.is_element_node:
            if is_struck(node.tag or "", node.attributes, self._styles.get(node.mem_id, {})):
                return True
            node = node.parent
        return False

    def _push(self, children: list[LexborNode], context: _Context) -> None:
        self._stack += [(child, context) for child in reversed(children)]

    def _open(self, node: LexborNode, outer: _Context) -> None:
        tag, style, attributes = node.tag or "", self._styles.get(node.mem_id, {}), node.attributes
        if is_hidden(tag, attributes, style):
            return
        if tag == "br":
            self._gap = Gap.PARAGRAPH if self._gap >= Gap.LINE else Gap.LINE
            return
        if tag == "img" and attributes.get("alt") in _SIGNS:
            self._write(attributes["alt"] or "", outer)
            return
        role = role_of(node, tag, style, in_code=outer.in_code)
        gap = Gap.NONE if role == "spoken" else gap_around(node, tag, style, in_container=outer.container)
        # A linked style sheet, which is not read, may make a block of any element that has a class.
        is_styled = "class" in attributes and not outer.in_code
        self._gap = max(self._gap, gap, Gap.MAYBE if is_styled else Gap.NONE)
        struck = is_struck(tag, attributes, style)
        self._stack.append(_Close(gap, len(self._parts), role, is_styled or tag in _LABELS, struck, tag))
        children, context = shown_children(node, has_shadows=self._has_shadows), self._context(tag, style, outer)
        if tag == "details" and "open" not in attributes:
            self._stack.append(_FoldedRest([child for child in children if child.tag != "summary"], context))
            children = [child for child in children if child.tag == "summary"]
        self._push(children, context)

    @staticmethod
    def _context(tag: str, style: Style, outer: _Context) -> _Context:
        preformatted, visible = outer.preformatted or tag in PREFORMATTED, outer.visible
        if style.get("white-space", "inherit") != "inherit":
            preformatted = style["white-space"].startswith(("pre", "break"))
        if style.get("visibility", "inherit") != "inherit":
            visible = style["visibility"] not in ("hidden", "collapse")
        container = style.get("display", "").endswith(("flex", "grid"))
        return _Context(preformatted, visible, outer.in_code or tag in CODE, container)

    def _write(self, text: str, context: _Context) -> None:
        if not context.visible:
            return
        is_tidy = text.isprintable() and "  " not in text  # as most text is, which spares it both patterns
        text = text if is_tidy else _RESERVED.sub("", text)
        after = Gap.NONE
        if not context.preformatted:
            text = text if is_tidy else _WHITE.sub(" ", text)
            if text.startswith(" "):
                self._gap = max(self._gap, Gap.SPACE)
            after = Gap.SPACE if text.endswith(" ") else Gap.NONE
            text = text.strip(" ")
        if not text:
            return
        if self._gap == Gap.MAYBE and not (self._parts and marks.look_apart(self._parts[-1][-1], text[0])):
            self._gap = Gap.NONE
        self._parts += [_GAPS[self._gap], text]
        self._gap = after

    def _close(self, close: _Close) -> None:
        self._gap = max(self._gap, close.gap)
        if close.may_be_label and self._parts and self._parts[-1][-1].islower():  # not the 5 of <b>5</b>M
            self._gap = max(self._gap, Gap.MAYBE)
        first = close.first_part + 1
        if first >= len(self._parts):
            return
        if close.role:
            self._play(close, first)
        if close.tag in _DRAWN:
            self._parts[first] = _DRAWN[close.tag][0] + self._parts[first]
            self._parts[-1] += _DRAWN[close.tag][1]
        if close.struck:
            text = re.sub(f"[{marks.STRUCK_START}{marks.STRUCK_END}]", "", "".join(self._parts[first:]))
            self._parts[first:] = [marks.STRUCK_START + text + marks.STRUCK_END]

    def _play(self, close: _Close, first: int) -> None:
        """Rewrite the element's text, which starts at this part, as its role asks."""
        gap, text = self._parts[first - 1], "".join(self._parts[first:])
        # Asides do not nest.
        flat = text.replace(marks.ASIDE_START, "").replace(marks.ASIDE_END, "").replace(LINKED, "")
        if close.role in ("sup", "sub"):
            before = "".join(self._parts[max(first - 4, 0) : first - 1])
            # MathML's tokens stand apart, but a number's exponent is part of it.
            if (
                gap == _GAPS[Gap.UNCOPIED_SPACE]
                and before[-1:].isdigit()
                and text.replace(gap, "").lstrip("−-").isdigit()
            ):
                gap, text = "", text.replace(gap, "")
            text = shifted(text, close.role, before + gap)
        elif close.role == "citation":
            text += LINKED
        # A reading only spells its word, although ない may look like a negation.
        elif (close.role == "reading" and marks.is_reading(flat)) or (
            close.role in ("note", "reading") and may_be_left_out(flat)
        ):
            text = marks.ASIDE_START + flat + marks.ASIDE_END
        elif close.role == "copy" or (close.role == "spoken" and may_be_left_out(flat, _MAX_SPOKEN)):
            # A space that is only there to set it apart goes with it.
            is_own = gap in _GAPS[: Gap.SPACE]
            words = _GAPS[Gap.UNCOPIED_SPACE] * is_own + flat.replace("\n", " ")
            gap, text = "" if is_own else gap, marks.ASIDE_START + words + marks.ASIDE_END
        elif close.role == "spoken":
            gap, self._gap = _GAPS[max(_GAPS.index(gap), Gap.UNCOPIED_SPACE)], max(self._gap, Gap.UNCOPIED_SPACE)
        elif close.role == "passage" and len(text) <= _MAX_PASSAGE and first > 1:
            gap, text = "", marks.ASIDE_START + gap + flat + marks.ASIDE_END
            # The gap before the passage goes with it, so another has to stand when it is left out.
            self._gap = max(self._gap, Gap(_GAPS.index(self._parts[first - 1])))
        self._parts[first - 1 :] = [gap, text]
