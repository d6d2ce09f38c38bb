"""YAML as nodes with positions. Nothing is constructed, so aliases are never expanded and tags never run."""

from __future__ import annotations

import re

import yaml

from provlsp.core.limits import MAX_NESTING
from provlsp.core.text import Location, TextFile

MAX_YAML_CHARACTERS = 2**20
MAX_YAML_ALIASES = 100

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# YAML 1.2, which research-os reads, has other numbers than PyYAML's 1.1: 1e3 is one, 1_000 and 1:30 are not.
_NUMBER = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_BASED_NUMBER = re.compile(r"0x[0-9a-fA-F]{1,16}|0o[0-7]{1,22}")


class BadYamlError(Exception):
    def __init__(self, location: Location, message: str) -> None:
        super().__init__(message)
        self.location = location


def compose(source: TextFile) -> yaml.Node | None:
    """The root, or None for an empty file. Raises `BadYamlError`."""
    if len(source.text) > MAX_YAML_CHARACTERS:
        raise BadYamlError(
            source.at(), f"This file is over the limit of {MAX_YAML_CHARACTERS:,} characters. Shorten it."
        )
    try:
        _hold_to_limits(source)
        root: yaml.Node | None = yaml.compose(source.text, _LOADER)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = ", ".join(filter(None, (error.context, error.problem)))
        where = _character(source, mark.index if mark else 0)
        raise BadYamlError(where, f"This is not valid YAML ({problem}). Mend it.") from None
    except (yaml.YAMLError, UnicodeError):
        found = yaml.reader.Reader.NON_PRINTABLE.search(source.text)
        where = _character(source, found.start() if found else 0)
        raise BadYamlError(where, "YAML allows no control character here. Remove it.") from None
    return root


def _hold_to_limits(source: TextFile) -> None:
    """The composer recurses, in C; the parser does not."""
    depth = aliases = 0
    for event in yaml.parse(source.text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        index = event.start_mark.index if event.start_mark else 0
        if depth > MAX_NESTING:
            message = f"This is nested more than {MAX_NESTING} levels deep, past the limit. Flatten it."
            raise BadYamlError(_character(source, index), message)
        if aliases > MAX_YAML_ALIASES:
            message = f"This file has more than {MAX_YAML_ALIASES} aliases, past the limit. Write the values out."
            raise BadYamlError(_character(source, index), message)


def _character(source: TextFile, index: int) -> Location:
    return source.at(min(index, len(source.text)), min(index + 1, len(source.text)))


def span(source: TextFile, node: yaml.Node) -> Location:
    return source.at(min(node.start_mark.index, len(source.text)), min(node.end_mark.index, len(source.text)))


def text_of(node: yaml.Node) -> str:
    return str(node.value) if isinstance(node, yaml.ScalarNode) else ""


def number_of(node: yaml.Node) -> float | None:
    if not isinstance(node, yaml.ScalarNode) or node.style:
        return None
    if _BASED_NUMBER.fullmatch(node.value):
        return float(int(node.value, 0))
    return float(node.value) if _NUMBER.fullmatch(node.value) else None


def pairs_of(node: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    return list(node.value) if isinstance(node, yaml.MappingNode) else []
