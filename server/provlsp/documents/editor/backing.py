"""The passages that stand behind a citation, and their places in the stored texts."""

from __future__ import annotations

from provlsp.core.evidence import Passage
from provlsp.documents.model.assessment import AssessedCitation, AssessedSource, Shown
from provlsp.documents.model.store import Store
from provlsp.documents.rules.passages import caption_of, shown_in
from provlsp.match.ladder import occurrences


def passages_of(citation: AssessedCitation, store: Store, only: AssessedSource | None = None) -> list[Shown]:
    """Its quotations, then what its links point at, then what comes nearest to the statement."""
    held = [(quote.holder, quote.match.shown) for quote in citation.quotes]
    held += [(fragment.source, fragment.shown) for fragment in citation.fragments]
    found = [shown for source, shown in held if shown and (only is None or source is only)]
    return found or estimated(citation, store, only)


def estimated(citation: AssessedCitation, store: Store, only: AssessedSource | None = None) -> list[Shown]:
    """The passages that share most with the statement, best first."""
    found = []
    for passage in citation.support.passages:
        source = citation.weighed[passage.source]
        if only is None or source is only:
            # Its own span is in the text without footnote marks.
            text = store.text(source.digest)
            spans = occurrences(text.search, passage.text, limit=1)
            plain = Shown(Passage(caption_of(source), passage.text), None)
            found.append(shown_in(source, text.text, spans[0]) if spans else plain)
    return found
