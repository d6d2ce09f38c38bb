"""Start a library: write research/library/sources.md under DIR, with an empty claim table."""

import argparse

from provlsp.cli.arguments import add_format_flag
from provlsp.cli.running import perform, shown_as_json
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.operations.init import OPERATION, Params


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="the site-work folder (default: .)")
    add_format_flag(parser)


def run(args: argparse.Namespace) -> int:
    result = perform(OPERATION, Params(args.folder), args)
    if shown_as_json(result, args):
        return 0
    print(f"Created {for_terminal(shown(result.ledger))}. It fails the check until it has a claim. Add one:\n")
    print('  provlsp capture CLAIM-01 --url URL --quote "a few words" --statement "what they show" --domain TOPIC')
    return 0
