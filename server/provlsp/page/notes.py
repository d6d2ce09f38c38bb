"""Telling a footnote mark from an exponent or an index."""

import re

from selectolax.lexbor import LexborNode

from provlsp.match.negations import negations

_NOTE_NAME = re.compile(
    r"(?i)foot_?-?note|endnote|noteref|(?<![a-z])(?:fn|fnref|notes?|refs?|reference|cite|citation|bibr)(?![a-z])"
)
_LABEL = r"(?:\d{1,4}[a-z]?|[a-z]|[ivx]{1,4}|[*†‡§¶]{1,3})"
_MARK = re.compile(rf"(?i)[\[(*※注]{{0,2}}{_LABEL}(?:\s*[,;–-]\s*{_LABEL})*[\])]?")
_BRACKETED = re.compile(r"(?:\[[^\[\]]{1,40}\],?\s*)+")
_MAX_ASIDE = 60


def is_footnote_mark(node: LexborNode, tag: str) -> bool:
    """A `<sup>` that is linked, bracketed or marked as a note; or a link to a note that reads like a mark."""
    if tag not in ("sup", "a"):
        return False
    attributes = node.attributes
    named = _NOTE_NAME.search(
        " ".join(attributes.get(name) or "" for name in ("class", "id", "role", "rel", "epub:type"))
    )
    if tag == "a" and not named and "#" not in (attributes.get("href") or ""):
        return False
    text = node.text().strip()
    if tag == "a":
        return bool(
            _MARK.fullmatch(text)
            and (text[0] in "[*†‡※" or "noteref" in (attributes.get("role") or "") or _is_named_note(named))
        )
    if named or _BRACKETED.fullmatch(text) or node.css_first("a[href]") is not None:
        return True
    # A link that is nothing but the mark; not a linked "10<sup>6</sup>".
    parent = node.parent
    return parent is not None and parent.tag == "a" and parent.text().strip() == text


def _is_named_note(name: re.Match[str] | None) -> bool:
    # "See section <a class=reference>3</a>" is part of the sentence.
    return name is not None and re.search("(?i)foot|endnote|noteref|fn", name.string) is not None


def may_be_left_out(text: str) -> bool:
    """Whether an excerpt can do without this aside. It never can without a negation or a whole passage."""
    if len(text) > _MAX_ASIDE or "\n" in text:
        return False
    return bool(_MARK.fullmatch(text) or _BRACKETED.fullmatch(text)) or not negations(text)
