"""Write one self-contained HTML page of every claim, reference and card, for a reviewer. Nothing is fetched.

Exit status: 0 once the page is written, whatever it shows; 2 if there is nothing to report on.
"""

from __future__ import annotations

import argparse

from provlsp.cli.check import check_something
from provlsp.core.escape import for_terminal
from provlsp.engine.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", default=["."], metavar="PATH", help="folders or files (default: .)")
    parser.add_argument("--out", metavar="FILE.html", required=True, help="the page to write")


def run(args: argparse.Namespace) -> int:
    from provlsp.report.writing import write_report

    workspace = Workspace.of_paths(args.paths)
    summary = write_report(workspace, check_something(workspace, args.paths), args.out)
    print(for_terminal(f"Wrote {args.out}: {summary}"))
    return 0
