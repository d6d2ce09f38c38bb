"""Markdown as blocks, with what Pandoc, Quarto, R Markdown and MyST add to it."""

import html
import re
from collections.abc import Hashable
from functools import lru_cache

import pyromark

from provlsp.core.patterns import lazy_regex
from provlsp.core.text import TextFile
from provlsp.prose.blocks import CAPTION, REMEMBERED, Block, Body, Builder, Kind, Mark, with_line_feeds
from provlsp.prose.callouts import as_block_quotes
from provlsp.prose.front_matter import read_front_matter
from provlsp.prose.markdown_inline import Event, Offsets, encoded, inline_body
from provlsp.prose.outline import Named, Outline

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
)
_INLINE = frozenset({"Link", "Image", "Emphasis", "Strong", "Strikethrough", "TableCell"})
# Lines that are no text: a fenced div's edge, a MyST comment or target, a callout's name.
_UNSPOKEN = lazy_regex(r"\n(?::::|% |\([\w:-]+\)=)[^\r\n]*")
_CALLOUT = re.compile(rb"(?i)>\s*\[!(?!(?:quote|cite)\][ \r]*\n)[\w-]+\]")
_DEFINITION = lazy_regex(r"\[([^\]\n]{1,200})\]:\s*<?(?:url:)?((?:https?://|doi:|arxiv:|pmid:|pubmed:)[^\s>]+)")
_INCLUDE = lazy_regex(r"\{\{<\s*include\s+[\"']?([^\"'>\n]{1,500}?)[\"']?\s*>\}\}")
_DIRECTIVE = lazy_regex(r"\{([\w:-]+)\}\s*(.*)")
_CHILD = lazy_regex(r"\{r\b.*\bchild\s*=\s*[\"']([^\"']+)[\"']")
_OPTION_LINES = lazy_regex(r"\s*---\r?\n.*?\n\s*---\r?\n|(?:[ \t]*:[\w-]+:[^\n]*\n)*", re.DOTALL)
_QUOTING = frozenset({"epigraph", "pull-quote", "blockquote", "highlights"})
_SPEAKING = lazy_regex(
    r"admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|(?:list-)?table|figure(?:-md)?"
    r"|margin|sidebar|aside|topic|dropdown|toggle|card|grid(?:-item(?:-card)?)?|tab-(?:set|item)|glossary|div|prf:\w+"
)
_CITES = re.compile(rb"\]\(https?://|\s\[@\w")
_INDENTED_ITEM = re.compile(rb"(?:(?:[-*+]|\d+\.) +)?(\S.*(?:\n[ \t]*+(?!(?:[-*+]|\d+\.) )\S.*)*+)")
_HTML_QUOTE = re.compile(rb"\s*(?:<figure[^>]*>\s*)?<(blockquote|aside)\b", re.IGNORECASE)
_DEEPEST_DIRECTIVE = 8

_bodies: dict[Hashable, Body] = {}


def read_markdown(file: TextFile) -> Outline:
    outline = Outline()
    start = read_front_matter(file, outline)
    _Reader(file, outline, start, len(file.text)).read()
    return outline


