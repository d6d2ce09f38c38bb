"""What in a block may be a marker. Whether it is one can depend on the rest of the document."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.prose.addresses import address_of, written_addresses
from provlsp.prose.author_year import author_years
from provlsp.prose.bare_digits import bare_digits
from provlsp.prose.blocks import MASK, Body
from provlsp.prose.quote_marks import is_within, quoted_spans
from provlsp.prose.sentences import ASIDE
from provlsp.prose.words import Span

Kind = Literal["link", "number", "raised", "digits", "note", "key", "name", "author-year", "leftover"]

_LEFTOVER = lazy_regex(
    r"\ue200(?:file)?cite\ue202[^\ue200\ue201\n]{0,2000}\ue201|(?:file)?cite(?:\W?turn\d+[a-z]+\d+){1,99}"
    r"|【[^【】\n]{0,40}†[^【】\n]{0,200}】|\[cite: ?\d[\d, -]{0,400}\]|\[(?:web|attached_file|page|post):\d+\]"
    r"|:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?|\[?oai_?cit(?:e|ation):\d+\]?"
    r"|<grok:render[^>]{0,300}>|\[citation:\d+\]"
)
#: Chat tools' other debris, which cites nothing.
DEBRIS = re.compile(r"\[cite_(?:start|end)\]|\ue200[^\ue200\ue201\n]{0,2000}\ue201|[\ue203-\ue206⁂]|\A\[![\w-]+\]")
_RANGE = r"[1-9]\d{0,2}(?: ?[-–—]{1,2} ?[1-9]\d{0,2})?"
_NUMBERS = rf"{_RANGE}(?:\s?[,;，、]\s?{_RANGE}){{0,99}}"
_BRACKETED = lazy_regex(
    rf"[\[【［](?i:sources? |refs?\.? )?({_NUMBERS})"
    rf"(?:, ?(?:pp?\.|§|[Cc]h(?:ap)?\.|Sec\w*\.?) ?[\w–.-]{{1,20}})?[\]】］]"
    rf"(?:[-–]\[([1-9]\d{{0,2}})\])?"
)
_RAISED = lazy_regex(rf"\^({_NUMBERS})\^|(?<=[^\d\s])(?<!\b[a-z]m)(?<!\b[A-Za-z])([¹²³⁴-⁹][⁰¹²³⁴-⁹˒,⁻]{{0,40}}(?<!,))")
# Each of the markers above and below has one of these, or a character beyond ASCII.
_ASCII_SIGNS = ("[", "^", "<", "cit")
_BASE_OF_A_POWER = r"(?:\d|\b[a-z]m|\b[A-Za-z])\Z"
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻", "0123456789,-")
_FORMULA = lazy_regex(r"\$\$[^$]{1,4000}\$\$|\$(?![\s\d])[^$\n]{1,400}(?<!\s)\$(?!\d)")
_NOTE = lazy_regex(r"\[\^([^\[\]\s]{1,100})\]")
_KEY = r"(?<![\w@/.])-?@(?:\{([^{}\s]{1,300})\}|(\w(?:[\w]|[:.#$%&+?<>~/=()-]+(?=\w)){0,300}/?))"
_KEYS = lazy_regex(_KEY)
_KEY_GROUP = lazy_regex(r"\[[^\[\]@]{0,200}@[^\[\]]{1,4000}\]")
_LOCATOR = lazy_regex(r" \[(?:pp?\.|ch|sec|§)[^\[\]]{1,40}\]")
_CROSS_REFERENCE = lazy_regex(
    r"(?i)(?:fig|tbl|tab|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|nte|tip|wrn|apx)[-:]|ref\b"
)


class Candidate(NamedTuple):
    start: int
    end: int
    kind: Kind
    #: A URL, or the numbers, labels or keys.
    names: tuple[str, ...]
    #: It is no marker unless it resolves, as `args[1]` and `@someone` are not.
    doubtful: bool = False
    address: Span | None = None
    written: Span | None = None


class Scan(NamedTuple):
    candidates: tuple[Candidate, ...]
    #: The text with its code and addresses masked.
    prose: str


def scan(body: Body, digits: bool = False, head: str | None = None) -> Scan:
    """For `Body.derive`. `digits` also tries bare digits; `head` is that of a row's table."""
    found = _Finder(body)
    text = body.text
    found.marked()
    if "$" in text:
        found.formulas()
    if "@" in text:
        found.keys()
    for start, end in written_addresses(found.free()):
        found.take(Candidate(start, end, "link", (text[start:end],), address=body.written(start, end)), mask=True)
    found.patterns()
    dated = list(author_years(found.free()))
    quoted = quoted_spans(found.free()) if dated else []
    for start, end, names, doubtful in dated:
        if not is_within(start, quoted):  # there it is the source's own
            found.take(Candidate(start, end, "author-year", names, doubtful))
    if digits:
        for start, end, doubtful in bare_digits(found.free(), head):
            found.take(Candidate(start, end, "digits", numbers_in(text[start:end]), doubtful))
    return Scan(tuple(sorted(found.candidates)), "".join(found.prose))


