"""Navigation and help in a ledger, its receipts, and the Markdown that cites it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from provlsp.core.context import Context
from provlsp.core.editor import Action, Completion, Editor, Hint, Hover, Link, Symbol
from provlsp.core.errors import UserError
from provlsp.core.escape import is_web_url
from provlsp.core.files import is_within
from provlsp.core.findings import Edit, Fix
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import clipped
from provlsp.library.editor import completion, renaming
from provlsp.library.editor.formatting import aligned_tables
from provlsp.library.editor.hover import claim_card
from provlsp.library.model.drafts import scaffold
from provlsp.library.model.layout import LibraryFiles, LibraryPaths
from provlsp.library.model.ledger import Claim, Ledger, is_safe_id
from provlsp.library.model.mentions import Mention, documents, mentions_in
from provlsp.library.model.receipt import MIN_EXCERPT, Receipt
from provlsp.library.model.snapshots import Backing, backing, named_digest
from provlsp.library.rules.rows import is_valid_url


class LibraryEditor(Editor):
    def __init__(self, shelf: LibraryFiles, context: Context, others: Callable[[], list[LibraryPaths]]) -> None:
        self._shelf = shelf
        self._layout = shelf.layout
        self._context = context
        self._others = others
        self._ledger = shelf.ledger if isinstance(shelf.ledger, Ledger) else Ledger(TextFile(shelf.layout.ledger, ""))

    def hover(self, source: TextFile, offset: int) -> Hover | None:
        found = self._claim_named_at(source, offset)
        return Hover(found[0].location, claim_card(self._shelf, found[1])) if found else None

    def completions(self, source: TextFile, offset: int) -> Iterable[Completion]:
        if receipt := self._receipt_in(source):
            return completion.in_receipt(receipt, self._claim_of(source), offset)
        if source.path == self._layout.ledger and (claim := self._ledger.claim_at(offset)):
            return completion.in_row(self._ledger, claim, offset)
        return completion.claim_ids(self._ledger, source, offset)

    def definition(self, source: TextFile, offset: int) -> Location | None:
        if found := self._claim_named_at(source, offset):
            target = self._shelf.receipt(found[1].id)
            if isinstance(target, Receipt) and target.source.path != source.path:
                return target.source.at()
            return found[1].cell("id")
        receipt = self._receipt_in(source)
        if receipt is None:
            return None
        in_excerpt = receipt.place("excerpt").holds(offset)
        if "snapshot" in receipt.values and (in_excerpt or receipt.place("snapshot").holds(offset)):
            backed = backing(self._shelf, receipt)
            return backed.snapshot.locate(backed.comparison.span or (0, 0)) if isinstance(backed, Backing) else None
        claim = self._claim_of(source)
        return claim.cell("id") if claim and not in_excerpt else None

    def references(self, source: TextFile, offset: int, *, with_declaration: bool) -> Iterable[Location]:
        found = self._claim_named_at(source, offset)
        claim = found[1] if found else self._claim_of(source)
        if claim is None:
            return ()
        places = renaming.places_of(claim.id, self._shelf, self._ledger, self._documents(claim))
        return [place for place in places if with_declaration or not _is_in(place, claim.cell("id"))]

    def renameable(self, source: TextFile, offset: int) -> Location | None:
        found = self._claim_named_at(source, offset)
        return found[0].location if found else None

    def rename(self, source: TextFile, offset: int, name: str) -> Fix | None:
        found = self._claim_named_at(source, offset)
        if found is None:
            return None
        return renaming.rename(found[1], name.strip(), self._shelf, self._documents(found[1]), self._context.settings)

    def symbols(self, source: TextFile) -> Iterator[Symbol]:
        for claim in self._claims_in(source):
            yield Symbol(claim.id, clipped(claim.statement or ""), claim.line.location, claim.cell("id"))

    def links(self, source: TextFile) -> Iterator[Link]:
        for claim in self._claims_in(source):
            if claim.url and is_web_url(claim.url):
                yield Link(claim.cell("url"), claim.url)
        if receipt := self._receipt_in(source):
            if is_web_url(url := receipt.values.get("url", "")):
                yield Link(receipt.place("url"), url)
            if (digest := named_digest(receipt)) and isinstance(self._shelf.snapshot(digest), TextFile):
                yield Link(receipt.place("snapshot"), self._layout.snapshot(digest))

    def hints(self, source: TextFile) -> Iterator[Hint]:
        receipt = self._receipt_in(source)
        if receipt and (field := receipt.field("excerpt")) and receipt.excerpt_length < MIN_EXCERPT:
            where = receipt.place("excerpt") if receipt.excerpt_length else field.value
            yield Hint(where, f"{receipt.excerpt_length}/{MIN_EXCERPT} characters")

    def formatting(self, source: TextFile) -> Iterable[Edit]:
        return aligned_tables(self._ledger) if source.path == self._layout.ledger else ()

    def lenses(self, source: TextFile) -> Iterator[Action]:
        if self._claims_in(source):
            header = self._ledger.tables[0].header.location
            yield Action("Re-fetch all", "provlsp.refetch", {}, header)
            yield Action("Re-fetch a review sample", "provlsp.refetch", {"sample": True}, header)
        elif claim := self._claim_of(source):
            yield from self._actions_on(claim, source.line(0))

    def actions(self, source: TextFile, offset: int) -> Iterator[Action]:
        is_ledger = source.path == self._layout.ledger
        if claim := self._ledger.claim_at(offset) if is_ledger else self._claim_of(source):
            yield from self._actions_on(claim, source.at(offset))
        lines = (table.lines for table in self._ledger.tables) if is_ledger and self._ledger.claims else ()
        if any(rows[0].start <= offset <= rows[-1].location.end for rows in lines):
            yield Action("Re-fetch all claims", "provlsp.refetch", {}, source.at(offset))

    def rewrites(self, source: TextFile, offset: int) -> Iterator[Fix]:
        claim = self._ledger.claim_at(offset) if source.path == self._layout.ledger else None
        if claim and not is_safe_id(claim.id) and (name := renaming.safe_id_for(claim, self._ledger)):
            with suppress(UserError):  # Rename says why not
                fix = renaming.rename(claim, name, self._shelf, self._documents(claim), self._context.settings)
                yield fix._replace(title=f"Change the ID to {name} everywhere")
        if claim and self._lacks_receipt(claim) and isinstance(names := self._shelf.receipt_names, dict):
            lacking = {each.id.lower(): each for each in reversed(self._ledger.claims) if self._lacks_receipt(each)}
            taken = {name.lower() for name in names}
            files = [
                scaffold(self._layout, each) for key, each in reversed(lacking.items()) if f"{key}.md" not in taken
            ]
            if len(files) > 1:
                yield Fix(f"Scaffold all {len(files):,} missing receipts", files)

    def _actions_on(self, claim: Claim, where: Location) -> Iterator[Action]:
        if not is_safe_id(claim.id):
            return
        receipt = self._shelf.receipt(claim.id)
        values = receipt.values if isinstance(receipt, Receipt) else {}
        is_whole = values.get("excerpt") and values.get("fetched_at")
        if is_whole and is_valid_url(claim.url or ""):
            yield Action(f"Re-fetch {claim.id}", "provlsp.refetch", {"ids": [claim.id]}, where)
        if not is_whole:
            yield Action("Capture from the page", "provlsp.capture", {"id": claim.id}, where)
        elif is_valid_url(claim.url or "") and claim.url != values.get("url"):
            yield Action("Capture again, from the ledger's URL", "provlsp.capture", {"id": claim.id}, where)
        elif "snapshot" not in values and where.source.path != self._layout.ledger:
            yield Action("Capture again, with a snapshot", "provlsp.capture", {"id": claim.id}, where)

    def _lacks_receipt(self, claim: Claim) -> bool:
        return claim.is_opened and is_safe_id(claim.id) and self._shelf.receipt(claim.id) is None

    def _claims_in(self, source: TextFile) -> list[Claim]:
        return self._ledger.claims if source.path == self._layout.ledger else []

    def _claim_of(self, source: TextFile) -> Claim | None:
        return self._ledger.by_id.get(self._layout.claim_id_of(source.path) or "")

    def _receipt_in(self, source: TextFile) -> Receipt | None:
        receipt = self._shelf.receipt(self._layout.claim_id_of(source.path) or "")
        return receipt if isinstance(receipt, Receipt) else None

    def _claim_named_at(self, source: TextFile, offset: int) -> tuple[Mention, Claim] | None:
        if is_within(source.path, self._layout.snapshots):
            return None
        claim = self._ledger.claim_at(offset) if source.path == self._layout.ledger else None
        if claim and claim.id and not is_safe_id(claim.id) and claim.cell("id").holds(offset):
            return Mention(claim.id, claim.cell("id")), claim
        line = source.line(source.position(offset)[0])
        for written in mentions_in(source, line.start, line.end):
            mention = written.within(self._ledger.by_id.__contains__)
            if mention.location.holds(offset) and mention.id in self._ledger.by_id:
                return mention, self._ledger.by_id[mention.id]
        return None

    def _documents(self, claim: Claim) -> list[TextFile]:
        return list(documents(self._context, self._layout, self._others(), renaming.sign_of(claim.id)))


def _is_in(inner: Location, outer: Location) -> bool:
    return inner.source is outer.source and outer.holds(inner.start)
