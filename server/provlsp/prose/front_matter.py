"""The bibliographies that a Markdown file's front matter, or its project's settings, name."""

import re
from functools import lru_cache

from provlsp.core.patterns import lazy_regex
from provlsp.core.text import TextFile
from provlsp.prose.blocks import with_line_feeds
from provlsp.prose.outline import Named, Outline

_FRONT_MATTER = lazy_regex(
    r"(---|\+\+\+)[ \t]*\r?\n(?=(?:#.*\n|\s*\n){0,20}[\w\"'$-]+[ \t]*[:=])(?s:.*?)\n(?:\1|\.\.\.)[ \t]*(?:\r?\n|\Z)"
)
# Only these keys are parsed: a slip elsewhere in the front matter must not lose the bibliography.
_SETTING = lazy_regex(r"^([ \t]*)(bibliography|bibtex_bibfiles|nocite)[ \t]*:.*(?:\n\1[ \t-].*)*", re.MULTILINE)


def read_front_matter(file: TextFile, outline: Outline) -> int:
    """Returns where the text starts."""
    found = _FRONT_MATTER.match(with_line_feeds(file.text)) if file.text[:3] in ("---", "+++") else None
    if found:
        read_settings(file, found.end() - len(found[0].rstrip().rpartition("\n")[2]) - 1, outline)
    return found.end() if found else 0


def read_settings(file: TextFile, end: int, outline: Outline) -> None:
    for setting in _SETTING.finditer(with_line_feeds(file.text[:end])):
        for value in _values(setting[0].partition("\n---")[0]):
            is_keys = setting[2] == "nocite"
            for name in re.findall(r"@(\*|[\w:./-]*\w)", value) if is_keys else [value]:
                at = file.text.find(name, setting.start(), setting.end())
                location = file.at(at, at + len(name)) if at >= 0 else file.at(*setting.span(2))
                (outline.also_listed if is_keys else outline.bibliographies).append(Named(name, location))


@lru_cache(64)
def _values(setting: str) -> list[str]:
    import yaml

    try:
        (value,) = yaml.load(setting, yaml.BaseLoader).values()
    except (yaml.YAMLError, AttributeError, ValueError, RecursionError):
        return [setting.partition(":")[2].strip()]
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str) and each]
