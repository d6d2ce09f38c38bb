"""Refusing HTML that nests too deeply, before a parser sees it."""

import re
from collections import Counter

VOID = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
#: Parsing takes time with the square of the depth. Real pages stay under a few hundred.
MAX_OPEN_ELEMENTS = 10_000
# Elements that need no end tag, or that the next of their kind ends.
_FLAT = frozenset(f"{VOID}|p|li|dd|dt|td|th|tr|option|param|path|rect|circle|line|use|stop|polygon|polyline".split("|"))
_TAG = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)|<(/?)([a-z][^\s/<>]*)")


class TooDeepError(ValueError):
    """The markup nests so deeply that parsing it would take minutes."""


def check_nesting(source: str) -> None:
    """Raises TooDeepError if too many elements are open at once."""
    if source.count("<") <= MAX_OPEN_ELEMENTS:
        return
    unclosed: Counter[str] = Counter()
    total = 0
    for slash, name in _TAG.findall(source.lower()):
        if name and name not in _FLAT and (not slash or unclosed[name]):
            step = -1 if slash else 1
            unclosed[name] += step
            total += step
            if total > MAX_OPEN_ELEMENTS:
                raise TooDeepError(f"its HTML has more than {MAX_OPEN_ELEMENTS:,} elements open at once")
