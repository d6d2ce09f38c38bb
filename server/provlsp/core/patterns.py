"""Regular expressions that cost nothing until they are used. Compiling them all is a fifth of a document's check."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def lazy_regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """It has the methods of a compiled pattern, but cannot be passed to a function of `re`."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
