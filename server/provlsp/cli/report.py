"""Write one self-contained HTML page of all the evidence, for a reviewer. Nothing is fetched.

Exit status: 0 once the page is written, whatever it shows; 2 if there is nothing to report on.
"""

from __future__ import annotations

import argparse

from provlsp.cli.arguments import add_format_flag
from provlsp.core.escape import for_terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", default=["."], metavar="PATH", help="folders or files (default: .)")
    parser.add_argument("--out", metavar="FILE.html", required=True, help="the page to write")
    add_format_flag(parser)


def run(args: argparse.Namespace) -> int:
    from provlsp.cli.running import perform, shown_as_json
    from provlsp.operations.report import OPERATION, Params

    result = perform(OPERATION, Params(args.out, args.paths), args)
    if not shown_as_json(result, args):
        print(for_terminal(f"Wrote {args.out}: {result.summary()}"))
    return 0
