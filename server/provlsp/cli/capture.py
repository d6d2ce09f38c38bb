"""Fetch a page, cut the quoted passage out of it, and write the receipt, the snapshot and the ledger row.

For a claim that has a row, the URL, statement, domain and date come from the row unless they are given.
Exit status: 0 if captured; 1, with nothing written, if the page or the quote could not be had; 2 for a wrong call.
"""

from __future__ import annotations

import argparse
import asyncio
import os
import sys

from provlsp.cli.fetching import add_network_flag
from provlsp.cli.libraries import libraries_at
from provlsp.core.edits import writes_for
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files, shown
from provlsp.core.wording import clipped, listed
from provlsp.core.writing import locked, write_all
from provlsp.engine.context import context_for
from provlsp.library.actions import capture
from provlsp.library.actions.passage import NotCapturedError
from provlsp.library.model.layout import LibraryFiles, LibraryPaths

_MAX_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("id", metavar="ID", help="the claim, such as CLAIM-BUS-01")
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
    add_network_flag(parser)


def run(args: argparse.Namespace) -> int:
    libraries, folder = libraries_at(args.library), os.path.abspath(args.library)
    libraries = [each for each in libraries if folder in (each.root, each.layout.folder, each.anchor)] or libraries
    if len(libraries) > 1:
        raise UserError(
            f"there are several libraries: {listed(shown(each.anchor) for each in libraries)}. Name one with --library."
        )
    request = capture.Request(
        args.id,
        args.url,
        args.quote,
        args.statement,
        args.domain,
        args.published,
        args.candidate,
        args.force,
        not args.no_snapshot,
    )
    try:
        _capture(libraries[0].layout, request, args)
    except capture.LackingError as error:
        flags = [f"--{name}" for name in error.needs if name != "id"]
        advice = " Use --force to replace it." if flags == ["--force"] else f" Use {listed(flags)}." if flags else ""
        raise UserError(f"{error}{advice}") from None
    except NotCapturedError as error:
        _explain(error)
        return 1
    return 0


def _capture(layout: LibraryPaths, request: capture.Request, args: argparse.Namespace) -> None:
    context = context_for(layout.folder)
    before = LibraryFiles(layout, context.files)
    url = capture.completed(before, request).url or ""
    if args.from_file:
        visit = capture.saved_page(os.path.abspath(args.from_file))
    else:
        private, contact = args.allow_private_network, context.settings.contact
        visit = asyncio.run(capture.fetch_page(url, allow_private_network=private, contact=contact))
    # Read again under the lock: another capture may have added its row during the fetch.
    with locked(layout.folder):
        planned = capture.plan(before, LibraryFiles(layout, Files()), request, visit)
        writes = writes_for(planned.changes)
        write_all(writes)
    origin = f"the saved file {args.from_file}" if args.from_file else f"{url}, result {visit.result}"
    print(for_terminal(f"Captured {request.id} from {origin} ({len(planned.excerpt):,} characters):"))
    print(f"\n  {for_terminal(clipped(planned.excerpt, 1000))}\n")
    for write in writes:
        print(f"Wrote {for_terminal(shown(write.path))}")
    if planned.warning:
        print(f"provlsp: the excerpt is long. {planned.warning}", file=sys.stderr)


def _explain(error: NotCapturedError) -> None:
    lines = [f"provlsp: {error} Nothing was written."]
    if error.is_ambiguous:
        lines += [f"  --candidate {n}: {clipped(text, 240)}" for n, text in enumerate(error.passages[:_MAX_LISTED], 1)]
        lines += [f"  and {len(error.passages) - _MAX_LISTED} more"] if len(error.passages) > _MAX_LISTED else []
    else:
        lines += [f"  Nearest passage: {clipped(text, 1000)}" for text in error.passages]
    print("\n".join(map(for_terminal, lines)), file=sys.stderr)
