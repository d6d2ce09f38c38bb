"""Every place that names a claim, and renaming them all with the receipt in one edit."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from provlsp.core.errors import UserError
from provlsp.core.files import Unreadable, read_source, shown
from provlsp.core.findings import Change, Edit, Fix, Move
from provlsp.core.settings import Settings
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import quoted
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim, Ledger, is_safe_id
from provlsp.library.model.mentions import mentions_in
from provlsp.library.model.receipt import Receipt


def places_of(claim_id: str, shelf: LibraryFiles, ledger: Ledger, documents: Iterable[TextFile]) -> Iterator[Location]:
    """An excerpt, a receipt's fields and a web address are somebody else's words, even where they spell the ID."""
    for source in (ledger.source, *documents):
        yield from _named_in(source, claim_id, ledger)
    for each in ledger.by_id:
        receipt = shelf.receipt(each)
        if isinstance(receipt, Receipt) and "CLAIM-" in receipt.source.text:
            evidence = [receipt.place("excerpt"), *(field.value for field in receipt.fields())]
            for place in _named_in(receipt.source, claim_id, ledger):
                if not any(field.holds(place.start) for field in evidence):
                    yield place


def _named_in(source: TextFile, claim_id: str, ledger: Ledger) -> Iterator[Location]:
    for written in mentions_in(source):
        if claim_id.startswith(written.id) and (mention := written.within(ledger.ids.__contains__)).id == claim_id:
            start = mention.location.start
            if not re.search(r"https?://[^\s|)\]>]*$", source.text[max(start - 500, 0) : start]):
                yield mention.location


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
    if taken := [each for each in names if each.lower() == f"{name}.md".lower() and each != f"{claim.id}.md"]:
        raise UserError(f"receipts/{taken[0]} already exists, and would be overwritten. Choose another ID.")
    places = list(places_of(claim.id, shelf, ledger, documents))
    for source in {place.source for place in places if "\ufffd" in place.source.text}:
        if source.path not in shelf.files.buffers and isinstance(read_source(source.path), Unreadable):
            raise UserError(f"{shown(source.path)} mentions {claim.id} and is not UTF-8. Save it as UTF-8 first.")
    changes: list[Change] = [Edit(place, name) for place in (*places, *_silenced(claim.id, settings))]
    if f"{claim.id}.md" in names and name != claim.id:
        changes.append(Move(shelf.layout.receipt(claim.id), shelf.layout.receipt(name)))
    return Fix(f"Rename {claim.id} to {name}", changes)


def _silenced(claim_id: str, settings: Settings) -> list[Location]:
    source = settings.source
    entries = re.finditer(rf"""\bid *= *["']({claim_id})["']""", source.text if source else "")
    return [source.at(*entry.span(1)) for entry in entries if source]
