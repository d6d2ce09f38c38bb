"""Sentences that declare the whole ledger verified."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from provlsp.core.findings import Finding
from provlsp.core.text import Source
from provlsp.core.wording import counted, quoted
from provlsp.library import catalog

_REACH = 160
_GAP = r"[\s*_>`?]+"  # a no-break space has become a question mark
_THINGS = r"(?:claims?|sources?|citations?)"
_EVERY = (
    rf"(?:all|every|each|100%)(?:{_GAP}(?:of|the|these|those|our|single|listed|and|every|[\d,]+)){{0,4}}{_GAP}{_THINGS}"
)
_PLACE = rf"(?:{_GAP}(?:here|below|above|listed|in|this|the|ledger|table|file|document|library)){{0,5}}"
_VERBS = (
    rf"(?::?{_GAP}(?:is|are|was|were|has|have|had|been|now|all|already|checked|and|(?!on|part|most|near)\w+ly)){{0,6}}"
)
_BEFORE = rf"(?<![a-z0-9])(?:{_EVERY}{_PLACE}{_VERBS}|claims{_GAP}(?:are|were|have){_GAP}all{_VERBS}):?{_GAP}$"
_AFTER = rf"{_GAP}(?:against{_GAP}(?:the{_GAP})?opened|{_EVERY})(?![a-z0-9])"
_CLAUSE_END = r"[.,:;!(|]|\n\s*\n|\n\s*[-*#]| - | \? |\b(?:and|but|so)\b"
# Words that make the rest of their clause a denial, a condition or a demand.
_HEDGE = (
    r"\b(?:not|never|none|nor|nothing|cannot|no (?:\w+ )?(?:claims?|rows?|sources?)|until|unless|once|when|if|whether"
    r"|before|ensure|must|should|will|to be|avoid)\b|n['?]t\b"
)


def blanket_verification(source: Source, lacking: Sequence[str]) -> Iterator[Finding]:
    for start, end in source.derive(_declarations) if lacking else ():
        where = source.at(start, end)
        rows = f"{lacking[0]} has" if len(lacking) == 1 else f"{counted(len(lacking), 'row')} ({lacking[0]} first) have"
        message = (
            f"The ledger says {quoted(where.text)}, but {rows} no receipt. Remove the words, or capture the evidence."
        )
        yield catalog.BLANKET_VERIFICATION.at(where, message)


def _declarations(source: Source) -> list[tuple[int, int]]:
    # Through ASCII, so that lower-casing moves no offset.
    text = source.text.encode("ascii", "replace").decode().lower()
    spans = []
    for word in re.finditer(
        r"verified(?<![a-z0-9]verified)(?<!\| verified)(?![a-z0-9])|verified(?<=\| verified)(?= +[a-z])", text
    ):
        before = re.compile(_BEFORE).search(text, max(word.start() - _REACH, 0), word.start())
        after = re.compile(_AFTER).match(text, word.end(), word.end() + _REACH)
        if before or after:
            start = before.start() if before else word.start()
            clause = re.split(_CLAUSE_END, text[max(start - _REACH, 0) : start])[-1]
            if not re.search(_HEDGE, " ".join(clause.split()[-7:])):
                spans.append((start, after.end() if after else word.end()))
    return spans
