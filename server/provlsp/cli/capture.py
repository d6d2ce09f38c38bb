"""Fetch a page, cut the quoted passage out of it, and write the receipt, the snapshot and the ledger row.

For a claim that has a row, the URL, statement, domain and date come from the row unless they are given.
--batch takes a JSON list such as [{"id": "CLAIM-01", "url": "...", "quote": "...", "statement": "...", ...}], and
writes or refuses each claim on its own.

Exit status: 0 if captured; 1, with nothing written, if the page or the quote could not be had; 2 for a wrong call.
"""

from __future__ import annotations

import argparse
import os
import sys

from provlsp.cli.arguments import add_format_flag
from provlsp.cli.documents import standard_input
from provlsp.cli.fetching import add_network_flag
from provlsp.cli.running import perform, shown_as_json
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files, shown
from provlsp.core.text import TextFile
from provlsp.core.wording import clipped, listed
from provlsp.operations.capture import OPERATION, Captured, Params

_MAX_LISTED = 20
_CLAIM_FLAGS = ("id", "url", "quote", "statement", "domain", "published", "candidate", "force", "from_file")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("id", nargs="?", metavar="ID", help="the claim, such as CLAIM-BUS-01")
    add("--batch", metavar="FILE", help="many claims, from a JSON file or - for standard input")
    add("--quote", metavar="TEXT", help="a few words of the passage, or all of it (default: the receipt's excerpt)")
    add("--url", help="the page's address")
    add("--statement", metavar="TEXT", help="what the passage shows; needed for a new row")
    add("--domain", metavar="TEXT", help="the claim's topic; needed for a new row")
    add("--published", metavar="TEXT", help="the date exactly as the page shows it, or unknown")
    add("--library", metavar="DIR", default=".", help="the site-work folder (default: .)")
    add("--candidate", metavar="N", type=int, help="which of an ambiguous quote's passages to take")
    add("--from-file", metavar="SAVED", help="read a page that you saved, and fetch nothing; the receipt says so")
    add("--no-snapshot", action="store_true", help="store the excerpt only, not the page's text")
    add("--force", action="store_true", help="replace a receipt that is filled in")
    add_format_flag(parser)
    add_network_flag(parser)


def run(args: argparse.Namespace) -> int:
    claim = {name: getattr(args, name) for name in _CLAIM_FLAGS}
    if getattr(args, "batch", None):
        if args.no_snapshot or any(value not in (None, False) for value in claim.values()):
            raise UserError("--batch holds each claim's ID and options. Leave them out of the command.")
        return _capture_many(args)
    if args.id is None:
        raise UserError("the claim's ID is needed, or --batch FILE. See 'provlsp capture --help'.")
    params = Params(**claim, snapshot=not args.no_snapshot, library=args.library)
    result = perform(OPERATION, params, args)
    if result.needs:
        flags = [f"--{name}" for name in result.needs if name != "id"]
        advice = " Use --force to replace it." if flags == ["--force"] else f" Use {listed(flags)}." if flags else ""
        raise UserError(result.message + advice)
    if not shown_as_json(result, args):
        _show(result, args.from_file)
    return 0 if result.ok else 1


def _capture_many(args: argparse.Namespace) -> int:
    from provlsp.core.jsondoc import parse_json
    from provlsp.operations import capture_many
    from provlsp.operations.arguments import parameters

    file = (
        TextFile(os.path.abspath("stdin"), standard_input())
        if args.batch == "-"
        else Files().require(os.path.abspath(args.batch))
    )
    claims = parse_json(file).require()
    try:
        params = parameters(capture_many.Params, {"claims": claims, "library": args.library})
    except UserError as error:
        raise UserError(f"{shown(file.path)}: {error}") from None
    result = perform(capture_many.OPERATION, params, args)
    if not shown_as_json(result, args):
        for claim in result.claims:
            lines = [claim.message] if claim.ok else [f"{claim.id}: {claim.message}", *_passages(claim, "candidate")]
            print("\n".join(map(for_terminal, lines)))
        print(result.summary())
    return 0 if result.ok else 1


def _show(result: Captured, saved: str | None) -> None:
    if result.visit is None or result.excerpt is None:
        lines = [f"provlsp: {result.message} Nothing was written.", *_passages(result, "--candidate")]
        print("\n".join(map(for_terminal, lines)), file=sys.stderr)
        return
    origin = f"the saved file {saved}" if saved else f"{result.url}, result {result.visit.result}"
    origin += result.pages and f", {result.pages}"
    print(for_terminal(f"Captured {result.id} from {origin} ({len(result.excerpt):,} characters):"))
    print(f"\n  {for_terminal(clipped(result.excerpt, 1000))}\n")
    for path in result.written:
        print(f"Wrote {for_terminal(shown(path))}")
    if result.warning:
        print(f"provlsp: the excerpt is long. {result.warning}", file=sys.stderr)


def _passages(result: Captured, choice: str) -> list[str]:
    passages = result.passages
    if result.outcome != "ambiguous":
        return [f"  Nearest passage: {clipped(text, 1000)}" for text in passages]
    lines = [f"  {choice} {n}: {clipped(text, 240)}" for n, text in enumerate(passages[:_MAX_LISTED], 1)]
    return lines + [f"  and {len(passages) - _MAX_LISTED} more"] * (len(passages) > _MAX_LISTED)
