"""The words beside a figure that change its meaning: "down 5%" is not "up 5%", nor "until 2019" "since 2019"."""

import re

from provlsp.support import polarity
from provlsp.support.folding import Span, folded

_REACH = 50
_CLAUSE_END = re.compile(r"[;:.] |\b(?:and|but|while|whereas|as|after|despite)\b|\d")
_UP = (
    rf"{polarity.RISES}|(?<!made )(?<!make )(?<!makes )(?<!set )up(?! to)|gain(?:s|ed)?|growth|soar\w*|expan\w+"
    r"|raised (?:to|by)|hiked?|boost(?:s|ed)|highs? of"
)
_DOWN = (
    rf"{polarity.FALLS}|down|los[est]\w*|slump\w*|slid|slipped|sank|tumbl\w+|contract(?:ed|ion)|cuts?|deficit|lows? of"
)
_BALANCE = r"(?:(?P<profit>profit|surplus)|(?P<loss>loss|deficit))"
_YEAR = re.compile(r"(?: (?!and|but|from|to|than|since)[a-z]+){0,2} in ((?:19|20)\d\d)\b")
_DIRECTION = re.compile(rf"\b(?:(?P<up>{_UP})|{_DOWN})\b")
# In "5% more", "a 5% annual fall" and "400, down from 500", it follows.
_DIRECTION_AFTER = re.compile(rf"(?:,(?= \w+ from)| [a-z]+)?? (?:(?P<up>{_UP}|more|above)|{_DOWN}|less|fewer|below)\b")
_SIGN = re.compile(r"(?:(?:^|(?<=[\s(=:|]))(?<![\d%] )(?:(?P<up>\+)|[-−–])|\b(?:minus|negative) )[$€£¥₹]?$")
# Of each pattern, the name of the group that matched is the meaning, or else the words of its one group are.
_BEFORE = [
    re.compile(rf"{pattern}$", re.IGNORECASE)
    for pattern in (
        r"\b(?:(?P<change>by)|(?P<level>(?<!up )(?<!close )to)) (?:about |around |nearly |over )?",
        r"\b(?:(?P<before>before|until|till|prior to)|(?P<after>after|since)) ",
        r"\b(?:(?P<early>early|(?:start|beginning) of)|(?P<mid>mid|middle of)|(?P<late>late|end of))[ -](?:the )?",
        rf"\b{_BALANCE}(?: of| was) ",
    )
]
_DOLLAR = re.compile(r"\b(US|A|C|NZ|HK|S|R)[A-Z]?$")
_AFTER = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        _YEAR.pattern,
        rf"(?: net)? {_BALANCE}\b",
        r"(?: ?[a-zµ]+)??(?: ?/ ?| per )(?:(?P<mass>k?g)|(?P<volume>[dm]?l|litre|liter)|(?P<head>capita|person|head)"
        r"|(?P<time>day|week|month|year))\b",
        r" ?(?:(?P<before>BCE?|B\.C)|(?P<after>AD|CE|A\.D))\b",
    )
]


def direction(text: str, span: Span) -> str:
    """The figure's sign; or else "up" or "down", if the words of its clause say just one of them."""
    before = text[max(span[0] - _REACH, 0) : span[0]]
    if sign := _SIGN.search(before):
        return "+" if sign["up"] else "-"
    after = _CLAUSE_END.split(text[span[1] : span[1] + _REACH])[0].lower()
    words = [*_DIRECTION.finditer(folded(_CLAUSE_END.split(before)[-1]))]
    if not words and (following := _DIRECTION_AFTER.match(after)):
        words = [following]
    ways = {"up" if word["up"] else "down" for word in words}
    return ways.pop() if len(ways) == 1 else ""


def year_after(text: str, span: Span) -> str:
    """The 2019 of "400 people in 2019"."""
    return found[1] if (found := _YEAR.match(text, span[1])) else ""


def are_opposed(one: str, other: str) -> bool:
    """Two directions. "Fell 3%" is "-3%", but a plain "3%" is not."""
    falls = [each in ("-", "down") for each in (one, other)]
    return falls[0] != falls[1] and ("-" in (one, other) or bool(one and other))


def differences(text: str, span: Span, other_text: str, other_span: Span) -> list[Span]:
    """Where the other text has the same figure with a word that says otherwise, the span of both in it."""
    pairs = zip(_qualifiers(text, span), _qualifiers(other_text, other_span), strict=False)
    return [
        (min(theirs.start(), other_span[0]), max(theirs.end(), other_span[1]))
        for ours, theirs in pairs
        if ours and theirs and _meaning(ours) != _meaning(theirs)
    ]


def _qualifiers(text: str, span: Span) -> list[re.Match[str] | None]:
    patterns = [*_BEFORE, _DOLLAR] if text.startswith("$", span[0]) else _BEFORE
    before = [pattern.search(text, max(span[0] - _REACH, 0), span[0]) for pattern in patterns]
    return [pattern.match(text, span[1]) for pattern in _AFTER] + before


def _meaning(found: re.Match[str]) -> str:
    return found.lastgroup or found[1].lower()
