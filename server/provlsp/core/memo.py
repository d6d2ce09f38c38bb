"""Keeping work from one version of a file to the next: an edit leaves nearly all of it as it was."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Results for the items of one file. Only the last version's are held."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}

    def turn(self) -> tuple[dict[Hashable, Any], dict[Hashable, Any]]:
        """The last version's results, and the place for this version's."""
        earlier, self._results = self._results, {}
        return earlier, self._results

    def each(self, items: Iterable[Any], key: Callable[[Any], Hashable], compute: Callable[[Any], T]) -> list[T]:
        (earlier, now), results = self.turn(), []
        for item in items:
            name = key(item)
            if name not in now:
                now[name] = earlier[name] if name in earlier else compute(item)
            results.append(now[name])
        return results


@lru_cache(maxsize=256)
def memo_for(path: str, purpose: str = "") -> Memo:
    """`purpose` keeps apart two kinds of result for one file."""
    return Memo()
