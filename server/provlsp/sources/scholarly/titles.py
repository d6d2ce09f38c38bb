"""Whether two titles are the same."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal

from provlsp.core.patterns import lazy_regex
from provlsp.sources.scholarly.standing import unlabelled
from provlsp.sources.scholarly.words import words_of

Likeness = Literal["same", "same-main", "near", "other"]

_SUBTITLE = lazy_regex(r":\s|[?!.]\s|\s[-–]+\s?|—|\s\(")
_BRITISH = (
    (r"(?<=\w{3})([iy])s(e[sdr]?|ing|ations?)$", r"\1z\2"),
    (r"(?<=\w{3})our", "or"),
    (r"(?<=\w)[ao]e", "e"),
    (r"(?<=\w{2}[bt])re(s?)$", r"er\1"),
    (r"(?<=\w{3})ll(ed|ing)$", r"l\1"),
)
# What follows a title to name another work: its sequel, or a note on it.
_OTHER_WORK = lazy_regex(
    r"(?i)(?:part (?:[2-9]|two|three|i[iv]+|vi*)\b|(?:i[iv]+)\b(?:\W*$|[.:])|(?:an? |authors?'? )?(?:erratum|errata"
    r"|corrigendum|correction|addendum|retraction|reply|response|rejoinder|comment)\W*$)"
)
# Some publishers number what they print: "XII. On the tides", "Chapter 3 - Tides".
_NUMBERING = lazy_regex(r"(?:[IVXLC]+\.[ —–-]+(?=[A-Z])|(?i:chapter) \w+(?: ?[-–—:.])? |\d{1,3}(?: [-–—]|\.) )")
_NEAR = 0.7
_MOST_WORDS = 100


def likeness(cited: str, recorded: str) -> Likeness:
    """`same-main`: they agree, but only one of them has a subtitle."""
    if (number := _NUMBERING.match(recorded)) and not _NUMBERING.match(cited):
        bare = _likeness(cited, recorded[number.end() :])
        if bare in ("same", "same-main"):
            return bare
    return _likeness(cited, recorded)


def _likeness(cited: str, recorded: str) -> Likeness:
    (ours, our_mains), (theirs, their_mains) = _forms(cited), _forms(recorded)
    if not ours or not theirs:
        return "other"
    if _joined(ours) == _joined(theirs) or "".join(words_of(cited)) == "".join(words_of(recorded)):
        return "same"
    if _joined(ours) in their_mains or _joined(theirs) in our_mains:
        return "same-main" if _names_other_work(cited) == _names_other_work(recorded) else "near"
    if len({*ours} & {*theirs}) * 2 < min(len({*ours}), len({*theirs})):
        return "other"
    alike = SequenceMatcher(None, ours[:_MOST_WORDS], theirs[:_MOST_WORDS], autojunk=False).ratio() >= _NEAR
    return "near" if alike or our_mains & their_mains else "other"


def _names_other_work(title: str) -> bool:
    return any(_OTHER_WORK.match(title, cut.end()) for cut in _SUBTITLE.finditer(title))


def is_page_title(cited: str, page_title: str) -> bool:
    """A site puts its own name beside a title."""
    return any(
        likeness(cited, part) in ("same", "same-main") for part in (page_title, *re.split(" [|·•] ", page_title))
    )


@lru_cache(maxsize=4096)
def _forms(title: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """Its words, and what is left of it when a subtitle is cut off."""
    title = unlabelled(title)[0]
    cuts = [cut.start() for cut in _SUBTITLE.finditer(title)][:4]
    return _spelt(title), frozenset(_joined(_spelt(title[:cut])) for cut in cuts) - {""}


def _spelt(title: str) -> tuple[str, ...]:
    return tuple(map(_american, words_of(title)))


@lru_cache(maxsize=16384)
def _american(word: str) -> str:
    for ending, replacement in _BRITISH:
        word = re.sub(ending, replacement, word)
    return word


def _joined(words: tuple[str, ...]) -> str:
    """Hyphens and spaces come and go, as in `pre-training` and `CO 2`."""
    return "".join(words)
