"""What `--fix` would change, as a unified diff."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from difflib import unified_diff

from provlsp.cli.style import Colour, Style
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.text import TextFile, split_lines

_COLOURS: dict[str, Colour] = {"-": "error", "+": "good", "@": "frame"}


def render_patch(texts: Mapping[TextFile, str]) -> str:
    """Exact when it is piped, so that it applies; made harmless when a terminal shows it."""
    style, lines = Style(), []
    for source, text in texts.items():
        name, mark = for_terminal(shown(source.path)), "\ufeff" * (source.codec == "utf-8" and bool(source.mark))
        for line in unified_diff(split_lines(mark + source.text), split_lines(mark + text), f"a/{name}", f"b/{name}"):
            if sys.stdout.isatty():
                plain = for_terminal(line.rstrip("\r\n"))
                lines.append((style(plain, _COLOURS[line[0]]) if line[0] in _COLOURS else plain) + "\n")
            else:
                lines.append(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n")
    return "".join(lines)
