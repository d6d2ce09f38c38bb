"""Claims that other documents cite."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from provlsp.core.findings import Finding, Related, replace
from provlsp.core.text import TextFile
from provlsp.core.wording import closest
from provlsp.library import catalog
from provlsp.library.model.ledger import Ledger
from provlsp.library.model.mentions import Mention, citations, lists_leads

_PLACEHOLDER = (
    r"CLAIM-(?:(?:[\w-]+-)?(?:IDs?|NUMBER|N+|X{2,}|n+|x{2,})"
    r"|(?i:ids?|x|y|xyz|name|slug|number|example|foo|based|backed|related))"
)
# Comparing with every ID takes a while in a large ledger.
_SUGGESTION_BUDGET = 3000


def cited_claims(documents: Iterable[TextFile], ledger: Ledger, known_elsewhere: Collection[str]) -> Iterator[Finding]:
    budget = _SUGGESTION_BUDGET
    for source in documents:
        for written in source.derive(citations):
            mention = written if written.id in ledger.ids else written.within(ledger.ids.__contains__)
            claim = ledger.by_id.get(mention.id)
            if claim and claim.is_unverified and not lists_leads(source):
                message = f"{claim.id} is UNVERIFIED: its source was not opened. Capture it, or drop the citation."
                related = [Related(claim.cell("status"), "the claim's status")]
                yield catalog.CITES_UNVERIFIED.at(mention.location, message, claim.id, related=related)
            elif mention.id not in ledger.ids and mention.id not in known_elsewhere and not _is_placeholder(mention):
                budget -= len(ledger.ids)
                meant = closest(mention.id[6:], (each[6:] for each in ledger.by_id)) if budget >= 0 else None
                fixes = [replace(f"Change to CLAIM-{meant}", mention.location, f"CLAIM-{meant}")] if meant else []
                message = f"The ledger has no {mention.id}. Correct the ID, or add the claim."
                yield catalog.UNKNOWN_CLAIM.at(mention.location, message, mention.id, fixes)


def _is_placeholder(mention: Mention) -> bool:
    source, start, end = mention.location
    before, after = source.text[start - 1 : start], source.text[end : end + 4]
    is_pattern = re.match(r"[-_](?:\\?[*<{\[#?…]|\.\.\.)|\*`", after)
    return bool(is_pattern or before + after[:1] in ("<>", "{}") or re.fullmatch(_PLACEHOLDER, mention.id))
