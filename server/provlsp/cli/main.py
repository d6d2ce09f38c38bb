"""The entry point.

A command is a module with `add_arguments(parser)` and `run(args) -> int`. Its docstring is its help.
"""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from provlsp import __version__
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal

COMMANDS = {
    "Everyday": {
        "verify": "read the sources that a document cites, and check it against them",
        "citations": "list a document's cited statements, and what is known of each",
        "check": "check every verified document, library, manifest and pack, offline",
        "gate": "check with every source fetched anew, and see what got weaker: for CI",
        "report": "write one HTML page of all the evidence",
        "explain": "say why a rule exists and how to satisfy it",
        "services": "try each scholarly service and the web archive with a known work",
        "server": "run the language server",
        "mcp": "serve an agent by the Model Context Protocol",
    },
    "Libraries (sources.md and receipts)": {
        "init": "start a library",
        "capture": "fetch a page and write its receipt, snapshot and ledger row",
        "refetch": "see whether each excerpt is still on its live page",
        "check-library": "check one library, with the output that gate records keep",
    },
    "References (refs.json)": {
        "verify": "with no document: fetch each reference and write its record",
        "extract": "draft references from a Markdown or LaTeX document",
        "embed": "print a verified string",
        "qa-records": "check records, and the strings published from them",
        "content-index": "find a passage in a corpus by its content",
        "render-check": "check a build's log and output for lost text",
        "schema": "print the JSON Schema of a file format",
    },
    "Packs (source cards)": {
        "audit": "audit source cards, apply overrides and rebuild cards",
    },
}
_NAMES = [name for group in COMMANDS.values() for name in group]


def _overview() -> str:
    lines = ["provlsp checks a document against the sources that it cites.", "", "usage: provlsp COMMAND [options]"]
    for heading, group in COMMANDS.items():
        lines += ["", f"{heading}:", *(f"  {name:<15}{summary}" for name, summary in group.items())]
    return "\n".join(
        [*lines, "", "'provlsp COMMAND --help' describes a command; 'provlsp --version' gives the version."]
    )


def _dispatch(words: list[str]) -> int:
    if words[:2] == ["source-card", "audit"]:
        del words[0]
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words:
        raise UserError("a command is needed, such as 'provlsp check'. See 'provlsp --help'.")
    name = words[0]
    if name in ("-h", "--help", "-V", "--version"):
        print(_overview() if name in ("-h", "--help") else f"provlsp {__version__}")
        return 0
    if name not in _NAMES:
        from provlsp.core.wording import closest

        meant = "source-card audit" if name == "source-card" else closest(name, _NAMES)
        advice = f"Did you mean '{meant}'?" if meant else "See 'provlsp --help'."
        raise UserError(f"'{name}' is not a command. {advice}")
    command = import_module(f"provlsp.cli.{'verify_documents' if name == 'verify' else name.replace('-', '_')}")
    if name == "check" and not any(word.startswith("-") for word in words):
        # There are no options to parse, and loading argparse takes a tenth of the time of a small check.
        status: int = command.check(words[1:])
    else:
        from provlsp.cli.arguments import parse_arguments

        status = command.run(parse_arguments(name, command, words[1:]))
    sys.stdout.flush()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        print("provlsp: interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # Python flushes stdout again on exit, which would complain once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except UserError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or 'Input or output'}: {error.strerror or error}."
    except Exception as error:
        if os.environ.get("PROVLSP_DEBUG"):
            raise
        message = f"internal error ({error!r}). Please report it; PROVLSP_DEBUG=1 shows the traceback."
    print(f"provlsp: {for_terminal(message)}", file=sys.stderr)
    return 2
