"""Fetch each reference of a manifest, judge it, and write records.json and records.md.

Exits 0 if every reference that it verified is VERIFIED or RETRIEVED, and 1 on any MISMATCH or FAILED.
"""

from __future__ import annotations

import argparse
import os
from typing import TYPE_CHECKING

from provlsp.cli.arguments import add_format_flag
from provlsp.cli.fetching import add_network_flag
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.wording import counted
from provlsp.refs.layout import MANIFEST

if TYPE_CHECKING:
    from provlsp.refs.actions.retrieval import Result


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--refs", metavar="FILE", default=MANIFEST, help="the manifest (default: refs.json)")
    parser.add_argument("--out", metavar="DIR", help="where the records go (default: verification, beside it)")
    parser.add_argument("--providers", metavar="FILE", help="your providers (default: providers.json, beside it)")
    parser.add_argument(
        "--only", metavar="IDS", action="append", help="verify these, separated by commas, and keep the other records"
    )
    parser.add_argument("--rebuild-corpus", action="store_true", help="download corpora again")
    parser.add_argument("--quiet", action="store_true", help="show only what needs attention, and the totals")
    parser.add_argument("--no-curl-fallback", action="store_true", help="does nothing: there is no fallback")
    add_format_flag(parser)
    add_network_flag(parser)


def run(args: argparse.Namespace) -> int:
    from provlsp.cli.running import perform, shown_as_json
    from provlsp.operations.verify_references import OPERATION, Params, tally_line

    only = args.only and [name.strip() for names in args.only for name in names.split(",") if name.strip()]
    verified = perform(OPERATION, Params(args.refs, only, args.out, args.providers, args.rebuild_corpus), args)
    layout, written = verified.layout, verified.written
    if shown_as_json(verified, args):
        return 0 if verified.ok else 1
    for result in written.results:
        _show(result, quiet=args.quiet)
    print(tally_line(written))
    if written.kept:
        failing = f", of which {counted(written.kept_failing, 'does', 'do')} not pass" if written.kept_failing else ""
        print(f"Kept {counted(written.kept, 'earlier record')}{failing}.")
    print(for_terminal(f"Wrote {shown(layout.records)} and {os.path.basename(layout.readable_records)}."))
    return 0 if verified.ok else 1


def _show(result: Result, *, quiet: bool) -> None:
    from provlsp.refs.providers.templates import same_resource
    from provlsp.refs.records.judging import rung_figures

    record, assessment = result
    remarks = [f"{fault.rule.name}: {fault.message}" for fault in assessment.faults] + record.notices
    remarks += [f'The field "{each.field}" changed since {each.since}: {each.diff}' for each in record.changes]
    if quiet and not remarks:
        return
    passes = [verdict.comparison for verdict in assessment.verdicts if verdict.comparison.passed]
    figures = ["; ".join([rung_figures(comparison), *comparison.notes]) for comparison in passes]
    figures += [assessment.cross.reason] if assessment.cross and assessment.cross.outcome == "agrees" else []
    if record.url and record.final_url and not record.error and not same_resource(record.url, record.final_url):
        figures.append(f"redirected to {record.final_url}")
    print(for_terminal(f"{record.status:<9}  {record.id}" + "".join(f"  [{each}]" for each in figures)))
    for remark in remarks:
        print(" " * 11 + for_terminal(remark))
