"""Quotations whose words stayed, and are held less strictly to the source."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from provlsp.core.text import Location
from provlsp.core.wording import quoted
from provlsp.documents.gate.revision import Revision, keys_of
from provlsp.documents.model.assessment import AssessedCitation, AssessedQuote
from provlsp.match.likeness import MOST, Candidates, Terms, phrase, share, terms
from provlsp.prose.loose import Sentence, beyond
from provlsp.prose.model import Citation, Quotation

# A correction may leave a word or two outside the marks.
_TERMS_OUTSIDE = 3
_RESTORE = "Use the source's wording, or remove the words."


class Quotations:
    """`changed` are the citations that the base lacks, and `loose` the uncited sentences that it lacks."""

    def __init__(
        self, before: Revision, after: Revision, changed: Sequence[AssessedCitation], loose: Sequence[Sentence]
    ) -> None:
        self._before = before
        self._quoted = Candidates((quote.text, quote) for each in changed for quote in each.quotes)
        old, new = ([q for each in one.documents.values() for q in each.uncited] for one in (before, after))
        self._uncited = Candidates((each.text, each) for each in beyond(new, old, lambda each: each.text))
        unquoted = ((_unquoted(each.citation), each.location) for each in changed)
        self._unquoted = Candidates([*unquoted, *loose])

    def weakened(self, old: Citation, new: AssessedCitation | None) -> Iterator[tuple[Location, str]]:
        """`new` is what became of the sentence, if it is still cited."""
        for quotation in old.quotations:
            words, kept = quoted(quotation.text), self._quoted.nearest(quotation.text)[1]
            if new and _is_let_out(quotation, terms(_unquoted(old)), terms(_unquoted(new.citation))):
                yield new.location, f"{words} has lost its quotation marks, so it is not checked. {_RESTORE}"
            elif new and _is_broken_up(quotation, new):
                yield new.location, f"Words inside {words} now stand outside its quotation marks. {_RESTORE}"
            elif kept:
                yield from ((kept.quotation.location, each) for each in self._excuses(quotation, kept))
            elif uncited := self._uncited.nearest(quotation.text)[1]:
                yield uncited.location, "This quotation has lost its citation. Cite it, or remove it."
            elif new and share(terms(quotation.text), terms(" ".join(each.text for each in new.quotes))) >= MOST:
                continue  # it was split in two
            elif place := self._unquoted.nearest(quotation.text)[1]:
                yield place, f"{words} has lost its quotation marks, so it is not checked. {_RESTORE}"

    def _excuses(self, old: Quotation, new: AssessedQuote) -> Iterator[str]:
        """Changes that turn a failure into a warning."""
        if new.outcome == "absent" and old.sure and not new.quotation.sure:
            yield f"These words are no longer given as the source's own, and are not in it. {_RESTORE}"
        added = [each for each in new.sources if not keys_of([each.source]) <= keys_of(old.sources)]
        if new.outcome == "unchecked" and (unread := [each for each in added if each.outcome != "read"]):
            others = [each for each in new.sources if each not in added]
            was_read = any(stored.is_whole for each in old.sources for stored in self._before.stored(each))
            if was_read or any(each.outcome == "read" for each in others):
                yield f"This quotation now rests on {unread[0].name}, which could not be read. Cite one that can be."


def _is_let_out(quotation: Quotation, then: Terms, now: Terms) -> bool:
    """Whether much of it stands outside the quotation marks, where it did not before."""
    own = terms(quotation.text) - then
    outside = len(own & now)
    return bool(own) and (outside >= MOST * len(own) or outside >= max(_TERMS_OUTSIDE, len(own) / 3))


def _is_broken_up(quotation: Quotation, new: AssessedCitation) -> bool:
    """Whether it is now several quotations, which leave out words that stood between them."""
    whole = phrase(quotation.text)
    marked = (*new.citation.quotations, *new.citation.set_aside)
    pieces = [each for each in marked if phrase(each.text) in whole]
    in_order = " ".join(each.text for each in sorted(pieces, key=lambda each: each.location.start))
    return len(pieces) > 1 and whole not in phrase(in_order) and phrase(in_order) not in whole


def _unquoted(citation: Citation) -> str:
    text = citation.statement.text
    for quotation in citation.quotations:
        text = text.replace(quotation.text, " ", 1)
    return text
