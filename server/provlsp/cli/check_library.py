"""Check one library, and print the FAIL, UNVERIFIED and PASS lines that gate records keep.

It reads no settings, writes nothing and opens no connection. Warnings are left to 'provlsp check'.
Exit status: 0 on a pass; 2 on any error.
"""

from __future__ import annotations

import argparse
import os
import sys
import time

from provlsp.cli.arguments import add_format_flag, wants_json
from provlsp.core.context import Context
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files
from provlsp.core.findings import Finding
from provlsp.core.project import Checked
from provlsp.core.settings import Settings
from provlsp.engine.results import Results
from provlsp.library.catalog import UNVERIFIED_CLAIM
from provlsp.library.model.layout import LEDGER_PATH
from provlsp.library.model.ledger import is_safe_id
from provlsp.library.project import Library, recognise


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the site-work folder, which holds research/library/sources.md")
    add_format_flag(parser)


def run(args: argparse.Namespace) -> int:
    if not args.folder:
        raise UserError("DIR is empty. Give the site-work folder, or . for this one.")
    files, folder = Files(), os.path.abspath(args.folder)
    library = Library(os.path.join(folder, LEDGER_PATH))
    if not files.exists(library.anchor) and files.exists(own := os.path.join(folder, "sources.md")):
        library = recognise(files, own) or library
    checked = Checked(library)
    library.check(Context(files, Settings(), time.time(), lambda _: {}), checked)
    results = Results([checked], (), ())
    if wants_json(args):
        from provlsp.output.json import render

        sys.stdout.write(render(results))
        return 2 if results.fails() else 0
    lines = [f"FAIL {_place(each, library)}: {each.message}" for each in results.findings if each.severity == "error"]
    lines += [
        f"UNVERIFIED {_place(each, library)}: {each.message}"
        for each in results.findings
        if each.rule == UNVERIFIED_CLAIM.name
    ]
    if not results.fails():
        counts = "{opened} OPENED, {unverified} UNVERIFIED, {claims} claims".format(**checked.counts)
        lines.append(f"PASS library: {counts}; receipt consistency only")
    print("\n".join(map(for_terminal, lines)), file=sys.stderr if results.fails() else sys.stdout)
    return 2 if results.fails() else 0


def _place(finding: Finding, library: Library) -> str:
    if finding.subject and is_safe_id(finding.subject):
        return finding.subject
    name = os.path.relpath(finding.location.source.path, library.layout.folder).replace(os.sep, "/")
    return f"{name}:{finding.location.line_number}"
