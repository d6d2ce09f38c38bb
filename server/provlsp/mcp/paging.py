"""Cutting a long answer into pages that fit an agent's context."""

from __future__ import annotations

import json
import secrets
from collections import OrderedDict
from typing import Any

from provlsp.core.errors import UserError

Answer = dict[str, Any]

#: Of JSON, for the items on one page.
PAGE_CHARACTERS = 16_000
_LONGEST_TEXT = 4000
_LONGEST_LIST = 40
_KEPT = 16
# What an agent must act on comes first.
_LISTS = ("findings", "claims", "references", "sources", "citations", "candidates")
_SEVERITIES = ("error", "warning", "info")
_SETTLED = ("found", "read", "captured", "VERIFIED")


class Pager:
    """Holds the rest of the last few long answers, so that a further page runs nothing again."""

    def __init__(self) -> None:
        self._rests: OrderedDict[str, Answer] = OrderedDict()

    def first(self, answer: Answer) -> Answer:
        answer = {key: list(map(_clipped, each)) if key in _LISTS else _clipped(each) for key, each in answer.items()}
        lists = {name: answer[name] for name in _LISTS if name in answer}
        if len(json.dumps(lists)) <= PAGE_CHARACTERS:
            return answer
        return answer | self._page({name: sorted(items, key=_urgency) for name, items in lists.items()})

    def next(self, cursor: str) -> Answer:
        if cursor not in self._rests:
            raise UserError("That cursor is unknown or has expired. Call the first tool again.")
        return self._page(self._rests[cursor])

    def _page(self, lists: Answer) -> Answer:
        page: Answer = {name: [] for name in lists}
        room = PAGE_CHARACTERS
        for name, items in lists.items():
            for item in items:
                if room <= 0:
                    break
                page[name].append(item)
                room -= len(json.dumps(item))
        if rest := {name: left for name, items in lists.items() if (left := items[len(page[name]) :])}:
            cursor = secrets.token_hex(6)
            self._rests[cursor] = rest
            if len(self._rests) > _KEPT:
                self._rests.popitem(last=False)
            page["more"] = {"cursor": cursor, "left": {name: len(items) for name, items in rest.items()}}
        return page


def _urgency(item: Any) -> int:
    if not isinstance(item, dict):
        return 0
    if "severity" in item:
        return _SEVERITIES.index(item["severity"])
    return item.get("outcome", item.get("status")) in _SETTLED


def _clipped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _clipped(each) for key, each in value.items()}
    if isinstance(value, list):
        left = [f"[{len(value) - _LONGEST_LIST:,} more are left out]"] * (len(value) > _LONGEST_LIST)
        return [*map(_clipped, value[:_LONGEST_LIST]), *left]
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return f"{value[:_LONGEST_TEXT]} [{len(value) - _LONGEST_TEXT:,} more characters are left out]"
    return value
