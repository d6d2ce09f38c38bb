"""The records that a run of `verify` replaces."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from provlsp.core.errors import UserError
from provlsp.core.files import Disk, Unreadable, read_source, shown
from provlsp.refs.records.models import Record
from provlsp.refs.records.reading import RecordSet, Stored, parse_records


class EarlierValues(NamedTuple):
    """A `RecordSet` without its file's text, which takes as much memory again."""

    header: Mapping[str, Any]
    stored: Sequence[Stored]
    trusted: Mapping[str, Record]


class Earlier:
    """They are read before the fetching, while memory holds no new text. `required` is as for `earlier_records`."""

    def __init__(self, path: str, *, required: bool) -> None:
        self._path = path
        self._required = required
        self._disk = Disk(watched=True)

    def now(self) -> EarlierValues:
        """Read again only if the file has changed."""
        self._disk.forget(self._disk.changed())
        return self._disk.load(self._path, _values, self._required)


def _values(path: str, required: bool) -> EarlierValues:
    if (records := earlier_records(path, required=required)) is None:
        return EarlierValues({}, (), {})
    records.source.release()
    return EarlierValues(records.header, records.stored, records.trusted)


def earlier_records(path: str, *, required: bool) -> RecordSet | None:
    """With `required`, a file that cannot be read is a refusal: writing over it would lose its other records."""
    source = read_source(path)
    if isinstance(source, Unreadable) and source.cause == "missing":
        return None
    if isinstance(source, Unreadable) and source.cause in ("not-a-file", "denied"):
        raise source.error()
    records = None if isinstance(source, Unreadable) else source.derive(parse_records)
    if required and not (records and records.is_readable):
        raise UserError(f"{shown(path)} is damaged, so its other records cannot be kept. Verify all references.")
    return records
