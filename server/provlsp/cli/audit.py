"""Audit a pack's source cards, apply overrides, and rebuild cards. No network is used.

  provlsp audit                          write audits/source-card-audit.json and .md
  provlsp audit --from FILE              check a proposal and show what it would change
  provlsp audit --from FILE --apply      append it to the override ledger, whole or not at all
  provlsp audit --rebuild-cards          write the classifier's types and the overrides into the cards

Findings never change the exit status, 0; 'provlsp check' is the gate. A refusal exits 2.
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from provlsp.cards.actions.corrections import BadProposalError, apply_batch, default_operator, plan_batch
from provlsp.cards.actions.guards import refuse_unlisted
from provlsp.cards.actions.rebuild import Rebuild, plan_rebuild, rebuild_cards
from provlsp.cards.actions.reports import TOTAL_LABELS, as_json, build_report, write_reports
from provlsp.cards.audit.auditing import SETTLED_KINDS, audit_cards, summary
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import PackPaths
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files, shown
from provlsp.core.jsondoc import error_at
from provlsp.core.wording import counted
from provlsp.engine.context import context_for

_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pack", default=".", metavar="DIR", help="the pack's folder (default: the working folder)")
    parser.add_argument("--json", action="store_true", help="print JSON alone on stdout")
    parser.add_argument("--from", dest="proposal", metavar="FILE", help="a JSON list of overrides; alone, a dry run")
    parser.add_argument("--apply", action="store_true", help="append the overrides in --from to the ledger")
    parser.add_argument(
        "--rebuild-cards", action="store_true", help="rewrite the cards whose type or publisher differs"
    )
    parser.add_argument("--operator", metavar="NAME", help="who applies (default: git's user name, else the login)")


def run(args: argparse.Namespace) -> int:
    if args.apply and args.proposal is None:
        raise UserError("--apply needs --from FILE, the overrides to apply.")
    if args.operator is not None and not (args.operator.strip() and args.operator.isprintable()):
        raise UserError("--operator must be a name. Give one, or leave the option out.")
    layout = PackPaths(os.path.abspath(args.pack))
    if not os.path.lexists(layout.cards):
        raise UserError(
            f"{shown(layout.root)} is not a pack: it has no evidence/source-cards. Name one with --pack DIR."
        )

    settings = context_for(layout.root).settings
    pack = Contents(layout, Files(), settings)
    try:
        if args.proposal is not None and not args.apply:
            _dry_run(pack, args)
            return 0
        _change(pack, args, sys.stderr if args.json else sys.stdout)
    except BadProposalError as error:
        if len(error.findings) == 1:
            raise
        for finding in error.findings:
            print(for_terminal(str(error_at(finding.location, finding.message))), file=sys.stderr)
        raise UserError(f"The proposal has {len(error.findings):,} faults, so nothing was applied.") from None
    if args.json or not (args.apply or args.rebuild_cards):
        _audit(Contents(layout, Files(), settings), as_data=args.json)
    return 0


def _audit(pack: Contents, *, as_data: bool) -> None:
    refuse_unlisted(pack)
    audited = list(audit_cards(pack))
    report = build_report(pack, audited)
    write_reports(pack.layout, report)
    if as_data:
        sys.stdout.write(as_json(report))
        return
    width = max(map(len, TOTAL_LABELS.values()))
    print(f"Audited {summary(pack, audited)}.\n")
    for key, label in TOTAL_LABELS.items():
        print(f"  {label:<{width}} {report['totals'][key]:>6,}")
    open_cards = [
        f"{each.card.id}  {each.kind}  {each.card.fields.url}" for each in audited if each.kind not in SETTLED_KINDS
    ]
    problems = [f"{each['path']}:{each['line']}: {each['rule']}: {each['message']}" for each in report["problems"]]
    for heading, lines in (("To look at", open_cards), ("Problems", problems), ("Not checked", report["not_checked"])):
        if lines:
            more = [f"and {len(lines) - _LISTED:,} more, in the report"] if len(lines) > _LISTED else []
            print()
            _show(f"{heading}:", lines[:_LISTED] + more, sys.stdout)
    print()
    _show("Reports:", map(shown, (pack.layout.markdown_report, pack.layout.json_report)), sys.stdout)


def _dry_run(pack: Contents, args: argparse.Namespace) -> None:
    proposal = pack.files.require(os.path.abspath(args.proposal))
    batch = plan_batch(pack, proposal, args.operator or default_operator(pack.layout.root))
    rebuild = plan_rebuild(pack, batch.in_effect) if args.rebuild_cards else None
    if args.json:
        preview = {
            "dry_run": True,
            "entries": [entry.values for entry in batch.entries],
            "changes": [str(effect) for effect in batch.effects],
            "cards_to_rewrite": [card.audited.card.id for card in rebuild.changed] if rebuild else [],
        }
        sys.stdout.write(as_json(preview))
        return
    amount = counted(len(batch.entries), "override")
    _show(f"Would append {amount} to {shown(pack.layout.overrides)}.", batch.effects, sys.stdout)
    if rebuild:
        _show_rebuild("Would rewrite", rebuild, sys.stdout)
    print("This was a dry run, and nothing was written. Add --apply to do it.")


def _change(pack: Contents, args: argparse.Namespace, out: TextIO) -> None:
    layout = pack.layout
    if args.apply:
        proposal = pack.files.require(os.path.abspath(args.proposal))
        batch = apply_batch(layout, pack.settings, proposal, args.operator or default_operator(layout.root))
        _show(f"Appended {counted(len(batch.entries), 'override')} to {shown(layout.overrides)}.", batch.effects, out)
    if args.rebuild_cards:
        _show_rebuild("Rewrote", rebuild_cards(layout, pack.settings), out)


def _show_rebuild(verb: str, rebuild: Rebuild, out: TextIO) -> None:
    _show(f"{verb} {counted(len(rebuild.changed), 'card')} ({rebuild.rest}).", rebuild.changed, out)


def _show(heading: str, items: Iterable[object], out: TextIO) -> None:
    print(for_terminal(heading), *(f"  {for_terminal(str(item))}" for item in items), sep="\n", file=out, flush=True)
