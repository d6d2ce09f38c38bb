"""What the commands that fetch have in common."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from provlsp.core.policy import Policy


def add_network_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-private-network",
        action="store_true",
        help="also fetch from loopback, private and link-local addresses",
    )
    parser.add_argument("--no-browser", action="store_true", help="never open a page in a headless browser")


def policy_of(args: argparse.Namespace) -> Policy:
    flags = vars(args)
    return Policy(private_network=flags.get("allow_private_network", False), browser=not flags.get("no_browser"))


@contextmanager
def progress_bar(title: str, *, quiet: bool = False) -> Iterator[Callable[[int, int, str], None]]:
    """Yields `report(done, total, message)`. The bar goes to stderr, and only to a terminal."""
    if quiet or not sys.stderr.isatty():
        yield lambda done, total, message="": None  # type: ignore[misc]
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    from provlsp.core.escape import for_terminal

    columns = (
        title,
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)

        def report(done: int, total: int, message: str = "") -> None:
            bar.update(task, completed=done, total=total, description=for_terminal(message))

        yield report
