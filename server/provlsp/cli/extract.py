"""Draft references from a Markdown document.

Adds an entry to the manifest for each DOI and each quotation with a link, and lists the quotations that name no
source. It fetches nothing, adds nothing twice, and leaves the manifest's existing text as it is.
"""

import argparse
import os

from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files, shown
from provlsp.core.wording import counted, quoted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("document", metavar="DOCUMENT.md", help="the Markdown file to read")
    parser.add_argument("--refs", metavar="FILE", default="refs.json", help="the manifest (default: refs.json)")


def run(args: argparse.Namespace) -> int:
    from provlsp.refs.actions.drafting import extract

    document = Files().require(os.path.abspath(args.document))
    manifest = os.path.abspath(args.refs)
    if manifest == document.path:
        raise UserError(f"{shown(manifest)} is the manifest. Name a Markdown document to read.")
    draft = extract(document, manifest)
    lines = []
    for entry in draft.added:
        locator = entry["locator"]
        what = locator.get("doi") or f"{quoted(entry['assert']['contains'], 60)} at {locator['url']}"
        lines.append(f"added {entry['id']}: {what}")
    for line, text in draft.unsourced:
        lines.append(f"{shown(document.path)}{f':{line}' if line else ''}: no source is linked for {quoted(text, 120)}")
    lines.append(
        f"{counted(len(draft.added), 'reference')} added to {shown(manifest)}, {draft.already_listed:,} already there; "
        f"{counted(len(draft.unsourced), 'quotation')} with no source."
    )
    if draft.added:
        lines.append(f"Drafts are not yet evidence. Read them, then run: provlsp verify --refs {shown(manifest)}")
    print("\n".join(map(for_terminal, lines)))
    return 0
