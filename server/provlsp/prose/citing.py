"""From a document's blocks to its citations."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal

from provlsp.prose.bibliography import Bibliography
from provlsp.prose.block_quotes import is_credit, quotation_of
from provlsp.prose.blocks import Block, Body, joined
from provlsp.prose.lists import Part, sort_blocks
from provlsp.prose.markers import scan
from provlsp.prose.model import Citation, Marker, Quotation, Source
from provlsp.prose.resolving import Resolver
from provlsp.prose.statements import Passage, Quoted, Statement, Statements, statements_of
from provlsp.prose.words import Words

_NONE, _MARKER, _REMARK = range(3)
_HOME_PAGE = re.compile(r"https?://[^/]+/?")
_INTRODUCES = re.compile(r"[:：]\W*(?:\[\^?\w+\]\W*)*\Z")


class Citing:
    def __init__(
        self, blocks: Sequence[Block], bibliography: Bibliography, numbered: Callable[[], Mapping[str, Source]]
    ) -> None:
        self.citations: list[Citation] = []
        self.uncited: list[Quotation] = []
        self.sources: dict[str, Source] = {}
        parts = list(_with_credits(sort_blocks(blocks)))
        self._resolver = Resolver(parts, bibliography, numbered)
        self.problems = self._resolver.problems
        introducing: tuple[Marker, ...] = ()
        for at, part in enumerate(parts):
            count = len(self.citations)
            if part.role != "definition":
                self._read(at, part, introducing)
            body = part.block.body
            is_open = len(self.citations) > count and at + 1 < len(parts) and parts[at + 1].block.quote
            introducing = self.citations[-1].markers if is_open and body.derive(_introduces, self._end(part)) else ()
        for at, listed in self._resolver.listed.items():
            if at < 0 or parts[at].role != "definition" or parts[at].label.isdigit():
                for source in listed:
                    self.sources.setdefault(source.id, source)

    def _end(self, part: Part) -> int:
        return self.citations[-1].location.end - part.block.base

    def _read(self, at: int, part: Part, introducing: tuple[Marker, ...]) -> None:
        block, resolver = part.block, self._resolver
        file, base, body = block[:3]
        is_text = part.role == "text"
        has_digits = resolver.has_bare_digits and is_text and block.kind != "heading"
        how = (True, block.label if block.kind == "row" else None) if has_digits else ()
        candidates = body.derive(scan, *how).candidates
        is_alone = all(each.kind == "author-year" for each in candidates)
        states, resolved = [], []
        for each in candidates:
            is_own = part.role == "entry" and each.kind != "link"
            sources = None if is_own else resolver.resolve(each, at, block, is_alone and is_text)
            states.append(
                _NONE if sources is None else _REMARK if not sources and resolver.is_remark(each, at) else _MARKER
            )
            if sources is not None and states[-1] == _MARKER:
                resolved.append(sources)
                for source in sources if is_text else ():
                    self.sources.setdefault(source.id, source)
        shape = "listed" if not is_text else "quote" if block.quote else block.kind
        found, is_quote = body.derive(_statements, how, tuple(states), shape, bool(introducing))
        markers = [
            Marker(block.at(span), sources, in_prose)
            for (span, in_prose), sources in zip(found.markers, resolved, strict=True)
        ]
        lent = introducing if is_quote else ()
        for words, written, numbers, quoted, set_aside, context in found.cited:
            own = tuple([markers[number] for number in numbers]) or lent
            self.citations.append(
                Citation(
                    Words(file, base, words),
                    block.at(written),
                    "quote" if is_quote else "note" if not is_text else _KINDS.get(block.kind, "sentence"),
                    own,
                    _sources(own),
                    tuple([_quotation(block, each, markers, lent) for each in quoted]),
                    tuple([Words(file, base, each) for each in set_aside]),
                    context,
                )
            )
        self.uncited += [Quotation(Words(file, base, each.words), each.sure, ()) for each in found.uncited]


_KINDS: dict[str, Literal["row", "heading", "sentence"]] = {"row": "row", "heading": "heading"}


def _statements(
    body: Body, how: tuple[bool, str | None], states: tuple[int, ...], shape: str, is_introduced: bool
) -> tuple[Statements, bool]:
    """The second value says whether they are a block quote's."""
    found = body.derive(scan, *how)
    markers, silent = (
        [c for c, state in zip(found.candidates, states, strict=True) if state == s] for s in (_MARKER, _REMARK)
    )
    passage = Passage(body, found, markers, silent)
    if shape == "quote" and (whole := quotation_of(passage, is_introduced)):
        return whole, True
    result = statements_of(passage, shape in ("row", "heading", "listed"), shape == "listed")
    # A line that is only a link states nothing. Its source is still listed.
    result.cited[:] = [each for each in result.cited if each.quotations or _states_something(passage, each)]
    return result, False


def _states_something(passage: Passage, statement: Statement) -> bool:
    markers = [passage.markers[number] for number in statement.markers]
    if any(marker.kind != "link" for marker in markers):
        return True
    labels = sum(m.end - m.start for n, m in zip(statement.markers, markers, strict=True) if not passage.is_apart(n))
    text = statement.words.text
    return bool(re.search(r"\w", text)) and (len(text) > labels + 1 or text.endswith("."))


def _introduces(body: Body, cited_to: int) -> bool:
    """Whether it ends with a colon, in the sentence that was last cited."""
    return bool(_INTRODUCES.search(body.text[-80:])) and cited_to >= body.written(0, len(body.text.rstrip()))[1]


def _sources(markers: Sequence[Marker]) -> tuple[Source, ...]:
    if len(markers) == 1 and len(markers[0].sources) < 2:
        return markers[0].sources
    once: dict[str, Source] = {}
    for marker in markers:
        for source in marker.sources:
            once.setdefault(source.id, source)
    return tuple(once.values())


def _quotation(block: Block, quoted: Quoted, markers: Sequence[Marker], lent: Sequence[Marker]) -> Quotation:
    own = [markers[number] for number in quoted.markers] + list(lent)
    # The words may be in the source that is missing; and a link to somebody's home page only says who spoke.
    sure = quoted.sure and all(marker.sources for marker in own)
    if sure and all(marker.in_prose and _HOME_PAGE.fullmatch(marker.sources[0].url or "") for marker in own):
        sure = False
    return Quotation(Words(block.file, block.base, quoted.words), sure, _sources(own))


def _with_credits(parts: Sequence[Part]) -> Iterator[Part]:
    """Each block quote as one block, with the credit that follows it. So too a paragraph and its line of sources."""
    held: list[Block] = []
    for _, run in groupby(
        parts, lambda part: part.block.quote if part.role == "text" and part.block.quote else id(part)
    ):
        first, *others = run
        block = first.block
        if held and first.role == "text" and _credits(held[0], block):
            yield Part("text", joined([*held, block]))
            held = []
            continue
        if held:
            yield Part("text", joined(held))
        held = [block, *(part.block for part in others)] if first.role == "text" else []
        if not held:
            yield first
    if held:
        yield Part("text", joined(held))


def _credits(before: Block, block: Block) -> bool:
    if block.quote or block.kind != "paragraph" or block.file is not before.file or block.base < before.base:
        return False
    if before.quote:
        return block.body.derive(is_credit)
    return before.kind in ("paragraph", "item") and block.body.derive(_is_only_markers)


def _is_only_markers(body: Body) -> bool:
    found = body.derive(scan)
    if not found.candidates or len(body.text) > 2000:
        return False
    return not re.search(r"\w", Passage(body, found, found.candidates, ()).prose) and "://" not in body.text