class _Reader:
    def __init__(self, file: TextFile, outline: Outline, start: int, end: int, depth: int = 0, quote: int = 0) -> None:
        self._file, self._outline, self._start, self._depth = file, outline, start, depth
        text = _UNSPOKEN.sub(lambda line: "\n".ljust(len(line[0])), "\n" + with_line_feeds(file.text[start:end]))[1:]
        text, callouts = as_block_quotes(text)
        self._callouts = callouts[::-1]
        self._data = encoded(text)
        self._offsets = Offsets(self._data)
        self._reached = 0
        self._kind: Kind = "paragraph"
        self._label = self._head = ""
        self._note: str | None = None
        self._is_indented = False
        self._quotes = [quote]

    def read(self) -> None:
        run: list[Event] = []
        links: list[str] = []
        for each in pyromark.events_with_range(self._data.decode(), options=_OPTIONS):
            event: object = each[0]
            if type(event) is not dict:
                if event != "Rule":
                    run.append(each)
                continue
            tag = event.get("Start") or event.get("End")
            if tag is None:
                run.append(each)
                continue
            name, detail = (tag, None) if type(tag) is str else next(iter(tag.items()))
            if name in _INLINE:
                run.append(each)
                if detail:
                    links.append(detail["dest_url"])
                continue
            start, end = each[1]["start"], each[1]["end"]
            if name == "CodeBlock" and "End" in event:
                self._code(run)
            elif name == "HtmlBlock" and "End" in event:
                self._html(start, end)
            elif run:
                self._leaf(run, links, end if self._kind == "row" else run[-1][1]["end"])
            run, links = [], []
            if "Start" in event:
                self._enter(name, detail, start, end)
            else:
                self._leave(name)
        self._definitions(len(self._data), len(self._data))

    def _enter(self, name: str, detail: object, start: int, end: int) -> None:
        if name == "Heading" and isinstance(detail, dict):
            self._kind, self._label = "heading", detail["level"][1:]
        elif name == "Item":
            number = re.compile(rb"\s*(\d*)").match(self._data, start)
            self._kind, self._label = "item", number[1].decode() if number else ""
        elif name in ("TableHead", "TableRow"):
            self._kind, self._label = "row", self._head if name == "TableRow" else ""
        elif name == "BlockQuote":
            self._quotes.append(0 if _CALLOUT.match(self._data, start) else self._quotes[-1] or self._start + start + 1)
        elif name == "FootnoteDefinition":
            self._note = str(detail)
        elif name == "CodeBlock":
            self._definitions(start, end)
            self._is_indented = detail == "Indented"
            self._label = detail["Fenced"] if isinstance(detail, dict) else ""

    def _leave(self, name: str) -> None:
        last = self._outline.parts[-1] if self._outline.parts else None
        if name == "BlockQuote" and len(self._quotes) > 1:
            self._quotes.pop()
        elif name == "FootnoteDefinition":
            self._note = None
        elif name == "TableHead" and isinstance(last, Block):
            self._head = last.body.text
        self._kind, self._label = "paragraph", ""

    def _leaf(self, run: list[Event], links: list[str], end: int) -> None:
        start = run[0][1]["start"]
        self._definitions(start, end)
        data = self._data[start:end]
        key = (data, self._kind, *links)
        if (body := _bodies.get(key)) is None:
            if len(_bodies) > 4 * REMEMBERED:
                _bodies.clear()
            body = _bodies[key] = inline_body(data, start, run)
        self._add(start, body)
        if data.startswith(b"{{<"):
            for found in _INCLUDE.finditer(data.decode()):
                base = self._start + self._offsets(start)
                self._outline.parts.append(Named(found[1], self._file.at(base + found.start(), base + found.end())))

    def _add(self, start: int, body: Body) -> None:
        kind, label = (self._kind, self._label) if self._note is None else ("note", self._note)
        if body.text:
            at = self._offsets(start)
            quote = self._callout_at(at) or self._quotes[-1]
            self._outline.parts.append(Block(self._file, self._start + at, body, kind, label, quote))
        self._kind, self._label = "paragraph", ""

    def _callout_at(self, at: int) -> int:
        """The number of its block quote, or 0 outside one. Its title goes before its first block."""
        callouts = self._callouts
        while callouts and callouts[-1].end <= at:
            callouts.pop()
        if not callouts or at < (callout := callouts[-1]).start:
            return 0
        if callout.title and (title := _html_body(encoded(callout.title))).text:
            self._outline.parts.append(Block(self._file, self._start + callout.title_start, title, label=CAPTION))
            callouts[-1] = callout._replace(title="")
        return self._start + callout.start + 1

    def _definitions(self, start: int, end: int) -> None:
        """The parser gives no event for link definitions, so they are sought in what lies before this block."""
        if self._data.find(b"]:", self._reached, start) >= 0:
            base = self._start + self._offsets(self._reached)
            for found in _DEFINITION.finditer(self._data[self._reached : start].decode()):
                body = _definition(found[2])
                self._outline.parts.append(Block(self._file, base + found.start(2), body, "definition", found[1]))
        self._reached = max(self._reached, end)

    def _html(self, start: int, end: int) -> None:
        self._definitions(start, end)
        data = self._data[start:end]
        if _HTML_QUOTE.match(data):
            self._quotes.append(self._start + start + 1)
        self._add(start, _html_body(data))
        if len(self._quotes) > 1 and re.search(rb"(?i)</(?:blockquote|aside)>", data):
            self._quotes.pop()

    def _indented(self, start: int, end: int) -> None:
        """Text with links that is indented as code is: MkDocs' notes, and lists set too far in."""
        if _CITES.search(self._data, start, end):
            for each in _INDENTED_ITEM.finditer(self._data, start, end):
                self._add(each.start(1), _html_body(each[1]))

    def _code(self, lines: list[Event]) -> None:
        """Code is passed over, but MyST writes its notes and tables in the same fences."""
        directive, child = _DIRECTIVE.match(self._label), _CHILD.match(self._label)
        end = self._start + self._offsets(lines[-1][1]["end"] if lines else self._reached)
        if child or (directive and directive[1] == "include"):
            name = child[1] if child else directive[2].strip() if directive else ""
            at = max(self._file.text.rfind(name, 0, end), 0)
            self._outline.parts.append(Named(name, self._file.at(at, at + len(name))))
        elif lines and self._is_indented:
            self._indented(lines[0][1]["start"], lines[-1][1]["end"])
        elif directive and lines and self._depth < _DEEPEST_DIRECTIVE:
            quotes = directive[1] in _QUOTING
            if quotes or _SPEAKING.fullmatch(directive[1]):
                start = self._start + self._offsets(lines[0][1]["start"])
                options = _OPTION_LINES.match(with_line_feeds(self._file.text[start:end]))
                start += options.end() if options else 0
                _Reader(self._file, self._outline, start, end, self._depth + 1, start + 1 if quotes else 0).read()


@lru_cache(REMEMBERED)
def _definition(written: str) -> Body:
    builder = Builder()
    builder.add(written, 0)
    url = re.sub(r"\\(?=[^\w\s]|_)|&amp;", lambda found: html.unescape(found[0].strip("\\")), written)
    builder.marks.append(Mark("link", 0, len(written), url, (0, len(written))))
    return builder.body()


@lru_cache(REMEMBERED)
def _html_body(data: bytes) -> Body:
    """Read as a paragraph, since writers put Markdown's links inside HTML."""
    text = re.sub(r"<!--.*?(?:-->|\Z)", lambda comment: " " * len(comment[0]), data.decode(), flags=re.DOTALL)
    line = text.replace("\r", " ").replace("\n", "\t")
    events: list[Event] = list(pyromark.events_with_range(f"<b><b>{line}<b>"))
    return inline_body(text.encode(), 6, events[3:-2])
