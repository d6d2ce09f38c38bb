"""A question for a service, and tools to read a reply in which anything may be missing or of another type."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from provlsp.sources.scholarly.identifiers import identifier_in
from provlsp.sources.scholarly.words import plain
from provlsp.sources.scholarly.works import Work


class OddReplyError(Exception):
    """The reply is not in the service's own shape, so it says nothing about a work."""


class Question(NamedTuple):
    service: str
    path: str  # with its query
    read: Callable[[bytes], list[Work]]
    # Whether the body of a 404 is the service's own way to say that it has no such work.
    says_absent: Callable[[bytes], bool] = lambda _: False
    accept: str = "application/json"


def with_query(path: str, query: dict[str, str | int]) -> str:
    return f"{path}?{urlencode(query, quote_via=quote, safe=',:/')}"


def parsed(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise OddReplyError from error


def at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def items(data: Any, *keys: str) -> list[Any]:
    """A lone value counts as a list of one."""
    value = at(data, *keys)
    return value if isinstance(value, list) else [] if value is None else [value]


def required_list(data: Any, *keys: str) -> list[Any]:
    if not isinstance(value := at(data, *keys), list):
        raise OddReplyError
    return value


def texts(values: Iterable[Any]) -> tuple[str, ...]:
    """Those that are text, in plain form and each once."""
    found = (plain(value.encode(errors="replace").decode()) for value in values if isinstance(value, str))
    return tuple(dict.fromkeys(filter(None, found)))


def text(data: Any, *keys: str) -> str:
    return next(iter(texts(items(data, *keys))), "")


def years(values: Iterable[Any]) -> tuple[int, ...]:
    starts = (str(value)[:4] for value in values)
    return tuple(dict.fromkeys(int(start) for start in starts if len(start) == 4 and start.isdecimal()))


def identifiers(*given: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (identifier_in(each) for each in given if isinstance(each, str)))))


def person(family: str, given: str, group: str = "") -> str:
    return f"{family}, {given}" if family and given else family or given or (group and f"{{{group}}}")
