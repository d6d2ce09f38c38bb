"""From a document's blocks to its citations."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Literal

from provlsp.core.patterns import lazy_regex
from provlsp.prose.bibliography import Bibliography
from provlsp.prose.block_quotes import may_quote, quotation_of
from provlsp.prose.blocks import CAPTION, Block, Body
from provlsp.prose.credits import with_credits
from provlsp.prose.lists import Role, sort_blocks
from provlsp.prose.markers import Candidate, scan
from provlsp.prose.model import Citation, Marker, Quotation, Source, Unclear
from provlsp.prose.note_quotes import as_quotation, quotes_in_notes
from provlsp.prose.quote_marks import quoted_spans
from provlsp.prose.resolving import Resolver, Sources
from provlsp.prose.sentences import ASIDE
from provlsp.prose.statements import Passage, Quoted, Statement, Statements, statements_of
from provlsp.prose.strays import Strays, runs_on
from provlsp.prose.unclear import is_all_italics, unclear_in
from provlsp.prose.words import Spelling, Words

_NONE, _MARKER, _SILENT = range(3)
_HOME_PAGE = lazy_regex(r"https?://[^/]+/?")
_INTRODUCES = lazy_regex(r"[:：]\W*(?:\[\^?\w+\]\W*)*\Z")
_LEADS_ON = lazy_regex(r"[:：,]\W*(?:\[\^?\w+\]\W*)*\Z")
_CODE = lazy_regex(r"```(?!\{)|~~~|\\end\{(?:[Vv]erbatim|lstlisting|minted)")
_KINDS: dict[str, Literal["row", "heading", "sentence"]] = {"row": "row", "heading": "heading"}


class Citing:
    def __init__(
        self, blocks: Sequence[Block], bibliography: Bibliography, numbered: Callable[[], Mapping[str, Source]]
    ) -> None:
        self.citations: list[Citation] = []
        self.uncited: list[Quotation] = []
        self.sources: dict[str, Source] = {}
        self.strays = Strays()
        self.unclear: list[tuple[Unclear, Words]] = []
        in_notes = quotes_in_notes(blocks)
        parts = list(with_credits(sort_blocks(blocks)))
        resolver = self._resolver = Resolver(parts, bibliography, numbered)
        self.problems = resolver.problems
        introducing: tuple[Marker, ...] = ()
        self._leading: tuple[Marker, ...] = ()
        for at, (role, block, _) in enumerate(parts):
            count, loose = len(self.citations), len(self.uncited)
            if left_open := role == "text" and at + 1 < len(parts) and runs_on(block, parts[at + 1].block):
                self._stray(at, block, left_open)
            markers: list[Marker] = []
            if role in ("text", "note") or (role == "entry" and block.body.derive(_has_quotation_marks)):
                markers = self._read(at, role, block, introducing)
            if left_open and not markers:
                self.unclear.append(("unpaired", Words(block.file, block.base, left_open)))
            elif self._leading and role == "text" and not block.quote and block.body.derive(is_all_italics):
                self.unclear.append(("italics", block.words))
            if role == "note" and (quotes := in_notes.get((block.file.path, block.base))):
                read = chain(self.uncited[loose:], *(each.quotations for each in self.citations[count:]))
                self._read_in_note(at, quotes, tuple(markers), {each.location.start for each in read})
            if block.label == CAPTION:
                introducing = tuple(markers) or introducing
                continue
            introducing = ()
            if block.kind != "item" or block.body.derive(_leads_on):
                cites = role == "text" and len(self.citations) > count and block.body.derive(_leads_on)
                self._leading = self.citations[-1].markers if cites else ()
            if at + 1 == len(parts) or _has_code_between(block, parts[at + 1].block):
                self._leading = ()
            elif len(self.citations) > count and (parts[at + 1].block.quote or parts[at + 1].block.label == CAPTION):
                last = self.citations[-1]
                introducing = last.markers if _introduces(block.body, last.location.end - block.base) else ()
        for at, listed in resolver.listed.items():
            # A definition that no link uses shows nowhere, or is an image's.
            if at < 0 or parts[at].role != "definition" or parts[at].label.isdigit():
                self.count(listed)
        self.count(resolver.missing)

    def count(self, sources: Iterable[Source]) -> None:
        for source in sources:
            self.sources.setdefault(source.id, source)

    def _resolve(
        self, at: int, role: Role, block: Block, candidates: Sequence[Candidate]
    ) -> tuple[tuple[int, ...], list[tuple[Sources, bool]]]:
        """What each candidate turns out to be; and for each marker, its sources and whether they are all."""
        resolver = self._resolver
        is_alone = role == "text" and all(each.kind == "author-year" for each in candidates)
        states, resolved = [], []
        for each in candidates:
            known = len(self.problems)
            sources = None if role == "entry" and each.kind != "link" else resolver.resolve(each, at, block, is_alone)
            if sources is None:
                # An author and a year beside the real marker: the year is no figure of the statement.
                states.append(_SILENT if each.kind == "author-year" and not (each.doubtful or block.quote) else _NONE)
            elif not sources and resolver.is_remark(each, at):
                states.append(_SILENT)
            else:
                states.append(_MARKER)
                resolved.append((sources, len(self.problems) == known))
                self.count(sources if role == "text" else ())
        return tuple(states), resolved

    def _read(self, at: int, role: Role, block: Block, introducing: tuple[Marker, ...]) -> list[Marker]:
        file, base, body = block[:3]
        has_digits = self._resolver.has_bare_digits and role == "text" and block.kind != "heading"
        how = ((True, block.label) if block.kind == "row" else (True,)) if has_digits else ()
        states, resolved = self._resolve(at, role, block, body.derive(scan, *how).candidates)
        shape = "listed" if role != "text" else "quote" if block.quote else block.kind
        found, is_quote = body.derive(_statements, how, states, shape, bool(introducing))
        markers = [
            Marker(block.at(span), sources, in_prose, is_resolved)
            for (span, in_prose), (sources, is_resolved) in zip(found.markers, resolved, strict=True)
        ]
        lent = introducing if is_quote else ()
        if self._leading and role == "text" and not markers and _is_all_quoted(body, found, is_quote):
            # Only the paragraph before says whose words these are, so they may be somebody else's.
            words, lent = found.uncited[0].words, self._leading
            quoted = [Quoted(words, False, ())]
            found = Statements([Statement(words, body.written(0, len(body.text)), (), quoted, [])], [], [], [])
        for words, written, numbers, quoted, set_aside, context in found.cited:
            own = tuple([markers[number] for number in numbers]) or lent
            self.citations.append(
                Citation(
                    Words(file, base, words),
                    block.at(written),
                    "quote" if is_quote else "note" if role != "text" else _KINDS.get(block.kind, "sentence"),
                    own,
                    _sources(own),
                    tuple([_quotation(block, each, markers, lent) for each in quoted]),
                    tuple([_quotation(block, each, markers, lent) for each in set_aside]),
                    context,
                )
            )
        self.uncited += [Quotation(Words(file, base, each.words), each.sure, ()) for each in found.uncited]
        for words in found.stray:
            self._stray(at, block, words)
        if found.unclear:
            self.unclear += [(why, Words(file, base, words)) for why, words in found.unclear]
        return markers

    def _read_in_note(self, at: int, quotes: list[Block], markers: tuple[Marker, ...], known: set[int]) -> None:
        """They may be from any work that the note names. Quotations that start at one of `known` are read already."""
        sources = self._resolver.listed.get(at, ())
        for block in quotes:
            file, base, body = block[:3]
            if (statement := body.derive(as_quotation)) is None:
                self.unclear.append(("remark", block.words))
                continue
            every = (Quotation(Words(file, base, each.words), False, sources) for each in statement.quotations)
            quoted = tuple(each for each in every if each.location.start not in known)
            if quoted and sources:
                words = Words(file, base, statement.words)
                self.citations.append(Citation(words, block.at(statement.written), "quote", markers, sources, quoted))
            else:
                self.uncited += quoted

    def _stray(self, at: int, block: Block, words: Spelling) -> None:
        own = self._resolver.listed.get(at, ())
        self.strays.add(Words(block.file, block.base, words), own, len(self.citations), len(self.sources))


def _has_code_between(block: Block, following: Block) -> bool:
    """Then the code is what a colon introduces."""
    end = block.base + block.body.written(0, len(block.body.text))[1]
    return following.file is block.file and _CODE.search(block.file.text, end, following.base) is not None


def _leads_on(body: Body) -> bool:
    return bool(_LEADS_ON.search(body.text[-80:])) and body.text.rstrip()[-1] not in '."”'


def _is_all_quoted(body: Body, found: Statements, is_quote: bool) -> bool:
    return len(found.uncited) == 1 and (is_quote or len(found.uncited[0].words.text) >= len(body.text.strip()) - 4)


def _has_quotation_marks(body: Body) -> bool:
    return bool(quoted_spans(body.text))


def _statements(
    body: Body, how: tuple[bool | str, ...], states: tuple[int, ...], shape: str, is_introduced: bool
) -> tuple[Statements, bool]:
    """The second value says whether they are a block quote's."""
    found = body.derive(scan, *how)
    markers, silent = (
        [c for c, state in zip(found.candidates, states, strict=True) if state == s] for s in (_MARKER, _SILENT)
    )
    passage = Passage(body, found, markers, silent)
    if shape == "quote" and (whole := quotation_of(passage, is_introduced)):
        return whole, True
    result = statements_of(passage, shape in ("row", "heading", "listed"), shape == "listed")
    # A line that is only a link states nothing. Its source is still listed.
    result.cited[:] = [each for each in result.cited if each.quotations or _states_something(passage, each)]
    if shape == "quote" and not any(each.quotations for each in result.cited) and may_quote(passage, is_introduced):
        return result._replace(unclear=[("remark", passage.words(0, len(passage.prose)))]), False
    if markers and shape != "listed" and (unclear := list(unclear_in(passage))):
        return result._replace(unclear=unclear), False
    return result, False


def _states_something(passage: Passage, statement: Statement) -> bool:
    markers = [passage.markers[number] for number in statement.markers]
    if any(marker.kind != "link" for marker in markers):
        return True
    if markers[-1].start < 400 and not passage.prose[: markers[-1].end].strip(ASIDE + " \n"):
        return False  # ChatGPT's closing list: numbered links, then the page's title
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
    own = [markers[number] for number in quoted.markers] or lent
    # The words may be in the source that is missing; and a link to somebody's home page only says who spoke.
    sure = quoted.sure and all(marker.is_resolved for marker in own)
    if sure and all(marker.in_prose and _HOME_PAGE.fullmatch(marker.sources[0].url or "") for marker in own):
        sure = False
    return Quotation(Words(block.file, block.base, quoted.words), sure, _sources(own), quoted.sentence)
