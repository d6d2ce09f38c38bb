"""A claim's Statement weighed against its excerpt and its snapshot."""

from __future__ import annotations

from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim
from provlsp.library.model.receipt import Receipt
from provlsp.library.model.snapshots import Backing, backing
from provlsp.support.result import Support
from provlsp.support.source_text import SourceText
from provlsp.support.weighing import weigh

#: By the `source` of a passage.
CAPTIONS = ("The receipt's excerpt", "Its snapshot")


def support_of(shelf: LibraryFiles, claim: Claim, receipt: Receipt) -> Support:
    """For a receipt with an excerpt."""
    found = backing(shelf, receipt) if "snapshot" in receipt.values else None
    key = claim.statement, isinstance(found, Backing)
    return receipt.remembered("support", key, lambda: _weighed(claim, receipt, found))


def _weighed(claim: Claim, receipt: Receipt, found: object) -> Support:
    if isinstance(found, Backing) and not found.comparison.passed:
        return Support("unchecked", reason="the excerpt was not found in its snapshot")
    sources = [SourceText(receipt.excerpt)]
    if isinstance(found, Backing):
        sources.append(SourceText(found.snapshot.page.text))
    return weigh(claim.statement or "", sources)
