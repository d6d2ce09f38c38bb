"""Audit a pack's source cards, apply overrides, and rebuild cards. No network is used.

  provlsp audit                          write audits/source-card-audit.json and .md
  provlsp audit --from FILE              check a proposal and show what it would change
  provlsp audit --from FILE --apply      append it to the override ledger, whole or not at all
  provlsp audit --rebuild-cards          write the classifier's types and the overrides into the cards

Findings never change the exit status, 0; 'provlsp check' fails on them. A refusal exits 2.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable
from typing import TextIO

from provlsp.cards.actions.corrections import BadProposalError
from provlsp.cards.actions.reports import TOTAL_LABELS, as_json
from provlsp.cards.audit.auditing import SETTLED_KINDS
from provlsp.cli.arguments import add_format_flag, wants_json
from provlsp.cli.running import perform
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.jsondoc import error_at
from provlsp.operations import apply_overrides, audit, rebuild_cards

_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pack", default=".", metavar="DIR", help="the pack's folder (default: the working folder)")
    add_format_flag(parser)
    parser.add_argument("--json", action="store_true", help="the same as --format json")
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
    as_data = args.json or wants_json(args)
    out = sys.stderr if as_data else sys.stdout
    if args.proposal is not None:
        overrides = _apply(args)
        if not args.apply:
            _show_dry_run(overrides, with_rebuild=args.rebuild_cards, as_data=as_data)
            return 0
        _show(f"Appended {overrides.amount} to {shown(overrides.pack.layout.overrides)}.", overrides.batch.effects, out)
    if args.rebuild_cards:
        rebuilt = perform(rebuild_cards.OPERATION, rebuild_cards.Params(args.pack, confirmed=True), args)
        _show(rebuilt.summary(), rebuilt.plan.changed, out)
    if as_data:
        sys.stdout.write(as_json(perform(audit.OPERATION, audit.Params(args.pack), args).to_json()))
    elif not (args.apply or args.rebuild_cards):
        _show_audit(perform(audit.OPERATION, audit.Params(args.pack), args))
    return 0


def _apply(args: argparse.Namespace) -> apply_overrides.Overrides:
    params = apply_overrides.Params(args.proposal, args.pack, args.operator, confirmed=args.apply)
    try:
        return perform(apply_overrides.OPERATION, params, args)
    except BadProposalError as error:
        if len(error.findings) == 1:
            raise
        for finding in error.findings:
            print(for_terminal(str(error_at(finding.location, finding.message))), file=sys.stderr)
        raise UserError(f"The proposal has {len(error.findings):,} faults, so nothing was applied.") from None


def _show_audit(result: audit.Audit) -> None:
    layout, audited, report = result.pack.layout, result.cards, result.report
    width = max(map(len, TOTAL_LABELS.values()))
    print(f"{result.headline}\n")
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
    _show("Reports:", map(shown, (layout.markdown_report, layout.json_report)), sys.stdout)


def _show_dry_run(overrides: apply_overrides.Overrides, *, with_rebuild: bool, as_data: bool) -> None:
    rebuilt = rebuild_cards.Rewritten(False, overrides.rebuild_after()) if with_rebuild else None
    if as_data:
        cards = rebuilt.to_json()["changed"] if rebuilt else []
        sys.stdout.write(as_json({**overrides.to_json(), "cards_to_rewrite": cards}))
        return
    ledger = shown(overrides.pack.layout.overrides)
    _show(f"Would append {overrides.amount} to {ledger}.", overrides.batch.effects, sys.stdout)
    if rebuilt:
        _show(rebuilt.summary(), rebuilt.plan.changed, sys.stdout)
    print("This was a dry run, and nothing was written. Add --apply to do it.")


def _show(heading: str, items: Iterable[object], out: TextIO) -> None:
    print(for_terminal(heading), *(f"  {for_terminal(str(item))}" for item in items), sep="\n", file=out, flush=True)
