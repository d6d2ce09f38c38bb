"""Running an operation from the command line."""

from __future__ import annotations

import argparse
import asyncio
import json

from provlsp.cli.fetching import progress_bar
from provlsp.core.policy import Policy
from provlsp.operations.base import Operation, P, R, Result
from provlsp.operations.disk import DiskHost


def perform(operation: Operation[P, R], params: P, args: argparse.Namespace) -> R:
    flags = vars(args)
    policy = Policy(private_network=flags.get("allow_private_network", False), browser=not flags.get("no_browser"))
    is_quiet = flags.get("quiet", False) or "network" not in operation.effects
    results: list[R] = []

    # On Python 3.11, asyncio.run spells out the repr of what it returns, which for a large result takes seconds.
    async def run(host: DiskHost) -> None:
        results.append(await operation(params, host))

    with progress_bar(operation.title, quiet=is_quiet) as progress:
        asyncio.run(run(DiskHost(policy, progress)))
    return results[0]


def print_json(result: Result) -> None:
    print(json.dumps(result.to_json(), indent=2))
