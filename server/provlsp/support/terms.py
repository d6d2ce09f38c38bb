"""A statement's key words, each with what to look for in folded text."""

import re
from functools import lru_cache
from typing import NamedTuple

from provlsp.match.scripts import is_unspaced
from provlsp.support.folding import folded
from provlsp.support.vocabulary import ENGLISH_FILLER, EXACT_WORDS, FAMILIES, FUNCTION_WORDS

_WORD = re.compile(r"[^ ]+")
_ENDINGS = re.compile(r"(?<=...)(?:(?<=....)(?:ations?|ments?|ions?|[eo]rs?|ly|al)|ings?|ie[sd]|ed|es|(?<!s)s|e|y)$")
_SHORT_ENDINGS = (" ", "s ", "e ", "es ", "ed ", "ing ", "er", "y ", "ies ")
# So many letters tell a word from others in most languages, and leave out its ending.
_STEM = 6
_FAMILY_OF = {needle: family for family in FAMILIES for needle in family}
_FAMILY_BEGINNINGS = tuple(_FAMILY_OF)


class Term(NamedTuple):
    """The word at this span of the statement. Folded text has it if it has any of the `needles`."""

    start: int
    end: int
    needles: tuple[str, ...]
    is_name: bool = False
    is_number: bool = False
    #: Folded. Empty where words are not spaced.
    word: str = ""

    @property
    def is_detail(self) -> bool:
        """Whether a paraphrase would keep it."""
        return self.is_name or self.is_number

    def is_in(self, text: str) -> bool:
        needles = self.needles
        return needles[0] in text or (len(needles) > 1 and any(needle in text for needle in needles))


def key_terms(statement: str, language: str | None) -> list[Term]:
    """In order, and each once."""
    filler = ENGLISH_FILLER if language in (None, "en") else FUNCTION_WORDS.get(language or "", frozenset())
    # A capital marks a name, except in German and in a headline.
    has_names = language != "de" and any(word.islower() and len(word) > 3 for word in statement.split())
    terms: dict[tuple[str, ...], Term] = {}
    for found in _WORD.finditer(folded(statement)):
        word, start = found[0], found.start()
        if not word.isascii() and any(map(is_unspaced, word)):
            for term in _unspaced_terms(word, start):
                terms.setdefault(term.needles, term)
        elif (is_digits := word[0].isdigit()) or (len(word) > 1 and word not in filler):
            needles = (f" {word} ",) if is_digits else needles_of(word)
            is_name = has_names and statement[start].isupper() and start > 1
            terms.setdefault(
                needles, Term(start, found.end(), needles, is_name, is_digits or word in EXACT_WORDS, word)
            )
    return list(terms.values())


@lru_cache(maxsize=4096)
def needles_of(word: str) -> tuple[str, ...]:
    if "\u0590" <= word[0] < "\u0700":
        # Hebrew and Arabic join articles and prepositions to the word.
        return (re.sub("^(?:[وفبكل]?ال|لل|[והבלמש])(?=...)", "", word)[:_STEM],)
    if "가" <= word[0] <= "힣":
        return (word[:2],)
    if (whole := f" {word} ").startswith(_FAMILY_BEGINNINGS):
        return next(family for needle, family in _FAMILY_OF.items() if whole.startswith(needle))
    if not word.isascii():
        return (" " + word[: max(min(len(word) - 2, _STEM), 4)],)
    stem = _ENDINGS.sub("", word)
    if len(stem) > 3 and stem != word and stem[-1] == stem[-2]:
        stem = stem[:-1]
    if len(stem) > 3:
        return (" " + stem[:_STEM],)
    return tuple(dict.fromkeys([whole, *(f" {stem}{ending}" for ending in _SHORT_ENDINGS), f" {stem}{stem[-1]}"]))


def _unspaced_terms(run: str, start: int) -> list[Term]:
    """Pairs of characters stand in for words. Hiragana is mostly grammar, and parts them."""
    terms = []
    for piece in re.finditer(r"([0-9]+)|([a-z]+)|[^0-9a-zぁ-ゟ的了是在和]+", run):
        at, text = start + piece.start(), piece[0]
        if piece.lastindex:
            terms.append(Term(at, at + len(text), (text,), is_name=bool(piece[2]), is_number=bool(piece[1])))
            continue
        size = 2 if text[0] >= "\u2e80" else 3
        for n in range(max(len(text) - size + 1, 1)):
            terms.append(Term(at + n, at + n + len(text[:size]), (text[n : n + size],)))
    return terms
