"""Text in lower case, without accents or punctuation. Its length stays, so a place in it is one in the text."""

import re
import unicodedata
from collections.abc import Iterable

from provlsp.match.spelling import positions

Span = tuple[int, int]

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_PLAIN = dict(zip("øłđðıςёأإآىة", "olddiσеااايه", strict=True))
# Up to this many different characters, replacing each is quicker than a table.
_FEW = 40


class _Table(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        if char.isdecimal():
            plain = str(unicodedata.decimal(char))
        elif unicodedata.category(char)[0] not in "LM":
            plain = " "
        else:
            plain = char.lower()[0]
            if code < 0x400 or 0x1E00 <= code < 0x2000 or 0xFF21 <= code <= 0xFF5A:
                plain = unicodedata.normalize("NFKD", plain)[0]
        self[code] = plain = _PLAIN.get(plain, plain)
        return plain


_TABLE = _Table()


def folded(text: str) -> str:
    """Words are parted by spaces alone."""
    if len(text) > 1000 and not text.isascii() and len(text.encode("ascii", "ignore")) > 0.9 * len(text):
        # `translate` is fifty times as quick on ASCII, and most Western text is that but for a few marks.
        others = set(_NOT_ASCII.findall(text))
        if len(others) <= _FEW:
            for char in others:
                text = text.replace(char, _TABLE[ord(char)])
    return text.translate(_TABLE)


def places_of(needles: Iterable[str], text: str) -> list[Span]:
    """Where the text has them, grown to whole words where words are spaced."""
    words, spans = f" {folded(text)} ", []
    for needle in set(needles):
        for at in positions(words, needle):
            spans.append((at, words.find(" ", at + 1) - 1) if needle[0] == " " else (at - 1, at - 1 + len(needle)))
    return joined(spans, text)


def joined(spans: Iterable[Span], text: str) -> list[Span]:
    """In order, with those that overlap or that one space or mark parts made one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + (text[start - 1 : start] in " -.,'’"):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
