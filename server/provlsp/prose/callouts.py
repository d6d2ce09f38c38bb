"""Quotations set as callouts: MkDocs' `!!! quote "Title"`, and Obsidian's `> [!quote] Title`."""

import re
from typing import NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.prose.block_quotes import CREDIT

_CALLOUT = lazy_regex(
    r"(?mi)^(?P<head>(?:!!!|\?\?\?\+?) ?(?:quote|cite)\b[ \w]*+(?:\"(?P<title>[^\r\n]*)\")?)[ \t]*\r?$"
    r"(?P<indented>(?:(?:\n[ \t\r]*+$)*+\n(?: {4}|\t).*)++)"
    # Before a credit, the first line is itself the quotation.
    rf"|^> ?(?P<line>\[!(?:quote|cite)\][+-]?[ \t]*+(?P<rest>[^\r\n]*+))\r?(?=(?:\n>[ \t\r]*+)++(?!{CREDIT})\S)"
    r"(?:\n>.*)++"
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
        body = re.sub(r"\n[ \t]", "\n>", body) if found["head"] else body
        return text[found.start() : found.start(head)] + " " * len(found[head]) + body

    has_any = "!!!" in text or "???" in text or "[!" in text
    return _CALLOUT.sub(rewritten, text) if has_any else text, callouts
