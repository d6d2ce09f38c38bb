"""Plain text as blocks: paragraphs between blank lines, and the items of lists."""

import re

from provlsp.core.text import TextFile, split_lines
from provlsp.prose.blocks import Block, Kind, plain_body
from provlsp.prose.outline import Outline

_LEAD = re.compile(r"[ \t]*(?:(#{1,6})[ \t]+|(\d{1,3})[.)][ \t]+|([-*•–])[ \t]+|\[\^([^\]\s]+)\]:[ \t]*|(>)[ \t>]*)?")
_RULE = re.compile(r"\s*(?:[-=*_~]{3,}\s*)?")
#: A line longer than this was not wrapped by hand, so its end is a paragraph's.
_WIDEST = 120


def read_plain(file: TextFile) -> Outline:
    outline = Outline()
    opened: tuple[int, Kind, str, int] | None = None
    at = end = quote = 0
    is_ended = False
    for line in [*split_lines(file.text), ""]:
        lead = _LEAD.match(line)
        assert lead
        is_blank = _RULE.fullmatch(line)
        if opened and (is_blank or lead.lastindex or is_ended):
            outline.parts.append(Block(file, opened[0], plain_body(file.text[opened[0] : end]), *opened[1:]))
            opened = None
        quote = (quote or at + 1) if lead[5] else 0
        if not opened and not is_blank and line[lead.end() :].strip():
            kind: Kind = "heading" if lead[1] else "item" if lead[2] or lead[3] else "note" if lead[4] else "paragraph"
            opened = at + lead.end(), kind, str(len(lead[1])) if lead[1] else lead[2] or lead[4] or "", quote
        is_ended = bool(lead[1]) or len(line) > _WIDEST
        end, at = at + len(line.rstrip()), at + len(line)
    return outline
