"""What a message tells its reader to do, in the words of each front end.

A message holds one of these constants, which is the command line's wording, and so does all that is stored. The other
front ends pass what they show through `reworded`. No message outside cli/ spells a flag or a command itself.
"""

from typing import Literal

FrontEnd = Literal["editor", "agent", "python"]
_WORDINGS: dict[FrontEnd, dict[str, str]] = {"editor": {}, "agent": {}, "python": {}}


def reworded(message: str, front_end: FrontEnd) -> str:
    if "provlsp" not in message and "--" not in message:
        return message
    import re

    wordings = _WORDINGS[front_end]
    longest_first = "|".join(map(re.escape, sorted(wordings, key=len, reverse=True)))
    return re.sub(rf"(?:{longest_first})(?![\w-])", lambda found: wordings[found[0]], message)


def _remedy(command_line: str, *, editor: str, agent: str = "", python: str = "") -> str:
    """`command_line` holds "provlsp" or "--". It also serves a front end that has no words of its own."""
    for wordings, words in zip(_WORDINGS.values(), (editor, agent, python), strict=True):
        wordings[command_line] = words or command_line
    return command_line


# What to do: each completes a sentence.
ALLOW_PRIVATE_NETWORK = _remedy(
    "pass --allow-private-network",
    editor="turn on the setting allowPrivateNetwork",
    agent="ask the user to start this server with --allow-private-network",
    python="pass allow_private_network=True",
)
ALLOW_BROWSER = _remedy(
    "leave out --no-browser",
    editor="turn on the setting allowBrowser",
    agent="ask the user to start this server without --no-browser",
    python="leave out no_browser",
)
CAPTURE_SAVED = _remedy(
    "capture it with --from-file",
    editor='run "Capture from a Saved File"',
    agent="have the user capture it with provlsp capture --from-file",
)
CAPTURE_AGAIN = _remedy(
    "capture again with --force", editor="capture again and replace it", agent='capture again with "force"'
)
READ_SAVED = _remedy(
    "give it with --saved URL FILE",
    editor='take the quick fix "Read a Saved Copy"',
    agent="have the user give it to provlsp verify with --saved URL FILE",
    python="pass it as saved={url: file}",
)
GIVE_OPERATOR = _remedy("give --operator", editor="name an operator in the settings")
ADD_SAMPLE = _remedy("Add --sample", editor='Add "sample"', agent='Add "sample"')
NAME_LIBRARY = _remedy("Name one with --library", editor="Open one", agent='Name one as "library"')
NAME_PACK = _remedy("Name one with --pack DIR", editor="Open one")

# What to run: each is a noun.
CAPTURE = _remedy("provlsp capture", editor='"Capture a Receipt"', agent="the tool capture")
CHECK = _remedy("provlsp check", editor="the list of problems", agent="the tool check", python="provlsp.check")
EMBED = _remedy("provlsp embed", editor='the quick fix "Use the verified string"')
INIT = _remedy("provlsp init", editor='"New Library"', agent="the tool init")
REFETCH = _remedy("provlsp refetch", editor='"Re-fetch Excerpts"', agent="the tool refetch")
VERIFY = _remedy("provlsp verify", editor='"Verify References"', agent="the tool verify")
VERIFY_DOCUMENT = _remedy(
    "provlsp verify on the document", editor='"Verify This Document"', agent="the tool verify", python="provlsp.verify"
)
