"""Draft references from a Markdown or LaTeX document.

Adds an entry to the manifest for each DOI and each quotation with a link, and lists the quotations that name no
source. It fetches nothing, adds nothing twice, and leaves the manifest's existing text as it is.
"""

import argparse

from provlsp.cli.arguments import add_format_flag
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.wording import quoted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("document", metavar="DOCUMENT", help="the file to read")
    parser.add_argument("--refs", metavar="FILE", default="refs.json", help="the manifest (default: refs.json)")
    add_format_flag(parser)


def run(args: argparse.Namespace) -> int:
    from provlsp.cli.running import perform, shown_as_json
    from provlsp.operations.extract import OPERATION, Params

    result = perform(OPERATION, Params(args.document, args.refs), args)
    if shown_as_json(result, args):
        return 0
    draft, document, manifest = result.draft, result.document, result.manifest
    lines = []
    for entry in draft.added:
        locator = entry["locator"]
        what = locator.get("doi") or f"{quoted(entry['assert']['contains'], 60)} at {locator['url']}"
        lines.append(f"added {entry['id']}: {what}")
    for line, text in draft.unsourced:
        lines.append(f"{shown(document)}{f':{line}' if line else ''}: no source is linked for {quoted(text, 120)}")
    lines.append(result.summary())
    if draft.added:
        lines.append(f"Drafts are not yet evidence. Read them, then run: provlsp verify --refs {shown(manifest)}")
    print("\n".join(map(for_terminal, lines)))
    return 0
