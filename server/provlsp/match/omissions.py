"""Whether the words that an ellipsis leaves out bear on the words that are kept."""

import re

from provlsp.match.negations import negations
from provlsp.match.qualifiers import CONDITIONS, DENIALS, EXCEPTIONS, IDIOMS, holds, opening, words_of
from provlsp.match.result import CaveatKind
from provlsp.match.scripts import count_words

#: A gap of this many words or fewer may not hold a negation.
SHORT_GAP = 10
SENTENCE_END = re.compile(r"[.!?][\"'”’)]*\s+(?=[^\sa-z\d])|[.!?][\"'”’)]*\s*$|[。！？؟।]|\n\s*\n")
_NUMBERED = re.compile(r"(?i:\bnos?\.)\s*(?=[A-Z]{0,3}-?\d)|\bNo\s+(?=\d)")
_PAUSE = re.compile(r"[,;()\[\]，、،；（）—]|\s[-–]+\s")
_JOINING = re.compile(r"(?i)\b(?:and|but|because|while|which|who|und|aber|et|mais)\b")


def hides_negation(gap: str) -> bool:
    """Whether a short gap takes a negation out of a clause that is quoted. An aside may keep its own."""
    words = " ".join(word for word in gap.split() if any(map(str.isalnum, word)))
    if count_words(words, SHORT_GAP + 1) > SHORT_GAP:
        return False
    clauses = [clause for sentence in _sentences(gap) for clause in _PAUSE.split(sentence)]
    return any(map(negations, [clauses[0], clauses[-1], *filter(_is_bare, clauses)]))


def hidden_in(gap: str) -> CaveatKind | None:
    """What a gap of any length takes from the sentence, if it lies within one."""
    sentence, *others = _sentences(gap)
    if others:
        return None
    clauses = [clause.strip() for clause in _PAUSE.split(sentence)]
    if holds(sentence, EXCEPTIONS) or any(holds(" ".join(clause.split()[:2]), CONDITIONS) for clause in clauses):
        return "condition"
    attached = [_JOINING.split(clauses[0])[0], _JOINING.split(clauses[-1])[-1], *filter(_is_bare, clauses)]
    return "negation" if any(map(negates, attached)) else None


def _sentences(gap: str) -> list[str]:
    return SENTENCE_END.split(_NUMBERED.sub("", gap))


def _is_bare(clause: str) -> bool:
    """Too short to be about something of its own, as in "is, however, not, we think, safe"."""
    return count_words(clause, 3) < 3


def negates(clause: str) -> bool:
    idioms = sum(bool(opening(clause[word.start() :], IDIOMS)) for word in words_of(clause))
    return len(negations(clause)) > idioms or holds(clause, DENIALS)
