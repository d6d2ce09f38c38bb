"""Running every library rule."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from provlsp.core import remedies
from provlsp.core.context import Context
from provlsp.core.files import Unreadable, shown
from provlsp.core.findings import Finding
from provlsp.core.project import Checked
from provlsp.core.text import TextFile
from provlsp.core.wording import counted
from provlsp.library import catalog
from provlsp.library.model.fetch_results import is_from_a_saved_file
from provlsp.library.model.layout import LibraryFiles, LibraryPaths
from provlsp.library.model.ledger import Claim, Ledger, is_safe_id
from provlsp.library.model.receipt import Receipt
from provlsp.library.rules import receipts, rows, tables
from provlsp.library.rules.conflicts import merge_conflicts

_QUOTATION_MARKS = frozenset('"“”«»‹「『‘‚')
Pairs = list[tuple[Claim, Receipt]]


def check_library(
    shelf: LibraryFiles, context: Context, checked: Checked, others: Callable[[], list[LibraryPaths]]
) -> None:
    ledger = shelf.ledger
    if isinstance(ledger, Unreadable):
        checked.findings.append(_unreadable_ledger(shelf, ledger))
        checked.summary = "no claims could be read"
        checked.not_checked.append(f"{shown(shelf.layout.ledger)}: any claim, since the ledger cannot be read.")
        return
    checked.run(merge_conflicts, ledger.source)
    for rule in (tables.columns, tables.broken_rows, tables.emptiness, rows.ids):
        checked.run(rule, ledger)
    checked.run(rows.cells, ledger, context.now)
    checked.run(receipts.orphans, shelf, ledger)

    # An estimate must not change what a strict run of an existing ledger gives, so it waits to be asked for.
    is_weighed = context.settings.levels.get("statement-unsupported", "off") != "off"
    settled = None
    if context.files.buffers:
        from provlsp.library.rules.settled import Settled

        settled = Settled(shelf, ledger, is_weighed)
    claims = settled.due if settled else ledger.claims
    pairs, lacking = _pair_up(shelf, claims, checked, ledger)
    checked.run(receipts.receipts, pairs, context.now)
    # A receipt that only records a failed fetch is honest, but it backs nothing.
    bare = [claim for claim, receipt in pairs if not receipt.values.get("excerpt") and claim.is_unverified]
    if lacking or bare or ledger.broken:
        from provlsp.library.rules.blanket import blanket_verification

        checked.run(receipts.missing_receipts, shelf, [c for c in lacking if c.is_opened and is_safe_id(c.id)])
        broken = [row.id for row in ledger.broken if row.id and shelf.receipt(row.id) is None]
        names = [tables.subject_name(claim_id) for claim_id in (*(claim.id for claim in lacking + bare), *broken)]
        checked.run(blanket_verification, ledger.source, names)

    backed: set[str] = set()
    if with_snapshot := [pair for pair in pairs if "snapshot" in pair[1].values]:
        from provlsp.library.rules.snapshots import snapshots

        checked.run(snapshots, shelf, with_snapshot, backed)
        unsure = {each.subject for each in checked.findings if each.rule == catalog.EXCERPT_NOT_CHECKABLE.name}
        for claim, receipt in with_snapshot:
            if claim.id not in backed and claim.id not in unsure and receipt.values.get("excerpt"):
                checked.refuted[claim.id] = receipt.place("excerpt")
        backed -= {each.subject for each in checked.findings if each.rule == catalog.SNAPSHOT_ONLY_EXCERPT.name}
    _check_statements(shelf, checked, pairs, is_weighed)
    if settled:
        settled.add(pairs, backed, checked)
    checked.run(_cited_claims, shelf, context, ledger, others)
    _summarise(checked, ledger, claims, pairs, backed, settled.counts if settled else {})
    if unread := len(claims) - len(pairs) - len(lacking):
        checked.not_checked.append(f"{shown(ledger.source.path)}: {counted(unread, 'receipt')} that could not be read.")


def _unreadable_ledger(shelf: LibraryFiles, fault: Unreadable) -> Finding:
    where = TextFile(shelf.layout.ledger, "").at()
    if fault.cause != "missing":
        return fault.finding(where)
    message = f"{shown(fault.path)} does not exist. Check the folder and the name's case, or run {remedies.INIT}."
    return catalog.LEDGER_MISSING.at(where, message)


def _pair_up(
    shelf: LibraryFiles, claims: Sequence[Claim], checked: Checked, ledger: Ledger
) -> tuple[Pairs, list[Claim]]:
    """The claims with their receipts, and those that have none. A receipt that cannot be read is a finding."""
    pairs, lacking = [], []
    if isinstance(shelf.receipt_names, Unreadable):
        checked.findings.append(shelf.receipt_names.finding(ledger.source.line(0)))
        return [], []
    for claim, receipt in zip(claims, shelf.receipts([claim.id for claim in claims]), strict=True):
        if isinstance(receipt, Receipt):
            pairs.append((claim, receipt))
        elif receipt is None:
            lacking.append(claim)
        else:
            checked.findings.append(receipt.finding(claim.cell("id"), claim.id))
    return pairs, lacking


def _check_statements(shelf: LibraryFiles, checked: Checked, pairs: Pairs, is_weighed: bool) -> None:
    doubtful = (pair for pair in pairs if pair[0].verdicts.get("may quote") is not False)
    quoting = [pair for pair in doubtful if _may_quote(pair[0]) and pair[1].values.get("excerpt")]
    if quoting or is_weighed:
        from provlsp.library.rules.statements import quotations, unsupported

        earlier = len(checked.findings)
        checked.run(quotations, shelf, quoting)
        checked.refuted |= {each.subject: each.location for each in checked.findings[earlier:] if each.subject}
        if is_weighed:
            checked.run(unsupported, shelf, [pair for pair in pairs if pair[1].values.get("excerpt")])


def _may_quote(claim: Claim) -> bool:
    known: bool | None = claim.verdicts.get("may quote")
    if known is None:
        text = claim.statement or ""
        has_mark = '"' in text if text.isascii() else not _QUOTATION_MARKS.isdisjoint(text)
        known = claim.verdicts["may quote"] = has_mark or ("'" in text and bool(re.search(r"'(?<!\w')", text)))
    return known


def _cited_claims(
    shelf: LibraryFiles, context: Context, ledger: Ledger, others: Callable[[], list[LibraryPaths]]
) -> Iterator[Finding]:
    from provlsp.library.model.mentions import documents

    layouts = others()
    if sources := list(documents(context, shelf.layout, layouts)):
        from provlsp.library.rules.citations import cited_claims

        siblings = (LibraryFiles(other, context.files).ledger for other in layouts if other.root == shelf.layout.root)
        elsewhere = {each for sibling in siblings if isinstance(sibling, Ledger) for each in sibling.ids}
        yield from cited_claims(sources, ledger, elsewhere)


def _summarise(
    checked: Checked,
    ledger: Ledger,
    claims: Sequence[Claim],
    pairs: Pairs,
    backed_ids: set[str],
    settled: Mapping[str, int],
) -> None:
    """`claims` are those that were judged, and `settled` counts the rest."""
    others = [claim for claim in claims if claim.status != "OPENED" and not claim.is_opened]
    opened, unverified = len(ledger.claims) - len(others), sum(claim.is_unverified for claim in others)
    quoting = [receipt.values for _, receipt in pairs if receipt.values.get("excerpt")]
    excerpts, saved = len(quoting) + sum(settled.values()), settled.get("saved", 0)
    backed = len(backed_ids) + settled.get("fetched", 0) + saved
    if backed_ids:
        saved += sum(is_from_a_saved_file(receipt.values) for claim, receipt in pairs if claim.id in backed_ids)
    checked.counts = {
        "claims": len(ledger.claims),
        "opened": opened,
        "unverified": unverified,
        "excerpts": excerpts,
        "excerpts_backed_by_snapshot": backed,
        "excerpts_from_saved_files": saved,
    }
    checked.summary = f"{counted(len(ledger.claims), 'claim')} ({opened:,} OPENED, {unverified:,} UNVERIFIED)"
    if excerpts:
        checked.summary += f"; {backed:,} of {counted(excerpts, 'excerpt')} backed by a snapshot"
    if saved:
        checked.summary += f", {backed - saved:,} fetched and {saved:,} read from a saved file"
    if backed:
        checked.summary += " (local evidence: only refetch is independent)"
    name = shown(ledger.source.path)
    hollow = sum(each.rule == catalog.SNAPSHOT_ONLY_EXCERPT.name for each in checked.findings)
    if bare := hollow + settled.get("excerpt", 0) + len([values for values in quoting if "snapshot" not in values]):
        checked.not_checked.append(
            f"{name}: whether {counted(bare, 'excerpt')} without a snapshot {'is' if bare == 1 else 'are'} on the "
            f"page. {remedies.REFETCH} looks at the live pages."
        )
    if unread := sum(row.fault != "blank" for row in ledger.broken):
        checked.not_checked.append(f"{name}: {counted(unread, 'row')} that could not be read.")
