"""What BibTeX and CSL entries have in common."""

from collections.abc import Callable, Iterable

from provlsp.core.text import Location
from provlsp.prose.addresses import Address, address_of
from provlsp.prose.model import Entry, Problem, Source

Make = Callable[[], Source]
Found = tuple[dict[str, Make], list[Make], list[Problem]]


def entry_source(
    key: str, identity: str, entry: Entry, written: Iterable[tuple[str, Location]], accessed: str | None
) -> Source:
    """`written` are its addresses, the best first."""
    found = [(address, location) for text, location in written if (address := address_of(text))]
    pages = [(address, location) for address, location in found if address.url]
    page, location = (pages or found or [(Address(""), entry.location)])[0]
    doi, arxiv, pmid = (
        next(filter(None, (getattr(each, name) for each, _ in found)), None) for name in ("doi", "arxiv", "pmid")
    )
    return Source(
        identity, location, page.url, doi, arxiv, pmid, key, accessed, page.fragment, entry, entry.title or key
    )
