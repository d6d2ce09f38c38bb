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


class DocumentSettings(NamedTuple):
    """`globs` start at the settings file's folder. `model` is true for the default one, or else its name or folder."""

    globs: tuple[str, ...] = ()
    store_texts: bool = True
    model: bool | str = False


class _ReleasedSettings(NamedTuple):
    source: TextFile | None = None
    exclude: tuple[str, ...] = ()
    levels: Mapping[str, str] = {}
    # From a rule and an id to the reason.
    silenced: Mapping[tuple[str, str], str] = {}
    classifier: tuple[ClassifierRule, ...] = ()
    contact: str | None = None


class Settings(_ReleasedSettings):
    """Programs may unpack the released tuple, so further settings are attributes beside it."""

    documents = DocumentSettings()
