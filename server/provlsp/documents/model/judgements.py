"""A model's judgements in the store: one record for each statement with its passages."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import Any, NamedTuple

from provlsp.documents.model.records import Damage, digest_of
from provlsp.documents.model.store import Store
from provlsp.support.judgement import Judgement
from provlsp.support.result import Question

JUDGEMENTS = "judgements"


class Judged(NamedTuple):
    """`document` is the one that it was made for, from the store's root, so that it can go when the sentence has."""

    key: str
    judgement: Judgement
    document: str


@lru_cache(maxsize=8192)
def key_of(question: Question) -> str:
    """It holds no words of the source, which may not be free to republish."""
    return digest_of(json.dumps(question).encode())[:24]


def judged(store: Store, question: Question | None) -> Judged | Damage | None:
    return store.record(JUDGEMENTS, key_of(question), read_judged) if question else None


def keep(store: Store, question: Question, judgement: Judgement, document: str) -> None:
    store.put(JUDGEMENTS, key_of(question), {**judgement._asdict(), "document": document})


def read_judged(record: dict[str, Any]) -> Judged:
    judgement = Judgement(str(record["model"]), float(record["entailment"]), float(record["contradiction"]))
    if not (0 <= judgement.entailment <= 1 and 0 <= judgement.contradiction <= 1):
        raise ValueError("these are no chances")
    return Judged(record["key"], judgement, str(record["document"]))
