"""Whether words from one revision are still there in the next, perhaps moved or lightly reworded."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Generic, TypeVar

from provlsp.match.scripts import UNSPACED, is_unspaced

T = TypeVar("T")
Terms = frozenset[str]

_WORD = re.compile(rf"[{UNSPACED}]|\d+(?:[.,]\d+)*|[^\W\d_{UNSPACED}]+")
_ELLIPSIS = re.compile(r"…|\.\s?\.\s?\.")
_STEM, _SHORTEST = 5, 4
#: The share of a sentence's terms that another must have to be the same sentence.
MOST = 0.6
_FEWEST_TERMS = 3


def words(text: str) -> list[str]:
    """Without case, accents, punctuation and invisible characters."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in decomposed if unicodedata.category(char) not in ("Mn", "Cf"))
    return _WORD.findall(text.casefold())


@lru_cache(maxsize=8192)
def terms(text: str) -> Terms:
    """Numbers and the starts of the longer words; pairs of characters where a script has no spaces."""
    every = words(text)
    found = {
        word if word[0].isdigit() else word[:_STEM] for word in every if word[0].isdigit() or word[_SHORTEST - 1 :]
    }
    found.update(first + second for first, second in pairwise(every) if is_unspaced(first[0]))
    return frozenset(found or every)


def share(part: Terms, whole: Terms) -> float:
    return len(part & whole) / len(part) if part else 0


def likeness(old: Terms, new: Terms) -> float:
    """From 0, unless `new` says most of what `old` did, or is a good part of it and little else, to 1."""
    shared = len(old & new)
    if shared < _FEWEST_TERMS:
        return float(bool(old) and old == new)
    is_kept = shared >= MOST * len(old) or (shared >= 0.8 * len(new) and shared >= 0.4 * len(old))
    # Of two that keep as much, the one that adds less is nearer.
    return is_kept * (0.9 * shared / len(old) + 0.1 * shared / len(new))


def phrase(text: str) -> str:
    """A form in which `in` finds whole words."""
    return f" {' '.join(words(text))} "


def is_cut_down(old: str, new: str) -> bool:
    """Whether `new` has less of the same words: an end is cut off, or an ellipsis stands for some."""
    whole = phrase(old)
    pieces = (phrase(piece).strip() for piece in _ELLIPSIS.split(new))
    return len(words(new)) < len(words(old)) and all(piece in whole for piece in pieces)


class Candidates(Generic[T]):
    """Texts by their terms, so that finding the nearest does not compare with them all."""

    def __init__(self, texts: Iterable[tuple[str, T]]) -> None:
        self._items = [(terms(text), item) for text, item in texts]
        self._having: dict[str, list[int]] = {}
        for index, (own, _) in enumerate(self._items):
            for term in own:
                self._having.setdefault(term, []).append(index)

    def nearest(self, text: str) -> tuple[float, T | None]:
        wanted = terms(text)
        shared = Counter(index for term in sorted(wanted) for index in self._having.get(term, ()))
        scores = ((likeness(wanted, self._items[index][0]), -index) for index, _ in shared.most_common(20))
        score, index = max(scores, default=(0, 0))
        return score, self._items[-index][1] if score else None
