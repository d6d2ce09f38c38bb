"""A Markdown document as passages of plain text with their links. Pure."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any, NamedTuple

import mistune

from provlsp.core.escape import is_web_url

Token = dict[str, Any]

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(?=[\w#\"'-]).*?\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_ALERT = re.compile(r"\[![\w-]+\]")  # a callout on GitHub or in Obsidian, which only looks like a quotation
_PASSAGES = frozenset({"paragraph", "block_text", "heading", "table_head", "table_row", "block_html"})
_CODE_TAGS = frozenset({"code", "pre", "kbd", "samp", "script", "style"})
_BREAK_TAGS = frozenset({"br", "p", "div", "li", "td", "th", "footer", "figcaption"})
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}
MASK = "\ufffc"


class Link(NamedTuple):
    """A footnote's mark is a link without text, to the first link in its note."""

    start: int
    end: int
    url: str


@dataclass
class Passage:
    """A paragraph, heading, table row or whole block quote. `prose` is `text` with code and URLs masked."""

    text: str = ""
    prose: str = ""
    links: list[Link] = field(default_factory=list)
    is_block_quote: bool = False


def read_passages(markdown: str) -> list[Passage]:
    parser = mistune.create_markdown(renderer=None, plugins=["table", "footnotes", "strikethrough"])
    parser.inline.register("bare_url", r"https?://[^\s<>\"“”«»\u3000-\u303f\uff00-\uff65]{1,8000}", _parse_bare_url)
    markdown = _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", markdown))
    tokens: Any = parser(re.sub(r"([^\S\n]{64})[^\S\n]+", r"\1", markdown))  # mistune is quadratic in a run of spaces
    notes: dict[str, str] = {}
    for note in (note for token in tokens if token["type"] == "footnotes" for note in token["children"]):
        if links := _Flattener({}).read(note).links:
            notes[note["attrs"]["key"]] = links[0].url
    return list(_passages(tokens, notes))


def without_trailing_punctuation(address: str) -> str:
    """A URL or DOI as it stands in prose: it ends before a bracket that it did not open, and before punctuation."""
    opened = dict.fromkeys(_BRACKETS.values(), 0)
    for found in re.finditer(r"[][(){}<>]", address):
        opener = _BRACKETS.get(found[0], found[0])
        opened[opener] += 1 if opener == found[0] else -1
        if opened[opener] < 0:
            address = address[: found.start()]
            break
    return address.rstrip(".,;:!?'’*_~…")


def _parse_bare_url(inline: Any, found: re.Match[str], state: Any) -> int:
    # mistune's own plugin cuts the closing bracket off Wikipedia's titles.
    url = without_trailing_punctuation(found[0].partition("[^")[0])
    text = {"type": "codespan", "raw": url}
    target = re.sub(r"\\(?=[\W_])", "", url).replace("&amp;", "&")
    state.append_token(text if state.in_link else {"type": "link", "children": [text], "attrs": {"url": target}})
    return found.start() + len(url)


def _passages(tokens: list[Token], notes: dict[str, str]) -> Iterator[Passage]:
    for token in tokens:
        if token["type"] in _PASSAGES:
            yield _Flattener(notes).read(token)
        elif token["type"] == "block_quote" and not _ALERT.match((quote := _Flattener(notes).read(token)).text):
            quote.is_block_quote = True
            yield quote
        else:
            yield from _passages(token.get("children", []), notes)


class _Flattener(HTMLParser):
    """Walks mistune's tokens, and hears from the HTML parser about the tags among them."""

    def __init__(self, notes: dict[str, str]) -> None:
        super().__init__()
        self._notes = notes
        self._text: list[str] = []
        self._prose: list[str] = []
        self._length = 0
        self._links: list[Link] = []
        self._code_depth = 0
        self._open_tags: dict[str, tuple[int, str]] = {}

    def read(self, token: Token) -> Passage:
        self._walk(token)
        return Passage("".join(self._text).rstrip(), "".join(self._prose).rstrip(), sorted(self._links))

    def _walk(self, token: Token) -> None:
        start = self._length
        match token["type"]:
            case "text":
                self.handle_data(re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), token["raw"]))
            case "codespan" | "block_code":
                self._add(token["raw"], masked=True)
            case "softbreak" | "linebreak":
                self._add("\n")
            case "inline_html" | "block_html":
                self._read_html(token["raw"])
            case "footnote_ref":
                self._link(start, self._notes.get(token["raw"], ""))
            case "image":
                pass
            case kind:
                if kind == "list" and len(token["children"]) == 1 and token["bullet"] == "-":
                    self._add("- ")  # Markdown takes an attribution after a hyphen for a list
                for child in token.get("children", []):
                    self._walk(child)
                if kind == "link":
                    self._link(start, token["attrs"]["url"])
                elif kind in _PASSAGES or kind == "table_cell":
                    self._add(" " if kind == "table_cell" else "\n")

    def _read_html(self, markup: str) -> None:
        try:
            self.feed(markup)
            self.close()
        except AssertionError:  # how the standard parser refuses a malformed <![ section
            self.reset()

    def handle_data(self, data: str) -> None:
        self._add(data, masked=self._code_depth > 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._code_depth += tag in _CODE_TAGS
        if tag in ("a", "q", "blockquote"):
            self._open_tags[tag] = self._length, dict(attrs).get("href" if tag == "a" else "cite") or ""
            self._add("" if tag == "a" else "“")
        elif tag in _BREAK_TAGS:
            self._add("\n")

    def handle_endtag(self, tag: str) -> None:
        self._code_depth -= tag in _CODE_TAGS and self._code_depth > 0
        if tag in self._open_tags:
            self._add("" if tag == "a" else "”")
            self._link(*self._open_tags.pop(tag))

    def _add(self, text: str, *, masked: bool = False) -> None:
        self._text.append(text)
        self._prose.append(MASK * len(text) if masked else text)
        self._length += len(text)

    def _link(self, start: int, url: str) -> None:
        if is_web_url(url) and not self._code_depth:
            self._links.append(Link(start, self._length, url))
