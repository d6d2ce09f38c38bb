"""Where a printed page breaks into a word or a sentence: at a line's end, a page's foot, a footnote or a figure."""

from bisect import bisect_right

from provlsp.core.patterns import lazy_regex
from provlsp.match import marks
from provlsp.match.result import NOTE_FOOTNOTES, NOTE_HYPHENATION, NOTE_INTERRUPTION, Span

_HYPHEN = lazy_regex(r"-(?=\n)(?:(?<=[^\W\d_]-)|(?<=[^\W\d_] -))")
_PAGE_MARKS = marks.SHAPED + marks.OCR + marks.UNREAD + marks.JOINABLE
_BETWEEN = lazy_regex(rf"(?:[\s{_PAGE_MARKS}]|{marks.ASIDE.pattern})*+")
_APART = lazy_regex(f"{marks.ASIDE_START}{marks.APART}[^{marks.ASIDE_END}]*")
_SENTENCE_END = lazy_regex(rf"[.!?。！？؟][\"'”’)\]]*(?:\s|{marks.INLINE_ASIDE.pattern}|[{marks.RESERVED}])*$")
_INTERRUPTION = lazy_regex(rf"(?<=[\n\f{_PAGE_MARKS}]){marks.ASIDE.pattern}\n|\f")
# Three pages of tables.
_LONGEST = 20_000


def closed_up(passage: str) -> str:
    """A piece of page text as one would quote it: readable, and without the heads, notes and figures inside it."""
    return marks.readable(uninterrupted(passage))


def uninterrupted(passage: str) -> str:
    """A piece of page text without the heads, notes and figures inside it. Its other marks stay."""
    return _INTERRUPTION.sub("", passage) if _is_printed(passage) else passage


def notes_last(text: str) -> str:
    """A whole text with its sentences in one piece, and its footnotes and figures as paragraphs at the end."""
    if not _is_printed(text):
        return text
    notes = [found[0][2:-2] for found in _INTERRUPTION.finditer(text) if found[0][1:2] == marks.APART]
    return "\n\n".join([uninterrupted(text), *notes])


class Around:
    """The text near a span with its interruptions closed up, so that the words on both sides of one meet."""

    def __init__(self, text: str, span: Span) -> None:
        self._low = low = max(span[0] - _LONGEST, 0)
        self.text = text[low : span[1] + _LONGEST]
        start, end = span[0] - low, span[1] - low
        found = (each.span() for each in _INTERRUPTION.finditer(self.text)) if _is_printed(self.text) else ()
        self._cuts = [cut for cut in found if not (cut[0] <= start < cut[1] or cut[0] < end <= cut[1])]
        for cut in reversed(self._cuts):
            self.text = self.text[: cut[0]] + self.text[cut[1] :]
        self.span = self._closed(start), self._closed(end)

    def original(self, at: int) -> int:
        """The place in the whole text of a place in this one."""
        for start, end in self._cuts:
            at += (end - start) * (at > start)
        return self._low + at

    def _closed(self, at: int) -> int:
        return at - sum(end - start for start, end in self._cuts if end <= at)


def _is_printed(text: str) -> bool:
    return "\f" in text or marks.APART in text


def as_read_from(text: str, at: int) -> str:
    """The text with spaces for all that a passage at this place would leave out, or could not start in."""
    if not _is_printed(text):
        return text
    own = next((aside.start() for aside in _APART.finditer(text) if aside.start() <= at < aside.end()), 0)
    return " " * own + _INTERRUPTION.sub(
        lambda found: found[0] if found.start() <= at - own < found.end() else " " * len(found[0]), text[own:]
    )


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
        self._text = text
        self._apart = [aside.span() for aside in _APART.finditer(text)] if marks.APART in text else []
        halves = _broken(text) if "\f" in text or self._apart else []
        self._in_words = {
            at for start, rest in halves if rest > start + 2 and text[rest].islower() for at in (start, start + 1, rest)
        }

    def refusal(self, start: int, end: int) -> str | None:
        """Why the source does not say what stands between these places, as a clause."""
        if self._in_words & {start, end}:
            return "it cuts a word that is broken between two pages"
        return self.splice(start, end)

    def splice(self, start: int, end: int) -> str | None:
        """A clause, if a passage runs into or out of a footnote or a figure in the middle of a sentence."""
        first, last = self._aside(start), self._aside(end - 1)
        joints = [first and first[1], last and last[0]] if first != last else []
        if not all(_SENTENCE_END.search(self._text, max(joint - 300, 0), joint) for joint in joints if joint):
            return "it joins a footnote or a figure to the text beside it"
        return None

    def _aside(self, at: int) -> Span | None:
        index = bisect_right(self._apart, at, key=lambda span: span[0]) - 1
        return self._apart[index] if index >= 0 and at < self._apart[index][1] else None


def _broken(text: str) -> list[Span]:
    """Each hyphen between a letter and a line end, and the place where the text goes on."""
    gaps = (_BETWEEN.match(text, hyphen.end()) for hyphen in _HYPHEN.finditer(text))
    return [(gap.start() - 1, gap.end()) for gap in gaps if gap and gap.end() < len(text)]