def numbers_in(text: str) -> tuple[str, ...]:
    numbers: list[int] = []
    for first, last in re.findall(r"(\d+)(?: ?[-–—]+ ?(\d+))?", text):
        is_range = last and 0 < int(last) - int(first) < 100
        numbers += range(int(first), int(last) + 1) if is_range else [int(each) for each in (first, last) if each]
    return tuple(map(str, numbers))


class _Finder:
    def __init__(self, body: Body) -> None:
        self._body = body
        self.candidates: list[Candidate] = []
        self.prose = list(re.sub(r"[^\S \n]", " ", body.text))
        self._free = self.prose.copy()

    def free(self) -> str:
        """The text less all that is taken."""
        return "".join(self._free)

    def take(self, candidate: Candidate, *, mask: bool = False) -> None:
        self.candidates.append(candidate)
        self._cover(candidate.start, candidate.end, mask)

    def _cover(self, start: int, end: int, mask: bool) -> None:
        self._free[start:end] = MASK * (end - start)
        if mask:
            self.prose[start:end] = MASK * (end - start)

    def marked(self) -> None:
        body = self._body
        for kind, start, end, value, address, written in body.marks:
            label = body.text[start:end]
            if kind == "code":
                self._cover(start, end, True)
            elif kind == "link" and address_of(value):
                is_address = bool(address_of(label)) and " " not in label
                self.take(Candidate(start, end, "link", (value,), False, address, written), mask=is_address)
            elif kind == "link" and value[:1] == "#" and re.fullmatch(_NUMBERS, label):
                self.take(Candidate(start, end, "number", numbers_in(label), True, None, written))
            elif kind in ("note", "key", "name"):
                names = (value,) if kind == "note" else tuple(filter(None, map(str.strip, value.split(","))))
                self.take(
                    Candidate(start, end, "note" if kind == "note" else "key" if kind == "key" else "name", names)
                )
        for link in self.candidates:
            if body.text[link.start] != MASK and not address_of(body.text[link.start : link.end]):
                self.prose[link.start] = self.prose[link.start].replace(MASK, "X")  # code as a label is still a word
        for kind, start, end, *_ in body.marks:
            if kind != "raised" or re.search(_BASE_OF_A_POWER, body.text[max(start - 3, 0) : start]):
                continue
            if re.fullmatch(_NUMBERS, label := "".join(self._free[start:end])):
                self.take(Candidate(start, end, "raised", numbers_in(label), True))

    def formulas(self) -> None:
        for found in _FORMULA.finditer(self.free()):
            if re.search(r"[\\_^{=]", found[0]) and not re.search(r"://|\[\^", found[0]):
                self._cover(*found.span(), True)

    def keys(self) -> None:
        text = self.free()
        for group in _KEY_GROUP.finditer(text):
            if keys := tuple(key for _, _, key in _keys(text, *group.span())):
                self.take(Candidate(*group.span(), "key", keys), mask=True)
        text = self.free()
        for start, end, key in _keys(text, 0, len(text)):
            self.take(Candidate(start, end, "name", (key,), doubtful=True))
            if locator := _LOCATOR.match(text, end):
                self._cover(*locator.span(), False)
                self.prose[end : locator.end()] = ASIDE * len(locator[0])

    def patterns(self) -> None:
        text = self.free()
        if text.replace(MASK, "").isascii() and not any(sign in text for sign in _ASCII_SIGNS):
            return
        for found in _LEFTOVER.finditer(text):
            self.take(Candidate(*found.span(), "leftover", ()), mask=True)
        text = self.free()
        if "[^" in text:
            for found in _NOTE.finditer(text):
                self.take(Candidate(*found.span(), "note", (found[1],)))
        attached = -1
        for found in _BRACKETED.finditer(text):
            before = text[max(found.start() - 12, 0) : found.start()]
            is_index = re.search(r"[A-Za-z_]\Z|\b(?:in|range|interval|shape|array|list|of) \Z|[=∈] ?\Z", before)
            attached = found.end() if is_index or found.start() == attached else -1
            numbers = numbers_in(f"{found[1]}-{found[2]}" if found[2] else found[1])
            self.take(Candidate(*found.span(), "number", numbers, attached >= 0))
        if "^" in text or not text.isascii():
            for found in _RAISED.finditer(self.free()):
                self.take(Candidate(*found.span(), "raised", numbers_in(found[0].translate(_LOWERED)), True))


def _keys(text: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    for found in _KEYS.finditer(text, start, end):
        key = found[1] or found[2]
        if not _CROSS_REFERENCE.match(key):
            yield found.start(), found.end(), key
