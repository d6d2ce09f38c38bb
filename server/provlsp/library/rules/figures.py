"""Quantities in a statement that its excerpt does not have. It errs on the side of silence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_NOT_QUANTITIES = re.compile(
    r"\w+://\S+|`[^`]*`|\b\d{4}-\d\d(?:-\d\d(?:[T ][\d:.]+Z?)?)?\b|\b\d{1,4}[/.]\d{1,2}[/.]\d{1,4}\b|\b24/7\b"
    rf"|\b\d\d?(?:(?:[-–]| to | and )\d\d?)?\.? (?:of )?{_MONTH}|\b{_MONTH} \d\d?(?:[-–]\d\d?)?(?![\d%]|[.,]\d)"
    r"|\b\d\d?:\d\d(?::\d\d)?\b|\b\d\d? ?[ap]\.?m\b|\b(?:19|20)\d\d[-–/]\d\d\b|\[\d+\]|\(\d\)|\d+ ?[年月日]",
    re.IGNORECASE,
)
# A day, a word and a year in any language; a decade; names such as 5G, 4K and 7-Zip; an HTTP status.
_NOR_THESE = re.compile(
    r"\b\d\d?\.?[ -](?:de )?[^\W\d]{3,10}\.?[ -](?:de )?(?:19|20)\d\d\b|\bthe \d+0s\b|\b(?:19|20)\d0s\b"
    r"|(?<![\d$€£.,])\d(?:[GKDM]\b|-[A-Z])|\b[1-5]\d\d (?:page|error|status|redirect|response)\b"
)
_SCALES = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9, "trillion": 12, "万": 4}
_SCALE = rf" ?(?P<scale>(?i:{'|'.join(_SCALES)}))(?![a-z])"
_UNIT = re.compile(
    r"(?i) ?(?:%|‰|°|×|(?:[kmgt]i?b(?:ps)?|[kcmµn]?m|[km]?g|[mµn]?s|[kmg]?(?:wh?|hz)"
    r"|px|pt|em|rem|in|ft|mph|x|k|bn)\b(?<! in)|(?:per ?cent|(?:milli)?second|minute|hour|day|week|month|year"
    r"|pixel|byte|character|thousand|million|billion)s?\b)"
)
_FIGURE = re.compile(
    r"(?<![A-Za-z\d_.,:/#=@§^+])(?<![A-Za-z][-‑])"
    r"(?P<number>\d+(?:[.,]\d+|[\xa0\u202f ]\d{3}(?!\d))*+)(?::(?P<to>\d+(?:\.\d+)?))?"
)
_LABEL = re.compile(
    r"(?:\b[A-Z][\w+#./]*(?<!\.)|\b[a-z]+[A-Z]\w*|\b(?i:v|ver|version|release|section|chapter|article|page|pp?|no|figure|fig|table"
    r"|step|level|rule|issue|port|status|item|part|phase|clause|line|criterion|route|tier|note|week|python|node|curl)s?\.?"
    r"|\bversion is|\b(?:up|down)graded to|[<>~]=) $"
)
_LEAD_INS = frozenset(
    "a about all almost approximately around at by each every exactly for from in just nearly of only over roughly "  # noqa: SIM905
    "some the these under with within another after usd eur gbp chf".split()
)
_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "  # noqa: SIM905
    "eighteen nineteen".split()
)
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SPELT = {word: n for n, word in enumerate(_WORDS)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_SPELT |= {
    "million": 10**6,
    "billion": 10**9,
    "hundred": 100,
    "thousand": 1000,
    "dozen": 12,
    "half": 50,
    "twice": 2,
    "double": 2,
    "single": 1,
}


def missing_figures(statement: str, excerpt: str) -> list[tuple[int, int]]:
    """Their ranges in the statement."""
    figures = list(_quantities(statement))
    present = _values_in(excerpt) if figures else set()
    # Unless the excerpt names its scale in a word known here, the digits alone must do.
    is_scaled = re.search(r"(?i)\d ?[mbt]r?illion\b", excerpt) is not None
    return [
        (figure.start(), figure.end() + statement.startswith("%", figure.end()))
        for figure in figures
        if present.isdisjoint(_scaled(figure["number"], statement, figure.end(), lenient=not is_scaled))
        or (figure["to"] and present.isdisjoint(_readings(figure["to"])))
    ]


def _quantities(statement: str) -> Iterator[re.Match[str]]:
    text = statement
    for pattern in (_NOT_QUANTITIES, _NOR_THESE):
        text = pattern.sub(lambda found: "\0" * len(found[0]), text)
    name_end = None
    for figure in _FIGURE.finditer(text):
        number, start, end = figure["number"], figure.start(), figure.end()
        before = text[max(start - 40, 0) : start]
        is_measured = bool(figure["to"] or _UNIT.match(text, end) or before.rstrip()[-1:] in ("$", "€", "£", "¥", "₹"))
        if is_measured or re.fullmatch(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?", number):
            yield figure
            continue
        label = _LABEL.search(before)
        # The 2.1 and 2.2 of "WCAG 2.0, 2.1 and 2.2" are names too.
        goes_on = name_end is not None and re.fullmatch(r",? (?:(?:and|or|to) )?|[-–]", text[name_end:start])
        if goes_on or (label and label[0].strip().lower() not in _LEAD_INS):
            name_end = end
        elif not re.match(r"[A-Za-z_]|\.[a-z]", text[end : end + 2]) and not _is_year_version_or_code(number):
            yield figure


def _is_year_version_or_code(number: str) -> bool:
    return number.count(".") > 1 or re.fullmatch(r"(?:1[5-9]|20)\d\d|0\d+|\d{7,}", number) is not None


def _values_in(excerpt: str) -> set[Decimal]:
    values: set[Decimal] = set()
    for found in re.finditer(r"\d+(?:[.,'’٫٬]\d+| \d{3}(?!\d))*+|(?<![\w.])\.\d+", excerpt):
        values |= _scaled(found[0], excerpt, found.end(), lenient=True)
        # A space or a comma may also part two numbers, as in a table or a line of CSV.
        for piece in found[0].split(" "):
            values |= _readings(piece) or {value for part in piece.split(",") for value in _readings(part)}
    for tens, ones in re.findall(r"([a-z]+)(?=(?:[- ]([a-z]+))?)", excerpt.lower()):
        if tens in _SPELT:
            values |= {Decimal(_SPELT[tens]), Decimal(_SPELT[tens] + _SPELT.get(ones, 0))}
            values.add(Decimal(_SPELT[tens] * _SPELT.get(ones, 1)))
    return values


def _scaled(number: str, text: str, end: int, *, lenient: bool = False) -> set[Decimal]:
    values = _readings(number)
    scale = re.compile(_SCALE).match(text, end)
    if scale is None:
        return values
    scaled = {value.scaleb(_SCALES.get(scale["scale"].lower(), 0)) for value in values}
    # A single letter may be a unit instead, as the m of 5 m.
    return scaled if scale["scale"].lower().endswith("illion") and not lenient else scaled | values


def _readings(number: str) -> set[Decimal]:
    """What the digits can mean, since 4.200 and 4,200 are each a thousands or a decimal mark somewhere."""
    number = re.sub(r"[\s'’٬]", "", number[:60]).replace("٫", ".")
    values = set()
    for thousands, point in (",.", ".,"):
        group = re.escape(thousands)
        if re.fullmatch(
            rf"(?:\d*|[^\D0]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}})(?:{re.escape(point)}\d+)?", number
        ):
            values.add(Decimal(number.replace(thousands, "").replace(point, ".")))
    return values
