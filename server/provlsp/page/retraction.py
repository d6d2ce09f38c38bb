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
    r"(?:a retraction (?:note )?(?:to|of|for) this (?:article|paper|chapter) (?:was|has been) published"
    r"|we(?: have|['’]ve)? retracted this (?:article|paper|story|report)"
    r"|dieser (?:artikel|beitrag) wurde zurückgezogen|cet article a été rétracté|este artículo ha sido retractado"
    r"|este artigo foi retratado|questo articolo è stato ritrattato|(?:эта )?статья (?:отозвана|ретрагирована)"
    r"|this (?:article|paper|study|preprint|manuscript|publication|chapter|story|report|work) "
    r"(?:has (?:since )?been|was|is) (?:retracted|withdrawn)\b(?! (?:in part|and (?:then |later )?re))"
    r"|the (?:editors?|publishers?|authors?|editor-in-chief)\b[^.\n]{0,40} (?:has|have) retracted this (?:article"
    r"|paper))"
)
# A notice is a standing work of its own, and speaks of the other as "this article".
_NOTICE = re.compile(r"(?i)\W*(?:retraction|notice of retraction|statement of retraction|withdrawal notice)\b")
_BADGE = re.compile(r"(?i)\W*(?:retracted|withdrawn)(?: (?:article|paper|chapter|publication))?\W*")
_STAMP = re.compile(r"(?m)^[^\w\n]{0,9}(RETRACTED(?: (?:ARTICLE|PAPER|CHAPTER|MANUSCRIPT))?)[^\w\n]{0,9}$")
_LINES_TO_TITLE = 2
# Sought one by one in lower case: a pattern takes several times as long over a long page.
_HINTS = ("retrac", "retrat", "rétrac", "ritrat", "withdrawn", "zurückgezogen", "отозвана", "ретрагирована")
_PARAGRAPH = 250
_PARAGRAPHS_ABOVE = 2


def announced_retraction(title: str | None, text: str) -> str | None:
    """The page's own words: its title, the title with a label, or a line that stands above its body."""
    title = title or ""
    if _LABEL.match(title):
        return clipped(title, 150)
    if _NOTICE.match(title) or not any(map(text.lower().__contains__, _HINTS)):
        return None
    paragraphs, lines = 0, [line for line in map(str.strip, text.splitlines()) if line]
    for at, line in enumerate(lines):
        around = lines[max(at - 1, 0) : at + _LINES_TO_TITLE + 1] if _BADGE.fullmatch(line) else ()
        is_labelled = len(line) < 400 and _LABEL.match(line) and _is_title(line, title)
        if _SENTENCE.match(line) or is_labelled or any(_is_title(each, title) for each in around):
            return clipped(" ".join(filter(str.isprintable, line.split())), 150)
        paragraphs += len(line) > _PARAGRAPH
        if paragraphs > _PARAGRAPHS_ABOVE:
            break
    return None


def stamped_retraction(text: str) -> str | None:
    """Publishers stamp a retracted paper's PDF across each page. On one page of many, the word may head a table."""
    pages = text.split("\f")
    stamps = [found[1] for page in pages if "RETRACTED" in page and (found := _STAMP.search(page))]
    return stamps[0] if 2 * len(stamps) > len(pages) else None


def _is_title(line: str, title: str) -> bool:
    """A journal's list of contents has such labels too."""
    own = re.split(r" [-|–—·] ", title)[0].casefold()
    rest = re.sub(r"(?i)\W*(?:retracted|withdrawn)(?: (?:article|paper|chapter))?\W*", "", line).casefold()
    return len(own) > 8 and rest[:60] == own[:60]
