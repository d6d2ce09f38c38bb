"""Check as 'provlsp check' does, with every source fetched anew. Nothing stored is believed, and nothing is changed.

A dead source is an error. One that is blocked or down is a warning, and is counted as not confirmed. With --base, a
claim that stayed while its check got weaker is an error too.

Exit status: 0 without errors; 1 with an error (or, with --strict, a warning); 2 if it could not run.
"""

from __future__ import annotations

import argparse
import sys

from provlsp.cli.check import render
from provlsp.cli.fetching import add_network_flag
from provlsp.cli.running import perform, print_json
from provlsp.operations.gate import OPERATION, Gated, Params
from provlsp.output import markdown


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = ["text", "json", "sarif", "github", "markdown"]
    parser.add_argument("paths", nargs="*", metavar="PATH", help="folders or files (default: .)")
    parser.add_argument("--base", metavar="REV", help="report what got weaker since HEAD left this git revision")
    parser.add_argument("--format", choices=formats, default="text", help="default: text")
    parser.add_argument("--summary", metavar="FILE", help="also add the Markdown summary to the end of this file")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    add_network_flag(parser)


def run(args: argparse.Namespace) -> int:
    result = perform(OPERATION, Params(args.paths, args.base, args.strict), args)
    if args.format == "json":
        print_json(result)
    elif args.format == "markdown":
        sys.stdout.write(_summary(result))
    else:
        sys.stdout.write(render(result.results, args.format))
        if args.format != "sarif":
            print(result.coverage())
    if args.summary:
        with open(args.summary, "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(_summary(result))
    return 0 if result.ok else 1


def _summary(result: Gated) -> str:
    return markdown.summary(result.results, result.coverage(), ok=result.ok)
