"""What belongs to a figure besides its number: a scale, a unit, a bound, the other end of a range."""

import re
from functools import cache

from provlsp.match.numbers import CURRENCIES, NUMBER_WORDS, RAISED, numbers
from provlsp.match.profiles import fold
from provlsp.match.qualifiers import BOUNDS, RANGE_WORDS, SCALES, UNITS, closing, opening
from provlsp.match.scripts import is_unspaced

_MONEY = CURRENCIES + "¢₪₺₴₫฿₦₱₿"
_AMOUNT = rf"[{_MONEY}]?\d+(?:[.,]\d+)*"
_YEAR = rf"(?<![\d.,{_MONEY}])(?:1[89]|20)\d\d$"
_SIGN_AFTER = (
    rf" *(?:[%％‰٪℃℉]|°[CF]?|[{_MONEY}](?! ?\d)|(?:±|\+/-) *{_AMOUNT}|[×x·] *10 ?[⁻⁺]?[{RAISED}]+"
    r"|[百千万萬亿億兆만억]+|パーセント|พัน|หมื่น|แสน|ล้าน|เปอร์เซ็นต์)|\+(?!\w)|-?fold\b"
    rf"| (?:[kKM]|Mds?|Mrd)[{_MONEY}]| times\b|[- ](?:halves|(?:third|quarter|fifth|sixth|eighth|tenth)s)\b"
)
_SIGN_BEFORE = rf"(?:[<≤≥⩽⩾≪≫＜±√∛{_MONEY}] *|<= *|>= *|[>＞~≈]|(?<!\S)\w +> +|百分之|不到|不足|超过)$"
_LOOSE_BOUND = r"(?i)\b(?:over|above|below) \Z"
_RANGE = r"(?P<joint> *[-‐‑‒–~〜～至到] *| +(?P<word>[^\W\d]+) +)"
_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELT = rf"(?:{_SMALL_NUMBERS.replace(' ', '|')}|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
_NUMBER = rf"(?:{_AMOUNT}%?|{_SPELT})"
_RATE = rf" per (?:{_AMOUNT}|(?:kg|kilo\w*|lit(?:re|er)|ml|capita|thousand|million)\b)"
_OPEN_END = r" or (?:more|less|fewer)\b| (?:in every|out of(?: every)?) (?!(?:1[89]|20)\d\d\b)\d+(?:,\d{3})*"


def figure_goes_on(quoted: str, after: str) -> int:
    """How many characters of `after` belong to a figure with which `quoted` ends."""
    last = quoted.rsplit(None, 1)[-1].lower() if quoted.strip() else ""
    if not last:
        return 0
    is_number = last[-1].isnumeric() or last in NUMBER_WORDS
    is_measure = (last[-1] in "%°" or last in UNITS or last in SCALES) and any(map(str.isdigit, quoted[-24:]))
    if not is_number and not is_measure:
        return 0
    if is_measure and (per := re.match(r"/[^\W\d]+[²³]?|[CF]\b", after)):
        return per.end()
    if rate := re.match(_RATE if is_measure else f"{_RATE}|{_OPEN_END}", after):
        return rate.end()
    if last in ("1", "one") and (odds := re.match(r" in (?!(?:1[89]|20)\d\d\b)\d+(?:,\d{3})*", after)):
        return odds.end()
    if re.search(rf"(?i)\bbetween {_NUMBER}\Z", quoted) and (rest := re.match(rf" and {_NUMBER}", after)):
        return rest.end()
    if last in NUMBER_WORDS and (rest := re.match(rf" (?:(?:to|or) )?{_SPELT}", after)) and last != "one":
        return rest.end()
    if (other := re.match(f"{_RANGE}{_AMOUNT}%?", after)) and _is_range(quoted, other, after[other.end("joint") :]):
        return other.end()
    if not is_number:
        return 0
    if sign := re.match(_SIGN_AFTER, after):
        return sign.end()
    if re.search(_YEAR, quoted) or after[:1] not in " -":
        return 0
    end = opening(after[1:], SCALES) or opening(after[1:], UNITS)
    return end and end + 1


def figure_starts_earlier(before: str, quoted: str) -> int | None:
    """Where in `before` a figure starts with which `quoted` opens."""
    first = quoted.split(None, 1)[0].lower() if quoted.strip() else ""
    if first in ("a", "an") and re.match(r"\w+ (?:[mb]illion|thousand|dozen)", quoted):
        return half.start() if (half := re.search(r"(?i)\b(?:half|quarter of) \Z", before)) else None
    if not (first.lstrip(_MONEY)[:1].isnumeric() or first in NUMBER_WORDS):
        return None
    if sign := re.search(_SIGN_BEFORE, before):
        return sign.start()
    spelt = rf"|\b{_SPELT} (?:to |or )?\Z" if first in NUMBER_WORDS and first != "one" else ""
    if earlier := re.search(rf"(?i)\bbetween {_NUMBER} and \Z{spelt}", before):
        return earlier.start()
    other = re.search(rf"(?<![\w.,]){_AMOUNT}%?{_RANGE}$", before)
    if other and _is_range(before[: other.start("joint")], other, quoted):
        return other.start()
    # "Over 5 years" is a span of time, and "over $5" a bound.
    if re.match(rf"[{_MONEY}]|{_AMOUNT} ?(?:%|per ?cent|[mb]illion)", quoted) and (
        bound := re.search(_LOOSE_BOUND, before)
    ):
        return bound.start()
    return closing(before, BOUNDS)


def _is_range(left: str, between: re.Match[str], right: str) -> bool:
    if re.search(r"\d-\d+$", left) or re.match(r"\d+-\d", right):  # a date, or a telephone number
        return False
    if " " not in between["joint"]:
        return True
    if between["word"] and (between["word"].lower() not in RANGE_WORDS or re.search(_YEAR, left)):
        return False
    # With spaces, a dash may be a pause, and "to" may lead anywhere.
    ends = [re.sub(r"[^\d.]", "", number.value) for number in numbers(left[-24:])[-1:] + numbers(right[:24])[:1]]
    return len(ends) == 2 and all(re.fullmatch(r"\d+\.?\d*", end) for end in ends) and float(ends[0]) < float(ends[1])


def quantities(text: str) -> list[str]:
    """The text's numbers, and the words that spell one."""
    words = [char for char in text if is_unspaced(char)] + text.replace("-", " ").split()
    keys, spelt = [fold(word, "arabic") for word in words], _spelt()
    return [number.value for number in numbers(text)] + [
        spelt.get(key, key) for key in keys if key in spelt or key.removeprefix("و") in spelt
    ]


@cache
def _spelt() -> dict[str, str]:
    keys = (fold(word, "arabic") for word in NUMBER_WORDS)
    return {key: key for key in keys} | {word: str(value) for value, word in enumerate(_SMALL_NUMBERS.split())}
