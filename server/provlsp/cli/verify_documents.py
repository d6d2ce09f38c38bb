"""Read the sources that a document cites, keep them in .provlsp/, and check the document against them.

A document is Markdown, plain text, LaTeX, DOCX, BibTeX or CSL-JSON, and is never changed. With no document, this
fetches each reference of a manifest, judges it, and writes records.json and records.md.

Exit status: 0 without errors; 1 with an error, or if no source could be read; 2 if there is no citation.
For a manifest: 0 if every reference that it verified is VERIFIED or RETRIEVED, and 1 on any MISMATCH or FAILED.
"""

from __future__ import annotations

import argparse
import os
import sys
from typing import TYPE_CHECKING

from provlsp.cli import verify
from provlsp.cli.documents import add_document_flags, given, tally_lines
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.wording import counted, listed
from provlsp.refs.layout import MANIFEST

if TYPE_CHECKING:
    from provlsp.operations.documents import DocumentsResult

_FOR_DOCUMENTS = ("bibliography", "stdin_format", "refresh", "model", "model_from", "strict", "saved")
_FOR_MANIFESTS = ("out", "providers", "only", "rebuild_corpus")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("documents", nargs="*", metavar="DOCUMENT", help="a file, or - for standard input")
    group = parser.add_argument_group("for documents", conflict_handler="resolve")
    verify.add_arguments(parser)
    group.add_argument("--format", choices=["text", "json", "sarif", "github"], default="text", help="default: text")
    add_document_flags(group)
    group.add_argument("--refresh", action="store_true", help="fetch stored sources again")
    group.add_argument("--model", action="store_true", help="estimate support with a model too")
    group.add_argument("--model-from", metavar="NAME|FOLDER", help="use this entailment model in place of the default")
    group.add_argument("--strict", action="store_true", help="fail on warnings too")
    group.add_argument(
        "--saved",
        nargs=2,
        metavar=("URL", "FILE"),
        action="append",
        help="read a blocked source from a copy that you saved from a browser",
    )


def run(args: argparse.Namespace) -> int:
    used = [name for name in (_FOR_MANIFESTS if args.documents else _FOR_DOCUMENTS) if getattr(args, name)]
    flag = "--" + used[0].replace("_", "-") if used else ""
    if args.documents:
        if flag or args.refs != MANIFEST:
            raise UserError(f"{flag or '--refs'} is for a manifest. Leave it out, or name no document.")
        if any(os.path.basename(path) == MANIFEST for path in args.documents):
            raise UserError(f"{MANIFEST} is a manifest. Give it with --refs.")
        return _verify(args)
    if flag or args.format in ("sarif", "github"):
        raise UserError(f"{flag or '--format ' + args.format} is for documents. Name one: provlsp verify report.md")
    if args.refs == MANIFEST and not os.path.lexists(MANIFEST):
        raise UserError(f"{MANIFEST} does not exist. Name a document (provlsp verify report.md), or give --refs FILE.")
    return verify.run(args)


def _verify(args: argparse.Namespace) -> int:
    from provlsp.cli.check import render
    from provlsp.cli.formats import text
    from provlsp.cli.running import perform, print_json
    from provlsp.cli.style import Style
    from provlsp.operations.verify_documents import OPERATION, Params

    options = {
        "refresh": args.refresh,
        "model": args.model_from or args.model,
        "strict": args.strict,
        "saved": dict(args.saved or ()),
    }
    try:
        result = perform(OPERATION, Params(**given(args), **options), args)
    except KeyboardInterrupt:
        kept = "" if "-" in args.documents else " What was read is kept: run it again to go on."
        print(f"provlsp: interrupted.{kept}", file=sys.stderr)
        return 130
    nothing = "No source could be read, so nothing is confirmed."
    if args.format == "text":
        style = Style()
        coverage = [*tally_lines(result, style), *([] if args.quiet else _storage_lines(result))]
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


def _storage_lines(result: DocumentsResult) -> list[str]:
    """Where the evidence went, and whether any of it is older than this run."""
    if not result.stores:
        return []
    folders = listed(f"{shown(folder)}/" for folder in result.stores)
    earlier = len({source.store_key for source in result.sources if source.store_key}) - (result.fetched or 0)
    again = f" {counted(earlier, 'source was', 'sources were')} there already; --refresh fetches again."
    return [for_terminal(f"The evidence is in {folders}." + again * (earlier > 0))]
