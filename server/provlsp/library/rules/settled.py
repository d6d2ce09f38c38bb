"""The claims that an edit need not judge again: no rule objected to them, and nothing that they rest on has changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from provlsp.core.files import is_within
from provlsp.core.project import Checked
from provlsp.library.model.fetch_results import is_from_a_saved_file
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim, Ledger
from provlsp.library.model.receipt import Receipt


class Settled:
    """`due` are the other claims. `counts` has the settled ones by their evidence: "excerpt", "fetched" or "saved".

    A row's mark goes with its text, and holds for one state of the disk. `is_weighed` is the one setting that counts.
    """

    def __init__(self, shelf: LibraryFiles, ledger: Ledger, is_weighed: bool) -> None:
        self._open = shelf.open_receipts
        has_open_snapshot = any(is_within(path, shelf.layout.snapshots) for path in shelf.files.buffers)
        holding = {} if has_open_snapshot or len(ledger.by_id) < len(ledger.claims) else shelf.until_changed
        self._marks: dict[str, object] = holding.setdefault(
            (Settled, shelf.layout.ledger, is_weighed), {kind: object() for kind in ("excerpt", "fetched", "saved")}
        )
        for claim in filter(None, map(ledger.by_id.get, self._open)):
            claim.verdicts.pop("settled", None)
        kinds = {mark: kind for kind, mark in self._marks.items()}
        found = [kinds.get(claim.verdicts.get("settled")) for claim in ledger.claims]
        self.due = [claim for claim, kind in zip(ledger.claims, found, strict=True) if not kind]
        self.counts = Counter(filter(None, found))

    def add(self, pairs: Sequence[tuple[Claim, Receipt]], backed: Collection[str], checked: Checked) -> None:
        """Once every rule has seen these."""
        doubted = {*(finding.subject for finding in checked.findings), *checked.refuted, *self._open}
        for claim, receipt in () if checked.tracebacks else pairs:
            if claim.id not in doubted and claim.is_opened and receipt.values.get("excerpt"):
                kind = "saved" if is_from_a_saved_file(receipt.values) else "fetched"
                claim.verdicts["settled"] = self._marks[kind if claim.id in backed else "excerpt"]
