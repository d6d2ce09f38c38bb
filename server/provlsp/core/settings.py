"""Settings as the domains see them: plain values, already validated."""

from collections.abc import Mapping
from typing import NamedTuple

from provlsp.core.text import TextFile


class ClassifierRule(NamedTuple):
    """Matches a host or a URL prefix, and gives a type and a publisher, or a flag."""

    host: str | None = None
    prefix: str | None = None
    source_type: str | None = None
    publisher: str | None = None
    flag: str | None = None


class Settings(NamedTuple):
    source: TextFile | None = None
    exclude: tuple[str, ...] = ()
    levels: Mapping[str, str] = {}
    # From a rule and an id to the reason.
    silenced: Mapping[tuple[str, str], str] = {}
    classifier: tuple[ClassifierRule, ...] = ()
    contact: str | None = None
