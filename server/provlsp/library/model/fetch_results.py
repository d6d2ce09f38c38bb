"""Reading a receipt's `result`, which is free text."""

import re
from collections.abc import Mapping
from functools import lru_cache

_REASONS = (
    "ok|not|no|forbidden|unauthori[sz]ed|gone|too|bad|internal|service|gateway|payment|method|request|unavailable|server"
    "|client|moved|found|error|redirect\\w*|then|to|after|on|from|via|with|and|but|response|status|text|application"
)
# A status stands alone or before a reason phrase. Before any other word it is a count, as in "450 KB".
_STATUS = rf"(?<![\w.,])([1-5]\d\d|[45]xx|000)(?![\w%]|[.,]\d| (?!(?:{_REASONS})\b)[a-z])"
_LABELLED = (
    r"(?:^\W*|\b(?:https?(?:/[\d.]+)?|status|code|error)\W*)"
    r"([1-5]\d\d)\b(?! ?(?:[kmg]i?b|bytes|lines|words|characters)\b)"
)
_THEN = r"(?:->|=>|→|\b(?:then|retry|retried|redirect(?:ed)?(?: to)?|finally)\b)\W*(?:https?\S* )?([1-5]\d\d)\b"
_SUCCESS = r"\W*(?:ok|success\w*|fetched|retrieved|opened|loaded|saved)\b(?! (?:but|an? ))"
_FAILURE = (
    r"(?<!no )(?<!without )\b(?:fail(?:ed|ure|s)?|errors?(?![- ]free|\W+(?:none|0)\b)|err"
    r"|e(?:conn|timedout|notfound)\w*|time[d ]*-?out|blocked|denied|refused|reset|aborted|forbidden"
    r"|unauthori[sz]ed|unreachable|unavailable|unsuccessful"
    r"|not (?:found|fetched|opened|retrieved|load|loaded|succeed)|could(?:n't| not)|cannot|unable|no response"
    r"|bad gateway|too many requests|captcha|bot[- ]check|paywall(?:ed)?|rate[- ]limited)\b|^curl\W+\(\d+\)"
)
_OPENING_WORDS = 5
#: What `capture` puts in a result before the words by which a page announces its retraction.
RETRACTION_REMARK = "the page says that it is retracted: "


@lru_cache(maxsize=1024)
def says_failed(result: str) -> bool:
    """By the status that the fetch ended with, or else by the first words."""
    if result in ("200", "200 OK", ""):
        return False
    result = result.partition(RETRACTION_REMARK)[0]
    words = re.sub(
        r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", " ", re.sub(r"\w+://\S+|\(file .*", "", result[:300])
    )
    text = words.lower()
    if later := re.findall(_THEN, text):
        return _is_failure(later[-1])
    statuses = [
        found[1] for found in sorted([*re.finditer(_LABELLED, text), *re.finditer(_STATUS, text)], key=re.Match.end)
    ]
    status = next((each for each in statuses if each[0] not in "13"), None)
    if status and _is_failure(status):
        return True
    opening = " ".join((text.partition(status)[0] if status else text).split()[:_OPENING_WORDS])
    return not re.match(_SUCCESS, opening) and re.search(_FAILURE, opening) is not None


def _is_failure(status: str) -> bool:
    return status[0] in "045"


def is_from_a_saved_file(fields: Mapping[str, str]) -> bool:
    """Whether a receipt says that its page was not fetched, as `capture --from-file` makes it say."""
    return fields.get("result", "").startswith("saved by the user")
