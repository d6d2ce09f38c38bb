"""Profiles: which differences between two texts do not count."""

import re
import unicodedata

from provlsp.match import gaps
from provlsp.match.characters import Alphabet, Rules, alphabet
from provlsp.match.numbers import numbers

#: The profiles that a manifest may name, each with what it treats as the same.
PROFILES = {
    "identity": "Every character counts.",
    "unicode": "Ignores case, the amount of white space, compatibility forms and invisible characters.",
    "diacritic-fold": "As unicode, and ignores accents and vowel points.",
    "latin": "As diacritic-fold, and ignores the style of dashes, quotation marks and ellipses.",
    "latin-alnum": "As latin, and ignores punctuation.",
    "arabic": "Ignores vowel marks, tatweel, spacing and punctuation; unifies the forms of alef, ya and ta marbuta.",
    "hebrew": "Ignores points, cantillation, spacing and punctuation.",
    "greek": "Ignores accents, breathings, the form of sigma, spacing and punctuation.",
    "numeric": "Compares only the numbers, each whole and with its sign; ignores thousands separators.",
}
#: The profile of a receipt's excerpt: as unicode, and ignores line wrapping and styles of dash and quotation mark.
EXCERPT = "excerpt"
#: The profile of an embed: the same after NFC and collapsed white space.
EMBED = "embed"

_LATIN = Rules(accents=True, typography=True)
_SCRIPT = _LATIN._replace(punctuation=True, spacing="ignored")
_RULES = {
    "identity": Rules(spacing="kept", compatibility=False, case=False),
    "unicode": Rules(),
    "diacritic-fold": Rules(accents=True),
    "latin": _LATIN,
    "latin-alnum": _LATIN._replace(punctuation=True),
    "arabic": _SCRIPT._replace(arabic=True),
    "hebrew": _SCRIPT,
    "greek": _SCRIPT,
    "numeric": _SCRIPT._replace(arabic=True, numbers_only=True),
    EXCERPT: Rules(spacing="loose", typography=True),
    EMBED: Rules(compatibility=False, case=False),
}


def alphabet_of(profile: str) -> Alphabet:
    """The profile's tables. Raises ValueError for a name that is not a profile."""
    if profile not in _RULES:
        raise ValueError(f"unknown profile {profile!r}; the profiles are {', '.join(PROFILES)}")
    return alphabet(_RULES[profile])


def fold(text: str, profile: str) -> str:
    """The text's normal form: texts that fold alike are the same under the profile. Empty if nothing is left."""
    letters = alphabet_of(profile)
    rules = letters.rules
    if rules.spacing == "kept":
        return text
    if rules.numbers_only:
        return " ".join(number.value for number in numbers(text))
    folded = gaps.with_gaps(text, letters)

    def normal(gap: re.Match[str]) -> str:
        start, end = gap.span()
        return gaps.meaning(
            gap[0], folded[max(start - gaps.CONTEXT, 0) : start], folded[end : end + gaps.CONTEXT], rules
        )

    return unicodedata.normalize("NFC", letters.gap.sub(normal, folded))


def dropped(text: str, profile: str) -> list[str]:
    """The parts of an expected text that the profile would not check, although they carry meaning.

    Under `numeric` these are its words. Under a profile that ignores punctuation they are signs that stand for a word
    (&, #, §, @). What a profile exists to ignore (case, accents, commas) is not listed.
    """
    rules = alphabet_of(profile).rules
    if rules.numbers_only:
        for number in reversed(numbers(text)):
            text = f"{text[: number.start]} {text[number.end :]}"
        parts = [word.strip(".,;:!?()[]\"'“”‘’") for word in text.split() if any(map(str.isalpha, word))]
    else:
        parts = re.findall("[&#§@]", text) if rules.punctuation else []
    return list(dict.fromkeys(parts))
