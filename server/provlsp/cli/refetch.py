"""Fetch each claim's page again, and look for its excerpt there. No evidence is changed.

Exit status: 0 if every excerpt is found; 1 if not; 2 for a wrong call.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import secrets
import sys
from collections.abc import Sequence

from provlsp.cli.fetching import add_network_flag, progress_bar
from provlsp.cli.libraries import libraries_at
from provlsp.cli.style import Colour, Style
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.wording import counted
from provlsp.engine.context import context_for
from provlsp.library.actions import refetch, refetch_output
from provlsp.library.actions.refetch import Refetched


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
    if args.seed is not None and not args.sample:
        raise UserError("--seed chooses a sample. Add --sample.")
    context = context_for(args.folder)
    every = [target for library in libraries_at(args.folder) for target in refetch.targets_in(library.shelf(context))]
    seed = None
    if args.sample:
        seed = secrets.randbelow(10**6) if args.seed is None else args.seed
        targets = refetch.select_sample(every, seed)
    elif args.only:
        targets = refetch.select_named(every, " ".join(args.only).replace(",", " ").split())
    else:
        targets = refetch.select_all(every)
        if leads := len(every) - len(targets):
            print(f"Left out: {counted(leads, 'UNVERIFIED claim')} with no excerpt.", file=sys.stderr)
    with progress_bar("Re-fetching") as progress:
        private, contact = args.allow_private_network, context.settings.contact
        results = asyncio.run(refetch.refetch(targets, progress, allow_private_network=private, contact=contact))
    if args.format == "json":
        print(json.dumps(refetch_output.as_json(results, seed), indent=2))
    else:
        sys.stdout.write((refetch_output.as_markdown if args.format == "markdown" else _as_text)(results, seed))
    return 0 if all(result.outcome == "found" for result in results) else 1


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
