"""Numbers in running text: where each starts and ends, and what it says."""

import re
import unicodedata
from typing import NamedTuple

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LOWERED = "₀₁₂₃₄₅₆₇₈₉"
CURRENCIES = "$€£¥₹₽₩"
FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_MINUS = r"\-−–‐‑‒﹣－"
# The letters and marks of the scripts that space their words.
_SPACED = r"A-Za-zÀ-ÖØ-öø-\u0dff\u10a0-\u177f\u1e00-\u1fff가-힣"
# After a digit, a unit, a bracket or a word, a dash makes a range or a compound (3-5, COVID-19) and is no sign.
_ATTACHED_SIGN = (
    rf"(?<![\d{RAISED}{LOWERED}{FRACTIONS}{_SPACED})\]%°{_MINUS}])(?<!\d[{CURRENCIES}′″’”‰℃])[{_MINUS}+±]|(?<!\d)−"
)
#: Journals set a true minus sign apart from its number (r = − 0.4). After a number, it subtracts.
SPACED_MINUS = r"(?<![\d)])(?<![\d)]\s)−[ \xa0\u2009\u202f](?=\.?\d)"
_SIGN = rf"(?:{_ATTACHED_SIGN}|{SPACED_MINUS})[{CURRENCIES}]?"
_DIGITS = r"(?:\d{1,3}(?:[\xa0\u2009\u202f'’]\d{3}(?!\d))+|\d+|(?<![\w.)\]])\.\d+)(?:[.,٫٬．·]\d+)*"
NUMBER = re.compile(
    rf"(?P<sign>{_SIGN})?(?P<digits>{_DIGITS}|(?=[{FRACTIONS}]))"
    rf"(?P<tail>[{FRACTIONS}]|[⁺⁻]?[{RAISED}]+(?:[.·][{RAISED}]+)?|[{LOWERED}]+|[eE][-+]?\d+(?!\w))?"
)
_NUMBER_WORDS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion
    half twice dozen first second third fourth fifth sixth seventh eighth ninth tenth
    zwei drei vier fünf sechs sieben acht neun zehn hundert tausend millionen milliarden
    deux trois quatre cinq sept huit dix cent mille millions milliard milliards
    tres cuatro cinco seis siete ocho nueve diez cien mil millones
    два две три четыре пять шесть семь восемь девять десять сто тысяч миллион миллионов миллиард
    واحد اثنان اثنين ثلاث ثلاثة أربع أربعة خمس خمسة ست ستة سبع سبعة ثمان ثمانية تسع تسعة عشر عشرة عشرين عشرون
    ثلاثين أربعين خمسين ستين سبعين ثمانين تسعين مائة مئة ألف مليون
"""
HAN_NUMERALS = "〇零一二两兩三四五六七八九十百千万萬亿億兆"
#: Numbers that are spelt out.
NUMBER_WORDS = frozenset([*_NUMBER_WORDS.split(), *HAN_NUMERALS])


class Number(NamedTuple):
    """A number in ASCII digits, with its sign and decimal point and no thousands separators."""

    value: str
    start: int
    end: int


def numbers(text: str) -> list[Number]:
    """Every number in the text, each whole."""
    found = []
    for match in NUMBER.finditer(text):
        sign = (match["sign"] or "+")[0]
        sign = "" if sign == "+" else sign if sign == "±" else "-"
        found.append(Number(sign + _plain(match["digits"]) + (match["tail"] or "").lower(), *match.span()))
    return found


def _plain(digits: str) -> str:
    if digits.isascii() and digits.isdigit():
        return digits
    digits = "".join(str(unicodedata.decimal(char, char)) for char in digits)
    digits = re.sub(r"[\s'’٬]", "", re.sub("[٫．·]", ".", digits))
    if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?", digits):
        return digits.replace(",", "")
    # One dot before three digits may be a decimal point; more dots, or a decimal comma, settle it.
    if re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+(?:\.\d{3}|,\d+)", digits):
        return digits.replace(".", "").replace(",", ".")
    if re.fullmatch(r"\d+,\d+", digits):
        return digits.replace(",", ".")
    return "0" + digits if digits.startswith(".") else digits
