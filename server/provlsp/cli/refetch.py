"""Fetch each claim's page again, and look for its excerpt there. No evidence is changed.

Exit status: 0 if every excerpt is found; 1 if not; 2 for a wrong call.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from provlsp.cli.fetching import add_network_flag
from provlsp.cli.running import perform, shown_as_json
from provlsp.cli.style import Colour, Style
from provlsp.core.escape import for_terminal
from provlsp.core.wording import counted
from provlsp.library.actions import refetch, refetch_output
from provlsp.library.actions.refetch import Refetched
from provlsp.operations.refetch import OPERATION, Params


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="the site-work folder (default: .)")
    scope = parser.add_mutually_exclusive_group()
    scope.add_argument("--all", action="store_true", help="every claim (the default)")
    scope.add_argument("--sample", action="store_true", help="3 acted-on claims or 20%% of them, whichever is more")
    scope.add_argument("--only", metavar="IDS", action="append", help="these claims, separated by commas")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the sample that printed this seed")
    parser.add_argument("--format", choices=["text", "json", "markdown"], default="text", help="default: text")
    add_network_flag(parser)


def run(args: argparse.Namespace) -> int:
    ids = " ".join(args.only).replace(",", " ").split() if args.only else None
    result = perform(OPERATION, Params(args.folder, ids, args.sample, args.seed), args)
    if result.leads:
        print(f"Left out: {counted(result.leads, 'UNVERIFIED claim')} with no excerpt.", file=sys.stderr)
    for note in result.not_checked:
        print(for_terminal(f"Not checked: {note}"), file=sys.stderr)
    if not shown_as_json(result, args):
        render = refetch_output.as_markdown if args.format == "markdown" else _as_text
        sys.stdout.write(render(result.claims, result.seed))
    return 0 if result.ok else 1


def _as_text(results: Sequence[Refetched], seed: int | None) -> str:
    style, lines = Style(), []
    for result in refetch_output.worst_first(results):
        target, found = result.target, result.comparison
        colour: Colour = "warning" if found is None else "good" if found.passed else "error"
        measures = f" ({found.rung}, run {found.run}, ratio {found.ratio:.2f})" if found else ""
        lines.append(f"{style(f'{result.outcome:<13}', colour)} {for_terminal(target.id)}{measures}")
        details = [for_terminal(note) for note in result.notes]
        if result.outcome != "found":
            dependents = f"dependents affected: {target.dependents or 'none'}"
            details = [
                *map(for_terminal, filter(None, (target.url, result.detail))),
                *details,
                _diff(result, style),
                for_terminal(dependents),
            ]
        lines += [f"{'':<14}{detail}" for detail in details if detail]
    lines += ["", style(refetch.totals(results), "bold")]
    if seed is not None:
        lines.append(f"Review sample with seed {seed}; repeat it with --sample --seed {seed}.")
    return "\n".join([*lines, refetch_output.LIMITS, ""])


def _diff(result: Refetched, style: Style) -> str:
    pieces = [(op, for_terminal(text)) for op, text in refetch_output.word_diff(result)]
    return "".join(
        style(f"[-{text}-]", "error") if op == "delete" else style(f"{{+{text}+}}", "good") if op == "insert" else text
        for op, text in pieces
    )
