"""The dates and timestamps that ledgers and receipts hold."""

import re
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING or sys.version_info >= (3, 12) or sys.implementation.name != "cpython":
    from datetime import datetime
else:
    # On 3.11 `datetime` first builds its pure Python twin, which takes as long as checking ten claims.
    from _datetime import datetime

DAY = 86_400
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT(?!24)\d\d:\d\d:\d\d(?:\.\d{3})?Z", re.ASCII).fullmatch


def timestamp_seconds(text: str) -> float | None:
    """Seconds since the epoch, or None if this is no real UTC timestamp."""
    try:
        return datetime.fromisoformat(text).timestamp() if _TIMESTAMP(text) else None
    except ValueError:
        return None


def accessed_seconds(text: str) -> float | None:
    """The same for an Accessed cell. A date stands for its midnight."""
    return timestamp_seconds(f"{text}T00:00:00Z" if len(text) == 10 else text)


def with_z(text: str) -> str | None:
    """The accepted spelling of a timestamp that is right but for its form."""
    spelt = re.sub(r" ?(?:\+00:?00|Z|UTC)$", "Z", text.upper()).replace(" ", "T")
    spelt = re.sub(r"(\.\d{3})\d+Z$", r"\1Z", spelt)
    return spelt if timestamp_seconds(spelt) is not None else None
