"""Keeping users' text as text in a terminal and in Markdown."""

import re

# Controls, line separators, bidirectional overrides (which reorder the rest of a line) and unencodable surrogates.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def for_terminal(text: str) -> str:
    """One line with no control sequence in it."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda found: " " if found[0] in "\t\r\n" else ascii(found[0])[1:-1], text)


def for_markdown(text: str) -> str:
    """One line that renders as typed, in a paragraph, a quotation or a table cell."""
    line = re.sub(r"[\\`*_\[\]<>|&~$!#]", r"\\\g<0>", for_terminal(text).strip())
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", line)


def is_web_url(url: str) -> bool:
    """Whether a URL may be made a link."""
    return re.fullmatch(r"(?i)https?://[^\s/?#\x00-\x1f][^\s\x00-\x1f]*", url) is not None


def markdown_link(url: str) -> str:
    """A link for http and https, and plain text for anything else."""
    if not is_web_url(url):
        return for_markdown(url)
    target = re.sub(r"[()<>\\|`]", lambda found: f"%{ord(found[0]):02X}", for_terminal(url))
    return f"[{for_markdown(url)}]({target})"
