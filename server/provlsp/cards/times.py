"""Timestamps as packs hold them."""

import re
from datetime import UTC, datetime

# The forms of ISO 8601 that JavaScript's Date reads too.
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?", re.ASCII)


def instant(text: str) -> datetime:
    """In UTC, which is also the zone of a time that names none. Raises `ValueError`."""
    if not _ISO.fullmatch(text):
        raise ValueError(text)
    moment = datetime.fromisoformat(text)
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError(text) from None


def timestamp(moment: datetime) -> str:
    """With milliseconds, as research-os writes it: that tool orders timestamps as text."""
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
