"""`refs.draft_markdown` and `refs.draft_citations`, on the reader of `prose`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from provlsp.core.escape import is_web_url
from provlsp.core.files import Files
from provlsp.core.text import TextFile
from provlsp.prose.addresses import address_of, doi_in, written_addresses
from provlsp.prose.bibliography import Bibliography
from provlsp.prose.blocks import BREAK, CELL, MASK, Block, Builder, Mark, joined
from provlsp.prose.citing import Citing
from provlsp.prose.gathering import Gathering
from provlsp.prose.markdown import read_markdown
from provlsp.prose.markers import scan
from provlsp.refs.actions.drafting import linked_quotations


class Link(NamedTuple):
    start: int
    end: int
    url: str


class Quotation(NamedTuple):
    text: str
    url: str | None


@dataclass
class Passage:
    text: str = ""
    prose: str = ""
    links: list[Link] = field(default_factory=list)
    is_block_quote: bool = False


def read_passages(markdown: str) -> list[Passage]:
    blocks = [each for each in read_markdown(TextFile("", markdown)).parts if isinstance(each, Block)]
    notes = {each.label: _passage(each, {}).links for each in blocks if each.kind == "note"}
    runs = groupby((each for each in blocks if each.kind != "definition"), lambda each: each.quote or id(each))
    return [_passage(joined(list(run)), notes) for _, run in runs]


def _passage(block: Block, notes: dict[str, list[Link]]) -> Passage:
    text = block.body.text
    prose, gone, links = list(text), set[int](), []
    code = [(mark.start, mark.end) for mark in block.body.marks if mark.kind == "code"]
    for start, end in [*code, *(span for span in written_addresses(text) if is_web_url(text[slice(*span)]))]:
        prose[start:end] = MASK * (end - start)
    for each in block.body.derive(scan).candidates:
        if each.kind == "note" and each.names[0] in notes:
            gone.update(range(each.start, each.end))
            links += [Link(each.start, each.start, link.url) for link in notes[each.names[0]][:1]]
        elif each.kind == "link" and is_web_url(each.names[0]):
            links.append(Link(each.start, each.end, each.names[0]))
    for spare in (BREAK, *([CELL] if block.kind == "row" else [])):
        gone.update(at for found in re.finditer(re.escape(spare), text) for at in range(found.start() + 1, found.end()))
    kept = [at for at in range(len(text)) if at not in gone]
    links = [Link(bisect_left(kept, start), bisect_left(kept, end), url) for start, end, url in links]
    return Passage("".join(text[at] for at in kept), "".join(prose[at] for at in kept), links, bool(block.quote))


def find_dois(passage: Passage) -> Iterator[str]:
    written = [Link(start, end, passage.prose[start:end]) for start, end in written_addresses(passage.prose)]
    by_end = {link.end: link for link in (*written, *(link for link in passage.links if doi_in(link.url)))}
    for link in sorted(by_end.values()):
        if (address := address_of(link.url)) and address.doi:
            yield address.doi


def find_quotations(passages: Sequence[Passage]) -> Iterator[Quotation]:
    file, blocks, base = TextFile("", "\n".join(passage.text for passage in passages)), [], 0
    for passage in passages:
        builder, at = Builder(), 0
        for start, end, url in sorted(passage.links):
            builder.add(passage.text[at:start], at)
            builder.add(label := passage.text[start:end] or MASK, start, end)
            builder.marks.append(Mark("link", builder.length - len(label), builder.length, url))
            at = end
        builder.add(passage.text[at:], at)
        body = builder.body()
        for found in re.finditer(f"{MASK}+", passage.prose):
            builder.marks.append(
                Mark("code", bisect_right(body.ends, found.start()), bisect_left(body.starts, found.end()))
            )
        blocks.append(Block(file, base, builder.body(), quote=base + 1 if passage.is_block_quote else 0))
        base += len(passage.text) + 1
    citing = Citing(blocks, Bibliography(Gathering(Files(), ""), (), {}), dict)
    for _, text, link in linked_quotations(citing.citations, citing.uncited):
        yield Quotation(text, link)
