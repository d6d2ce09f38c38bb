"""Find a passage in a corpus by its content, whatever the corpus numbers it.

  build --corpus NAME|SPEC.json [K=V ...]                 download the corpus and index it
  find  --corpus NAME|SPEC.json [K=V ...] --probe TEXT    the same, then look the probe up
  query --index PATH --probe TEXT                         look it up in an index, offline

Prints id=<id> for each item that contains the probe. Exits 1 if none does, and 2 if nothing could be looked up.
'provlsp content-index find --help' lists the options.
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

from provlsp.cli.arguments import add_format_flag, print_data, wants_json
from provlsp.cli.fetching import add_network_flag
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files
from provlsp.core.wording import counted, quoted
from provlsp.match.corpus import MAX_HITS, MIN_PROBE
from provlsp.match.profiles import PROFILES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="build|find|query", required=True)
    for name in ("build", "find", "query"):
        action = actions.add_parser(name, allow_abbrev=False, formatter_class=parser.formatter_class)
        if name == "query":
            action.add_argument("--index", metavar="PATH", required=True, help="an index that build printed")
        else:
            action.add_argument("--corpus", metavar="NAME|SPEC.json", required=True, help="a name or a definition")
            action.add_argument("pairs", metavar="K=V", nargs="*", help="values for the corpus's URL")
            action.add_argument("--locator", metavar="K=V", nargs="+", action="extend", default=[], help="the same")
            action.add_argument("--providers", metavar="FILE", help="where NAME is defined (default: providers.json)")
            action.add_argument("--rebuild", action="store_true", help="download it again")
        if name != "build":
            action.add_argument("--probe", metavar="TEXT|@FILE", required=True, help="the passage to look for")
            action.add_argument("--min", metavar="N", type=int, default=MIN_PROBE, help="its least length (20)")
        action.add_argument("--profile", metavar="P", choices=PROFILES, help="default: the corpus's")
        add_format_flag(action)
        add_network_flag(action)


def run(args: argparse.Namespace) -> int:
    from provlsp.cli.running import perform, shown_as_json
    from provlsp.operations.content_index import OPERATION, Indexed, Params
    from provlsp.refs.providers.corpus import read_index

    probe = None if args.action == "build" else _probe(args.probe)
    if args.action == "query":
        indexed = Indexed(read_index(os.path.abspath(args.index)))
    else:
        params = Params(args.corpus, _locator(args.pairs + args.locator), args.providers, args.profile, args.rebuild)
        indexed = perform(OPERATION, params, args)
    items = indexed.items
    if probe is None:
        if items.path is None:
            raise UserError("The index cannot be written to the cache folder. Set XDG_CACHE_HOME to one that can be.")
        if not shown_as_json(indexed, args):
            print(for_terminal(f"index: {items.path}"), for_terminal(indexed.summary()), sep="\n")
        return 0
    profile = args.profile or items.origin.profile
    ids = items.find(probe, profile, args.min)
    if ids is None:
        raise UserError(f"The probe has fewer than {args.min} characters under the profile {profile}. Give more of it.")
    if wants_json(args):
        print_data(**indexed.to_json() | {"profile": profile, "ids": ids})
    else:
        sys.stdout.writelines(for_terminal(f"id={name}") + "\n" for name in ids)
    print(f"{len(ids):,} of {counted(len(items.ids), 'item')}{indexed.dated}; profile {profile}.", file=sys.stderr)
    if len(ids) > MAX_HITS:
        print("So many hits mean that the probe is boilerplate. Probe words of the passage's own.", file=sys.stderr)
    return 0 if ids else 1


def _probe(given: str) -> str:
    return Files().require(os.path.abspath(given[1:])).text.strip() if given.startswith("@") else given


def _locator(pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise UserError(f"{quoted(pair)} is not a locator value. Write it as KEY=VALUE.")
    return {key: value for key, _, value in (pair.partition("=") for pair in pairs)}
