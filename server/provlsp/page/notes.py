"""Telling a footnote mark from an exponent or an index."""

import re

from selectolax.lexbor import LexborNode

from provlsp.match import marks
from provlsp.match.negations import negations
from provlsp.page.shifted import UP

#: Follows a linked number until `settle_citations` has run. HTML text never holds this character.
LINKED = "\0"
_NAMING_ATTRIBUTES = ("class", "id", "role", "rel", "epub:type")
_FOOTNOTE_NAME = re.compile(r"(?i)foot[_-]?note|endnote|noteref|(?<![a-z])fn(?:ref)?(?![a-z])")
_NOTE_NAME = re.compile(r"(?i)(?<![a-z])(?:notes?|refs?|reference|cite|citation|bibr|xref)(?![a-z])")
_LABEL = r"(?:\d{1,4}[a-z]?|[a-z]|[ivx]{1,4}|[*†‡§¶]{1,3})"
_MARK = re.compile(rf"(?i)[\[(*※注]{{0,2}}{_LABEL}(?:\s*[,;–-]\s*{_LABEL})*[\])]?")
_BRACKETED = re.compile(r"(?:\[[^\[\]]{1,40}\],?\s*)+")
_MAX_ASIDE = 60
_MARK_AFTER_NUMBER = re.compile(rf"(\d[.,]?)((?:{marks.ASIDE_START}\d[\d,–\- ]*{marks.ASIDE_END})+)")


def is_footnote_mark(node: LexborNode, tag: str) -> bool:
    """A `<sup>` that is linked, bracketed or marked as a note; or a link to a note that reads like a mark."""
    if tag not in ("sup", "a"):
        return False
    attributes = node.attributes
    names = " ".join([*attributes, *(attributes.get(name) or "" for name in _NAMING_ATTRIBUTES)])
    if tag == "a":
        # "See section <a class=reference>3</a>" is part of the sentence, so a link has to say more than a <sup>.
        is_note = _FOOTNOTE_NAME.search(names) is not None
        if not is_note and "#" not in (attributes.get("href") or ""):
            return False
        text = node.text().strip()
        return _MARK.fullmatch(text) is not None and (is_note or text[0] in "[*†‡※")
    text = node.text().strip()
    if _FOOTNOTE_NAME.search(names) or _NOTE_NAME.search(names) or _BRACKETED.fullmatch(text):
        return True
    # A link that is nothing but the mark; not a linked "10<sup>6</sup>".
    parent = node.parent
    return node.css_first("a") is not None or (
        parent is not None and parent.tag == "a" and parent.text().strip() == text
    )


def is_linked_number(node: LexborNode) -> bool:
    """Whether a link is just a number and leads to a place in a page, as the 3 of a paper's [3, 4] does."""
    return "#" in (node.attributes.get("href") or "") and node.text().strip().isdecimal()


def settle_citations(text: str) -> str:
    """Make one aside of each list of marks, with its brackets and commas. Other linked numbers are plain text."""
    start, end = marks.ASIDE_START, marks.ASIDE_END
    if start not in text and LINKED not in text:
        return text
    number = rf"(?:\d+{LINKED}|{start}\d+{end})"
    bracketed = rf"\[{marks.MAYBE_SPACE}?{number}(?:[,;–-] ?{number})*\]"
    listed = rf"{start}\[?\d+\]?{end}(?:[,–-] ?{start}\[?\d+\]?{end})+"
    # Inside a passage, which is an aside already, nothing changes.
    pattern = rf"({start}[^{end}\n]*\n[^{end}]*{end})|{bracketed}|{listed}"
    text = re.sub(pattern, lambda found: found[1] or start + marks.readable(found[0]) + end, text).replace(LINKED, "")
    return _MARK_AFTER_NUMBER.sub(_raised, text)


def _raised(found: re.Match[str]) -> str:
    """On the line, a mark would become part of the number before it: 5³ as 53."""
    return found[1] + re.sub("[0-9]+", lambda run: run[0].translate(UP) + marks.SHIFTED, found[2])


def may_be_left_out(text: str, longest: int = _MAX_ASIDE) -> bool:
    """Whether an excerpt can do without this aside. It never can without a negation or a whole passage."""
    if len(text) > longest or "\n" in text:
        return False
    return bool(_MARK.fullmatch(text) or _BRACKETED.fullmatch(text)) or not negations(text)
