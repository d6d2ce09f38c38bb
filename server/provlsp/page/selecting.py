"""Users' CSS selectors, under a time limit."""

import json
import os
import re
import subprocess
import sys

from provlsp.page.html import Document

#: Of the processor, with one more for each million characters that have to be parsed first.
MAX_SECONDS = 5
_MAX_MEMORY = 2 * 2**30
# For a busy machine, and for Windows, which has no limit on processor time.
_PATIENCE = 4
_WORKER = os.path.join(os.path.dirname(__file__), "select_worker.py")
_COMPOUND = r"""(?:[\w.#*-]|\[[\w-]+(?:[~|^$*]?=(?:[\w-]+|"[^"\\]*"|'[^'\\]*'))?\])++"""
_CHAIN = rf"{_COMPOUND}(?:\s*+[>+]\s*+{_COMPOUND})*+"
_PATH = rf"\s*+{_CHAIN}(?:\s++{_CHAIN})?+\s*+"
# No pseudo-class, no ~ and one descendant step at most: the matcher then has nothing to try over and over.
_QUICK = re.compile(rf"{_PATH}(?:,{_PATH}){{0,9}}")


class SlowSelectorError(ValueError):
    """The message is a clause."""


def selected(source: str, selector: str, *, xhtml: bool = False) -> list[str]:
    """`Document.select` for a valid selector. Only a process can be stopped in the middle of the matcher."""
    if _QUICK.fullmatch(selector):
        return Document(source, xhtml=xhtml).select(selector)
    seconds = MAX_SECONDS + len(source) // 1_000_000
    command = [sys.executable, "-P", _WORKER, str(seconds), str(_MAX_MEMORY)]
    asked = json.dumps([source, selector, xhtml]).encode()
    try:
        done = subprocess.run(command, input=asked, capture_output=True, timeout=seconds * _PATIENCE, check=True)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
        limits = f"{seconds} s or {_MAX_MEMORY >> 30} GiB"
        raise SlowSelectorError(f"the selector was stopped, as it needs more than {limits}: simplify it") from error
    answer = json.loads(done.stdout)
    if "fault" in answer:
        raise SlowSelectorError(answer["fault"])
    return list(answer["texts"])
