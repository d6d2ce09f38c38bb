"""What hovering over a claim's ID shows."""

from provlsp.core.escape import for_markdown, markdown_link
from provlsp.core.wording import clipped
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim
from provlsp.library.model.receipt import Receipt
from provlsp.library.model.snapshots import Backing, backing, caveat_of
from provlsp.library.model.weighing import support_of
from provlsp.support.showing import in_markdown

_EXCERPT_LENGTH = 700


def claim_card(shelf: LibraryFiles, claim: Claim) -> str:
    parts = [
        f"**{for_markdown(claim.id)}** · {for_markdown(claim.status or 'no status')}",
        for_markdown(claim.statement or ""),
    ]
    facts = [markdown_link(claim.url)] if claim.url else []
    if claim.published and claim.published.lower() != "unknown":
        facts.append(f"published {for_markdown(claim.published)}")
    if claim.accessed:
        facts.append(f"accessed {for_markdown(claim.accessed)}")
    parts.append(" · ".join(facts))
    receipt = shelf.receipt(claim.id)
    if not isinstance(receipt, Receipt):
        parts.append("*No receipt.*" if receipt is None else "*The receipt cannot be read.*")
    elif excerpt := receipt.values.get("excerpt"):
        parts += [f"> {for_markdown(clipped(excerpt, _EXCERPT_LENGTH))}", f"*{for_markdown(proof(shelf, receipt))}*"]
        support = support_of(shelf, claim, receipt)
        parts += in_markdown(support, support.passages[:2])
    else:
        parts.append("*The receipt has no excerpt.*")
    return "\n\n".join(filter(None, parts))


def proof(shelf: LibraryFiles, receipt: Receipt) -> str:
    """What the snapshot shows about the excerpt, in a sentence."""
    if "snapshot" not in receipt.values:
        return "No snapshot: the excerpt has not been compared with its page."
    found = backing(shelf, receipt)
    if not isinstance(found, Backing):
        return "The snapshot is missing or damaged, so the excerpt is unchecked."
    if found.comparison.doubt:
        return f"The excerpt is unchecked: {found.comparison.doubt}."
    if not found.comparison.passed:
        return "The excerpt is not in the snapshot of its page."
    if found.is_only_the_excerpt():
        return "The snapshot holds only the excerpt, so it backs nothing."
    if caveat := caveat_of(receipt, found):
        return f"The excerpt misleads: {caveat.message}."
    how = "; ".join([f"rung: {found.comparison.rung}", *found.comparison.notes])
    return f"The excerpt is in the snapshot of its page ({how})."
