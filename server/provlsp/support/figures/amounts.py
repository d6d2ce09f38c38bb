"""The amounts in a text, in digits or in words, with their scale, unit and hedge."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from provlsp.support.figures.units import Measure, measure_of, period_at

_SCALES = {"k": 3, "m": 6, "mn": 6, "mln": 6, "b": 9, "bn": 9, "tn": 12, "hundred": 2, "thousand": 3, "lakh": 5}
_SCALES |= {"million": 6, "crore": 7, "billion": 9, "trillion": 12, "千": 3, "万": 4, "萬": 4, "億": 8, "亿": 8}
_SCALES |= {"tausend": 3, "mio": 6, "millionen": 6, "millones": 6, "milioni": 6, "milhões": 6, "miljoen": 6, "млн": 6}
_SCALES |= {
    "mil millones": 9,
    "mrd": 9,
    "milliarden": 9,
    "milliard": 9,
    "miliardi": 9,
    "miljard": 9,
    "млрд": 9,
    "тыс": 3,
}
_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
SPELT = {word: n for n, word in enumerate([*_ONES.split(), "seventeen", "eighteen", "nineteen"])}
SPELT |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
_MULTIPLES = {"hundred": 100, "dozen": 12, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
#: Words that imply a number. A source may use them for one, but a statement is not held to them.
IMPLIED = {word: n + 1 for n, word in enumerate(_ORDINALS.split())}
IMPLIED |= {"single": 1, "once": 1, "twice": 2, "both": 2, "pair": 2, "double": 2, "doubled": 2, "tripled": 3}
IMPLIED |= {"fortnight": 14, "decade": 10, "century": 100}
_PARTS = {"half": 2, "halved": 2, "quarter": 4} | {word: IMPLIED[word] for word in _ORDINALS.split()[2:10]}

_SCALE_WORD = "|".join(sorted(_SCALES, key=len, reverse=True))
_SCALE = re.compile(rf"(?i)[ \xa0-]?({_SCALE_WORD})(?:(?<=[a-z]{{5}})s)?(?![a-z])")
_DIGITS = r"\d+(?:[.,'’٫٬]\d+|[ \xa0\u2009\u202f]\d{3}(?!\d))*+|(?<![\w.])\.\d+"
_SMALL = "|".join(list(SPELT)[1:11])
_WORD = "|".join([*SPELT, *_MULTIPLES])
_AMOUNT = re.compile(
    rf"(?P<some>\b(?:{_SMALL})|(?<![\d.,])\d\d?) (?:in|out of)(?: every)? "
    rf"(?P<all>{_SMALL}|twenty|10{{0,2}},000|100|\d\d?)\b(?![.,]?\d)"
    rf"|(?P<digits>{_DIGITS})"
    rf"|\b(?:(?:(?P<count>an?|{_SMALL})[ -])?(?P<part>{'|'.join(_PARTS)})s?"
    rf"(?P<of>(?: of)? a (?:{'|'.join(_MULTIPLES)}))?"
    rf"|(?P<words>(?:{_WORD})(?:(?:[ -]|(?<=hundred) and )(?:{_WORD}))*(?P<half> and a half(?: [mb]illion)?)?)"
    rf"|(?P<implied>{'|'.join(IMPLIED)}))\b",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"(?i)[ \xa0-]?(?:(%|％|per ?cent(?:(?:age)?[ -]points?)?|pct\b|pc\b|prozent)"
    r"|(° ?[CF]|degrees (?:celsius|fahrenheit)|km/h|k?m2\b|basis points?|(?:(?:square|sq\.?)[ -])?[^\W\d_]+|[$€£¥₹]))"
)
_HUNDREDTHS = {"cent": "$", "cents": "$", "pence": "$", "basispoint": "%", "basispoints": "%"}
_MINUS = re.compile(r"(?:(?<![\w°])[-−–]|minus )$")
_IN_PROSE = re.compile(r",? [a-z]|\.(?!\S)")
_WHICH_HALF = re.compile(r"(?i)(?:first|second|last|latter|other|upper|lower|ern|the|back|front|top|bottom)[ -]$")
_CURRENCY = re.compile(r"(?:[$€£¥₹]|\b(?:USD|EUR|GBP|CHF|Rs\.?)) ?$")
_HEDGE = re.compile(
    r"(?i)(?:(?P<under>\b(?:no more than|not more than|under|below|less than|fewer than|at most|up to|within)|[<≤]"
    r"|(?:not|never|n['’]t) (?:be )?(?:exceed|over|above|more than))"
    r"|(?P<over>\b(?:over|above|(?:more|greater|higher) than|at least|not? (?:be )?(?:less|fewer) than|upwards of"
    r"|in excess of|exceed(?:s|ed|ing)?|topp(?:ed|ing)|über|mehr als|plus de|más de)|[>≥])"
    r"|(?P<nearly>\b(?:nearly|almost))"
    r"|\b(?:about|around|roughly|approximately|approx\.|some|close to|circa|ca?\.|estimated|rund|etwa"
    r"|environ)|[~≈]) ?(?:an? |[A-Z]{0,2}[$€£¥₹] ?)?$"
)
_RANGE = re.compile(r" ?(?:[-–—]|to|and|or) ?[$€£¥₹]?")


class Amount(NamedTuple):
    """The digits or words are at `start:end`, and what is shown of it, with currency, scale and unit, at `whole`.

    `values` has each thing that it can mean, and `bare` the same without its scale. `unit` is "%", "$" for any
    money, or the word that follows. `hedge` is "over", "under", "nearly", "about" or empty.
    """

    start: int
    end: int
    whole: tuple[int, int]
    values: frozenset[Decimal]
    bare: frozenset[Decimal]
    unit: str = ""
    hedge: str = ""
    form: str = "digits"  # or "words", "fraction", "share" (a vaguer fraction), "implied"
    measure: Measure | None = None
    period: str = ""
    #: With its hedge, measure and period too.
    in_full: tuple[int, int] = (0, 0)
    #: Whether a sentence goes on or ends after it. If not it may be a table's, with scale and unit in a heading.
    in_prose: bool = False


def amounts(text: str) -> list[Amount]:
    found: list[Amount] = []
    for match in _AMOUNT.finditer(text):
        # The "million" of "4 million" has been read.
        if not found or match.start() >= found[-1].whole[1]:
            found += _read(match, text)
    # In "3 to 5 million" and "3–5%", the first shares what follows the second.
    for index in range(len(found) - 1):
        first, second = found[index : index + 2]
        if first.whole[1] == first.end and _RANGE.fullmatch(text, first.end, second.start) and second.bare:
            scale = max(second.values) / (max(second.bare) or 1)
            values = first.values | {value * scale for value in first.bare}
            unit = first if first.unit == "$" else second
            found[index] = first._replace(values=values, unit=unit.unit, measure=unit.measure)
    return found


def _read(match: re.Match[str], text: str) -> Iterator[Amount]:
    start, end = match.span()
    if match["some"]:
        some, every = (Decimal(SPELT.get(part.lower()) or part.replace(",", "")) for part in match.group("some", "all"))
        yield _amount(text, *match.span("some"), {some}, "digits" if match["some"].isdigit() else "implied")
        yield _amount(text, *match.span("all"), {every}, "digits" if match["all"][0].isdigit() else "implied")
        if 0 < some < every:
            yield _amount(text, start, end, {100 * some / every}, "share")._replace(whole=match.span(), unit="%")
    elif match["digits"]:
        yield _amount(text, start, end, _readings(match[0]), "digits")
    elif match["part"]:
        yield from _fraction(match, text)
    elif match["words"]:
        yield _amount(text, start, end, {_spelt(match[0].lower())}, "words")
    elif value := IMPLIED.get(match[0].lower()):
        yield _amount(text, start, end, {Decimal(value)}, "implied")


def _fraction(match: re.Match[str], text: str) -> Iterator[Amount]:
    part, count = match["part"].lower(), (match["count"] or "").lower()
    share = Decimal(SPELT.get(count, 1)) / _PARTS.get(part, 1)
    if match["of"]:
        yield _amount(text, *match.span(), {share * _MULTIPLES.get(match["of"].lower().split()[-1], 1)}, "words")
        return
    # "A third album" and "the first half" are no shares.
    is_share = text.startswith(" of ", match.end()) or text.endswith("by ", 0, match.start())
    if count or part.startswith("hal"):
        amount = _amount(text, *match.span(), {100 * share}, "implied")
        is_stated = (is_share and bool(count)) or (part == "half" and bool(amount.hedge))
        is_vague = is_share and not _WHICH_HALF.search(text, max(match.start() - 8, 0), match.start())
        form = "fraction" if is_stated else "share" if is_vague else "implied"
        yield amount._replace(whole=match.span(), unit="%", form=form, measure=None)
    if also := {Decimal(value) for value in (IMPLIED.get(part), SPELT.get(count)) if value}:
        yield _amount(text, *match.span(), also, "implied")


def _amount(text: str, start: int, end: int, bare: set[Decimal], form: str) -> Amount:
    before, values, last = text[max(start - 24, 0) : start], set(bare), end
    prefix = currency = _CURRENCY.search(before)
    if scale := _SCALE.match(text, end):
        values = {value.scaleb(_SCALES.get(scale[1].lower(), 0)) for value in bare}
        # A single letter may be a unit instead, as the m of 5 m.
        if len(scale[1]) == 1 and scale[1].isascii() and not currency:
            values |= bare
        else:
            last = scale.end()
    following = _UNIT.match(text, last)
    unit = "" if not following else "%" if following[1] else following[2].lower().replace(" ", "")
    if following and (following[1] or not unit.isalpha()):
        last = following.end()
    measure = measure_of(currency[0] if currency else following[0] if following else "")
    period, measured_to = period_at(text, following.end() if following and measure and not currency else last)
    if unit in _HUNDREDTHS:
        unit, values = _HUNDREDTHS[unit], values | {value / 100 for value in values}
    elif measure and measure.dimension == "temperature" and (minus := _MINUS.search(before)):
        values, bare, prefix = {-value for value in values}, {-value for value in bare}, minus
    unit = "$" if measure and measure.dimension == "money" else unit
    hedged = _HEDGE.search(before)
    hedge = (hedged.lastgroup or "about") if hedged else "over" if text.startswith("+", last) else ""
    whole = start - (len(prefix[0]) if prefix else 0), last
    in_full = start - len(hedged[0]) if hedged else whole[0], measured_to
    details = measure, period, in_full, bool(_IN_PROSE.match(text, last))
    return Amount(start, end, whole, frozenset(values), frozenset(bare), unit, hedge, form, *details)


def _spelt(words: str) -> Decimal:
    total = group = Decimal(0)
    for word in re.split(r"[ -]", words):
        if word == "half":
            group += Decimal("0.5")
        elif word in ("hundred", "dozen"):
            group = (group or 1) * Decimal(_MULTIPLES[word])
        elif word in _MULTIPLES:
            total, group = total + (group or 1) * _MULTIPLES[word], Decimal(0)
        else:
            group += SPELT.get(word, 0)
    return total + group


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
    # Hardly anyone writes 4.2 as 4,200.
    return {max(values)} if len(values) > 1 and "," in number and number.endswith("0") else values


def parts(amount: Amount, text: str) -> set[Decimal]:
    """The numbers that these digits are if a space or a comma parts them, as in a table or a line of CSV."""
    pieces = text[amount.start : amount.end].split(" ") if amount.form == "digits" else []
    return {
        value
        for piece in pieces
        for value in _readings(piece) or {value for part in piece.split(",") if part for value in _readings(part)}
    } - amount.bare
