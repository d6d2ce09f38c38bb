"""What matching needs to know about writing systems."""

import re

#: Character ranges of the scripts that put no space between words (Thai, Lao, Tibetan, Burmese, Khmer, Chinese,
#: Japanese), for use inside a regular expression's brackets.
UNSPACED = (
    "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
_BOUNDS = tuple(zip(UNSPACED[::3], UNSPACED[2::3], strict=True))


def is_unspaced(char: str) -> bool:
    """Whether the character's script puts no space between words."""
    return char >= "\u0e00" and any(low <= char <= high for low, high in _BOUNDS)


def is_alphabetic(char: str) -> bool:
    """Whether this is a Latin, Greek or Cyrillic letter: the scripts whose words a quotation may not cut."""
    return char.isalpha() and (
        char < "\u02b0"
        or "\u0370" <= char < "\u0530"
        or "\u1e00" <= char < "\u2000"
        or "\ufb00" <= char < "\ufb07"
        or "\uff21" <= char <= "\uff5a"
        or "\U0001d400" <= char < "\U0001d7ce"
    )


def count_words(text: str, stop_at: int | None = None) -> int:
    """Count words in any script, giving up at `stop_at`.

    Words are separated by white space. In a script without spaces, two characters count as one word.
    """
    if stop_at and len(text.split(None, stop_at)) > stop_at:
        return stop_at
    count = 0
    for word in re.finditer(r"\S+", text):
        token = word[0]
        if token.isascii() or not any(map(is_unspaced, token)):
            count += 1
        else:
            count += (len(token) + 1) // 2
        if stop_at is not None and count >= stop_at:
            return stop_at
    return count
