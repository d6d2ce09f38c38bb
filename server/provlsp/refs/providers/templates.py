"""Filling `{name}` and `{name|url}` from a locator, so that a value stays a value."""

from __future__ import annotations

import re
from collections.abc import Mapping
from decimal import Decimal
from urllib.parse import quote, unquote

from provlsp.sources.urls import differences

_NAME = r"\{\s*(?P<name>[^\W\d][\w.-]*)\s*(?:\|\s*(?P<filter>\w+)\s*)?\}"
_IN_TEXT = re.compile(r"\{\s*(?P<name>[\w.-]+)\s*(?:\|\s*(?P<filter>\w+)\s*)?\}")
# In a pattern, braces also belong to counts, to escapes such as \p{L} and to character classes.
_IN_PATTERN = re.compile(r"\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|" + _NAME, re.DOTALL)
_AUTHORITY = re.compile(r"(?i)https?://(?P<authority>[^/?#]*)")


class LocatorError(ValueError):
    """The value of `key` cannot be used."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def as_text(value: str | float) -> str:
    """A JSON scalar as JavaScript prints it."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, float):
        return str(value)
    if not value or 1e-6 <= abs(value) < 1e21:
        return f"{Decimal(repr(value or 0)):f}".removesuffix(".0")
    return repr(value).replace("e-0", "e-")


def placeholders(template: str, *, pattern: bool = False) -> list[str]:
    return [found["name"] for found in (_IN_PATTERN if pattern else _IN_TEXT).finditer(template) if found["name"]]


def unknown_filter(template: str) -> str | None:
    return next(
        (found["filter"] for found in _IN_TEXT.finditer(template) if found["filter"] not in (None, "url")), None
    )


def is_placeholder(template: str) -> bool:
    return re.fullmatch(_NAME, template) is not None


def fill(template: str, values: Mapping[str, str]) -> str:
    return _IN_TEXT.sub(lambda found: _value(found, values), template)


def fill_pattern(template: str, values: Mapping[str, str]) -> str:
    """Inside a pattern a value matches itself. Only a pattern that is one placeholder takes a pattern."""
    if is_placeholder(template):
        return fill(template, values)

    def literal(found: re.Match[str]) -> str:
        return re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", _value(found, values)) if found["name"] else found[0]

    return _IN_PATTERN.sub(literal, template)


def fill_url(template: str, values: Mapping[str, str]) -> str:
    """Raises `LocatorError` for a value that would leave the host or the folder that the template names."""
    site = _AUTHORITY.match(template)
    for found in _IN_TEXT.finditer(template):
        key, value = found["name"], _value(found, values)
        if found.start() == 0 or (site and found[0] == site["authority"]):
            continue  # the template leaves the choice of site to the locator
        if site and found.start() < site.end():
            closes_host = found.end() == site.end() and template[found.start() - 1].isalnum()
            if not re.fullmatch(r"([/?].*|[0-9]*)" if closes_host else r"[A-Za-z0-9._-]*", value):
                raise LocatorError(key, f'"{key}" would send the request to another host. Give a plain name or path.')
        if ".." in re.split(r"[/\\]", unquote(value)) and "?" not in template[: found.start()]:
            raise LocatorError(key, f'"{key}" climbs out of the provider\'s folder with "..". Remove that part.')
        if "#" in value and found.end() < len(template):
            raise LocatorError(key, f'The "#" in "{key}" would cut off the rest of the URL. Write it as %23.')
    return fill(template, values)


def _value(found: re.Match[str], values: Mapping[str, str]) -> str:
    value = values[found["name"]]
    return quote(value, safe="!*'()", errors="replace") if found["filter"] else value


def same_resource(first: str, second: str) -> bool:
    """Whether two URLs are spellings of one page's address."""
    return differences(first, second) is not None
