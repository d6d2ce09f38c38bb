"""What relies on a claim: what its row says, and the documents that really cite it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence

from provlsp.core.text import TextFile
from provlsp.library.model.ledger import Claim, Ledger
from provlsp.library.model.mentions import citations, lists_leads

#: For each claim's ID, the files that cite it, by their path from the library's root.
Citing = Mapping[str, Sequence[str]]
_MOST_NAMED = 8


def citing_files(documents: Iterable[TextFile], ledger: Ledger, root: str) -> Citing:
    files: dict[str, list[str]] = {}
    for source in sorted(documents, key=lambda source: source.path):
        mentions = () if lists_leads(source) else source.derive(citations)
        for claim_id in {mention.within(ledger.ids.__contains__).id for mention in mentions}:
            files.setdefault(claim_id, []).append(os.path.relpath(source.path, root).replace(os.sep, "/"))
    return files


def dependents_of(claim: Claim, citing: Citing) -> str:
    """Empty where nothing relies on the claim."""
    stated = [claim.dependents] if claim.dependents and claim.is_acted_on else []
    named = {word.strip("`,;()[]") for text in stated for word in text.split()}
    files = [name for name in citing.get(claim.id, ()) if name not in named]
    more = [f"{len(files) - _MOST_NAMED:,} more"] if len(files) > _MOST_NAMED else []
    return ", ".join([*stated, *files[:_MOST_NAMED], *more])
