"""Telling that a page announces its own retraction, and not another's."""

import re

from provlsp.core.wording import clipped

_LABEL = re.compile(
    r"(?i:(?:retracted|withdrawn)(?: (?:article|paper|chapter))?\s*:|[\[(](?:retracted"
    r"|withdrawn)(?: article)?[\])])\s*\S"
    r"|RETRACTED\b|.*\S (?i:[\[(]retracted(?: article)?[\])])$"
)
_SENTENCE = re.compile(
    r"(?i)[^\w\"“‘'«„]*(?:(?:editor'?’?s'? note|note|notice|update|retraction|retracted)\b[^:\n]{0,30}[:.]\s*)?"
    r"(?:this (?:article|paper|study|preprint|manuscript|publication|chapter|story|report|work) "
    r"(?:has (?:since )?been|was|is) (?:retracted|withdrawn)\b(?! (?:in part|and (?:then |later )?re))"
    r"|the (?:editors?|publishers?|authors?|editor-in-chief)\b[^.\n]{0,40} (?:has|have) retracted this (?:article"
    r"|paper))"
)
# A notice is a standing work of its own, and speaks of the other as "this article".
_NOTICE = re.compile(r"(?i)\W*(?:retraction|notice of retraction|statement of retraction|withdrawal notice)\b")
_PARAGRAPH = 250
_PARAGRAPHS_ABOVE = 2


def announced_retraction(title: str | None, text: str) -> str | None:
    """The page's own words: its title, the title with a label, or a line that stands above its body."""
    title = title or ""
    if _LABEL.match(title):
        return clipped(title, 150)
    if _NOTICE.match(title) or not re.search(r"(?i)retracted|withdrawn", text):
        return None
    paragraphs = 0
    for line in map(str.strip, text.splitlines()):
        if _SENTENCE.match(line) or (len(line) < 400 and _LABEL.match(line) and _is_title(line, title)):
            return clipped(" ".join(filter(str.isprintable, line.split())), 150)
        paragraphs += len(line) > _PARAGRAPH
        if paragraphs > _PARAGRAPHS_ABOVE:
            break
    return None


def _is_title(line: str, title: str) -> bool:
    """A journal's list of contents has such labels too."""
    own = re.split(r" [-|–—·] ", title)[0].casefold()
    rest = re.sub(r"(?i)\W*(?:retracted|withdrawn)(?: (?:article|paper|chapter))?\W*", "", line).casefold()
    return len(own) > 8 and rest[:60] == own[:60]
