"""Reading a command's arguments."""

import argparse
from collections.abc import Sequence
from types import ModuleType
from typing import NoReturn

from provlsp.core.errors import UserError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See '{self.prog} --help'.")


def parse_arguments(name: str, command: ModuleType, words: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog=f"provlsp {name}",
        description=command.__doc__,
        # A fixed width spares argparse the import of shutil.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=100),
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    return parser.parse_args(words)


def add_format_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")


def wants_json(args: argparse.Namespace) -> bool:
    """A program may call a command's `run` with only the arguments that it knows of."""
    return getattr(args, "format", None) == "json"


def print_data(**data: object) -> None:
    import json

    print(json.dumps({"version": 1, **data}, indent=2))
