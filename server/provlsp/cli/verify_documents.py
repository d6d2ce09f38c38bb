"""`verify DOCUMENT...`: its flags, and what it prints."""

from __future__ import annotations

import argparse
import sys

from provlsp.cli.documents import add_document_flags, given, tally_lines


def add_arguments(parser: argparse._ActionsContainer) -> None:
    add_document_flags(parser)
    parser.add_argument("--refresh", action="store_true", help="fetch stored sources again")
    parser.add_argument("--model", action="store_true", help="estimate support with a local model too")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument(
        "--saved",
        nargs=2,
        metavar=("URL", "FILE"),
        action="append",
        help="read a blocked source from a copy that you saved from a browser",
    )


def run(args: argparse.Namespace) -> int:
    from provlsp.cli.check import render
    from provlsp.cli.formats import text
    from provlsp.cli.running import perform, print_json
    from provlsp.cli.style import Style
    from provlsp.operations.verify_documents import OPERATION, Params

    options = {"refresh": args.refresh, "model": args.model, "strict": args.strict, "saved": dict(args.saved or ())}
    result = perform(OPERATION, Params(**given(args), **options), args)
    nothing = "No source could be read, so nothing is confirmed."
    if args.format == "text":
        style = Style()
        coverage = tally_lines(result, style)
        sys.stdout.write(text.rendered(result.results, result.findings, coverage))
        if result.is_fruitless:
            print(style(nothing, "error"))
    else:
        if args.format == "json":
            print_json(result)
        else:
            sys.stdout.write(render(result.results, args.format))
        if result.is_fruitless:
            print(f"provlsp: {nothing}", file=sys.stderr)
    return 0 if result.ok else 1
