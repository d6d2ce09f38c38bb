"""Running an operation from the command line."""

from __future__ import annotations

import argparse
import json
import sys

from provlsp.cli.arguments import wants_json
from provlsp.cli.fetching import policy_of, progress_bar
from provlsp.operations.base import Operation, P, R, Result
from provlsp.operations.disk import DiskHost


def perform(operation: Operation[P, R], params: P, args: argparse.Namespace) -> R:
    results = list[R]()

    # On Python 3.11, asyncio.run spells out the repr of what it returns, which for a large result takes seconds.
    async def run(host: DiskHost) -> None:
        results.append(await operation(params, host))

    if "network" in operation.effects:
        import asyncio

        with progress_bar(operation.title, quiet=getattr(args, "quiet", False)) as progress:
            asyncio.run(run(DiskHost(policy_of(args), progress, _notify)))
    else:
        # An event loop would add a fifth to a small audit, and hold Ctrl-C back until the next `await`.
        for _ in run(DiskHost(policy_of(args))).__await__():
            pass
    return results[0]


def _notify(advice: str) -> None:
    print(advice, file=sys.stderr)


def print_json(result: Result) -> None:
    print(json.dumps(result.to_json(), indent=2))


def shown_as_json(result: Result, args: argparse.Namespace) -> bool:
    """Prints the result if JSON was asked for."""
    if wants_json(args):
        print_json(result)
    return wants_json(args)
