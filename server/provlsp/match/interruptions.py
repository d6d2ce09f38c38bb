"""Where a printed page breaks into a word or a sentence: at a line's end, a page's foot, a footnote or a figure."""

import re
from bisect import bisect_right

from provlsp.match import marks
from provlsp.match.result import NOTE_FOOTNOTES, NOTE_HYPHENATION, NOTE_INTERRUPTION, Span

_HYPHEN = re.compile(r"-(?=\n)(?:(?<=[^\W\d_]-)|(?<=[^\W\d_] -))")
_PAGE_MARKS = marks.SHAPED + marks.OCR + marks.UNREAD + marks.JOINABLE
_BETWEEN = re.compile(rf"(?:[\s{_PAGE_MARKS}]|{marks.ASIDE.pattern})*+")
_APART = re.compile(f"{marks.ASIDE_START}{marks.APART}[^{marks.ASIDE_END}]*")


def line_end_hyphens(text: str) -> list[Span]:
    """The hyphens that may only break a word. Some PDFs have a space before them."""
    return [(start - (text[start - 1] == " "), start + 1) for start, rest in _broken(text) if text[rest].isalpha()]


def note_on(text: str, skipped: Span) -> str:
    """What a result says of an aside that the expected text leaves out."""
    start, end = skipped
    if text[start:end].strip() == "-":
        return NOTE_HYPHENATION
    is_printed = text[start + 1 : start + 2] == marks.APART or "\f" in text[max(start - 2, 0) : end + 2]
    return NOTE_INTERRUPTION if is_printed else NOTE_FOOTNOTES


class Interruptions:
    """The places in a text at which a passage may not start or end, though what is next to them would allow it."""

    def __init__(self, text: str) -> None:
        self._apart = [aside.span() for aside in _APART.finditer(text)] if marks.APART in text else []
        halves = _broken(text) if "\f" in text or self._apart else []
        self._in_words = {
            at for start, rest in halves if rest > start + 2 and text[rest].islower() for at in (start, start + 1, rest)
        }

    def refusal(self, start: int, end: int) -> str | None:
        """Why the source does not say what stands between these places, as a clause."""
        if self._aside(start) != self._aside(end - 1):
            return "it joins a footnote or a figure to the text beside it"
        return "it cuts a word that is broken between two pages" if self._in_words & {start, end} else None

    def _aside(self, at: int) -> Span | None:
        index = bisect_right(self._apart, at, key=lambda span: span[0]) - 1
        return self._apart[index] if index >= 0 and at < self._apart[index][1] else None


def _broken(text: str) -> list[Span]:
    """Each hyphen between a letter and a line end, and the place where the text goes on."""
    gaps = (_BETWEEN.match(text, hyphen.end()) for hyphen in _HYPHEN.finditer(text))
    return [(gap.start() - 1, gap.end()) for gap in gaps if gap and gap.end() < len(text)]
