"""Every place that names a claim, and renaming them all with the receipt in one edit."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import count
from unicodedata import normalize

from provlsp.core.errors import UserError
from provlsp.core.files import Unreadable, read_source, shown
from provlsp.core.findings import Change, Edit, Fix, Move
from provlsp.core.settings import Settings
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import quoted
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import MAX_ID_LENGTH, Claim, Ledger, is_safe_id
from provlsp.library.model.mentions import mentions_in
from provlsp.library.model.receipt import Receipt


def places_of(claim_id: str, shelf: LibraryFiles, ledger: Ledger, documents: Iterable[TextFile]) -> Iterator[Location]:
    """An excerpt, a receipt's fields and a web address are somebody else's words, even where they spell the ID."""
    if not is_safe_id(claim_id) and not is_distinctive(claim_id):
        yield from (claim.cell("id") for claim in ledger.claims if claim.id == claim_id)
        return
    for source in (ledger.source, *documents):
        yield from _named_in(source, claim_id, ledger)
    for each in ledger.by_id:
        receipt = shelf.receipt(each)
        if isinstance(receipt, Receipt) and sign_of(claim_id) in receipt.source.text:
            evidence = [receipt.place("excerpt"), *(field.value for field in receipt.fields())]
            for place in _named_in(receipt.source, claim_id, ledger):
                if not any(field.holds(place.start) for field in evidence):
                    yield place


def _named_in(source: TextFile, claim_id: str, ledger: Ledger) -> Iterator[Location]:
    if is_safe_id(claim_id):
        alike = (each for each in mentions_in(source) if claim_id.startswith(each.id) or each.id.startswith(claim_id))
        mentions = (each.within(ledger.ids.__contains__) for each in alike)
        places = [mention.location for mention in mentions if mention.id == claim_id]
    else:
        longer = "".join(f"(?!{re.escape(each)})" for each in ledger.ids if each != claim_id and claim_id in each)
        whole = rf"(?<![\w-]){longer}{re.escape(claim_id)}(?!\w|[-./]\d|-[A-Z])"
        places = [source.at(*found.span()) for found in re.finditer(whole, source.text)]
    for place in places:
        if not re.search(r"https?://[^\s|)\]>]*$", source.text[max(place.start - 500, 0) : place.start]):
            yield place


def is_distinctive(unsafe_id: str) -> bool:
    """Whether the same characters in a text must mean this claim. Those of an ID such as "7" or "dam" need not."""
    return re.search(r"(?i)^\W*claim\W*\w|[^\W\d][-_]\d", unsafe_id) is not None


def sign_of(claim_id: str) -> str:
    """What a file must hold if it mentions the claim."""
    return claim_id if not is_safe_id(claim_id) and is_distinctive(claim_id) else "CLAIM-"


def safe_id_for(claim: Claim, ledger: Ledger) -> str | None:
    letters = re.sub("[\u0300-\u036f]", "", normalize("NFKD", claim.id))
    stem = re.sub(r"[^A-Za-z0-9_]+", "-", re.sub(r"(?i)^\W*claim", "", letters)).strip("-_")[: MAX_ID_LENGTH - 12]
    taken = {each.lower() for each in ledger.ids if each != claim.id}
    names = (f"CLAIM-{stem}{f'-{number}' * (number > 1)}" for number in count(1))
    return next(name for name in names if name.lower() not in taken) if stem else None


def rename(claim: Claim, name: str, shelf: LibraryFiles, documents: list[TextFile], settings: Settings) -> Fix:
    ledger = shelf.require_ledger()
    if not is_safe_id(name):
        raise UserError(f"{quoted(name)} cannot name a receipt. Write CLAIM-, then ASCII letters, digits, - or _.")
    if taken := [each for each in ledger.ids if each.lower() == name.lower() and each != claim.id]:
        raise UserError(f"The ledger already has {taken[0]}. Choose another ID.")
    if sum(each.id == claim.id for each in ledger.claims) > 1:
        raise UserError(f"{claim.id} stands on two rows, so its mentions are ambiguous. Edit one of the rows by hand.")
    names = shelf.receipt_names
    if isinstance(names, Unreadable):
        raise names.error()
    old = f"{claim.id}.md"
    # An unsafe ID may be a slip for the name that its receipt has already.
    own = old if old in names or is_safe_id(claim.id) else f"{name}.md"
    if taken := [each for each in names if each.lower() == f"{name}.md".lower() and each != own]:
        raise UserError(f"receipts/{taken[0]} already exists, and would be overwritten. Choose another ID.")
    places = list(places_of(claim.id, shelf, ledger, documents))
    cell = claim.cell("id")
    if not any(place.source is cell.source and cell.holds(place.start) for place in places):
        places.append(cell)  # it is written with an escape
    for source in {place.source for place in places if "\ufffd" in place.source.text}:
        if source.path not in shelf.files.buffers and isinstance(read_source(source.path), Unreadable):
            raise UserError(f"{shown(source.path)} mentions {claim.id} and is not UTF-8. Save it as UTF-8 first.")
    changes: list[Change] = [Edit(place, name) for place in (*places, *_silenced(claim.id, settings))]
    if old in names and name != claim.id:
        changes.append(Move(os.path.join(shelf.layout.receipts, old), shelf.layout.receipt(name)))
    return Fix(f"Rename {claim.id} to {name}", changes)


def _silenced(claim_id: str, settings: Settings) -> list[Location]:
    source = settings.source
    entries = re.finditer(rf"""\bid *= *["']({re.escape(claim_id)})["']""", source.text if source else "")
    return [source.at(*entry.span(1)) for entry in entries if source]
