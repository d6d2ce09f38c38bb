"""Print a verified string, so that a deliverable is generated from the records and never retyped.

Exits 1, and prints no string, if the record is MISMATCH or FAILED, was edited, or is stale.
"""

import argparse
import os
import sys

from provlsp.cli.arguments import add_format_flag, print_data, wants_json
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files
from provlsp.refs.layout import RECORDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="ID[.FIELD]", help="the reference, and its field (default: text)")
    parser.add_argument("--records", metavar="FILE", default=RECORDS, help="default: verification/records.json")
    add_format_flag(parser)


def run(args: argparse.Namespace) -> int:
    from provlsp.refs.rules.standalone import Review

    text, remarks = Review(Files(), os.path.abspath(args.records)).verified_string(args.key)
    if wants_json(args):
        print_data(key=args.key, text=text, remarks=remarks)
        return int(text is None)
    for remark in remarks:
        print(for_terminal(f"provlsp: {args.key}: {remark}"), file=sys.stderr)
    if text is None:
        return 1
    # A pipe or a file gets the very characters.
    print(for_terminal(text) if sys.stdout.isatty() else text)
    return 0
