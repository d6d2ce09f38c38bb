"""Serve an agent by the Model Context Protocol, on standard input and output.

It reads and writes only inside DIR. No tool's argument can change that, or what it may fetch.
"""

import argparse
import os

from provlsp.cli.fetching import add_network_flag, policy_of
from provlsp.core.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="the folder to keep to (default: .)")
    add_network_flag(parser)


def run(args: argparse.Namespace) -> int:
    if not os.path.isdir(args.folder):
        raise UserError(f"{args.folder} is not a folder. Name the project's.")
    os.chdir(args.folder)
    # Some clients start their servers there.
    if os.getcwd() == os.path.dirname(os.getcwd()) and args.folder == ".":
        raise UserError("this is the top of the file system. Name the project's folder: provlsp mcp DIR")
    import asyncio

    from provlsp.mcp.server import serve

    asyncio.run(serve(policy_of(args)))
    return 0
