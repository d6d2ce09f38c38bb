"""Start a library: write research/library/sources.md under DIR, with an empty claim table."""

import argparse

from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.library.actions.starting import start_library


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="the site-work folder (default: .)")


def run(args: argparse.Namespace) -> int:
    ledger = start_library(args.folder)
    print(f"Created {for_terminal(shown(ledger))}. It fails the check until it has a claim. Add one:\n")
    print('  provlsp capture CLAIM-01 --url URL --quote "a few words" --statement "what they show" --domain TOPIC')
    return 0
