"""The few facts about a cached body that the audit needs. They are kept; the body is not."""

from __future__ import annotations

import codecs
import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from provlsp.cards.model.keywords import keywords
from provlsp.core.files import Unreadable
from provlsp.page.challenge import count_words, find_markers
from provlsp.page.decoding import decoded
from provlsp.page.nesting import TooDeepError, check_nesting

_HTML_TAG = re.compile(r"<html[\s>]", re.IGNORECASE)
# Text that only mentions <title> has none, and a parser would take all that follows for one.
_TITLE_END = re.compile(r"</title[\s>]", re.IGNORECASE)
_MAX_TITLE = 2000


class Body(NamedTuple):
    """`words` stops at the cap that was asked for. `markers` are looked for only below it."""

    size: int
    is_html: bool
    has_prose: bool
    words: int
    script_size: int
    markers: tuple[str, ...]
    title: str
    title_keywords: frozenset[str]
    matches_hash: bool
    has_lost_characters: bool


def examine(data: bytes, content_type: str, sha256: str, word_cap: int) -> Body | Unreadable:
    """For `Files.summarise`. A refusal does not know its path."""
    text = decoded(data, content_type)[0]
    is_html = "text/html" in content_type.lower() or _HTML_TAG.search(text) is not None
    prose, title, script_size = text, "", 0
    has_title = _TITLE_END.search(text) is not None
    if is_html or has_title:
        try:
            check_nesting(text)
        except TooDeepError as error:
            return Unreadable("", "too-large", f"is past a limit: {error}. Gather a plainer copy of the source.")
        tree = LexborHTMLParser(text)
        title = _title(tree) if has_title else ""
        if is_html:
            script_size = sum(len(node.html or "") for node in tree.css("script, style"))
            tree.strip_tags(["script", "style"])
            prose = tree.body.text() if tree.body else ""
    # White space alone settles nearly every body, and is much the faster count.
    words = word_cap if len(prose.split(maxsplit=word_cap)) > word_cap else count_words(prose, word_cap)
    has_prose = words > 0 and not text.startswith("%PDF-") and "\0" not in text[:1024]
    markers = tuple(find_markers(text)) if words < word_cap else ()
    matches = not sha256 or any(hashlib.sha256(form).hexdigest() == sha256.lower() for form in _as_fetched(data))
    lost = not matches and "\ufffd" in text
    return Body(len(data), is_html, has_prose, words, script_size, markers, title, keywords(title), matches, lost)


def _title(tree: LexborHTMLParser) -> str:
    node = tree.css_first("title:not(svg title)")
    return " ".join(node.text()[:_MAX_TITLE].split()) if node else ""


def _as_fetched(data: bytes) -> Iterator[bytes]:
    """The bytes, then what they were before git converted their line ends or a decoder dropped their mark."""
    yield data
    plain = data.replace(b"\r\n", b"\n")
    yield plain
    yield plain.replace(b"\n", b"\r\n")
    yield codecs.BOM_UTF8 + data
