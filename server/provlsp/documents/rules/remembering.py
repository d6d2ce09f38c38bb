"""Verdicts that outlive an edit, worked out source by source."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from provlsp.core.memo import memo_for
from provlsp.documents.model.assessment import AssessedSource

S = TypeVar("S", bound=Hashable)
T = TypeVar("T")
Sources = tuple[AssessedSource, ...]


def each_once(path: str, purpose: str, asked: Sequence[tuple[S, Sources]], work: Callable[[S, Sources], T]) -> list[T]:
    """`work(subject, sources)` for each, in their order, unless the file's last version had the same.

    Those with the same texts are taken together, so that a text is seldom opened twice.
    """
    order = sorted(range(len(asked)), key=lambda index: [source.digest for source in asked[index][1]])
    results = memo_for(path, purpose).each(
        (asked[index] for index in order),
        lambda item: (item[0], *((each.store_key, each.stored, each.path, each.digest) for each in item[1])),
        lambda item: work(*item),
    )
    by_index = dict(zip(order, results, strict=True))
    return [by_index[index] for index in range(len(asked))]
