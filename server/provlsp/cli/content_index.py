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
from typing import TYPE_CHECKING

from provlsp.cli.fetching import add_network_flag
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files
from provlsp.core.wording import counted, quoted
from provlsp.match.corpus import MAX_HITS, MIN_PROBE
from provlsp.match.profiles import PROFILES

if TYPE_CHECKING:
    from provlsp.refs.providers.corpus import Items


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
        add_network_flag(action)


def run(args: argparse.Namespace) -> int:
    from provlsp.refs.providers.corpus import read_index

    probe = None if args.action == "build" else _probe(args.probe)
    items = read_index(os.path.abspath(args.index)) if args.action == "query" else _download(args)
    origin = items.origin
    dated = f", downloaded at {origin.fetched_utc}{' (cached)' * items.from_cache}" if origin.fetched_utc else ""
    if probe is None:
        if items.path is None:
            raise UserError("The index cannot be written to the cache folder. Set XDG_CACHE_HOME to one that can be.")
        print(for_terminal(f"index: {items.path}"))
        print(for_terminal(f"{counted(len(items.ids), 'item')} from {origin.url}{dated}; profile {origin.profile}"))
        return 0
    profile = args.profile or origin.profile
    ids = items.find(probe, profile, args.min)
    if ids is None:
        raise UserError(f"The probe has fewer than {args.min} characters under the profile {profile}. Give more of it.")
    for name in ids:
        print(for_terminal(f"id={name}"))
    print(f"{len(ids):,} of {counted(len(items.ids), 'item')}{dated}; profile {profile}.", file=sys.stderr)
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


def _download(args: argparse.Namespace) -> Items:
    import asyncio

    from provlsp.engine.context import context_for
    from provlsp.refs.actions.corpus_choice import chosen_corpus
    from provlsp.refs.providers.corpus import Corpora, CorpusError
    from provlsp.sources.reader import SourceReader

    context, private = context_for(os.getcwd()), args.allow_private_network
    request = chosen_corpus(context.files, args.corpus, args.providers, _locator(args.pairs + args.locator))
    request = request._replace(profile=args.profile or request.profile)

    async def get() -> Items:
        async with SourceReader(allow_private_network=private, contact=context.settings.contact) as reader:
            return await Corpora(reader, rebuild=args.rebuild, allow_private_network=private).get(request)

    try:
        return asyncio.run(get())
    except CorpusError as error:
        raise UserError(f"Nothing was looked up: {str(error).rstrip('.')}.") from error
