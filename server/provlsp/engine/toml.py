"""A TOML table, and the places of its keys, which `tomllib` does not keep."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from typing import Any

from provlsp.core.catalog import INVALID_SETTINGS
from provlsp.core.findings import Finding
from provlsp.core.text import Location, TextFile

_TOKEN = re.compile(
    r"""#[^\r\n]*|\"\"\"(?:\\.|[^\\])*?\"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[^\s"'#=,\[\]{}]+|\S""", re.DOTALL
)

Path = tuple[str | int, ...]


class TomlDocument:
    """`value` is what stands at the key path `table`, or None."""

    def __init__(self, source: TextFile, table: tuple[str, ...]) -> None:
        self.source = source
        self.table = table
        self.value: Any = None
        self.error: Finding | None = None
        try:
            self.value = tomllib.loads(source.text)
        except (ValueError, RecursionError) as error:
            line = re.search(r"at line (\d+)", str(error))
            where = source.line(int(line[1]) - 1) if line else source.at(len(source.text))
            reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
            self.error = INVALID_SETTINGS.at(where, f"This is not valid TOML: {reason}. Mend it; the defaults apply.")
        for name in table:
            self.value = self.value.get(name) if isinstance(self.value, dict) else None

    def locate(self, path: Sequence[str | int], *, on_key: bool = False) -> Location:
        """A key or its value; the nearest thing around it if it is absent."""
        keys, values = self.source.derive(_places)
        wanted = (*self.table, *path)
        if not on_key and wanted in values:
            return values[wanted]
        return next((keys[wanted[:n]] for n in range(len(wanted), 0, -1) if wanted[:n] in keys), self.source.line(0))


def _places(source: TextFile) -> tuple[dict[Path, Location], dict[Path, Location]]:
    """Walks a file that `tomllib` has accepted."""
    keys: dict[Path, Location] = {}
    values: dict[Path, Location] = {}
    tokens = (source.at(*found.span()) for found in _TOKEN.finditer(source.text) if found[0][0] != "#")
    table: Path = ()
    items: dict[Path, int] = {}

    def dotted(base: Path, token: Location, stop: str) -> Path:
        while token.text != stop:
            names = [token.text[1:-1]] if token.text[0] in "\"'" else filter(None, token.text.split("."))
            for name in names:
                base = (*base, name)
                keys.setdefault(base, token)
            token = next(tokens)
        return base

    def value(path: Path, token: Location) -> None:
        keys.setdefault(path, token)
        closer = {"[": "]", "{": "}"}.get(token.text)
        if closer is None:
            values[path] = token
            return
        index = 0
        while (inner := next(tokens)).text != closer:
            if inner.text != "," and closer == "]":
                value((*path, index), inner)
                index += 1
            elif inner.text != ",":
                value(dotted(path, inner, "="), next(tokens))

    try:
        for token in tokens:
            if token.text != "[":
                value(dotted(table, token, "="), next(tokens))
            elif (first := next(tokens)).text != "[":
                table = dotted((), first, "]")
            else:
                array = dotted((), next(tokens), "]")
                items[array] = items.get(array, -1) + 1
                table = (*array, items[array])
                keys[table] = source.at(token.start, next(tokens).end)
    except (StopIteration, RecursionError):  # a date with a space in it reads as two tokens
        pass
    return keys, values
