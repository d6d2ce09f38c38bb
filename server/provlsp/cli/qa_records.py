"""Check records, and the strings published from them, offline.

Fingerprints, statuses and assertions are computed again. Exits 0 if all hold, and 1 if not.
A record that its manifest has left behind is only a warning here: 'provlsp check' fails on it.
"""

import argparse
import os

from provlsp.cli.arguments import add_format_flag, print_data, wants_json
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files, shown
from provlsp.core.wording import counted
from provlsp.match.profiles import PROFILES
from provlsp.refs.layout import RECORDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--records", metavar="FILE", default=RECORDS, help="default: verification/records.json")
    parser.add_argument("--embeds", metavar="FILE", help="the published strings, under id or id.field")
    parser.add_argument("--profile", metavar="P", choices=PROFILES, help="compare embeds under this profile")
    parser.add_argument("--allow-failed", action="store_true", help="let references that were not retrieved pass")
    parser.add_argument("--allow-partial", action="store_true", help="let an embed be a piece of its record's text")
    add_format_flag(parser)


def run(args: argparse.Namespace) -> int:
    from provlsp.refs.rules.standalone import Leniency, Review

    files = Files()
    review = Review(files, os.path.abspath(args.records))
    embeds = None if args.embeds is None else files.require(os.path.abspath(args.embeds))
    findings = list(review.findings(embeds, Leniency(args.profile, args.allow_failed, args.allow_partial)))
    errors = sum(finding.severity == "error" for finding in findings)
    if wants_json(args):
        from provlsp.output.json import finding_as_json

        counts = {"records": len(review.records.stored), "matching_embeds": review.matching_embeds}
        summary = {"errors": errors, "warnings": len(findings) - errors, **counts}
        print_data(findings=list(map(finding_as_json, findings)), summary=summary)
        return 1 if errors else 0
    for finding in findings:
        place = f"{shown(finding.location.source.path)}:{finding.location.line_number}"
        subject = f"{finding.subject}: " if finding.subject else ""
        print(for_terminal(f"{place}: {finding.severity}[{finding.rule}] {subject}{finding.message}"))
    published = counted(review.matching_embeds, "matching embed") if embeds else "no embeds given"
    problems = f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"
    print(f"{'FAIL' if errors else 'PASS'}: {counted(len(review.records.stored), 'record')}, {published}; {problems}.")
    return 1 if errors else 0
