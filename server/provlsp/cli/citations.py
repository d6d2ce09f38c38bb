"""List each cited statement of a document, with its sources and what is known of it. Nothing is fetched or stored.

Exit status: 0 without errors; 1 with an error; 2 if there is no citation.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from provlsp.cli.documents import add_document_flags, given, tally_lines
from provlsp.cli.style import Colour, Style
from provlsp.core import remedies
from provlsp.core.escape import for_terminal
from provlsp.core.wording import quoted

if TYPE_CHECKING:
    from provlsp.documents.model.assessment import AssessedCitation, AssessedSource

_COLOURS: dict[str, Colour] = {
    **dict.fromkeys(("found", "read"), "good"),
    **dict.fromkeys(("changed", "absent", "gone", "unresolved"), "error"),
    **dict.fromkeys(("likely", "unsure"), "frame"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("documents", nargs="+", metavar="DOCUMENT", help="a file, or - for standard input")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    add_document_flags(parser)


def run(args: argparse.Namespace) -> int:
    from provlsp.cli.formats import text
    from provlsp.cli.running import perform, print_json
    from provlsp.engine.results import Results
    from provlsp.operations.citations import OPERATION, Params

    result = perform(OPERATION, Params(**given(args)), args)
    if args.format == "json":
        print_json(result)
        return 0 if result.ok else 1
    style = Style()
    for assessment in result.assessments:
        cited = {source.source.id for citation in assessment.citations for source in citation.sources}
        for citation in assessment.citations:
            print(style(text.place(citation.location), "frame"), for_terminal(citation.statement))
            print(*_details(citation, style), "", sep="\n")
        if listed := [source for id, source in assessment.sources.items() if id not in cited]:
            print(style("Listed, and not cited:" if cited else "Listed:", "frame"))
            print(*(_source(source, style) for source in listed), "", sep="\n")
    # The list has said of each source whether it was read.
    findings = [finding for finding in result.findings if finding.rule != "source-unchecked"]
    notes = tally_lines(result, style)
    if any(source.outcome == "not-fetched" for source in result.sources):
        notes.append(f"To read the sources, run {remedies.VERIFY_DOCUMENT}.")
    sys.stdout.write(text.rendered(Results([], findings, notes), findings, notes))
    return 0 if result.ok else 1


def _details(citation: AssessedCitation, style: Style) -> Iterator[str]:
    yield from (_source(source, style) for source in citation.sources)
    for marker in citation.citation.markers:
        if not marker.sources:
            yield _row("source", "unresolved", marker.location.text, style)
    yield from (_row("quotation", quote.outcome, quoted(quote.text, 90), style) for quote in citation.quotes)
    if (support := citation.support).score is not None:
        passage = quoted(support.passages[0].text, 90) if support.passages else ""
        yield _row("estimate", support.verdict, passage, style)


def _source(source: AssessedSource, style: Style) -> str:
    notes = [source.how and source.how.note, source.reference and f"reference {source.reference.outcome}"]
    noted = "".join(f" ({note})" for note in notes if note)
    return _row("source", source.outcome, f"{source.url or source.name}{noted}", style)


def _row(what: str, outcome: str, detail: str, style: Style) -> str:
    shown = style(f"{outcome.replace('-', ' '):<13}", _COLOURS.get(outcome, "warning"))
    return f"  {what:<10} {shown} {for_terminal(detail)}".rstrip()
