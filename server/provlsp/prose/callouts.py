"""Callouts as plain Markdown: MkDocs' `!!! quote "Title"`, notes and tabs, and Obsidian's `> [!quote] Title`."""

import re
from typing import NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.prose.credit_lines import CREDIT

_CALLOUT = lazy_regex(
    r"(?mi)^(?P<indent>[ \t]*+)"
    r"(?P<head>(?:!!!|\?\?\?\+?) ?(?:quote|cite)\b[ \w]*+(?:\"(?P<title>[^\r\n]*)\")?)[ \t]*\r?$"
    r"(?P<indented>(?:(?:\n[ \t\r]*+$)*+\n(?P=indent)(?: {4}|\t).*)++)"
    # Before a credit, the first line is itself the quotation.
    r"|^(?P<depth>(?:> ?){0,8}>) ?(?P<line>\[!(?:quote|cite)\][+-]?[ \t]*+(?P<rest>[^\r\n]*+))\r?"
    rf"(?=(?:\n(?P=depth)[ \t\r]*+)++(?!{CREDIT})\S)(?:\n(?P=depth).*)++"
)
_NOTE_OR_TAB = lazy_regex(
    r'(?m)^([ \t]*+)((?:!!!|\?\?\?\+?) \w[ \w-]{2,}+(?:"[^\r\n]*")?|=== "[^\r\n]+")(?=[ \t]*\r?$)'
)


class Callout(NamedTuple):
    start: int
    end: int
    title: str
    title_start: int


def as_block_quotes(text: str) -> tuple[str, list[Callout]]:
    """The text with each as plain block quotes, less its first line. No offset changes."""
    callouts: list[Callout] = []

    def rewritten(found: re.Match[str]) -> str:
        head, title = ("head", "title") if found["head"] else ("line", "rest")
        callouts.append(Callout(*found.span(), found[title] or "", found.start(title)))
        body = text[found.end(head) : found.end()]
        body = re.sub(rf"(?<=\n{found['indent']})[ \t]", ">", body) if found["head"] else body
        return text[found.start() : found.start(head)] + " " * len(found[head]) + body

    has_indented = "!!!" in text or "???" in text or '=== "' in text
    text = _CALLOUT.sub(rewritten, text) if has_indented or "[!" in text else text
    return _NOTE_OR_TAB.sub(_as_item, text) if has_indented else text, callouts


def _as_item(found: re.Match[str]) -> str:
    """A list's item holds what is indented under it, which would else be code. A title stays only if it may cite."""
    indent, head = found.groups()
    lead, _, title = head.removesuffix('"').partition('"')
    item = "-   <b>".ljust(len(lead) + 1) + title if "[" in title and len(lead) > 6 else "-   ***"
    return indent + item.ljust(len(head))
