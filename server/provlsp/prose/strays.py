"""Quoted words that no marker ties to a source. If a source near them nearly has them, they quote it all the same."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from provlsp.prose.attribution import can_be_close
from provlsp.prose.blocks import Block, Body
from provlsp.prose.model import Citation, Quotation, Source
from provlsp.prose.quote_marks import quoted_spans
from provlsp.prose.words import Spelling, Words

#: Each costs a search of a text for every stray.
_MOST_SOURCES = 8
_OPENS = re.compile(r'(?:\A|(?<=[\s:]))["“«„](?=\s?\w)')


class Strays:
    def __init__(self) -> None:
        self._found: list[tuple[int, Words, tuple[Source, ...], int]] = []

    def add(self, words: Words, own: tuple[Source, ...], cited: int, listed: int) -> None:
        """`own` are those of the note that it stands in. So many citations and sources came before it."""
        if can_be_close(words.text):
            self._found.append((cited, words, own, listed))

    def with_sources(
        self, citations: Sequence[Citation], known: Mapping[str, Source]
    ) -> Iterator[tuple[int, Citation]]:
        every = list(known.values())
        for at, words, own, listed in self._found:
            near = own or [
                *every[max(listed - 1, 0) : listed + 1],
                *(source for each in citations[max(at - 1, 0) : at + 1] for source in each.sources[:_MOST_SOURCES]),
                *every[listed + 1 : listed + _MOST_SOURCES * (not citations)],
            ]
            once = {source.id: source for source in near if source.id in known}
            if sources := tuple(islice(once.values(), _MOST_SOURCES)):
                yield at, Citation(words, words.location, "quote", (), sources, (), (Quotation(words, False, sources),))


def runs_on(block: Block, following: Block) -> Spelling | None:
    """A quotation of several paragraphs opens each with a mark, and closes only the last."""
    return block.body.derive(_left_open) if _OPENS.match(following.body.text) else None


def _left_open(body: Body) -> Spelling | None:
    closed = quoted_spans(body.text)
    mark = _OPENS.search(body.text, closed[-1][1] if closed else 0)
    return mark and body.kept([(mark.end(), len(body.text.rstrip(" \n.")))]).on_one_line()
