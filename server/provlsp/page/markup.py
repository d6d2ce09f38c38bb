"""Values that hold markup, reduced to their text."""

import html
import json
import re

from provlsp.match import marks
from provlsp.page.nesting import TooDeepError

_ELEMENTS = (
    "a|abbr|address|article|aside|b|bdi|bdo|big|blockquote|body|br|button|caption|center|cite|code|dd|del|details|dfn"
    "|div|dl|dt|em|figcaption|figure|font|footer|h[1-6]|head|header|hr|html|i|img|ins|kbd|label|li|link|main|mark|meta"
    "|nav|nobr|noscript|ol|p|pre|q|rp|rt|ruby|s|samp|script|section|small|span|strike|strong|style|sub|summary|sup|svg"
    "|table|tbody|td|tfoot|th|thead|time|title|tr|tt|u|ul|var|wbr"
)
# What stands in these is not shown as it is, so one that is never closed would take the rest of the value with it.
_SWALLOWING = re.compile(
    r"(?i)<(script|style|title|textarea|template|iframe|noscript|select|svg|audio|video|canvas|xmp|plaintext|dialog"
    r"|details|s|strike|del)(?=[\s>])"
)
_VALUE = r"""\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)"""
_TAG = re.compile(
    rf"<!--.{{0,5000}}?-->|<!doctype[^<>]*>|</?(?P<name>[a-z][\w:-]*)(?P<attributes>(?:\s+[\w:@.-]+(?:{_VALUE})?)*)\s*/?>|<",
    re.IGNORECASE | re.DOTALL,
)
_BETWEEN_NAMES = re.compile(r"\s(?:\w+\s){0,3}(?:and|or|to|with)\s(?:\w+\s){0,3}|\s?(?:…|\.\.\.)\s?")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,32});")


def has_markup(value: str) -> bool:
    """Whether a value holds a tag or an entity."""
    return ("&" in value and _ENTITY.search(value) is not None) or "<" in _escaped(value)


def markup_to_text(value: str) -> str:
    """A value's text on one line: tags and footnote marks gone, entities decoded, 10<sup>6</sup> as 10⁶.

    A `<` that opens no tag (p < 0.05, a<b, List<String>) stays.
    """
    return as_value(marked_text(value))


def marked_text(value: str) -> str:
    """A fragment's text as a page would have it: lines, footnote marks and the invisible marks are kept."""
    escaped = _escaped(value)
    if "<" not in escaped:
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)
    from provlsp.page.html import Document

    # Outside a table, a parser drops the tags of cells and joins their texts.
    escaped = re.sub(r"(?i)</?(?:td|th|tr)\b", r" \g<0>", escaped)
    escaped = re.sub(r"&(?!#?\w+;)", "&amp;", re.sub(r"(</?)jats:", r"\1", escaped))
    escaped = re.sub(r"(?i)(</?)title\b", r"\1h2", escaped)  # in a value, a title is content
    try:
        return Document(escaped).text()
    except TooDeepError:
        return value


def unescape_json(text: str) -> str:
    """The text with JSON's escapes decoded, wherever they stand."""
    return re.sub(r'(?:\\(?:u[\da-fA-F]{4}|["\\/bfnrt]))+', lambda escapes: json.loads(f'"{escapes[0]}"'), text)


def as_value(text: str) -> str:
    """Page text as a record's field: on one line, without footnote marks."""
    # A no-break space between groups of digits is a thousands separator.
    return re.sub(r"(?!(?<=\d)[\xa0\u2009\u202f]\d{3})\s+", " ", marks.without_asides(text)).strip()


def _escaped(value: str) -> str:
    """The value with every `<` that opens no tag written as an entity."""
    if "<" not in value:
        return value
    mentions = _mentions(value)
    closed = set(re.findall(r"</([\w:-]+)", value.lower()))

    def escape(tag: re.Match[str]) -> str:
        name, attributes = (tag["name"] or "").lower(), tag["attributes"] or ""
        known = re.fullmatch(_ELEMENTS, name) and ("=" in attributes or not attributes)
        is_tag = (
            tag[0].startswith("<!")
            or name in closed
            or known
            or (name and ('="' in attributes or tag[0].endswith("/>")))
        )
        return tag[0] if is_tag and tag.start() not in mentions else tag[0].replace("<", "&lt;")

    return _TAG.sub(escape, value)


def _mentions(value: str) -> set[int]:
    """Where prose names a tag, as in "use the <script> tag" or "between <style> and </style>"."""
    found: set[int] = set()
    for name in {opener[1].lower() for opener in _SWALLOWING.finditer(value)}:
        opened: list[re.Match[str]] = []
        for tag in re.finditer(rf"(?i)<(/?){name}(?:\s[^<>]*)?>", value):
            if not tag[1]:
                opened.append(tag)
            elif not opened:
                found.add(tag.start())
            elif _BETWEEN_NAMES.fullmatch(value, (opener := opened.pop()).end(), tag.start()):
                found.update((opener.start(), tag.start()))
        found.update(tag.start() for tag in opened if not tag[0].endswith("/>"))
    return found
