"""What a writer puts at the end of a quotation, inside its marks, that is no part of the source's words."""

from provlsp.core.patterns import lazy_regex
from provlsp.prose.sentences import ASIDE

# (p. 4), (emphasis added)
_LOCATOR = lazy_regex(
    r"(?i)\s*\((?:[,;]? ?(?:(?:pp?|paras?|ch|sec)\. ?\d[\d–-]*|(?:my |our )?(?:emphas[ie]s|italics)"
    r"(?: added| mine| ours| supplied| in (?:the )?original)?|cleaned up"
    r"|(?:internal )?(?:citations?|footnotes?|quotation marks) omitted))+\.?\)"
    rf"[.,\s{ASIDE}]*\Z"
)
CLOSING_PUNCTUATION = lazy_regex(r"(?:[,;:，、。—]|(?<!\.)(?<!\. )\.)\Z")
_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|can|could|would|should|must|\w+n['’]t|will(?= (?-i:[a-z])))"
_ASKS = lazy_regex(
    rf"(?i)\W*(?:(?:and|but|so|yet|then),? |if [^,]{{1,80}}, )?"
    rf"(?:(?-i:[Ww]ho)|(?:(?:why|when|where|(?:what|which|how)(?: (?!the\b|it\b|s?he\b|they\b)\w+)?) )?{_AUXILIARY}) "
)


def before_locator(prose: str, low: int, end: int) -> int:
    """Where the words end that run to `end`, without a locator that starts at `low` or later."""
    locator = _LOCATOR.search(prose, low, end) if prose.find(")", low, end) >= 0 else None
    return locator.start() if locator else end


def ends_the_sentence(mark: str, before: str, after: str) -> bool:
    """Whether a closing `?` or `!` is the sentence's, which has `before` and `after` round the quotation.

    A question mark is only if the sentence itself asks: otherwise it makes the source ask what it stated.
    """
    if any(map(str.isalnum, after)):
        return False
    return bool(_ASKS.match(before)) if mark == "?" else before.rstrip()[-1:].isalnum()
