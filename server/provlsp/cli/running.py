"""Running an operation from the command line."""

from __future__ import annotations

import argparse
import asyncio
import json
import sys

from provlsp.cli.arguments import wants_json
from provlsp.cli.fetching import policy_of, progress_bar
from provlsp.operations.base import Operation, P, R, Result
from provlsp.operations.disk import DiskHost


def perform(operation: Operation[P, R], params: P, args: argparse.Namespace) -> R:
    policy, is_quiet = policy_of(args), getattr(args, "quiet", False)
    fetches, results = "network" in operation.effects, list[R]()

    # On Python 3.11, a runner spells out the repr of what it returns, which for a large result takes seconds.
    async def run(host: DiskHost) -> None:
        results.append(await operation(params, host))

    with progress_bar(operation.title, quiet=is_quiet or not fetches) as progress, asyncio.Runner() as runner:
        # A runner holds Ctrl-C back until the next `await`, which work that does not fetch may never reach.
        (runner.run if fetches else runner.get_loop().run_until_complete)(run(DiskHost(policy, progress, _notify)))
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
