"""Claims that stayed in a ledger, or are still cited, and have less behind them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

from provlsp.core.files import is_within, shown
from provlsp.core.findings import Finding
from provlsp.core.gate import UNCONFIRMED, Change, Reach, Tree
from provlsp.core.gate_rules import EVIDENCE_WEAKENED
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import quoted
from provlsp.library.model import mentions
from provlsp.library.model.fetch_results import is_from_a_saved_file
from provlsp.library.model.layout import LibraryFiles, read_ledger
from provlsp.library.model.ledger import Claim, Ledger
from provlsp.library.model.receipt import Receipt
from provlsp.library.project import Library
from provlsp.match.likeness import MOST, Candidates, is_cut_down, likeness, phrase, share, terms
from provlsp.prose.quote_marks import quoted_spans
from provlsp.sources.urls import source_key


class _Row(NamedTuple):
    library: Library
    claim: Claim
    receipt: Receipt | None


def _rows(tree: Tree) -> Iterator[_Row]:
    for library in tree.of(Library):
        shelf = LibraryFiles(library.layout, tree.files)
        for claim in shelf.ledger.claims if isinstance(shelf.ledger, Ledger) else ():
            receipt = shelf.receipt(claim.id)
            yield _Row(library, claim, receipt if isinstance(receipt, Receipt) else None)


def weakened_claims(change: Change, reached: Mapping[str, Reach]) -> Iterator[Finding]:
    """A claim is known by its ID in its ledger, or else by its statement in any."""
    before = {(change.now(row.library.anchor), row.claim.id): row for row in _rows(change.before)}
    after = {(row.library.anchor, row.claim.id): row for row in _rows(change.after)}
    added = Candidates((row.claim.statement or "", row) for key, row in after.items() if key not in before)
    cited = cache(partial(_citations, change))
    checked = {library.anchor for library in change.after.of(Library)}
    left: dict[str, Finding] = {}
    for (ledger, name), old in before.items():
        if not old.claim.is_opened:
            continue
        new = after.get((ledger, name)) or added.nearest(old.claim.statement or "")[1]
        if new and new.claim.is_opened:
            yield from (EVIDENCE_WEAKENED.at(*each, new.claim.id) for each in _weaker(old, new, reached))
        elif new:
            places = cited(new.library.anchor).get(new.claim.id) or cited(new.library.anchor).get(name)
            if user := (places and shown(places.source.path)) or _dependent(change, old, new):
                message = f"{new.claim.id} is no longer OPENED, and {user} still rests on it. Remove the claim there."
                yield EVIDENCE_WEAKENED.at(new.claim.cell("status"), message, new.claim.id)
        elif ledger in checked and (place := cited(ledger).get(name)):
            message = f"{name} has left the ledger, and is still cited here. Restore it, or remove the claim."
            yield EVIDENCE_WEAKENED.at(place, message, name)
        elif ledger not in checked and ledger not in left and (row := _unchecked_row(change, ledger, name)):
            why = change.hidden_by(ledger) or "no longer taken for a ledger"
            left[ledger] = EVIDENCE_WEAKENED.at(row, f"These claims were checked at the base. Their file is {why}.")
    yield from left.values()


def _citations(change: Change, ledger: str) -> dict[str, Location]:
    """Also in the files that the settings or git hide from the library's own check."""
    library = next(each for each in change.after.of(Library) if each.anchor == ledger)
    paths = (path for path in change.unchecked if path.lower().endswith(mentions.MARKDOWN))
    context = change.after.context(library.home)
    checked = mentions.documents(context, library.layout, library.others(context))
    others = [each.root for each in change.after.of(Library) if each.root != library.root]
    hidden = (
        change.after.files.read(path)
        for path in paths
        if is_within(path, library.root) and change.hidden_by(path)
        if not any(is_within(path, root) and is_within(root, library.root) for root in others)
    )
    return {
        mention.id: mention.location
        for file in (*hidden, *checked)
        if isinstance(file, TextFile) and not mentions.lists_leads(file)
        for mention in file.derive(mentions.citations)
    }


def _dependent(change: Change, old: _Row, new: _Row) -> str:
    """Clearing the cell does not free a file that is as it was."""
    if new.claim.is_acted_on:
        return quoted(new.claim.dependents or "")
    for name in re.findall(r"[\w./-]+\.\w+", old.claim.dependents or ""):
        path = os.path.normpath(os.path.join(new.library.root, name))
        if path in change.unchecked and path not in change.edited:
            return shown(path)
    return ""


def _unchecked_row(change: Change, path: str, name: str) -> Location | None:
    file = change.after.files.read(path)
    ledger = read_ledger(file) if isinstance(file, TextFile) else None
    return ledger.by_id[name].cell("id") if isinstance(ledger, Ledger) and name in ledger.by_id else None


def _weaker(old: _Row, new: _Row, reached: Mapping[str, Reach]) -> Iterator[tuple[Location, str]]:
    then, now = old.claim.statement or "", new.claim.statement or ""
    if not (old.receipt and new.receipt) or (then != now and not likeness(terms(then), terms(now))):
        return
    was_fetched, url = not is_from_a_saved_file(old.receipt.values), source_key(new.claim.url or "")
    if was_fetched and is_from_a_saved_file(new.receipt.values):
        yield new.receipt.place("result"), "The page was fetched at the base, and is now a saved file. Fetch it again."
    elif was_fetched and url != source_key(old.claim.url or "") and reached.get(url) in UNCONFIRMED:
        yield new.claim.cell("url"), "The claim now rests on a page that could not be read. Cite one that can be."
    if "snapshot" in old.receipt.values and "snapshot" not in new.receipt.values:
        yield new.receipt.place("excerpt"), "The receipt has lost its snapshot. Capture it again with one."
    earlier, later = old.receipt.excerpt, new.receipt.excerpt
    backed = terms(now) & terms(earlier)
    # A claim that was narrowed needs less of the page.
    if is_cut_down(earlier, later) and (phrase(then) == phrase(now) or not backed <= terms(later)):
        yield new.receipt.place("excerpt"), f"The excerpt is cut down from {quoted(earlier)}. Restore it."
    elif backed and share(backed, terms(later)) < 1 - MOST and not likeness(terms(earlier), terms(later)):
        yield new.receipt.place("excerpt"), "This excerpt says much less of the claim than the one that it replaces."
    outside = terms(_unquoted(now)) - terms(_unquoted(then))
    for start, end in quoted_spans(then):
        if share(terms(then[start:end]), outside) >= MOST:
            message = f"{quoted(then[start + 1 : end - 1])} has lost its quotation marks. Use the page's wording."
            yield new.claim.cell("statement"), message


def _unquoted(statement: str) -> str:
    for start, end in reversed(quoted_spans(statement)):
        statement = f"{statement[:start]} {statement[end:]}"
    return statement
