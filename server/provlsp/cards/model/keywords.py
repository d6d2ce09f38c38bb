"""The keywords of a title, in any script."""

import re
import unicodedata

_FUNCTION_WORDS = frozenset(
    """about across after all and any are been before being between but can could did does each every for from had has
    have her his how into its may might must not one onto our over shall she should some such than that the their them
    then these they this those two under was were what when where while who why will with within without would you your
    """.split()  # noqa: SIM905
)
# Hangul has spaces, but its words are short and take their particles, so pairs serve it better too.
_UNSPACED = "".join(
    rf"\p{{scx={script}}}" for script in ("Han", "Hira", "Kana", "Hang", "Thai", "Lao", "Khmr", "Mymr", "Tibt")
)
_LETTER = r"\p{L}\p{M}\p{N}"
# One title is written with and without these: accents, the vowel points of Hebrew and Arabic, and Arabic's stretching.
_OPTIONAL = r"(?V1)[\p{Cf}\u0640[\p{Mn}&&[\u0300-\u036f\u0590-\u06ff]]]"


def keywords(title: str) -> frozenset[str]:
    """Words of three or more letters or digits; for scripts without spaces, pairs of characters."""
    if title.isascii():
        return frozenset(re.findall("[a-z0-9]{3,}", title.lower())) - _FUNCTION_WORDS
    import regex

    bare = regex.sub(_OPTIONAL, "", unicodedata.normalize("NFKD", title).casefold())
    text = unicodedata.normalize("NFC", bare).replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
    words = regex.findall(rf"(?V1)[[{_LETTER}]--[[{_UNSPACED}]--\p{{sc=Inherited}}]]{{3,}}", text)
    runs = regex.findall(rf"(?V1)[[{_LETTER}]&&[{_UNSPACED}]--\p{{sc=Inherited}}]{{2,}}", text)
    pairs = [run[start : start + 2] for run in runs for start in range(len(run) - 1)]
    return frozenset(words + pairs) - _FUNCTION_WORDS
