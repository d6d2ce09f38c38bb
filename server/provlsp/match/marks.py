"""The invisible marks by which a page's text remembers its markup.

A snapshot is one plain string, so whatever matching needs from the HTML has to be in that string. These characters are
part of the snapshot format and must keep their meaning.
"""

import re

from provlsp.core.patterns import lazy_regex

#: Around an aside, which an excerpt may keep or leave out: a footnote mark, a ruby reading, a line number; or, if it
#: holds a line end, a passage that not every reader is shown, such as a closed `<details>`.
ASIDE_START = "\u2063"
ASIDE_END = "\u2064"
#: After digits that markup raised or lowered beside a number: the page shows 10⁶, and a browser copies 106.
SHIFTED = "\u2062"
#: Between two elements that a style sheet may or may not set apart.
MAYBE_SPACE = "\u200b"
#: After a space or a line end that a browser does not copy, as between two floated elements.
JOINABLE = "\u2061"
#: Around text that the page has struck out. An excerpt may leave it out, and misleads if it does not.
STRUCK_START = "\u206a"
STRUCK_END = "\u206b"
OPENERS = ASIDE_START + STRUCK_START
#: A root sign that MathML draws, and that a browser therefore does not copy.
ROOT = f"{ASIDE_START}√{ASIDE_END}"
#: After `ASIDE_START`: a PDF's footnote, figure or margin, which no passage runs into or out of.
APART = "\u206d"
#: At the start of a PDF's page: it has a script that a text layer often garbles; it was read by OCR; it is a picture,
#: or its text layer is of no use.
SHAPED, OCR, UNREAD = "\u206c", "\u206e", "\u206f"
#: The marks that only markup may give, so they are removed from a page's own characters.
RESERVED = ASIDE_START + ASIDE_END + SHIFTED + JOINABLE + STRUCK_START + STRUCK_END + APART + SHAPED + OCR + UNREAD

ASIDE = re.compile(f"{ASIDE_START}[^{ASIDE_START}{ASIDE_END}]*{ASIDE_END}")
INLINE_ASIDE = re.compile(f"{ASIDE_START}[^{ASIDE_START}{ASIDE_END}\n]*{ASIDE_END}")
_READING = lazy_regex(f"{ASIDE_START}[ぁ-ヿㄅ-ㄯˊˇˋ˙ ]+{ASIDE_END}")
# With no markup to go by, only a mark that follows a word and its punctuation is surely a footnote: never a[3] or m².
_BARE_MARK = r"(?:\[\d{1,3}(?:[,–-] ?\d{1,3})*\]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?:,[⁰¹²³⁴⁵⁶⁷⁸⁹]+)*)"
_BARE_MARKS = lazy_regex(r"[\[⁰¹²³⁴⁵⁶⁷⁸⁹](?<=[^\W\d_]{2}[.,;”].)(?:[\d,–\[\] -]{0,40}\]|[⁰¹²³⁴⁵⁶⁷⁸⁹,]*)(?!\S)")
# A citation number before the punctuation: "boats [12]." Joined to its word, it must end a clause, or it is an index.
_CITATIONS = r"(?:[1-9]\d{0,2}(?:[,;–-] ?\d{1,3})*\](?:[,–-]? ?\[(?=\d))?)+"
_CITATION = lazy_regex(
    rf"\[(?:(?<=[\w)%”.,][ \xa0\n]\[){_CITATIONS}(?=[.,;:)]*(?!\S))|(?<=[^\W\d_]{{3}}\[){_CITATIONS}(?=[.,;](?!\S)))"
)
# A piece of text may start or end in the middle of what is struck out.
_STRUCK = lazy_regex(f"{STRUCK_START}[^{STRUCK_END}]*{STRUCK_END}?|^[^{STRUCK_START}{STRUCK_END}]*{STRUCK_END}")


def asides(text: str) -> list[tuple[int, int]]:
    """The spans that an excerpt may leave out, in order."""
    spans = [match.span() for match in ASIDE.finditer(text)] if ASIDE_START in text else []
    for run in _BARE_MARKS.finditer(text):
        if re.fullmatch(f"{_BARE_MARK}+", run[0]):
            spans += [mark.span() for mark in re.compile(_BARE_MARK).finditer(text, *run.span())]
    if "[" in text:
        spans += [(run.start() - text[run.start() - 1].isspace(), run.end()) for run in _CITATION.finditer(text)]
    if STRUCK_START in text or STRUCK_END in text:
        spans += [struck.span() for struck in _STRUCK.finditer(text)]
    return sorted(spans)


def struck_in(text: str, span: tuple[int, int]) -> list[tuple[int, int]]:
    """The passages that are struck out and overlap the span, each whole and with its marks."""
    start = text.rfind(STRUCK_START, 0, span[0])
    if start < 0 or text.find(STRUCK_END, start, span[0]) >= 0:
        start = text.find(STRUCK_START, *span)
    found = []
    while start >= 0:
        end = text.find(STRUCK_END, start) + 1 or len(text)
        found.append((start, end))
        start = text.find(STRUCK_START, end, span[1])
    return found


def without_struck(text: str) -> str:
    """A piece of page text as it is amended."""
    if STRUCK_START not in text and STRUCK_END not in text:
        return text
    return re.sub(f"(?<= ){STRUCK_END}+ | {STRUCK_END}+(?=[.,;:])|{STRUCK_END}", "", _STRUCK.sub(STRUCK_END, text))


def blanked(text: str) -> str:
    """A piece of page text with spaces for its asides and marks, so that its words can be read and its offsets hold."""
    if text.isascii() and "[" not in text:
        return text
    for start, end in asides(text):
        if text[start:end] != ROOT:
            text = text[:start] + " " * (end - start) + text[end:]
    return re.sub(f"[{RESERVED}{MAYBE_SPACE}\xa0\u2009\u202f]", " ", text)


def look_apart(last: str, first: str) -> bool:
    """Whether two characters would hardly follow each other inside one word or number."""
    return (last.islower() and (first.isupper() or first.isdigit())) or (last.isdigit() and first.isupper())


def is_reading(ruby: str) -> bool:
    """Whether ruby text is in a phonetic script."""
    return _READING.fullmatch(ASIDE_START + ruby + ASIDE_END) is not None


def readable(text: str) -> str:
    """A piece of page text as a reader sees it: footnote marks stay; readings, struck text and the marks go.

    Use it on anything cut from a page or a snapshot before it is written to a receipt or shown.
    """
    text = _READING.sub("", without_struck(text))
    for mark in RESERVED + MAYBE_SPACE:
        text = text.replace(mark, "")
    return text


def without_asides(text: str) -> str:
    """A piece of page text without its footnote marks. Digits on both sides of one stay apart."""

    def gap(aside: re.Match[str]) -> str:
        before, after = text[max(aside.start() - 1, 0) : aside.start()], text[aside.end() : aside.end() + 1]
        if after in ".,;:)":
            return ""
        return " " if aside[0].startswith(" ") or (before.isdigit() and after.isdigit()) else ""

    text = text.replace(ROOT, "√")
    return readable(re.sub(f" ?(?:{INLINE_ASIDE.pattern})+", gap, text) if ASIDE_START in text else text)
