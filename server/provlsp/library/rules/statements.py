"""Each Statement against its page: its quotations, and if the settings ask for it, whether the page backs it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from provlsp.core.catalog import QUOTE_NOT_IN_SOURCE
from provlsp.core.findings import Finding, Related
from provlsp.core.text import Location
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim
from provlsp.library.model.receipt import Receipt
from provlsp.library.model.snapshots import Backing, backing
from provlsp.library.rules.snapshots import what_differs
from provlsp.match.prepared import SearchText
from provlsp.page.excerpt import find_excerpt, misleading
from provlsp.prose.attribution import can_be_close, is_close, is_near_by_chance, standing
from provlsp.prose.quote_marks import quoted_spans

Pairs = Sequence[tuple[Claim, Receipt]]


def quotations(shelf: LibraryFiles, pairs: Pairs) -> Iterator[Finding]:
    for claim, receipt in pairs:
        for quote, message in _wrong_quotations(shelf, claim, receipt):
            related = [Related(receipt.place("excerpt"), "the excerpt")]
            yield QUOTE_NOT_IN_SOURCE.at(_place(claim, quote), message, claim.id, related=related)


def _wrong_quotations(shelf: LibraryFiles, claim: Claim, receipt: Receipt) -> list[tuple[str, str]]:
    found = backing(shelf, receipt) if "snapshot" in receipt.values else None
    page = found.snapshot.page if isinstance(found, Backing) and not found.is_only_the_excerpt() else None
    key = claim.statement, page is None
    return receipt.remembered("quotations", key, lambda: list(_misquoted(claim.statement or "", receipt, page)))


def _misquoted(statement: str, receipt: Receipt, page: SearchText | None) -> Iterator[tuple[str, str]]:
    """Without the page, only words that the excerpt has otherwise are wrong: the rest of the page may hold any."""
    text, where = (page, "page") if page else (SearchText(receipt.excerpt), "excerpt")
    for start, end in quoted_spans(statement):
        quote = statement[start + 1 : end - 1].strip().rstrip(",.")
        kind = standing(quote, statement[:start], statement[end:], None)
        if kind == "title" or (kind == "aside" and not can_be_close(quote)):
            continue
        # Emphasis and escapes are the cell's, and not the source's.
        tries = dict.fromkeys([quote, quote.translate(dict.fromkeys(map(ord, "*_`\\")))])
        words, comparison = max(
            ((each, find_excerpt(text, each, editorial=True)) for each in tries), key=lambda each: each[1].passed
        )
        if comparison.passed:
            if (caveat := misleading(text, words, comparison, statement=statement)) and caveat.alters:
                yield quote, f"The {where} does not say this: {caveat.message}."
        elif comparison.doubt or (kind == "aside" and not is_close(quote, comparison.similarity)):
            continue
        elif comparison.is_near and not is_near_by_chance(quote, sure=kind != "doubtful"):
            yield quote, f"The {where} words this differently: {what_differs(comparison)}. Use its own wording."
        elif page and kind in ("said", "set-off"):
            yield quote, "This quotation is not in the snapshot of its page. Correct it, or drop the quotation marks."


def _place(claim: Claim, words: str) -> Location:
    cell = claim.cell("statement")
    at = cell.text.find(words)
    return cell.source.at(cell.start + at, cell.start + at + len(words)) if at >= 0 else cell


def unsupported(shelf: LibraryFiles, pairs: Pairs) -> Iterator[Finding]:
    from provlsp.library.model.weighing import support_of
    from provlsp.support.catalog import STATEMENT_UNSUPPORTED

    for claim, receipt in pairs:
        if claim.is_opened and (support := support_of(shelf, claim, receipt)).verdict == "unlikely":
            related = [Related(receipt.place("excerpt"), "the excerpt")]
            yield STATEMENT_UNSUPPORTED.at(claim.cell("statement"), support.explanation, claim.id, related=related)
