"""Whether a statement denies what its passages affirm, or the other way round. Shared words cannot see that."""

import re
from collections.abc import Sequence
from functools import cache

from provlsp.match.negations import NEGATIONS, PREFIXES
from provlsp.support.folding import folded
from provlsp.support.passages import Sentence
from provlsp.support.terms import Term

#: The surest kind: the very word that the statement negates stands in a passage with no negation.
DENIES_PASSAGE = "the statement denies what its best passages seem to affirm"
#: The least sure: the source may say it in other words.
DENIES = "the statement has a negation that its best passages lack"
_AFFIRMS = "the best passage has a negation that the statement lacks"
REVERSES = "the best passage has the change going the other way"

# A negation bears on the key words that start within so many characters after it.
_SCOPE = 30
_IDIOM = (
    r"(?! (?:only|just|merely|least|until|more than|less than|fewer than|later than|doubt|matter|\d|nur|seulement))"
)
# These deny in other words, so they explain a statement's "not".
_DENIALS = re.compile(
    r" (?:without|fail|refus|declin|den[iy]|reject|lack|ban[ ns]|prohibit|forbid|cancel|yet to|instead|rather than"
    r"|against|ruled out|stop|prevent|avoid|absen|impossib"
    r"|un[a-z]{3}(?<!under)(?<!unive)(?<!unite)(?<!union)(?<!until)|non)"
)
RISES = r"ris(?:e[sn]?|ing)|rose|increas\w+|grew|grow(?:s|n|ing)?|climb\w*|jumped|surged|higher|highest"
FALLS = r"fall(?:s|en|ing)?|fell|drop(?:s|ped|ping)?|declin\w+|decreas\w+|shr[aiu]nk|lowe[rs]\w*|reduc\w+|plunged"
_UP, _DOWN = re.compile(f" (?:{RISES}) "), re.compile(f" (?:{FALLS}) ")


@cache
def _negation(language: str) -> re.Pattern[str]:
    words = set(folded(NEGATIONS.get(language, "")).split()) - {"without", "unless", "except", "hardly", "barely"}
    contracted = ["(?<=n )t"] if language == "en" else []
    if language == "zh":
        return re.compile("[不没沒未无無]")
    return re.compile(f" (?:{'|'.join([*sorted(words), *contracted])}){_IDIOM}(?= )")


def is_grave(reason: str) -> bool:
    return reason in (DENIES_PASSAGE, _AFFIRMS, REVERSES)


def disagreement(words: str, terms: Sequence[Term], best: Sequence[Sentence], language: str) -> str:
    """What speaks against the statement, whose folded `words` stand between spaces; or nothing."""
    negation = _negation(language)
    if ours := list(negation.finditer(words)):
        reasons = [_against_denial(each.start(), terms, best[:3], negation) for each in ours]
        return DENIES_PASSAGE if DENIES_PASSAGE in reasons else max(reasons)
    for sentence in best[:1]:
        for theirs in negation.finditer(sentence.words):
            scope = sentence.words[theirs.end() : theirs.end() + _SCOPE]
            denied = {index for index in sentence.held if terms[index].is_in(scope[: _SCOPE // 2 + 5])}
            if denied and not _DENIALS.search(words) and not _is_affirmed_too(denied, terms, sentence, theirs):
                return _AFFIRMS
        # Each speaks of one direction only.
        if (own := _directions(words))[0] != own[1] and _directions(sentence.words) == own[::-1]:
            return REVERSES
    return ""


def _directions(words: str) -> tuple[bool, bool]:
    return bool(_UP.search(words)), bool(_DOWN.search(words))


def _against_denial(at: int, terms: Sequence[Term], best: Sequence[Sentence], negation: re.Pattern[str]) -> str:
    """For the statement's negation at this place."""
    denied = [index for index, term in enumerate(terms) if 0 <= term.start - at < _SCOPE]
    opposites = [f" {prefix}{terms[index].needles[0].strip()}" for index in denied[:1] for prefix in PREFIXES]
    if any(opposite in each.words for each in best for opposite in opposites):
        return ""
    about = [each for each in best if not set(denied).isdisjoint(each.held)]
    affirming: list[int] = []
    for sentence in about or best[:1]:
        theirs = [*negation.finditer(sentence.words), *_DENIALS.finditer(sentence.words)]
        scopes = (sentence.words[max(each.start() - _SCOPE, 0) : each.end() + _SCOPE] for each in theirs)
        if any(not about or any(terms[index].is_in(scope) for index in denied) for scope in scopes):
            return ""
        affirming += sentence.held if len(sentence.held) > 1 and not negation.search(sentence.words) else []
    is_affirmed = denied and (denied[0] in affirming or 2 * len(set(denied).intersection(affirming)) > len(denied))
    return DENIES_PASSAGE if is_affirmed else DENIES if best else ""


def _is_affirmed_too(denied: set[int], terms: Sequence[Term], sentence: Sentence, negation: re.Match[str]) -> bool:
    rest = f"{sentence.words[: negation.start()]} {sentence.words[negation.end() + _SCOPE :]}"
    return all(terms[index].is_in(rest) for index in denied)
