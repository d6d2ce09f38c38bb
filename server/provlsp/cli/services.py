"""Ask each outside service about a work that it is known to have, and report what answered.

Exits 1 if one failed or gave an unexpected answer, or if none was asked.
"""

import argparse

from provlsp.cli.fetching import add_network_flag
from provlsp.core.escape import for_terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text")
    add_network_flag(parser)


def run(args: argparse.Namespace) -> int:
    from provlsp.cli.running import perform, print_json
    from provlsp.operations.services import OPERATION, Params
    from provlsp.sources.scholarly.works import SERVICE_NAMES

    result = perform(OPERATION, Params(), args)
    if args.format == "json":
        print_json(result)
    else:
        for service, task, outcome, detail, seconds in result.trials:
            said = f": {detail}" if detail else f" in {seconds:.1f} s"
            print(for_terminal(f"{SERVICE_NAMES[service]:<18}{task:<30}{outcome.replace('-', ' ')}{said}"))
        print(result.summary())
    return 0 if result.ok else 1
