"""How a browser shows one element: whether at all, how it is set apart, and what part its text plays."""

import re
from enum import IntEnum
from itertools import islice
from typing import Literal

from selectolax.lexbor import LexborNode

from provlsp.page.notes import is_footnote_mark, is_linked_number
from provlsp.page.styles import Style

#: `note`: an aside inside a sentence. `passage`: text that some readers are not shown, or cannot copy.
#: `citation`: a linked number, which is a note if brackets stand round it. `reading`: ruby text.
#: `spoken`: words for screen readers. `copy`: a formula as it is drawn, after the same in MathML.
Role = Literal["note", "reading", "passage", "citation", "sup", "sub", "spoken", "copy"]


class Gap(IntEnum):
    """What separates two pieces of text. Where several meet, the strongest stands."""

    NONE = 0
    MAYBE = 1
    UNCOPIED_SPACE = 2
    SPACE = 3
    UNCOPIED_LINE = 4
    TAB = 5
    LINE = 6
    PARAGRAPH = 7


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


PREFORMATTED = _names("pre listing xmp plaintext")
CODE = _names("pre code kbd samp tt math")
_UNSEEN = _names(
    "head title script style template noembed noframes iframe audio video canvas datalist rp select textarea"
    " meter progress annotation annotation-xml mphantom desc metadata defs symbol"
)
_PARAGRAPHS = _names("p h1 h2 h3 h4 h5 h6 blockquote pre table ul ol dl figure section article header footer nav aside")
_BLOCKS = _PARAGRAPHS | _names(
    "address body caption center dd details dialog dir div dt fieldset figcaption form hgroup hr legend li listing"
    " main menu plaintext search summary tbody tfoot thead tr xmp text mtr"
)
_CELLS = _names("td th mtd")
_SVG_PARTS = _names("svg g text tspan")
_MATH_TOKENS = _names("mi mn mo ms mtext")
_BLOCK_DISPLAYS = _names("block flex grid list-item table table-row table-caption flow-root -webkit-box -webkit-flex")
_SPOKEN_CLASS = re.compile(
    r"(?i)(?<!\S)(?:[a-z]+-)*(?:sr-only|visually-?hidden|screen-?reader(?:-?(?:text|only))?|element-invisible"
    r"|show-for-sr|off-?screen|assistive-text)(?!\S)"
)
_STRUCK_CLASS = re.compile(r"(?<!\S)(?:(?:text-decoration-)?line-through|strike(?:-?through)?)(?!\S)")


def is_hidden(tag: str, attributes: dict[str, str | None], style: Style) -> bool:
    """Whether nothing of the element is shown. `aria-hidden` hides from screen readers only."""
    if tag in _UNSEEN or style.get("content-visibility") == "hidden":
        return True
    if "display" in style:
        return style["display"] == "none"
    if tag in _SVG_PARTS:
        return attributes.get("display") == "none" or "hidden" in attributes
    if attributes.get("hidden") == "until-found":
        return False
    return "hidden" in attributes or "popover" in attributes or (tag == "dialog" and "open" not in attributes)


def is_struck(tag: str, attributes: dict[str, str | None], style: Style) -> bool:
    """Whether a line is drawn through the element. The usual classes count, since linked sheets are not read."""
    if "text-decoration" in style:
        return tag == "del" or "line-through" in style["text-decoration"]
    return tag in ("del", "s", "strike") or _STRUCK_CLASS.search(attributes.get("class") or "") is not None


def gap_around(node: LexborNode, tag: str, style: Style, *, in_container: bool) -> Gap:
    """What sets the element apart. The children of a flex or grid container are blocks, whatever their tags."""
    display = style.get("display")
    if display and display.startswith(("var(", "revert")):  # the tag is then the best guess
        display = None
    if style.get("position") in ("absolute", "fixed") or (style.get("float") in ("left", "right") and not in_container):
        if "float" in style and _is_one_letter(node):  # a drop cap
            return Gap.NONE
        return Gap.UNCOPIED_LINE if tag in _BLOCKS else Gap.UNCOPIED_SPACE
    if in_container or display in _BLOCK_DISPLAYS or (display is None and tag in _BLOCKS):
        return Gap.PARAGRAPH if tag in _PARAGRAPHS else Gap.LINE
    if display == "table-cell" or (display is None and tag in _CELLS):
        return Gap.TAB
    if tag in ("li", "dt", "dd"):  # an inline list, whose separators come from a style sheet
        return Gap.UNCOPIED_LINE
    if tag in _MATH_TOKENS or tag in _CELLS or tag == "button":
        return Gap.UNCOPIED_SPACE
    return Gap.MAYBE if tag in _BLOCKS or tag == "img" or display == "inline-block" else Gap.NONE


def role_of(node: LexborNode, tag: str, style: Style, *, in_code: bool) -> Role | None:
    """The part that the element's text plays, if it is not simply running text."""
    if tag == "noscript" or _is_collapsed(style) or node.attrs.get("hidden") == "until-found":
        return "passage"
    if tag == "rt":
        return "reading"
    classes = node.attrs.get("class") or ""
    if "katex-html" in classes and node.prev is not None:
        return "copy"
    # A formula for screen readers is the only copy that has its exponents and roots.
    if (_SPOKEN_CLASS.search(classes) or _is_clipped(style)) and node.css_first("math") is None:
        return "passage" if tag in _BLOCKS else "spoken"
    if style.get("user-select") == "none":
        return "passage" if tag in _BLOCKS else "note"
    if not in_code and is_footnote_mark(node, tag):
        return "note"
    if tag == "a" and not in_code and is_linked_number(node):
        return "citation"
    return "sup" if tag == "sup" or (in_code and _is_exponent(node)) else "sub" if tag == "sub" else None


def _is_exponent(node: LexborNode) -> bool:
    parent = node.parent
    if parent is None or parent.tag != "msup":
        return False
    return next(parent.iter()).mem_id != node.mem_id


def _is_one_letter(node: LexborNode) -> bool:
    if next(islice(node.traverse(include_text=True), 8, None), None) is not None:
        return False
    text = node.text().strip().lstrip('“‘"«')
    return len(text) == 1 and text.isalpha()


def _is_clipped(style: Style) -> bool:
    """Whether the element is cut down to nothing or moved off the screen, which leaves it to screen readers."""
    if style.get("position") not in ("absolute", "fixed"):
        return False
    return (
        "left" in style
        or re.fullmatch(r"rect\((?:[01](?:px)?[ ,]*){4}\)", style.get("clip", "")) is not None
        or style.get("clip-path") in ("inset(50%)", "inset(100%)")
        or (style.get("height") == "1px" and style.get("overflow") == "hidden")
    )


def _is_collapsed(style: Style) -> bool:
    return style.get("overflow") == "hidden" and not {style.get("height"), style.get("max-height")}.isdisjoint(
        {"0", "0px"}
    )
