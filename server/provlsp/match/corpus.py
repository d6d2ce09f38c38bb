"""Finding a passage among the items of a corpus, by its content."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from provlsp.match.prepared import SearchText
from provlsp.match.profiles import alphabet_of, fold

#: A shorter probe, in folded characters, proves nothing.
MIN_PROBE = 20
#: More hits than this mean that the probe is boilerplate.
MAX_HITS = 5


class CorpusIndex:
    """The items' texts, folded once into one string."""

    def __init__(self, texts: Iterable[str], profile: str) -> None:
        self.profile = profile
        self._texts = list(texts)
        self._letters = alphabet_of(profile)
        by_number = self._letters.rules.numbers_only
        skeletons = list(map(self._skeleton, self._texts)) if by_number else self._letters.skeletons(self._texts)
        self._joined = self._letters.ordered("".join(skeletons))
        self._starts = [0, *accumulate(map(len, skeletons))]

    def __len__(self) -> int:
        return len(self._texts)

    def _skeleton(self, text: str) -> str:
        return f" {fold(text, self.profile)} " if self._letters.rules.numbers_only else self._letters.skeleton(text)

    def find(self, probe: str, min_probe: int = MIN_PROBE) -> list[int] | None:
        """The positions of the items that contain the probe, or None if the probe is too short to tell."""
        needle = self._skeleton(probe)
        if not needle or len(fold(probe, self.profile)) < max(min_probe, 1):
            return None
        hits = []
        at = self._joined.find(needle)
        while at >= 0:
            item = bisect_right(self._starts, at) - 1
            source = SearchText(self._texts[item], self.profile)
            if source.verbatim(probe) or any(not place.refusal for place in source.places(probe)):
                hits.append(item)
            at = self._joined.find(needle, self._starts[item + 1])
        return hits
