"""Whether a statement and a source are in one language, so that their words can be compared at all."""

import unicodedata
from collections import Counter

from provlsp.support.vocabulary import FUNCTION_WORDS

_SAMPLES, _SAMPLE = 8, 600
# Prose has a quarter or more of its language's function words, and a table or a menu a few.
_LEAST_SHARE = 0.03
# Fewer words than these may hold no function word by chance.
_TELLING_STATEMENT, _TELLING_SOURCE = 10, 60


def language_of(words: str) -> str | None:
    """The language of folded text, if it has function words of a listed one. English wins a tie."""
    present = set(words.split())
    language = max(FUNCTION_WORDS, key=lambda each: len(present & FUNCTION_WORDS[each]))
    found = present & FUNCTION_WORDS[language]
    # One word may be part of a name, as the de of Rio de Janeiro.
    return language if len(found) > (language != "en") else None


def may_be_english(words: str) -> bool:
    return language_of(words) == "en" or (words.isascii() and language_of(words) is None)


def differ(statement: str, source: str) -> bool:
    """Both are folded. A source in several languages has the statement's if a fair part of it does."""
    step = max(len(source) // _SAMPLES, _SAMPLE)
    sample = " ".join(source[at : at + _SAMPLE] for at in range(0, len(source), step))
    ours, theirs = _scripts(statement), _scripts(sample[::5] if len(sample) > 1000 else sample)
    if not ours or not theirs:
        return False
    script = ours.most_common(1)[0][0]
    if theirs[script] < 0.2 * theirs.total():
        return True
    if script == "CJK":
        # Japanese has kana among its Chinese characters.
        return len(statement) > _TELLING_STATEMENT and _has_kana(statement) != _has_kana(sample)
    words = sample.split()
    shares = {name: sum(map(listed.__contains__, words)) / len(words) for name, listed in FUNCTION_WORDS.items()}
    main = max(shares, key=shares.__getitem__)
    if language := language_of(statement):
        if main == language or shares[main] < 2 * _LEAST_SHARE:
            return shares[language] < _LEAST_SHARE and len(words) >= _TELLING_SOURCE
        # Neighbouring languages share words, so only those that set the two apart count.
        own = FUNCTION_WORDS[language] - FUNCTION_WORDS[main]
        return sum(map(own.__contains__, words)) / len(words) < _LEAST_SHARE and not own.isdisjoint(statement.split())
    if shares[main] < 4 * _LEAST_SHARE or not FUNCTION_WORDS[main].isdisjoint(statement.split()):
        return False
    return main != "en" or len(statement.split()) >= _TELLING_STATEMENT


def _scripts(text: str) -> Counter[str]:
    scripts: Counter[str] = Counter()
    for char, count in Counter(text).items():
        if char.isalpha():
            name = unicodedata.name(char, "?").split()[0].partition("-")[0]
            # One such character says as much as three letters.
            is_dense = name in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
            scripts["CJK" if is_dense and name != "HANGUL" else name] += count * (3 if is_dense else 1)
    return scripts


def _has_kana(text: str) -> bool:
    return sum("ぁ" <= char <= "ヿ" for char in text) > len(text) / 50
