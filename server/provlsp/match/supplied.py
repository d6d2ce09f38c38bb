"""Whether a writer's sentence gives, in its own words, the negation or the condition that its quotation lacks."""

import re

from provlsp.match.likeness import words
from provlsp.match.omissions import negates
from provlsp.match.qualifiers import CONDITIONS, holds

# What stands beyond one of these is about something else.
_NEW_CLAUSE = re.compile(r"(?i);|, (?:and|yet|so|while|whereas)\b|(?<!anything)(?<!\ball) but\b")
_TRAILING = re.compile(r"(?i)\b(?:and|although|though|because|since|which|with|without|unless|except|despite)\b")
_ASIDE = re.compile(
    r"(?i)(?:\A|, )(?:(?:al|even )?though|while|whereas|because|since|after|despite|with|without|when|which|who)\b"
    r"[^,]*(?<!not)(?<!never),"
)
_DENYING = re.compile(
    r"(?i)\b(?:far from|den(?:y|ies|ied)|(?<!no )(?<!little )(?<!without )(?<!a )(?<!beyond )doubt(?:s|ed)?"
    r"|(?:disput|refut)e[sd]?|reject(?:s|ed)?|rule[sd]? out|false|untrue)\b"
)
_SUPPOSING = re.compile(r"(?i)\b(?:whether|until|otherwise|assuming|in (?:case|the event))\b|\A(?:without|should)\b")
_FOR_A_TIME = re.compile(r"(?i)\b(?:before|till|yet|pending|for (?:now|the (?:moment|present|time being)))\b")


def gives_negation(before: str, after: str) -> bool:
    """`before` and `after` are the sentence on each side of the quotation. Only its own clause counts."""
    clause = f"{_ASIDE.sub(' ', _NEW_CLAUSE.split(before)[-1])} {_TRAILING.split(_NEW_CLAUSE.split(after)[0])[0]}"
    return negates(clause) or _DENYING.search(clause) is not None


def gives_condition(sentence: str, lost: str) -> bool:
    """It sets a condition of its own, or has half of the longer words of the one that was lost."""
    if holds(sentence, CONDITIONS) or _SUPPOSING.search(sentence) or ("until" in lost and _FOR_A_TIME.search(sentence)):
        return True
    wanted, own = ({word[:4] for word in each if len(word) > 3} for each in (words(lost)[1:], words(sentence)))
    return bool(wanted) and 2 * len(wanted & own) >= len(wanted)
