"""Colour, on a terminal only."""

import os
import sys
from typing import Literal

Colour = Literal["error", "warning", "info", "good", "frame", "bold"]
_CODES = {"error": "1;31", "warning": "1;33", "info": "1;36", "good": "1;32", "frame": "34", "bold": "1"}


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


class Style:
    def __init__(self) -> None:
        self._enabled = wants_colour()

    def __call__(self, text: str, colour: Colour) -> str:
        return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if self._enabled else text
