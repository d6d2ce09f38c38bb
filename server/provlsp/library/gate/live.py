"""Libraries, checked against their live pages in place of their snapshots."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from provlsp.core import remedies
from provlsp.core.catalog import FAILED_FETCH
from provlsp.core.context import Context
from provlsp.core.files import Files, Unreadable, is_within
from provlsp.core.findings import Finding
from provlsp.core.gate import Change, Gate, Progress, Tree
from provlsp.core.project import Checked, Project
from provlsp.core.text import TextFile
from provlsp.core.wording import counted, quoted
from provlsp.library import catalog
from provlsp.library.actions.refetch import Refetched, Target, refetch, targets_in, totals
from provlsp.library.gate.claims import weakened_claims
from provlsp.library.gate.mentions import dropped_mentions
from provlsp.library.model.layout import LibraryFiles, LibraryPaths
from provlsp.library.model.ledger import Ledger
from provlsp.library.model.receipt import Receipt
from provlsp.library.model.snapshots import digest_of, stored_text
from provlsp.library.project import Library
from provlsp.sources.reach import reach_of
from provlsp.sources.reader import SourceReader
from provlsp.sources.reading import Reading
from provlsp.sources.urls import source_key


class LibraryGate(Gate):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._targets = [target for library in tree.of(Library) for target in _opened(library, tree.files)]

    def addresses(self) -> Iterable[str]:
        return (target.url for target in self._targets)

    async def fetch(self, reader: SourceReader, progress: Progress) -> Sequence[Project]:
        pages: dict[str, str] = {}

        def seen(url: str, reading: Reading) -> None:
            self.reached[source_key(url)] = reach_of(reading.how)
            if not reading.obstacle:
                pages[url] = stored_text(reading.text)

        with reader.watched(seen):
            results = await refetch(self._targets, progress, reader=reader)
        self.has_checked = any(each.outcome == "found" for each in results)
        return [
            _Live(library.anchor, [each for each in results if each.target.ledger == library.anchor], pages)
            for library in self.tree.of(Library)
        ]

    def weakenings(self, change: Change) -> Iterator[Finding]:
        yield from weakened_claims(change, self.reached)
        yield from dropped_mentions(change)


def _opened(library: Library, files: Files) -> list[Target]:
    """A lead claims nothing of its page."""
    shelf = LibraryFiles(library.layout, files)
    return [each for each in targets_in(shelf) if not each.is_lead] if isinstance(shelf.ledger, Ledger) else []


class _LiveShelf(LibraryFiles):
    """A receipt's snapshot is its live page, if that was read whole and has the excerpt. Otherwise it has none."""

    def __init__(self, layout: LibraryPaths, files: Files, pages: Mapping[str, str]) -> None:
        super().__init__(layout, files)
        digests = {text: digest_of(text) for text in set(pages.values())}
        self._digests = {claim_id: digests[text] for claim_id, text in pages.items()}
        self._pages = {digest: TextFile(layout.snapshot(digest), text) for text, digest in digests.items()}

    def receipt(self, claim_id: str) -> Receipt | Unreadable | None:
        if not isinstance(stored := super().receipt(claim_id), Receipt):
            return stored
        receipt = Receipt(stored.source)
        receipt.values.pop("snapshot", None)
        if claim_id in self._digests:
            receipt.values["snapshot"] = f"sha256:{self._digests[claim_id]}"
        return receipt

    def receipts(self, claim_ids: Iterable[str]) -> list[Receipt | Unreadable | None]:
        return [self.receipt(claim_id) for claim_id in claim_ids]

    def snapshot(self, digest: str) -> TextFile | None:
        return self._pages.get(digest)


class _Live(Library):
    def __init__(self, ledger: str, results: Sequence[Refetched], pages: Mapping[str, str]) -> None:
        super().__init__(ledger)
        self._results = results
        found = (each.target for each in results if each.outcome == "found")
        self._pages = {target.id: pages[target.url] for target in found if target.url in pages}

    def shelf(self, context: Context) -> LibraryFiles:
        return _LiveShelf(self.layout, context.files, self._pages)

    def check(self, context: Context, checked: Checked) -> None:
        super().check(context, checked)
        if not checked.counts:  # the ledger cannot be read
            return
        checked.findings = [
            each._replace(
                related=[r for r in each.related if not is_within(r.location.source.path, self.layout.snapshots)]
            )
            for each in checked.findings
            if each.rule not in (catalog.SNAPSHOT_ONLY_EXCERPT.name, catalog.SNAPSHOT_DAMAGED.name)
        ]
        for result in self._results:
            checked.run(self._findings, result)
        outcomes = Counter(f"excerpts_{each.outcome.replace('-', '_')}" for each in self._results)
        checked.counts = {name: n for name, n in checked.counts.items() if not name.startswith("excerpts_")} | outcomes
        leads = checked.counts["unverified"]
        checked.summary = totals(self._results).rstrip(".") + f"; {counted(leads, 'UNVERIFIED lead')}" * bool(leads)
        checked.not_checked = [note for note in checked.not_checked if remedies.REFETCH not in note]

    def _findings(self, result: Refetched) -> Iterator[Finding]:
        """A claim without an excerpt has its finding from the rules for receipts."""
        receipt, name, how = result.target.receipt, result.target.id, result.how
        if receipt is None:
            return
        url, excerpt = receipt.place("url"), receipt.place("excerpt")
        if how and reach_of(how) == "dead":
            yield FAILED_FETCH.at(url, f"The source of {name} is dead: {how.hindrance}. Cite another.", name)
        elif result.comparison is None:
            yield catalog.REFETCH_INCONCLUSIVE.at(url, f"{name} is not confirmed: {result.detail}.", name)
        elif result.outcome != "found":
            message = f"The excerpt is not on the live page: {result.detail}. Read the page, and capture it again."
            yield catalog.REFETCH_MISMATCH.at(excerpt, message, name)
        elif result.caveat and name not in self._pages:
            yield catalog.EXCERPT_MISLEADING.at(excerpt, f"The excerpt misleads: {result.caveat.message}.", name)
        if how and how.retraction:
            message = f"The page says that it is retracted: {quoted(how.retraction, 150)}. Use another source."
            yield catalog.PAGE_RETRACTED.at(url, message, name)
