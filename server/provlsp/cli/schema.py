"""Print the JSON Schema of a file format, for editors and other tools.

A schema gives a file's shape. 'provlsp check' also judges what the file says.
"""

import argparse
import json
from importlib import import_module

_HOMES = {
    **dict.fromkeys(("refs", "providers", "embeds", "records"), "provlsp.refs.schemas"),
    **dict.fromkeys(("overrides", "source-card"), "provlsp.cards.schemas"),
    "settings": "provlsp.engine.settings_file",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", choices=_HOMES, help=", ".join(_HOMES))


def run(args: argparse.Namespace) -> int:
    schema = import_module(_HOMES[args.name]).SCHEMAS[args.name]()
    print(json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}, indent=2))
    return 0
