"""Telling a document's lists of sources from its text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.prose.blocks import MASK, Block, Body, joined
from provlsp.prose.markers import scan
from provlsp.prose.typed import parse_typed

Role = Literal["text", "entry", "note", "definition"]

_LIST_NAME = (
    r"(?:sources?|references?|citations?|bibliograph(?:y|ie)|works? (?:cited|consulted)"
    r"|literature(?: cited)?|(?:end|foot)notes"
    r"|further reading|links|urls|quellen(?:verzeichnis|angaben)?|literatur(?:verzeichnis)?|referenzen|références"
    r"|referencias|referências|fuentes|fontes|fonti|bibliograf[ií]a|obras citadas|bronnen"
    r"|geciteerd werk|źródła|kaynakça"
    r"|источники|(?:список )?литератур[аы]|参考文献|参考资料|參考資料|參考文獻"
    r"|参考来源|参考|引用文献|引用的著作|引用|来源|资料来源|出典"
    r"|참고 ?(?:문헌|자료)|출처)"
)
_QUALIFIER = (
    r"(?:key|main|primary|secondary|selected|additional|other|all|cited|used|consulted|list(?: of)?|data|web|official"
    r"|notes|and|&|citées|citadas|citati)"
)
_LIST_HEADING = lazy_regex(
    rf"(?i)[\W\d]*(?:(?:appendix \w|[IVX]+)\W+)?(?:{_QUALIFIER}\s){{0,3}}{_LIST_NAME}"
    rf"(?:[\s/]+(?:{_QUALIFIER}|{_LIST_NAME})){{0,3}}(?:\s?\([^()]*\))?\W*"
)
_NUMBERED = lazy_regex(
    r"^[ \t]*(?:[\[【](?:(?i:source|ref) )?(\d{1,4})[\]】][:.]?|(\d{1,4})[.)](?=\s))[ \t]*", re.MULTILINE
)
_RUN_ON = lazy_regex(r"(?<=\s)\[(\d{1,4})\]:?[ \t]+")
_GOES_ON = lazy_regex(r"[a-z]+ [a-z]")
# A year in brackets, or a short line that ends as an entry without a title does.
_ENTRY_SIGN = lazy_regex(
    r"\(\d{4}\w?\)|\A.{1,120}(?: \d+(?:\(\d+\))?(?:, |: ?)[A-Z]?\d+(?:[–-]+\d+)?"
    r"|[,.] (?i:(?:personal|private) \w+|unpublished(?: \w+)?|in press|in preparation))\.?\s*\Z"
)
_LINE = lazy_regex(r"[^\n]+")


class Part(NamedTuple):
    role: Role
    block: Block
    #: An entry's number or key, or a note's label.
    label: str = ""


def sort_blocks(blocks: Sequence[Block]) -> list[Part]:
    parts: list[Part] = []
    level = 0  # of the heading that opened a list; 9 for a line that only looks like a heading
    for block in _with_whole_notes(blocks):
        body = block.body
        if block.kind in ("note", "definition"):
            parts.append(Part("note" if block.kind == "note" else "definition", block, block.label))
        elif block.kind == "entry":
            parts.append(Part("entry", block, block.label))
        elif block.kind == "heading":
            own = int(block.label or 1)
            level = own if body.derive(_opens_a_list) else level if own > level else 0
            parts.append(Part("text", block))
        elif block.kind == "row":
            number = re.match(r"\[?(\d{1,4})\]? \| ", body.text) if level else None
            is_entry = level and _has_address(body)
            parts.append(Part("entry", block, number[1] if number else "") if is_entry else Part("text", block))
        else:
            opens = body.derive(_opens_a_list) and (block.kind == "paragraph" or body.text.rstrip().endswith(":"))
            level = level or (9 if opens else 0)
            lines = body.derive(_after_heading) if opens else body.derive(_entries, bool(level), block.kind == "item")
            if level == 9 and not opens and not any(label is not None for label, _ in lines):
                level = 0
            if level and parts and _describes(parts[-1], block):
                parts.append(Part("text", block))
                continue
            for label, line in lines:
                part = block if line is body else block._replace(body=line)
                parts.append(Part("text", part) if label is None else Part("entry", part, label or block.label))
    return _with_unnamed_list(list(_with_whole_entries(parts)))


def _describes(last: Part, block: Block) -> bool:
    """An item under a source that has its address says something of it, and is no further source."""
    if block.kind != "item" or last.block.kind != "item" or block.body.derive(_is_reference):
        return False
    if last.role == "entry":
        return _indent(block) > _indent(last.block) and last.block.body.derive(_has_address)
    return 0 < _indent(last.block) <= _indent(block) and not _NUMBERED.match(block.body.text)


def _indent(block: Block) -> int:
    line = block.file.text[max(block.base - 40, 0) : block.base].rpartition("\n")[2]
    return len(line) - len(line.lstrip())


def _with_whole_entries(parts: list[Part]) -> Iterator[Part]:
    """A numbered entry may have its address in the paragraph or the item under it."""
    held: list[Part] = []
    for part in parts:
        goes_on = held and part.role == "entry" and not part.label and part.block.file is held[0].block.file
        if goes_on and len(held) < 8:
            held.append(part)
            if part.block.body.derive(_has_address):
                yield held[0]._replace(block=joined([each.block for each in held]))
                held = []
            continue
        yield from held
        is_open = part.role == "entry" and part.label.isdigit() and not part.block.body.derive(_has_address)
        held = [part] if is_open else []
        if not is_open:
            yield part
    yield from held


def _with_whole_notes(blocks: Sequence[Block]) -> Iterator[Block]:
    for label, run in groupby(blocks, lambda block: (block.label, block.file) if block.kind == "note" else None):
        if label:
            yield joined(list(run))
        else:
            yield from run


def _opens_a_list(body: Body) -> bool:
    first = body.text.lstrip().partition("\n")[0]
    return len(first) < 80 and bool(_LIST_HEADING.fullmatch(first))


def _has_address(body: Body) -> bool:
    return any(each.kind == "link" for each in body.derive(scan).candidates)


def _after_heading(body: Body) -> list[tuple[str | None, Body]]:
    rest = body.text.lstrip().partition("\n")[2].lstrip()
    start = len(body.text) - len(rest)
    return [(None, body.part(0, start)), *(_entries(body.part(start, len(body.text)), True, False) if rest else [])]


def _entries(body: Body, in_list: bool, is_item: bool) -> list[tuple[str | None, Body]]:
    """The block's entries, each with its number if it has one. None stands beside what is no entry."""
    text = body.text
    numbers = [
        found for found in _NUMBERED.finditer(text) if in_list or (found[1] and not _GOES_ON.match(text, found.end()))
    ]
    if len(numbers) == 1 and numbers[0][1] and numbers[0].start() == 0:
        following = list(_RUN_ON.finditer(text, numbers[0].end()))
        if all(int(each[1]) == int(numbers[0][1]) + step for step, each in enumerate(following, 1)):
            numbers += following
    if numbers:
        ends = [*(found.start() for found in numbers[1:]), len(text)]
        lines = [
            (str(int(each[each.lastindex or 0])), body.part(each.end(), end))
            for each, end in zip(numbers, ends, strict=True)
        ]
        if in_list or 2 * sum(_is_reference(line) for _, line in lines) > len(lines):
            lead = [(None, body.part(0, numbers[0].start()))] if numbers[0].start() else []
            return [*lead, *lines]
    if not in_list:
        return [(None, body)]
    if not is_item and "\n" in text:
        starts = [found.start() for found in _LINE.finditer(text)]
        rows = [body.part(start, end) for start, end in pairwise([*starts, len(text)])]
        if all(_has_address(row) for row in rows):
            return [("", row) for row in rows]
        opening = [
            start for start, row in zip(starts, rows, strict=True) if start == starts[0] or row.derive(parse_typed)
        ]
        if len(opening) > 1:
            return [("", body.part(start, end)) for start, end in pairwise([*opening, len(text)])]
    is_cited = any(
        each.kind not in ("link", "author-year") and not each.doubtful for each in body.derive(scan).candidates
    )
    is_entry = _is_reference(body) or (is_item and not text.rstrip().endswith(":")) or _ENTRY_SIGN.search(text)
    return [("" if is_entry and not is_cited and not _reads_as_prose(body, is_item) else None, body)]


