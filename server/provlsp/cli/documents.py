"""What `verify DOCUMENT...` and `citations` have in common."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING, Any

from provlsp.cli.style import Style
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.limits import MAX_FILE_BYTES
from provlsp.core.text import decode

if TYPE_CHECKING:
    from provlsp.operations.documents import DocumentsResult


def add_document_flags(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--bibliography", metavar="FILE", action="append", help="BibTeX or CSL-JSON, if the document names none"
    )
    parser.add_argument(
        "--stdin-format",
        choices=["markdown", "text", "latex", "bibtex", "csl-json"],
        help="what - stands for (default: markdown)",
    )


def given(args: argparse.Namespace) -> dict[str, Any]:
    """The parameters that name the documents."""
    return {
        "paths": [path for path in args.documents if path != "-"],
        "bibliographies": args.bibliography or (),
        "text": standard_input() if "-" in args.documents else None,
        "text_format": args.stdin_format or "markdown",
    }


def standard_input() -> str:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise UserError(f"Standard input is over the limit of {MAX_FILE_BYTES >> 20} MiB. Split it.")
    try:
        return decode("", data).text
    except UnicodeDecodeError:
        raise UserError("Standard input is not UTF-8 text. Give a DOCX by its name.") from None


def tally_lines(result: DocumentsResult, style: Style) -> list[str]:
    """A small table for each document."""
    from provlsp.documents.rules.tally import tallies

    lines = []
    for assessment in result.assessments:
        rows = [row for row in tallies([assessment]) if row.outcomes or assessment.citations]
        lines.append(style(for_terminal(shown(assessment.document.file.path)), "bold"))
        digits = max((len(row.total.split()[0]) for row in rows), default=0)
        for row in rows:
            number, noun = row.total.split()
            is_estimate = row.noun == "statement" and set(row.outcomes) != {"unchecked"}
            lines.append(f"  {number:>{digits}} {noun:<12}{row.parts}{' (estimates)' * is_estimate}".rstrip())
    return lines + [for_terminal(f"Not checked: {note}") for note in result.results.not_checked]
