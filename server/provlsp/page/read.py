"""From a response's bytes to the text that a reader sees."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from provlsp.match import marks
from provlsp.page.challenge import detect_challenge
from provlsp.page.decoding import JSON_TYPE, decoded, is_garbled
from provlsp.page.error_pages import error_notice
from provlsp.page.markup import as_value, has_markup, marked_text, unescape_json
from provlsp.page.nesting import TooDeepError
from provlsp.page.paywall import detect_paywall

Kind = Literal["html", "pdf", "json", "text"]
Cause = Literal[
    "needs-javascript",
    "error-page",
    "forwards",
    "scanned-pdf",
    "unreadable-pdf",
    "binary",
    "undecodable",
    "too-deep",
    "too-large",
    "empty",
]

#: A parsed page takes some 300 bytes for each.
MAX_TAGS = 1_500_000
_HTML_START = re.compile(
    rb"(?is)\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,900}?-->\s*)?"
    rb"<(?:!doctype html|html|head|body|title|meta|script|div|h1|p|main|article|table|style|iframe|font|a|b|br)[\s>]"
)
_UNTYPED = ("", "application/octet-stream", "binary/octet-stream", "application/unknown")
# The one page that such a file has for other viewers.
_PDF_STAND_IN = (
    r"^Please wait\W+If this message is not eventually replaced|^For the best experience, open this PDF portfolio in"
)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_NOT_TEXT = re.compile(f"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff{marks.RESERVED}]")


class Uncheckable(NamedTuple):
    """Why a page says nothing about an excerpt."""

    cause: Cause
    #: A clause in lower case, for people.
    message: str


class Page(NamedTuple):
    """A response as a reader sees it."""

    kind: Kind
    #: The decoded body. Empty for a PDF, and where it could not be decoded.
    source: str
    title: str | None
    #: The visible text, with LF line ends and the invisible marks of `provlsp.match.marks`: what a snapshot stores.
    text: str
    uncheckable: Uncheckable | None = None

    def value(self) -> str:
        """The visible text as a record's field: on one line, without footnote marks."""
        return as_value(self.text)

    def challenge(self, headers: Mapping[str, str] | None = None) -> str | None:
        """The key of what shows this to be a bot check, or None. Ask this first: a bot check needs JavaScript too."""
        if self.kind in ("pdf", "json"):  # a work may be called "Are you a robot?"
            return detect_challenge("", "", None, headers)
        return detect_challenge(self.source, self.text, self.title, headers)

    def paywall(self) -> str | None:
        """What shows that the page is cut short, or None. Ask only when an excerpt was not found."""
        return detect_paywall(self.source, self.text) if self.kind == "html" else None


def read_page(body: bytes, content_type: str | None) -> Page:
    """Read HTML, PDF, JSON or plain text. What cannot be read is a Page with `uncheckable` set, never an exception."""
    try:
        return _read(body, content_type)
    except MemoryError:
        return _unread(_kind(body, _media_type(content_type)), "too-large", "it does not fit in memory")