def _reads_as_prose(body: Body, is_item: bool) -> bool:
    """A section on sources may discuss them, with links in its sentences or in brackets after them."""
    prose = body.derive(scan).prose
    for mark in (mark for mark in body.marks if mark.kind == "link" and prose[mark.start] != MASK):
        before, after = prose[max(mark.start - 80, 0) : mark.start], prose[mark.end : mark.end + 8]
        if re.search(r"(?: [a-z\d][\w%,]*){3} \(\Z", before) and after.startswith(")."):
            return True
        if not is_item and re.search(r"\b[a-z]+ \Z", before) and re.match(r",? [a-z]", after):
            return True
    return False


def _is_reference(body: Body) -> bool:
    return _has_address(body) or body.derive(parse_typed) is not None


def _with_unnamed_list(parts: list[Part]) -> list[Part]:
    """Where numbers are cited and no list was named, the last ordered list of references is theirs."""
    if any(part.role != "text" and part.label.isdigit() for part in parts):
        return parts
    items = [number for number, part in enumerate(parts) if part.block.kind == "item" and part.block.label]
    first = next((at for at in reversed(range(len(items))) if parts[items[at]].block.label == "1"), None)
    last = items[first:] if first is not None else []
    if not last or sum(parts[number].block.body.derive(_is_reference) for number in last) < 0.8 * len(last):
        return parts
    cited = (each for part in parts[: last[0]] for each in part.block.body.derive(scan, True).candidates)
    if any(each.kind in ("raised", "number") or (each.kind == "digits" and not each.doubtful) for each in cited):
        for number in last:
            parts[number] = Part("entry", parts[number].block, parts[number].block.label)
    return parts
