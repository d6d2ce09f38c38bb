"""Sentences that declare the whole ledger verified."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from provlsp.core.findings import Finding
from provlsp.core.text import TextFile
from provlsp.core.wording import counted, quoted
from provlsp.library import catalog

_REACH = 200
_GAP = r"(?:[\s*_>`?]|</?\w+>|&nbsp;)++"  # what is not ASCII, such as a no-break space, has become a question mark


def _words(choices: str, most: int) -> str:
    return rf"(?:[,:]?{_GAP}(?:{choices})){{0,{most}}}"


_THINGS = "claims?|sources?|citations?|rows?|entry|entries|facts?"
_WHICH = _words(r"of|the|these|those|our|single|listed|above|following|and|every|\d[\d,]*", 4)
_EVERY = rf"(?:(?:all|every|each|100%){_WHICH}{_GAP}(?:{_THINGS})|everything)"
_PLACE = _words(
    r"here|below|above|listed|in|this|the|ledger|table|file|document|library|report|without|exception|\(\d+\)", 5
)
_VERBS = _words(
    r"is|are|was|were|has|have|had|been|now|all|already|100%|and|[a-z-]+ed|(?!on|part|most|near)[a-z]+ly", 6
)
_SUBJECT = rf"(?<![a-z0-9])(?:{_EVERY}{_PLACE}{_VERBS}|claims{_GAP}(?:are|were|have){_GAP}all{_VERBS}):?{_GAP}(?:re-)?$"
_OBJECT = rf"{_GAP}(?:against{_GAP}(?:the{_GAP})?opened|{_EVERY})(?![a-z0-9])"
_SENTENCE_END = r"[.:;!(|]|\n\s*\n|\n\s*[-*] |(?m:^#.*\n)| - | \? |\bbut\b"
_CONDITION = "until|unless|once|when|if|whether|before"
_DENIED_SPEECH = (
    r"(?:\bnot|n['?]t|never|cannot) (?:\w+ )?(?:say|claim|state|mean|write|assert|true)\b[^,]*$|\bfalse that $"
)
# What makes a denial, a condition or a demand of "all claims verified" when it stands before the subject...
_HEDGED_SUBJECT = rf"\b(?:not|almost|nearly|{_CONDITION}|(?:ensure|make sure|check)(?: that)?) $|{_DENIED_SPEECH}"
# ...and of "verified against opened" when it stands before the verb.
_HEDGED_VERB = (
    r"(?:\b(?:not|never|nor|cannot|without|must|should|will|to)|n['?]t)"
    r"(?:,? (?:as|yet|be|been|being|all|and|\w+ed|\w+ly))*,? $"
    r"|(?:^|, |\band )\W*(?:none|nothing|neither|no (?:\w+ )?(?:claims?|rows?|sources?)|not (?:all|every|each))\b"
    r"(?:(?!\band\b)[^,])*$"
    rf"|\b(?:{_CONDITION})(?: [^,]* (?:is|are|ha(?:s|ve) been)| being)? $|{_DENIED_SPEECH}"
)


def blanket_verification(source: TextFile, lacking: Sequence[str]) -> Iterator[Finding]:
    for start, end in source.derive(_declarations) if lacking else ():
        where = source.at(start, end)
        rows = f"{lacking[0]} has" if len(lacking) == 1 else f"{counted(len(lacking), 'row')} ({lacking[0]} first) have"
        message = (
            f"The ledger says {quoted(where.text)}, but {rows} no receipt. Remove the words, or capture the evidence."
        )
        yield catalog.BLANKET_VERIFICATION.at(where, message)


def _declarations(source: TextFile) -> list[tuple[int, int]]:
    # Through ASCII, so that lower-casing moves no offset.
    text = source.text.replace("?", "!").encode("ascii", "replace").decode().lower()
    spans = []
    for word in re.finditer(r"verified(?<![a-z0-9]verified)(?![a-z0-9])(?!(?<=\| verified) *\|)", text):
        subject = re.compile(_SUBJECT).search(text, max(word.start() - _REACH, 0), word.start())
        thing = re.compile(_OBJECT).match(text, word.end(), word.end() + _REACH)
        if subject or thing:
            start = subject.start() if subject else word.start()
            lead_in = re.split(_SENTENCE_END, text[max(start - _REACH, 0) : start])[-1]
            if not re.search(_HEDGED_SUBJECT if subject else _HEDGED_VERB, re.sub(r"[\s*_>`]+", " ", lead_in)):
                spans.append((start, thing.end() if thing else word.end()))
    return spans