def _read(body: bytes, content_type: str | None) -> Page:
    media_type = _media_type(content_type)
    kind = _kind(body, media_type)
    if kind == "pdf":
        return _pdf(body)
    if media_type.startswith(("image/", "audio/", "video/", "font/")) and not media_type.endswith("+xml"):
        return _unread(kind, "binary", f"it is not text ({media_type})")
    source, encoding = decoded(body, JSON_TYPE if kind == "json" else content_type)
    if len(_CONTROLS.findall(source, 0, 4096)) > max(len(source[:4096]) // 50, 2):
        return _unread(kind, "binary", "it is not text")
    if is_garbled(source):
        return _unread(kind, "undecodable", f"it is said to be {encoding}, but most of its characters are not")
    if kind == "html" and source.count("<") > MAX_TAGS:
        return _unread(kind, "too-large", f"its HTML has more than {MAX_TAGS:,} tags")
    if kind == "html":
        page = _html(source, xhtml="xml" in media_type)
    else:
        page = Page(kind, source, None, _json_text(source) if kind == "json" else _clean(source))
    if kind != "json" and (notice := error_notice(page.title, page.text)):
        return page._replace(uncheckable=Uncheckable("error-page", f'the site sent an error page ("{notice}")'))
    if not page.text and not page.uncheckable:
        return page._replace(uncheckable=Uncheckable("empty", "it has no text"))
    return page


def is_pdf(body: bytes, content_type: str | None) -> bool:
    """Whether `read_page` would start a process for it, however small it is."""
    return _kind(body, _media_type(content_type)) == "pdf"


def _media_type(content_type: str | None) -> str:
    # A header that was sent twice arrives as a list, whose last type counts.
    return re.sub(r";[^,]*", "", re.sub(r'"[^"]*"', "", content_type or "")).rpartition(",")[2].strip().lower()


def _kind(body: bytes, media_type: str) -> Kind:
    head = body[:1024].removeprefix(b"\xef\xbb\xbf")
    if head.lstrip().startswith(b"%PDF-") or (media_type == "application/pdf" and not _HTML_START.match(head)):
        return "pdf"
    if media_type in ("text/html", "application/xhtml+xml"):
        return "html"
    if media_type.endswith(("/json", "+json")):
        return "json"
    if media_type in (*_UNTYPED, "application/pdf") or media_type.endswith("xml"):
        if _HTML_START.match(head.replace(b"\0", b"").lstrip(b"\xff\xfe")):
            return "html"
        if re.match(rb'\s*(?:\{\s*"|\[\s*[{"])', head):
            return "json"
    return "text"


def _unread(kind: Kind, cause: Cause, message: str) -> Page:
    return Page(kind, "", None, "", Uncheckable(cause, message))


def _clean(text: str) -> str:
    return _NOT_TEXT.sub("", re.sub(r"\r\n?", "\n", text)).strip()


def _html(source: str, *, xhtml: bool) -> Page:
    from selectolax.lexbor import SelectolaxError

    from provlsp.page.html import Document

    try:
        document = Document(source, xhtml=xhtml)
    except TooDeepError as error:
        return _unread("html", "too-deep", str(error))
    except SelectolaxError as error:  # any text is HTML, so the parser fails only for want of memory
        raise MemoryError from error
    text = _CONTROLS.sub("", document.text().replace("\r", "\n"))
    title, problem = document.title(), None
    if target := document.forwards_to(text):
        problem = Uncheckable("forwards", f"the page only sends the browser on to {target[:200]}")
    elif document.needs_scripts(text):
        problem = Uncheckable("needs-javascript", "the page needs JavaScript to show its text")
    return Page("html", source, title, text, problem)


def _pdf(body: bytes) -> Page:
    from provlsp.match.pages import unread_pages
    from provlsp.page.pdf import UnreadablePdfError, read_marked

    try:
        title, text = read_marked(body)
    except UnreadablePdfError as error:
        return _unread("pdf", "unreadable-pdf", str(error))
    if len(text) < 1000 and re.search(_PDF_STAND_IN, " ".join(text.split())):
        return _unread("pdf", "unreadable-pdf", "the PDF is a form or a portfolio that only Adobe's reader shows")
    if any(char.isalpha() for page in text.split("\f") if not page.startswith(marks.UNREAD) for char in page):
        return Page("pdf", "", title, text)
    why = unread_pages(text) if marks.UNREAD in text else "the PDF has no text layer; it may be a scan"
    return Page("pdf", "", title, "", Uncheckable("scanned-pdf", why))


def _json_text(source: str) -> str:
    """The JSON as it was sent, but with each string as its text: escapes decoded and markup reduced."""

    def read(literal: re.Match[str]) -> str:
        value = _NOT_TEXT.sub("", unescape_json(literal[1])).replace("\r\n", "\n").replace("\r", "\n")
        return f'"{marked_text(value) if has_markup(value) else value}{literal[2]}'

    return re.sub(r'"((?:[^"\\\n]++|\\.)*+)("?)', read, _clean(source))
