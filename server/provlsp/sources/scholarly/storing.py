"""A lookup as JSON, and what becomes of a stored one when a new one comes."""

from collections.abc import Mapping
from typing import Any

from provlsp.sources.scholarly.works import SERVICE_NAMES, Lookup, Notice, OpenCopy, Work

_LISTS = {"authors": str, "years": int, "venues": str, "identifiers": str, "asked": str}
_RECORDS: dict[str, type[Work | Notice | OpenCopy]] = {"works": Work, "notices": Notice, "copies": OpenCopy}


def to_json(record: Lookup | Work | Notice | OpenCopy) -> dict[str, Any]:
    """Without abstracts: they are their publishers' text, and no verdict rests on them."""
    values = {name: value for name, value in record._asdict().items() if value and name != "abstract"}
    return {
        name: list(map(to_json, value)) if name in _RECORDS else list(value) if isinstance(value, tuple) else value
        for name, value in values.items()
    }


def from_json(data: Any) -> Lookup:
    """Raises ValueError for what `to_json` cannot have written. Unknown keys are passed over."""
    try:
        lookup: Lookup = _read(Lookup, data)
        if not {*lookup.asked, *(work.service for work in lookup.works)} <= SERVICE_NAMES.keys():
            raise TypeError
    except (TypeError, AttributeError) as error:
        raise ValueError("it does not hold what the catalogues answered") from error
    return lookup


def _read(shape: Any, data: Any) -> Any:
    values: dict[str, Any] = {}
    for name, value in ((name, value) for name, value in data.items() if name in shape._fields):
        default = shape._field_defaults.get(name, "")
        if name in _RECORDS:
            values[name] = tuple(_read(_RECORDS[name], each) for each in value)
        elif isinstance(default, Mapping):
            values[name] = {key: _typed(each, str) for key, each in value.items()}
        elif isinstance(default, tuple):
            values[name] = tuple(_typed(each, _LISTS[name]) for each in _typed(value, list))
        else:
            values[name] = _typed(value, type(default))
    return shape(**values)


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def merged(old: Lookup | None, new: Lookup) -> Lookup:
    """What a service once said stays until that service says otherwise."""
    if old is None:
        return new
    renewed = {_slot(work) for work in new.works}
    known = {identifier for work in new.works for identifier in work.identifiers}
    unheard = [work for work in old.works if work.service in new.failures or work.service not in new.asked]
    kept = [work for work in unheard if _slot(work) not in renewed and (new.failures or known & {*work.identifiers})]
    if not new.failures:
        return new._replace(works=(*new.works, *kept))
    fetched_at = new.fetched_at if new.asked and not old.asked else old.fetched_at
    return joined(old, new)._replace(fetched_at=fetched_at, works=(*new.works, *kept), failures=new.failures)


def joined(one: Lookup | None, other: Lookup) -> Lookup:
    """Two lookups of one run, for entries that share a record."""
    if one is None:
        return other
    return Lookup(
        other.fetched_at,
        {**one.identifiers, **other.identifiers},
        other.title or one.title,
        tuple(dict.fromkeys((*one.works, *other.works))),
        tuple(dict.fromkeys((*one.asked, *other.asked))),
        {**one.failures, **other.failures},
    )


def _slot(work: Work) -> tuple[object, ...]:
    return work.service, work.identifiers[:1] or (work.title, work.venues), bool(work.title)
