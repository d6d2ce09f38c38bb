"""The dates and years in a text, however they are spelt."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from provlsp.core.months import MONTH_OF

_MONTH = rf"(?:{'|'.join(MONTH_OF)})\b\.?"
_YEAR = r"(?:1\d|20)\d\d"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_TH = r"(?:st|nd|rd|th|er)?"
_UNTIL = r"(?: ?[-–—] ?| to | and | through )"
_DATE = re.compile(
    rf"(?<!\d)(?P<y1>{_YEAR})(?:[-/.]| ?[年년] ?)(?P<m1>1[0-2]|0?[1-9])"
    rf"(?:(?:[-/.]| ?[月월] ?)(?P<d1>{_DAY})(?!\d)[日일]?|[月월])"
    rf"|(?<![\d.,])(?P<d2>\d\d?)[-/.](?P<m2>\d\d?)[-/.](?P<y2>{_YEAR}|(?<=/)\d\d)(?!\d)"
    rf"|(?<![\d.,:])(?P<d3>{_DAY}){_TH}(?:{_UNTIL}(?P<e3>{_DAY}){_TH})?\.?[\s-](?:of |de )?(?P<m3>{_MONTH})"
    rf"(?:,?[\s-](?:de )?(?P<y3>{_YEAR})(?!\d))?"
    rf"|(?P<m4>{_MONTH})\s(?:(?:the )?(?P<d4>{_DAY}){_TH}(?:{_UNTIL}(?P<e4>{_DAY}){_TH})?(?![\d%]|[.,:]\d\d?\b)"
    rf"(?:(?: ?,\s?|\s)(?P<y4>{_YEAR})(?!\d))?|(?:of |de )?(?P<y5>{_YEAR})(?!\d))"
    rf"|(?<![\d$€£¥#])(?<!\d[.,])(?<!(?-i:[A-Z])-)(?<!\.[A-Z]\. )(?P<y6>{_YEAR})"
    r"(?![\d%]|[.,]\d|/\d{3}\b|p\b)(?:[-–/](?P<e6>\d\d)(?![\d/-]))?",
    re.IGNORECASE,
)


class Date(NamedTuple):
    """A year, a month of a year, or a day with or without its year. What is not given is 0.

    Digits that can be read in two ways, and a range, give several at one span.
    """

    start: int
    end: int
    year: int
    month: int = 0
    day: int = 0


def dates(text: str) -> list[Date]:
    return [date for match in _DATE.finditer(text) for date in _read(match)]


def _read(match: re.Match[str]) -> Iterator[Date]:
    given = {name[0]: value for name, value in match.groupdict().items() if value}
    start, end = match.start(), match.end() - match[0].endswith(".")
    year, day, last = (int(given.get(part, 0)) for part in "yde")
    name = given.get("m", "0")
    month = int(name) if name.isdigit() else MONTH_OF.get(name.lower().rstrip("."), 0)
    if name.rstrip(".") in ("may", "march", "mar") and not year:
        return
    if match["d2"]:
        year += 0 if year > 99 else 2000 if year < 50 else 1900
        yield from (Date(start, end, year, m, d) for m, d in {(month, day), (day, month)} if 0 < m < 13 and 0 < d < 32)
        return
    yield Date(start, end, year, month, day)
    if match["e6"] and last > year % 100:
        yield Date(start, end, year - year % 100 + last)
    elif last and day:
        yield from (Date(start, end, year, month, later) for later in range(day + 1, last + 1))
