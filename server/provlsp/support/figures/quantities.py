"""Which digits of a statement are quantities, and not dates, versions or parts of names. It errs towards silence."""

import re
from collections.abc import Iterator

from provlsp.core.months import MONTHS
from provlsp.support.figures.units import measure_of

_MONTH = rf"(?:{'|'.join(f'{names[0]}|{names[0][:3]}' for names in MONTHS)}|sept)\b\.?"
_NOT_QUANTITIES = re.compile(
    r"\w+://\S+|`[^`]*`|\b\d{4}-\d\d(?:-\d\d(?:[T ][\d:.]+Z?)?)?\b|\b\d{1,4}[/.]\d{1,2}[/.]\d{1,4}\b|\b24/7\b"
    rf"|\b\d\d?(?:(?:[-–]| to | and )\d\d?)?\.? (?:of )?{_MONTH}|\b{_MONTH} \d\d?(?:[-–]\d\d?)?(?![\d%]|[.,]\d)"
    r"|\b\d\d?:\d\d(?::\d\d)?\b|\b\d\d? ?[ap]\.?m\b|\b(?:19|20)\d\d[-–/]\d\d\b|\[\d+\]|\(\d\)|\d+ ?[年月日]"
    r"|^\d\d?[.)] |\b\d{3,4}p\b|\b24 hours a day",
    re.IGNORECASE,
)
# A day, a word and a year in any language; a decade; names such as 5G, 4K and 7-Zip; an HTTP status.
_NOR_THESE = re.compile(
    r"\b\d\d?\.?[ -](?:de )?[^\W\d]{3,10}\.?[ -](?:de )?(?:19|20)\d\d\b|\bthe \d+0s\b|\b(?:19|20)\d0s\b"
    r"|(?<![\d$€£.,])\d(?:[GKDM]\b|-[A-Z])|\b[1-5]\d\d (?:page|error|status|redirect|response)\b"
)
_WORD = re.compile(r" ?([^\W\d_]+)\b")
# What makes a quantity, and is no measure that can be converted.
_OTHER_UNIT = re.compile(
    r"(?i) ?(?:%|‰|°|×|(?:[kmgt]i?bps|µm|[µn]s|wh|px|pt|r?em|in|x|k|bn)\b(?<! in)"
    r"|(?:per ?cent|pixel|byte|character|thousand|million|billion)s?\b)"
)
# After a year or a version, these are seldom measures: "the 2021 SEC filing".
_ALSO_WORDS = ("sec", "hr", "h", "ha", "mi", "l", "ml", "foot", "pound", "decade")
_FIGURE = re.compile(
    r"(?<![A-Za-z\d_.,:/#=@§^+])(?<![A-Za-z][-‑])"
    r"(?P<number>\d+(?:[.,]\d+|[\xa0\u202f ]\d{3}(?!\d))*+)(?::(?P<to>\d+(?:\.\d+)?))?"
)
_LABEL = re.compile(
    r"(?:\b[A-Z][\w+#./]*(?<!\.)|\b[a-z]+[A-Z]\w*|\b(?i:v|ver|version|release|section|chapter|article|page|pp?|no|figure|fig|table"
    r"|stage|scope|grade|type|class|category|top|generation"
    r"|step|level|rule|issue|port|status|item|part|phase|clause|line|criterion|route|tier|note|week|python|node|curl)s?\.?"
    r"|\b(?:[A-Z]\.){2,}|\bversion is|\b(?:up|down)graded to|[<>~]=) $"
)
_LEAD_INS = frozenset(
    "a about all almost approximately around at by each every exactly for from in just nearly of only over roughly "  # noqa: SIM905
    "some the these under with within another after usd eur gbp chf".split()
)


def quantities(statement: str) -> Iterator[re.Match[str]]:
    """Each has a `number`, and a ratio has a `to` as well."""
    text = statement
    for pattern in (_NOT_QUANTITIES, _NOR_THESE):
        text = pattern.sub(lambda found: "\0" * len(found[0]), text)
    name_end = None
    for figure in _FIGURE.finditer(text):
        number, start, end = figure["number"], figure.start(), figure.end()
        before = text[max(start - 40, 0) : start]
        is_measured = bool(figure["to"] or _has_unit(text, end) or before.rstrip()[-1:] in ("$", "€", "£", "¥", "₹"))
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


def _has_unit(text: str, at: int) -> bool:
    word = found[1].lower() if (found := _WORD.match(text, at)) else ""
    measure = None if word.removesuffix("s") in _ALSO_WORDS else measure_of(word)
    # "In 2020 dollars" and "Windows 10 PCs" measure nothing.
    return bool((measure and measure.dimension not in ("money", "share")) or _OTHER_UNIT.match(text, at))


def _is_year_version_or_code(number: str) -> bool:
    return number.count(".") > 1 or re.fullmatch(r"(?:1[5-9]|20)\d\d|0\d+|\d{7,}", number) is not None
